// SPDX-License-Identifier: MIT
// A short queue in distributed RAM, with registered outputs.
//
// A push is allowed while room_o is high, and for Slack cycles after it falls,
// so that a pipeline of that length need not stall. pop_i counts only with valid_o.
// An entry reaches data_o two cycles after its push, at the earliest.
module tinycv_fifo #(
    parameter int Width = 1,
    parameter int Depth = 4,  // a power of two
    parameter int Slack = 0
) (
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             push_i,
    input  logic [Width-1:0] data_i,
    output logic             room_o,
    output logic             valid_o,
    output logic [Width-1:0] data_o,
    input  logic             pop_i,
    output logic             empty_o
);
  localparam int Bits = $clog2(Depth);

  (* ram_style = "distributed" *) logic [Width-1:0] memory[Depth];
  logic [Bits-1:0] write_d, write_q, read_d, read_q;
  logic [Bits:0] count_d, count_q;  // entries in the memory
  logic stored_d, stored_q;  // count_q is not zero.
  logic valid_d, room_d, advance, take;

  assign advance = !valid_o || pop_i;
  assign take = advance && stored_q;
  assign empty_o = !valid_o && !stored_q;

  assign write_d = push_i ? write_q + 1'b1 : write_q;
  assign read_d = take ? read_q + 1'b1 : read_q;
  assign count_d = push_i == take ? count_q : push_i ? count_q + 1'b1 : count_q - 1'b1;
  assign stored_d = push_i || (take ? count_q != 1 : stored_q);
  assign valid_d = advance ? stored_q : valid_o;
  assign room_d = count_q < (Bits + 1)'(Depth - Slack - 1);

  always_ff @(posedge clk_i) begin
    if (push_i) memory[write_q] <= data_i;
    if (advance) data_o <= memory[read_q];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      write_q  <= 0;
      read_q   <= 0;
      count_q  <= 0;
      stored_q <= 0;
      valid_o  <= 0;
      room_o   <= 1;
    end else begin
      write_q  <= write_d;
      read_q   <= read_d;
      count_q  <= count_d;
      stored_q <= stored_d;
      valid_o  <= valid_d;
      room_o   <= room_d;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) never_overflows : assert (!(push_i && count_q[Bits]));
  end
`endif
endmodule
