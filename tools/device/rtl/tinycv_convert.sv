// SPDX-License-Identifier: MIT
// Makes a pixel of four lanes from what the three lines give for it.
//
// Its bytes are those of the first line, or the first of each line, or the colours
// that those three convert to. Each lane takes one of the bytes, or the fill.
module tinycv_convert #(
    parameter int Row = 0,  // of the tap's pixels: 1 is the lower
    parameter int Side = 0  // 1 is the right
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
  localparam int TermCycles = 3;
  localparam int SumCycles = 2;

  tinycv_hw_pkg::sampling_t sampling;
  logic [8:0] above_black, u, v;
  logic [9*Factors-1:0] samples;
  logic [32*Factors-1:0] factors;
  logic [31:0] fill;
  logic unused;

  assign sampling = header_i.sampling;
  assign factors = header_i.factors;
  assign fill = header_i.fill;
  assign unused = ^{header_i, sampling, factors};

  assign above_black = {1'b0, bytes_i[7:0]} - {1'b0, header_i.black[7:0]};
  assign u = {{2{!u_i[7]}}, u_i[6:0]};
  assign v = {{2{!v_i[7]}}, v_i[6:0]};
  assign samples = {u, v, u, v, above_black[8] ? 9'b0 : above_black};

  // TermCycles
  for (genvar t = 0; t < Factors; t++) begin : gen_terms
    logic signed [ 8:0] sample_q;
    logic signed [25:0] low_q;
    logic signed [14:0] high_q;
    logic        [31:0] term_q;

    always_ff @(posedge clk_i) begin
      sample_q <= samples[9*t+:9];
      // In two parts, since many FPGAs multiply no more than 18 bits at once.
      low_q <= sample_q * $signed({1'b0, factors[32*t+:17]});
      high_q <= sample_q * $signed(factors[32*t+17+:6]);
      term_q <= {high_q + 15'($signed(low_q[25:17])), low_q[16:0]};
    end
  end

  tinycv_pkg::tap_t summed_tap, clamped_tap_q;
  logic [31:0] luma_q, plain, bytes_q;
  logic [23:0] colours;
  logic fill_q;

  always_ff @(posedge clk_i) luma_q <= gen_terms[0].term_q + 32'(header_i.bias[27:0]);

  // SumCycles
  for (genvar c = 0; c < 3; c++) begin : gen_colours
    logic [31:0] chroma_q, sum_q;

    always_ff @(posedge clk_i) begin
      chroma_q <= c == 0 ? gen_terms[1].term_q :
          c == 1 ? gen_terms[2].term_q + gen_terms[3].term_q : gen_terms[4].term_q;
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
