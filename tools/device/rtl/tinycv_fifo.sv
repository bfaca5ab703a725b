// SPDX-License-Identifier: MIT
// A short queue in distributed RAM, with registered outputs.
//
// A push is allowed while room_o is high, and for Slack cycles after it falls,
// so that a pipeline of that length need not stall. pop_i counts only with valid_o.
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
  logic [Bits-1:0] write_q, read_q;
  logic [Bits:0] count_q;
  logic stored_q, advance, take;

  assign advance = !valid_o || pop_i;
  assign take = advance && stored_q;
  assign empty_o = !valid_o && !stored_q;

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      memory[write_q] <= data_i;
      write_q <= write_q + 1;
    end
    if (take) read_q <= read_q + 1;
    if (advance) begin
      data_o  <= memory[read_q];
      valid_o <= stored_q;
    end
    if (push_i != take) begin
      count_q  <= push_i ? count_q + 1 : count_q - 1;
      stored_q <= push_i || count_q != 1;
    end
    room_o <= count_q < (Bits + 1)'(Depth - Slack - 1);

    if (clear_i) begin
      write_q  <= 0;
      read_q   <= 0;
      count_q  <= 0;
      stored_q <= 0;
      valid_o  <= 0;
    end
  end

`ifndef SYNTHESIS
  never_overflows :
  assert property (@(posedge clk_i) disable iff (clear_i) !(push_i && count_q[Bits]));
`endif
endmodule
