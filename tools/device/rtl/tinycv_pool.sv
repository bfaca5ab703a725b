// SPDX-License-Identifier: MIT
// Adds or compares the taps of a column, and then the passes of a row.
//
// It keeps a total for each column from pass to pass, also from one command to the
// next. A total has to be written back before the next pass reads it.
module tinycv_pool (
    input logic clk_i,
    input logic clear_i,
    input logic compares_i,
    input logic signed_i,

    input tinycv_pkg::tap_t        tap_i,
    input logic             [31:0] upper_i,
    input logic             [31:0] lower_i,

    output logic               ends_o,  // a pass, whether it gives a result or not
    output tinycv_pkg::pixel_t pixel_o
);
  localparam int Lanes = tinycv_hw_pkg::Lanes;
  localparam int SumBits = tinycv_pkg::SumBits;
  localparam logic [8:0] Lowest = 9'h100;

  tinycv_pkg::tap_t tap1_q, tap2_q, tap3_q, tap4_q, tap5_q;
  logic [Lanes*SumBits-1:0] kept, totals;
  logic [15:0] area_q, divisor_q;
  logic [8:0] column_q, column5;
  logic unused;

  assign unused = ^tap5_q;
  assign ends_o = tap5_q.valid && tap5_q.last && tap5_q.ends;

  always_ff @(posedge clk_i) begin
    {tap1_q, tap2_q, tap3_q, tap4_q, tap5_q} <= {tap_i, tap1_q, tap2_q, tap3_q, tap4_q};
    area_q <= 16'(tap3_q.across) * 16'(tap3_q.down);
    divisor_q <= compares_i ? 1 : area_q;

    if (clear_i) column_q <= 0;
    else if (tap_i.valid && tap_i.last) column_q <= tap_i.ends ? 0 : column_q + 1;
  end

  for (genvar c = 0; c < Lanes; c++) begin : gen_lanes
    logic signed [8:0] upper1_q, lower1_q, best4_q, top, rival;
    logic signed [9:0] pooled2_q, pooled3_q;
    logic signed [SumBits-1:0] seed3_q, sum4_q, total5_q;

    assign top = pooled3_q[8:0];
    assign rival = tap3_q.first ? seed3_q[8:0] : best4_q;
    assign totals[SumBits*c+:SumBits] = total5_q;

    always_ff @(posedge clk_i) begin
      upper1_q <= {signed_i && upper_i[8*c+7], upper_i[8*c+:8]};
      lower1_q <= {signed_i && lower_i[8*c+7], lower_i[8*c+:8]};

      if (compares_i) pooled2_q <= upper1_q > lower1_q ? 10'(upper1_q) : 10'(lower1_q);
      else pooled2_q <= 10'(upper1_q) + 10'(lower1_q);

      pooled3_q <= pooled2_q;
      if (tap2_q.first_pass) seed3_q <= compares_i ? SumBits'(Lowest) : 0;
      else seed3_q <= kept[SumBits*c+:SumBits];

      if (tap3_q.valid) begin
        sum4_q  <= (tap3_q.first ? seed3_q : sum4_q) + SumBits'(pooled3_q);
        best4_q <= top > rival ? top : rival;
      end

      total5_q <= compares_i ? SumBits'(best4_q) : sum4_q;
    end
  end

  tinycv_delay #(
      .Width (9),
      .Cycles(5)
  ) u_column (
      .clk_i,
      .data_i(column_q),
      .data_o(column5)
  );

  tinycv_ram #(
      .Width(Lanes * SumBits),
      .Depth(tinycv_hw_pkg::MaxColumns)
  ) u_totals (
      .clk_i,
      .write_i(tap5_q.valid && tap5_q.last),
      .write_address_i(column5),
      .write_data_i(totals),
      .read_address_i(column_q),
      .read_data_o(kept)
  );

  tinycv_divide u_divide (
      .clk_i,
      .valid_i  (tap5_q.valid && tap5_q.last && tap5_q.last_pass),
      .last_i   (tap5_q.ends),
      .totals_i (totals),
      .divisor_i(divisor_q),
      .pixel_o
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      rests_between_passes :
      assert (!(tap_i.valid && tap_i.first && column_q == 0) ||
              !(tap1_q.valid || tap2_q.valid || tap3_q.valid || tap4_q.valid || tap5_q.valid));
    end
  end
`endif
endmodule
