// SPDX-License-Identifier: MIT
// Multiplies a pixel of each bank by its weight, and adds the four products.
//
// It has three lanes. With alpha_i, the first of them weighs the pixels' fourth.
// Its stages hold still while they have no work.
module tinycv_weigh #(
    parameter bit WideMultipliers = 1
) (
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
  logic [5:1] valid_q;

  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= {valid_q, valid_i};
    if (valid_i) weights1_q <= weights_i;
  end

  for (genvar c = 0; c < 3; c++) begin : gen_lanes
    for (genvar b = 0; b < Banks; b++) begin : gen_banks
      logic [ 7:0] sample1_q;
      logic [31:0] product4;

      always_ff @(posedge clk_i) begin
        if (valid_i) sample1_q <= c == 0 && alpha_i ? pixels_i[32*b+24+:8] : pixels_i[32*b+8*c+:8];
      end

      tinycv_multiply #(
          .WideMultipliers(WideMultipliers)
      ) u_multiply (
          .clk_i,
          .valid_i  (valid_q[3:1]),
          .sample_i (sample1_q),
          .weight_i (weights1_q[24*b+:24]),
          .product_o(product4)
      );
    end

    logic [31:0] left5_q, right5_q, term6_q;

    assign terms_o[32*c+:32] = term6_q;

    always_ff @(posedge clk_i) begin
      if (valid_q[4]) begin
        left5_q  <= gen_banks[0].product4 + gen_banks[1].product4;
        right5_q <= gen_banks[2].product4 + gen_banks[3].product4;
      end
      if (valid_q[5]) term6_q <= left5_q + right5_q;
    end
  end
endmodule
