// SPDX-License-Identifier: MIT
// Multiplies a pixel of each bank by its weight, and adds the four products.
//
// It has three lanes. With alpha_i, the first of them weighs the pixels' fourth.
// Its stages hold still while they have no work.
module tinycv_weigh (
    input logic clk_i,

    input logic                               valid_i,
    input logic                               alpha_i,
    input logic [32*tinycv_hw_pkg::Banks-1:0] pixels_i,
    input logic [24*tinycv_hw_pkg::Banks-1:0] weights_i,

    output logic            valid_o,
    output logic [3*32-1:0] terms_o
);
  localparam int Banks = tinycv_hw_pkg::Banks;

  logic [24*Banks-1:0] weights1_q;
  logic valid1_q, valid2_q, valid3_q, valid4_q;

  always_ff @(posedge clk_i) begin
    {valid1_q, valid2_q, valid3_q, valid4_q, valid_o} <= {
      valid_i, valid1_q, valid2_q, valid3_q, valid4_q
    };
    if (valid_i) weights1_q <= weights_i;
  end

  for (genvar c = 0; c < 3; c++) begin : gen_lanes
    // In two parts, since many FPGAs multiply no more than 18 bits at once.
    for (genvar b = 0; b < Banks; b++) begin : gen_banks
      logic [7:0] sample1_q;
      logic [24:0] low2_q;
      logic signed [14:0] high2_q;

      always_ff @(posedge clk_i) begin
        if (valid_i) sample1_q <= c == 0 && alpha_i ? pixels_i[32*b+24+:8] : pixels_i[32*b+8*c+:8];
        if (valid1_q) begin
          low2_q  <= 25'(sample1_q) * 25'(weights1_q[24*b+:17]);
          high2_q <= $signed({1'b0, sample1_q}) * $signed(weights1_q[24*b+17+:7]);
        end
      end
    end

    logic [25:0] low3a_q, low3b_q;
    logic [26:0] low4_q;
    logic [14:0] high3a_q, high3b_q, high4_q;
    logic [31:0] term5_q;

    assign terms_o[32*c+:32] = term5_q;

    always_ff @(posedge clk_i) begin
      if (valid2_q) begin
        low3a_q  <= 26'(gen_banks[0].low2_q) + 26'(gen_banks[1].low2_q);
        low3b_q  <= 26'(gen_banks[2].low2_q) + 26'(gen_banks[3].low2_q);
        high3a_q <= gen_banks[0].high2_q + gen_banks[1].high2_q;
        high3b_q <= gen_banks[2].high2_q + gen_banks[3].high2_q;
      end
      if (valid3_q) begin
        low4_q  <= 27'(low3a_q) + 27'(low3b_q);
        high4_q <= high3a_q + high3b_q;
      end
      if (valid4_q) term5_q <= {high4_q + 15'(low4_q[26:17]), low4_q[16:0]};
    end
  end
endmodule
