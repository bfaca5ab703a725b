// SPDX-License-Identifier: MIT
// The whole part of a signed fixed-point sum, held to the range of a byte.
module tinycv_clamp #(
    parameter int FractionBits = 22
) (
    input  logic [31:0] sum_i,
    output logic [ 7:0] byte_o
);
  logic unused;

  assign unused = ^sum_i[FractionBits-1:0];
  assign byte_o = sum_i[31] ? 0 : sum_i[30:FractionBits+8] != 0 ? 255 : sum_i[FractionBits+:8];
endmodule
