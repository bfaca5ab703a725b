// SPDX-License-Identifier: MIT
// Makes a pixel of four lanes from the windows of three lines, in seven cycles.
//
// The bytes are those of the first window. Or they are converted: the first byte of
// each window is then Y, U and V. Each lane takes one of the bytes, or the fill.
// fill_i is used six cycles after the windows.
module tinycv_convert (
    input  logic                     clk_i,
    input  tinycv_pkg::load_t        load_i,
    input  logic              [31:0] window_i,
    input  logic              [ 7:0] u_i,
    input  logic              [ 7:0] v_i,
    input  logic                     fill_i,
    output logic              [31:0] pixel_o
);
  localparam int FractionBits = 20;
  localparam int Lanes = tinycv_pkg::Lanes;

  logic [31:0] fill_q;
  logic [7:0] order_q, black_q;
  logic [27:0] bias_q;
  logic converts_q, opaque_q, unused;

  assign unused = ^load_i;

  always_ff @(posedge clk_i) begin
    if (load_i.header) begin
      case (load_i.index)
        tinycv_pkg::WordSampling:
        {order_q, opaque_q, converts_q} <= {load_i.data[31:24], load_i.data[20:19]};
        tinycv_pkg::WordFill: fill_q <= load_i.data;
        tinycv_pkg::WordBlack: black_q <= load_i.data[7:0];
        tinycv_pkg::WordBias: bias_q <= load_i.data[27:0];
        default: ;
      endcase
    end
  end

  // The five products: Y, and then V for red, U and V for green, and U for blue.
  logic [8:0] above_black;
  logic [5*9-1:0] samples;
  logic [5*32-1:0] terms;

  assign above_black = {1'b0, window_i[7:0]} - {1'b0, black_q};
  assign samples = {
    {2{!u_i[7]}}, u_i[6:0],
    {2{!v_i[7]}}, v_i[6:0],
    {2{!u_i[7]}}, u_i[6:0],
    {2{!v_i[7]}}, v_i[6:0],
    above_black[8] ? 9'b0 : above_black
  };

  for (genvar t = 0; t < 5; t++) begin : gen_terms
    logic signed [22:0] factor_q;
    logic signed [ 8:0] sample_q;
    logic signed [26:0] low_q;
    logic signed [14:0] high_q;
    logic signed [31:0] term_q;

    always_ff @(posedge clk_i) begin
      if (load_i.header && load_i.index == (t == 0 ? tinycv_pkg::WordLuma :
                                            tinycv_pkg::WordChroma + 9'(t - 1)))
        factor_q <= load_i.data[22:0];
      sample_q <= samples[9*t+:9];
      // In two parts, since many FPGAs multiply no more than 18 bits at once.
      low_q <= sample_q * $signed({1'b0, factor_q[16:0]});
      high_q <= sample_q * $signed(factor_q[22:17]);
      term_q <= {high_q + 15'($signed(low_q[26:17])), low_q[16:0]};
    end

    assign terms[32*t+:32] = term_q;
  end

  logic [31:0] luma_q, plain, bytes_q;
  logic [3*32-1:0] chroma_q, sums_q;

  tinycv_delay #(
      .Width (32),
      .Cycles(5)
  ) u_plain (
      .clk_i,
      .data_i(window_i),
      .data_o(plain)
  );

  always_ff @(posedge clk_i) begin
    luma_q   <= terms[0+:32] + 32'(bias_q);
    chroma_q <= {terms[128+:32], terms[64+:32] + terms[96+:32], terms[32+:32]};

    bytes_q  <= plain;
    for (int c = 0; c < 3; c++) begin
      sums_q[32*c+:32] <= luma_q + chroma_q[32*c+:32];
      if (converts_q) begin
        if (sums_q[32*c+31]) bytes_q[8*c+:8] <= 0;
        else if (sums_q[32*c+FractionBits+8+:3] != 0) bytes_q[8*c+:8] <= 255;
        else bytes_q[8*c+:8] <= sums_q[32*c+FractionBits+:8];
      end
    end

    for (int c = 0; c < Lanes; c++) begin
      pixel_o[8*c+:8] <= fill_i || opaque_q && c == Lanes - 1 ? fill_q[8*c+:8] :
          bytes_q[8*order_q[2*c+:2]+:8];
    end
  end
endmodule
