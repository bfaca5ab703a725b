// SPDX-License-Identifier: MIT
// Multiplies a sample by a signed weight, in three cycles and with one multiplier.
//
// A stage holds still unless its bit of valid_i is set.
module tinycv_multiply #(
    parameter bit WideMultipliers = 1
) (
    input logic clk_i,

    input  logic [ 2:0] valid_i,
    input  logic [ 7:0] sample_i,
    input  logic [23:0] weight_i,
    output logic [31:0] product_o
);
  if (WideMultipliers) begin : gen_wide
    logic [31:0] product1_q, product2_q;

    always_ff @(posedge clk_i) begin
      if (valid_i[0]) product1_q <= $signed({1'b0, sample_i}) * $signed(weight_i);
      if (valid_i[1]) product2_q <= product1_q;
      if (valid_i[2]) product_o <= product2_q;
    end
  end else begin : gen_narrow
    // Adders take the weight's six highest bits. A second multiplier would do, but in a
    // part that has few to spare, some then lie too far from their logic.
    logic [25:0] low1_q, low2_q;
    logic [13:0] high2_q;
    logic [9:0] pair0_q, pair1_q, pair2_q;
    logic [6*10-1:0] shares;

    for (genvar b = 0; b < 6; b++) begin : gen_bits
      assign shares[10*b+:10] = weight_i[18+b] ? 10'(sample_i) << b % 2 : 10'b0;
    end

    always_ff @(posedge clk_i) begin
      if (valid_i[0]) begin
        low1_q  <= 26'(sample_i) * 26'(weight_i[17:0]);
        pair0_q <= shares[0+:10] + shares[10+:10];
        pair1_q <= shares[20+:10] + shares[30+:10];
        pair2_q <= shares[40+:10] - shares[50+:10];
      end
      if (valid_i[1]) begin
        low2_q  <= low1_q;
        high2_q <= 14'(pair0_q) + 14'({pair1_q, 2'b0}) + {pair2_q, 4'b0};
      end
      if (valid_i[2]) product_o <= {high2_q + 14'(low2_q[25:18]), low2_q[17:0]};
    end
  end
endmodule
