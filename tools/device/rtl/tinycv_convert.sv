// SPDX-License-Identifier: MIT
// Makes a pixel of four lanes from what the three lines give for it.
//
// Its bytes are those of the first line, or the first of each line, or the colours
// that those three convert to. Each lane takes one of the bytes, or the fill.
module tinycv_convert #(
    parameter int Row = 0,  // of the tap's pixels: 1 is the lower
    parameter int Side = 0,  // 1 is the right
    parameter bit WideMultipliers = 1
) (
    input logic                   clk_i,
    input tinycv_hw_pkg::header_t header_i,

    input tinycv_pkg::tap_t        tap_i,
    input logic             [31:0] bytes_i,
    input logic             [ 7:0] u_i,
    input logic             [ 7:0] v_i,

    output tinycv_pkg::tap_t        tap_o,
    output logic             [31:0] pixel_o
);
  localparam int FractionBits = 20;
  localparam int Lanes = tinycv_hw_pkg::Lanes;
  localparam int Factors = tinycv_hw_pkg::Factors;
  localparam int TermCycles = 1 + tinycv_pkg::MultiplyCycles;
  localparam int SumCycles = 2;

  tinycv_hw_pkg::sampling_t sampling;
  logic [8:0] above_black;
  logic [8*Factors-1:0] samples_q;
  logic [32*Factors-1:0] factors;
  logic [31:0] fill;
  logic unused;

  assign sampling = header_i.sampling;
  assign factors = header_i.factors;
  assign fill = header_i.fill;
  assign unused = ^{header_i, sampling, factors};

  assign above_black = {1'b0, bytes_i[7:0]} - {1'b0, header_i.black[7:0]};

  always_ff @(posedge clk_i)
    samples_q <= {u_i, v_i, u_i, v_i, above_black[8] ? 8'b0 : above_black[7:0]};

  for (genvar t = 0; t < Factors; t++) begin : gen_terms
    logic [31:0] term;

    tinycv_multiply #(
        .WideMultipliers(WideMultipliers)
    ) u_multiply (
        .clk_i,
        .valid_i  ({tinycv_pkg::MultiplyCycles{1'b1}}),
        .sample_i (samples_q[8*t+:8]),
        .weight_i (factors[32*t+:24]),
        .product_o(term)
    );
  end

  tinycv_pkg::tap_t summed_tap, clamped_tap_q;
  logic [31:0] plain, bytes_q;
  logic [23:0] colours;
  logic fill_q;

  for (genvar c = 0; c < 3; c++) begin : gen_colours
    // Green has two terms of chroma, and the others one.
    localparam int First = c == 0 ? 1 : 2 * c;

    logic [24:0] factor_q;
    logic [31:0] bias_q, luma_q, chroma_q, sum_q;

    always_ff @(posedge clk_i) begin
      // Chroma is multiplied as it is, so the bias takes its zero of 128 off. The header
      // stands long before the first tap comes.
      factor_q <= factors[32*First+:25] + (c == 1 ? factors[32*3+:25] : 25'b0);
      bias_q <= 32'(header_i.bias[27:0]) - {factor_q, 7'b0};

      // SumCycles
      luma_q <= gen_terms[0].term + bias_q;
      chroma_q <= gen_terms[First].term + (c == 1 ? gen_terms[3].term : 32'b0);
      sum_q <= luma_q + chroma_q;
    end

    tinycv_clamp #(
        .FractionBits(FractionBits)
    ) u_clamp (
        .sum_i (sum_q),
        .byte_o(colours[8*c+:8])
    );
  end

  tinycv_delay #(
      .Width (tinycv_pkg::TapBits + 32),
      .Cycles(TermCycles + SumCycles)
  ) u_beside_matrix (
      .clk_i,
      .data_i({tap_i, bytes_i[31:24], sampling.gather ? {v_i, u_i} : bytes_i[23:8], bytes_i[7:0]}),
      .data_o({summed_tap, plain})
  );

  always_ff @(posedge clk_i) begin
    bytes_q <= {plain[31:24], sampling.convert ? colours : plain[23:0]};
    fill_q <= summed_tap.row_fill[Row] || summed_tap.column_fill[Side];
    clamped_tap_q <= summed_tap;

    for (int c = 0; c < Lanes; c++) begin
      pixel_o[8*c+:8] <= fill_q || sampling.opaque && c == Lanes - 1 ? fill[8*c+:8] :
          bytes_q[8*sampling.order[2*c+:2]+:8];
    end
    tap_o <= clamped_tap_q;
  end
endmodule
