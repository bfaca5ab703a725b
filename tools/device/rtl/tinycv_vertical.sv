// SPDX-License-Identifier: MIT
// The resampler's vertical pass.
//
// The rows of the horizontal pass go round a ring, in four banks. A sum adds four
// of them to the totals of an output row, a column in each cycle, or in two with
// alpha. The ring and the totals are kept from command to command.
module tinycv_vertical #(
    parameter bit WideMultipliers = 1
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    output logic                   done_o,    // Sums may still be in its pipeline.

    input  tinycv_pkg::scaled_t       scaled_i,
    input  logic                [7:0] sweeps_done_i,
    output logic                [7:0] sums_done_o,

    input  logic               results_free_i,
    output logic               results_claim_o,
    output tinycv_pkg::pixel_t pixel_o
);
  localparam int Banks = tinycv_hw_pkg::Banks;
  localparam int Width = tinycv_hw_pkg::MaxWidth;
  localparam int RamCycles = tinycv_pkg::RamCycles;
  localparam logic [31:0] Half = 1 << tinycv_hw_pkg::WeightBits - 1;

  typedef enum logic [1:0] {
    Wait,
    Start,
    Sweep
  } state_e;

  // What goes down the pipeline with a column.
  typedef struct packed {
    logic valid;
    logic first;  // sum of its row
    logic last;
    logic alpha;  // This is the column's cycle for lane 3.
    logic ends;  // This is the sum's last cycle.
    logic [10:0] total;  // slot, cycle
  } tag_t;
  localparam int TagBits = 16;

  // Issuing columns.
  tinycv_hw_pkg::sum_t sum;
  state_e state_d, state_q;
  tag_t issued;
  logic [32*Banks-1:0] entry, pixels;
  logic [24*Banks-1:0] weights;
  logic [31:0] parts;
  logic [7:0] cycle_q, last_cycle_q, column_q;
  logic [2:0] slot_q;
  logic alpha, first_q, last_q, ready_q, sum_valid, sums_done, starts, unused_last, unused;

  assign sum = parts;
  assign alpha = header_i.sampling.alpha;
  assign starts = state_q == Start;
  assign results_claim_o = starts && sum.last;
  assign done_o = sums_done && state_q == Wait;
  assign unused = ^{header_i, sum};

  assign issued.valid = state_q == Sweep;
  assign issued.first = first_q;
  assign issued.last = last_q;
  assign issued.alpha = alpha && cycle_q[0];
  assign issued.ends = cycle_q == last_cycle_q;
  assign issued.total = {slot_q, cycle_q};

  tinycv_table #(
      .Table(tinycv_hw_pkg::TableSums),
      .Words(Banks)
  ) u_sums (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i(header_i.inputs.sums),
      .valid_o(sum_valid),
      .last_o (unused_last),
      .entry_o(entry),
      .pop_i  (starts),
      .done_o (sums_done)
  );

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Wait: if (ready_q) state_d = Start;
      Start: state_d = Sweep;
      Sweep: if (issued.ends) state_d = Wait;
      default: state_d = Wait;
    endcase
  end

  always_ff @(posedge clk_i) begin
    last_cycle_q <= 8'((header_i.outputs.width << alpha) - 9'd1);
    if (starts) begin
      {slot_q, first_q, last_q} <= {sum.slot, sum.first, sum.last};
      cycle_q <= 0;
      column_q <= 0;
    end else if (issued.valid) begin
      cycle_q  <= cycle_q + 1;
      column_q <= column_q + 8'(!alpha || cycle_q[0]);
    end

    if (clear_i) begin
      state_q <= Wait;
      ready_q <= 0;
      sums_done_o <= 0;
    end else begin
      state_q <= state_d;
      ready_q <= sum_valid && !starts && sweeps_done_i >= sum.after &&
          (!sum.last || results_free_i);
      if (issued.valid && issued.ends) sums_done_o <= sums_done_o + 1;
    end
  end

  for (genvar b = 0; b < Banks; b++) begin : gen_banks
    localparam logic [1:0] Bank = b;

    tinycv_hw_pkg::bank_t word;
    logic [23:0] weight_q;
    logic [1:0] row_q;

    assign word = entry[32*b+:32];
    assign {parts[8*b+:8], weights[24*b+:24]} = {word.part, weight_q};

    // Wait and Start give the last pixels of a sum the time to meet its weights.
    always_ff @(posedge clk_i) begin
      if (starts) {weight_q, row_q} <= {word.weight, 2'(sum.row + {2'b0, ~Bank} >> 2)};
    end

    tinycv_ram #(
        .Width(32),
        .Depth(2 * tinycv_hw_pkg::RingPairs / Banks * Width)
    ) u_ring (
        .clk_i,
        .write_i(scaled_i.valid && scaled_i.pair[0] == Bank[1]),
        .write_address_i({scaled_i.pair[2:1], scaled_i.column}),
        .write_data_i(scaled_i.pixels[32*Bank[0]+:32]),
        .read_address_i({row_q, column_q}),
        .read_data_o(pixels[32*b+:32])
    );
  end

  // Weighing. A total is read so early that it has a register before the adder.
  tag_t fetched, recalling, recalled, weighed_q, summed_q;
  logic [3*32-1:0] terms, kept, totals;
  logic [23:0] clamped;
  logic valid, unused_tags;

  assign unused_tags = ^summed_q;

  tinycv_delay #(
      .Width (TagBits),
      .Cycles(RamCycles)
  ) u_beside_ring (
      .clk_i,
      .data_i(issued),
      .data_o(fetched)
  );

  tinycv_weigh #(
      .WideMultipliers(WideMultipliers)
  ) u_weigh (
      .clk_i,
      .valid_i  (fetched.valid),
      .alpha_i  (fetched.alpha),
      .pixels_i (pixels),
      .weights_i(weights),
      .valid_o  (valid),
      .terms_o  (terms)
  );

  tinycv_delay #(
      .Width (TagBits),
      .Cycles(tinycv_pkg::WeighCycles - RamCycles - 1)
  ) u_beside_weigh (
      .clk_i,
      .data_i(fetched),
      .data_o(recalling)
  );

  tinycv_delay #(
      .Width (TagBits),
      .Cycles(RamCycles)
  ) u_beside_totals (
      .clk_i,
      .data_i(recalling),
      .data_o(recalled)
  );

  tinycv_ram #(
      .Width(3 * 32),
      .Depth(tinycv_hw_pkg::Slots * Width)
  ) u_totals (
      .clk_i,
      .write_i(summed_q.valid),
      .write_address_i(summed_q.total),
      .write_data_i(totals),
      .read_address_i(recalling.total),
      .read_data_o(kept)
  );

  for (genvar c = 0; c < 3; c++) begin : gen_lanes
    logic [31:0] seed_q, sum_q;

    assign totals[32*c+:32] = sum_q;

    always_ff @(posedge clk_i) begin
      seed_q <= recalled.first ? Half : kept[32*c+:32];
      if (valid) sum_q <= seed_q + terms[32*c+:32];
    end

    tinycv_clamp #(
        .FractionBits(tinycv_hw_pkg::WeightBits)
    ) u_clamp (
        .sum_i (sum_q),
        .byte_o(clamped[8*c+:8])
    );
  end

  logic [23:0] colours_q, bytes;
  logic [7:0] alpha_q;
  logic valid_q, ends_q;

  assign bytes   = clamped ^ {3{header_i.sampling.s8, 7'b0}};
  assign pixel_o = {valid_q, ends_q, alpha_q, colours_q};

  always_ff @(posedge clk_i) begin
    {weighed_q, summed_q} <= {recalled, weighed_q};
    if (!summed_q.alpha) colours_q <= bytes;
    alpha_q <= alpha ? bytes[7:0] : header_i.fill[31:24];
    valid_q <= summed_q.valid && summed_q.last && summed_q.alpha == alpha;
    ends_q  <= summed_q.ends;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      weigh_keeps_step : assert (valid == weighed_q.valid);
      weights_outlast_their_pixels :
      assert (!(issued.valid && issued.total[7:0] == 0 && fetched.valid));
      totals_are_written_before_they_are_read :
      assert (!recalling.valid || !(recalled.valid && recalled.total == recalling.total ||
              weighed_q.valid && weighed_q.total == recalling.total ||
              summed_q.valid && summed_q.total == recalling.total));
    end
  end
`endif
endmodule
