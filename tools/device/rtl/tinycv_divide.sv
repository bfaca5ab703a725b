// SPDX-License-Identifier: MIT
// Turns totals into bytes, in eleven cycles.
//
// A mean is divided, one bit of the quotient in each stage, and rounded half away
// from zero. Any other result goes the same way, with a divisor of 1.
module tinycv_divide (
    input  logic                                             clk_i,
    input  logic                                             blends_i,
    input  logic [tinycv_pkg::Lanes*tinycv_pkg::SumBits-1:0] totals_i,
    input  logic [                                     15:0] divisor_i,
    output logic [                                     31:0] pixel_o
);
  localparam int SumBits = tinycv_pkg::SumBits;
  localparam int Steps = 8;

  logic [(Steps+1)*16-1:0] divisors_q;

  always_ff @(posedge clk_i) divisors_q <= {divisors_q[Steps*16-1:0], divisor_i};

  for (genvar c = 0; c < tinycv_pkg::Lanes; c++) begin : gen_lanes
    logic [SumBits-1:0] total;
    logic [23:0] inverted_q, dividend_q;
    logic [7:0] byte_q;
    logic [Steps+1:0] negative_q;
    logic negative;

    assign total = totals_i[SumBits*c+:SumBits];
    assign negative = !blends_i && total[SumBits-1];

    // The remainder is on the left. The quotient takes the dividend's place on the right.
    for (genvar s = 0; s < Steps; s++) begin : gen_steps
      logic [23:0] earlier, later_q;
      logic [16:0] less;

      if (s == 0) begin : gen_first
        assign earlier = dividend_q;
      end else begin : gen_next
        assign earlier = gen_steps[s-1].later_q;
      end
      assign less = earlier[23:7] - {1'b0, divisors_q[16*(s+1)+:16]};

      always_ff @(posedge clk_i)
        later_q <= {less[16] ? earlier[22:7] : less[15:0], earlier[6:0], !less[16]};
    end

    logic [23:0] quotient;
    logic unused;

    assign quotient = gen_steps[Steps-1].later_q;
    assign unused = ^quotient[23:8];

    always_ff @(posedge clk_i) begin
      negative_q <= {negative_q[Steps:0], negative};
      inverted_q <= blends_i ? 24'(total[23:16]) : total[23:0] ^ {24{negative}};
      dividend_q <= inverted_q + 24'(divisors_q[15:1]) + 24'(negative_q[0]);
      byte_q <= negative_q[Steps+1] ? -quotient[7:0] : quotient[7:0];
    end

    assign pixel_o[8*c+:8] = byte_q;
  end
endmodule
