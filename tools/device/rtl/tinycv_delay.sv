// SPDX-License-Identifier: MIT
// A value, some cycles later. It has no reset: it empties while its input is idle.
module tinycv_delay #(
    parameter int Width  = 1,
    parameter int Cycles = 2   // at least 2
) (
    input  logic             clk_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);
  logic [Cycles*Width-1:0] stages_q;

  always_ff @(posedge clk_i) stages_q <= {stages_q[(Cycles-1)*Width-1:0], data_i};

  assign data_o = stages_q[(Cycles-1)*Width+:Width];
endmodule
