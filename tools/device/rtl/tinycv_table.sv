// SPDX-License-Identifier: MIT
// A table that commands load, and that a tile reads in order.
//
// An entry stays until it is popped, and the next is valid three cycles later.
module tinycv_table #(
    parameter logic [3:0] Table = 0,
    parameter int Words = 1,  // of an entry; a power of two
    parameter bit Wraps = 0  // The first entry follows the last.
) (
    input logic                    clk_i,
    input logic                    clear_i,
    input tinycv_pkg::load_t       load_i,
    input logic              [7:0] count_i,

    output logic                valid_o,
    output logic                last_o,
    output logic [32*Words-1:0] entry_o,
    input  logic                pop_i,
    output logic                done_o
);
  localparam int WordBits = $clog2(Words);

  logic [7:0] address_q;
  logic [tinycv_pkg::RamCycles-2:0] age_q;
  logic more_q, settled, unused;

  assign settled = age_q[tinycv_pkg::RamCycles-2];
  assign unused = ^load_i;

  for (genvar w = 0; w < Words; w++) begin : gen_words
    logic write;

    assign write = load_i.to[Table] && (load_i.index & 12'(Words - 1)) == w;

    tinycv_ram #(
        .Width(32),
        .Depth(256)
    ) u_ram (
        .clk_i,
        .write_i(write),
        .write_address_i(load_i.index[WordBits+:8]),
        .write_data_i(load_i.data),
        .read_address_i(address_q),
        .read_data_o(entry_o[32*w+:32])
    );
  end

  always_ff @(posedge clk_i) begin
    more_q <= address_q != count_i;
    last_o <= address_q + 8'd1 == count_i;

    if (clear_i) address_q <= 0;
    else if (pop_i) address_q <= Wraps && last_o ? 0 : address_q + 1;

    if (clear_i || pop_i) begin
      age_q   <= 0;
      valid_o <= 0;
      done_o  <= 0;
    end else begin
      age_q   <= (tinycv_pkg::RamCycles - 1)'({age_q, 1'b1});
      valid_o <= settled && more_q;
      done_o  <= settled && !more_q;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      pops_a_valid_entry : assert (!pop_i || valid_o);
    end
  end
`endif
endmodule
