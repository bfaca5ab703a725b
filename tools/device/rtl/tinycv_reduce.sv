// SPDX-License-Identifier: MIT
// Combines the taps of a column, and then the passes of a row, in each lane.
//
// Blending weighs the two rows and the two taps in 256ths, and rounds nothing until
// the end. Pooling adds or compares them, and keeps a total for each column from
// pass to pass, also from one command to the next. A total comes six cycles after
// its last tap. A column's next pass must not come sooner than that.
module tinycv_reduce #(
    parameter bit Pooling = 1
) (
    input logic       clk_i,
    input logic       clear_i,
    input logic [1:0] mode_i,
    input logic       signed_i,

    input tinycv_pkg::tap_t        tap_i,
    input logic             [31:0] upper_i,
    input logic             [31:0] lower_i,

    output logic                                             valid_o,  // of a row's last pass
    output logic                                             ends_o,   // any pass
    output logic [tinycv_pkg::Lanes*tinycv_pkg::SumBits-1:0] totals_o,
    output logic [                                     15:0] divisor_o
);
  localparam int Lanes = tinycv_pkg::Lanes;
  localparam int SumBits = tinycv_pkg::SumBits;
  localparam logic [SumBits-1:0] BlendHalf = 1 << 15;
  localparam logic [8:0] Lowest = 9'h100;

  tinycv_pkg::tap_t tap1_q, tap2_q, tap3_q, tap4_q, tap5_q;
  logic [Lanes*SumBits-1:0] kept;
  logic [8:0] weight_q;
  logic [15:0] area_q;
  logic [SumBits-1:0] origin_q;
  logic blends_q, compares_q, unused;

  assign unused = ^tap5_q;

  always_ff @(posedge clk_i) begin
    blends_q <= !Pooling || mode_i == tinycv_pkg::ModeBlend;
    compares_q <= Pooling && mode_i == tinycv_pkg::ModeMax;
    origin_q <= blends_q ? BlendHalf : compares_q ? SumBits'(Lowest) : 0;

    {tap1_q, tap2_q, tap3_q, tap4_q, tap5_q} <= {tap_i, tap1_q, tap2_q, tap3_q, tap4_q};
    if (!blends_q) weight_q <= 1;
    else weight_q <= tap2_q.first ? 256 - 9'(tap2_q.across) : 9'(tap2_q.across);

    area_q <= 16'(tap4_q.across) * 16'(tap4_q.down);
    divisor_o <= blends_q || compares_q ? 1 : area_q;
    valid_o <= tap5_q.valid && tap5_q.last && tap5_q.last_pass;
    ends_o <= tap5_q.valid && tap5_q.last && tap5_q.ends;
  end

  for (genvar c = 0; c < Lanes; c++) begin : gen_lanes
    logic signed [8:0] upper, lower, upper1_q, upper2_q, lower1_q, top3_q, top4_q, best_q, rival;
    logic signed [9:0] rise_q, pooled_q;
    logic signed [17:0] part_q, mixed_q;
    logic signed [SumBits-1:0] term_q, seed_q, sum_q, total_q;

    assign upper = {signed_i && upper_i[8*c+7], upper_i[8*c+:8]};
    assign lower = {signed_i && lower_i[8*c+7], lower_i[8*c+:8]};
    assign rival = tap4_q.first ? seed_q[8:0] : best_q;

    always_ff @(posedge clk_i) begin
      rise_q   <= 10'(lower) - 10'(upper);
      upper1_q <= upper;
      lower1_q <= lower;

      part_q   <= rise_q * $signed({1'b0, tap1_q.down});
      upper2_q <= upper1_q;
      if (compares_q) pooled_q <= rise_q[9] ? 10'(upper1_q) : 10'(lower1_q);
      else pooled_q <= 10'(upper1_q) + 10'(lower1_q);

      mixed_q <= blends_q ? part_q + {upper2_q[8], upper2_q, 8'b0} : 18'(pooled_q);
      top3_q  <= pooled_q[8:0];

      term_q  <= mixed_q * $signed({1'b0, weight_q});
      top4_q  <= top3_q;
      seed_q  <= tap3_q.first_pass || !Pooling ? origin_q : kept[SumBits*c+:SumBits];

      if (tap4_q.valid) begin
        sum_q  <= (tap4_q.first ? seed_q : sum_q) + term_q;
        best_q <= top4_q > rival ? top4_q : rival;
      end

      total_q <= compares_q ? SumBits'(best_q) : sum_q;
    end

    assign totals_o[SumBits*c+:SumBits] = total_q;
  end

  if (Pooling) begin : gen_kept
    logic [8:0] column_q, written;
    logic write_q;

    always_ff @(posedge clk_i) begin
      if (tap1_q.valid && tap1_q.last) column_q <= tap1_q.ends ? 0 : column_q + 1;
      if (clear_i) column_q <= 0;
      write_q <= tap5_q.valid && tap5_q.last;
    end

    tinycv_delay #(
        .Width (9),
        .Cycles(5)
    ) u_written (
        .clk_i,
        .data_i(column_q),
        .data_o(written)
    );

    tinycv_ram #(
        .Width(Lanes * SumBits),
        .Depth(tinycv_pkg::MaxColumns)
    ) u_totals (
        .clk_i,
        .write_i(write_q),
        .write_address_i(written),
        .write_data_i(totals_o),
        .read_address_i(column_q),
        .read_data_o(kept)
    );
  end else begin : gen_none_kept
    logic unused_clear;

    assign unused_clear = clear_i;
    assign kept = 0;
  end
endmodule
