// SPDX-License-Identifier: MIT
// The bilinear blend of a tap's four pixels, one in each cycle.
//
// The weights are in 256ths, and nothing is rounded until the end.
module tinycv_blend (
    input  logic               clk_i,
    input  logic               signed_i,
    input  tinycv_pkg::tap_t   tap_i,
    input  tinycv_pkg::quad_t  quad_i,
    output tinycv_pkg::pixel_t pixel_o
);
  localparam int Lanes = tinycv_hw_pkg::Lanes;

  tinycv_pkg::tap_t tap1_q, tap2_q, tap3_q, tap4_q, tap5_q;
  logic [127:0] quad;
  logic [8*Lanes-1:0] lanes;
  logic valid_q, last_q, unused;

  assign quad = quad_i;
  assign pixel_o = {valid_q, last_q, lanes};
  assign unused = ^tap5_q;

  always_ff @(posedge clk_i) begin
    {tap1_q, tap2_q, tap3_q, tap4_q, tap5_q} <= {tap_i, tap1_q, tap2_q, tap3_q, tap4_q};
    valid_q <= tap5_q.valid && tap5_q.last;
    last_q <= tap5_q.ends;
  end

  for (genvar c = 0; c < Lanes; c++) begin : gen_lanes
    for (genvar s = 0; s < 2; s++) begin : gen_sides
      logic signed [8:0] upper, lower, upper1_q, upper2_q, rise1_q;
      logic signed [16:0] part2_q, mixed3_q;

      assign upper = {signed_i && quad[64*s+8*c+7], quad[64*s+8*c+:8]};
      assign lower = {signed_i && quad[64*s+32+8*c+7], quad[64*s+32+8*c+:8]};

      always_ff @(posedge clk_i) begin
        {rise1_q, upper1_q} <= {lower - upper, upper};
        part2_q <= rise1_q * $signed({1'b0, tap1_q.down});
        upper2_q <= upper1_q;
        mixed3_q <= part2_q + {upper2_q, 8'b0};
      end
    end

    logic signed [16:0] rise4_q;
    logic signed [23:0] part5_q;
    logic [15:0] left4_q, left5_q, sum6_q;
    logic unused_fraction;

    assign lanes[8*c+:8] = sum6_q[15:8];
    assign unused_fraction = ^{part5_q[7:0], sum6_q[7:0]};

    always_ff @(posedge clk_i) begin
      rise4_q <= gen_sides[1].mixed3_q - gen_sides[0].mixed3_q;
      left4_q <= gen_sides[0].mixed3_q[15:0] + 16'd128;
      part5_q <= rise4_q * $signed({1'b0, tap4_q.across});
      left5_q <= left4_q;
      sum6_q  <= part5_q[23:8] + left5_q;
    end
  end
endmodule
