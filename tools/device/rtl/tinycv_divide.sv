// SPDX-License-Identifier: MIT
// Turns pooled totals into bytes.
//
// A mean is divided, one bit of the quotient in each stage, and rounded half away
// from zero. A maximum goes the same way, with a divisor of 1.
module tinycv_divide (
    input  logic                                                              clk_i,
    input  logic                                                              valid_i,
    input  logic                                                              last_i,
    input  logic               [tinycv_hw_pkg::Lanes*tinycv_pkg::SumBits-1:0] totals_i,
    input  logic               [                                        15:0] divisor_i,
    output tinycv_pkg::pixel_t                                                pixel_o
);
  localparam int SumBits = tinycv_pkg::SumBits;
  localparam int Lanes = tinycv_hw_pkg::Lanes;
  localparam int Steps = 8;
  // Two stages take the magnitude before the steps, and one restores the sign.
  localparam int Cycles = 2 + Steps + 1;

  logic [(Steps+1)*16-1:0] divisors_q;
  logic [Cycles-1:0] valid_q, last_q;
  logic [8*Lanes-1:0] lanes;

  assign pixel_o = {valid_q[Cycles-1], last_q[Cycles-1], lanes};

  always_ff @(posedge clk_i) begin
    divisors_q <= {divisors_q[Steps*16-1:0], divisor_i};
    valid_q <= {valid_q[Cycles-2:0], valid_i};
    last_q <= {last_q[Cycles-2:0], last_i};
  end

  for (genvar c = 0; c < Lanes; c++) begin : gen_lanes
    logic [SumBits-1:0] total;
    logic [23:0] inverted_q, dividend_q;
    logic [7:0] byte_q;
    logic [Cycles-2:0] negative_q;

    assign total = totals_i[SumBits*c+:SumBits];

    // A remainder that has gone negative is not restored: the next step adds the
    // divisor to it. The quotient takes the dividend's place below the remainder.
    for (genvar s = 0; s < Steps; s++) begin : gen_steps
      logic [24:0] earlier, later_q;
      logic [16:0] rest;
      logic unused_borrow;

      if (s == 0) begin : gen_first
        assign earlier = {1'b0, dividend_q};
      end else begin : gen_next
        assign earlier = gen_steps[s-1].later_q;
      end
      assign {rest, unused_borrow} = {earlier[23:7], 1'b0} -
          ({1'b0, divisors_q[16*(s+1)+:16], 1'b0} ^ {18{earlier[24]}});

      always_ff @(posedge clk_i) if (valid_q[s+1]) later_q <= {rest, earlier[6:0], !rest[16]};
    end

    logic [24:0] quotient;
    logic unused;

    assign quotient = gen_steps[Steps-1].later_q;
    assign unused = ^quotient[24:8];
    assign lanes[8*c+:8] = byte_q;

    always_ff @(posedge clk_i) begin
      negative_q <= {negative_q[Cycles-3:0], total[SumBits-1]};
      inverted_q <= total[23:0] ^ {24{total[SumBits-1]}};
      dividend_q <= inverted_q + 24'(divisors_q[15:1]) + 24'(negative_q[0]);
      byte_q <= negative_q[Cycles-2] ? -quotient[7:0] : quotient[7:0];
    end
  end
endmodule
