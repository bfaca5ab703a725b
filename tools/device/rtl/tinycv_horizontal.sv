// SPDX-License-Identifier: MIT
// The resampler's horizontal pass, on two rows at once.
//
// The sampler converts the pixels of a pass into one half of four banks. A sweep
// then runs its steps on them, one in each cycle, or in two with alpha. The sums of
// an unfinished output are kept from sweep to sweep, and from command to command.
module tinycv_horizontal #(
    parameter bit WideMultipliers = 1
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    input  logic             [7:0] count_i,
    output logic                   done_o,

    output logic              free_o,
    input  logic              claim_i,
    input  tinycv_pkg::tap_t  tap_i,
    input  tinycv_pkg::quad_t quad_i,

    input  logic                [7:0] sums_done_i,
    output logic                [7:0] sweeps_done_o,
    output tinycv_pkg::scaled_t       scaled_o
);
  localparam int Banks = tinycv_hw_pkg::Banks;
  localparam int RamCycles = tinycv_pkg::RamCycles;
  localparam logic [31:0] Half = 1 << tinycv_hw_pkg::WeightBits - 1;

  typedef enum logic [1:0] {
    Idle,
    Pixels,
    Ring,
    Sweep
  } state_e;

  // What goes down the pipeline with a step.
  typedef struct packed {
    logic valid;
    logic alpha;  // This is the step's cycle for lane 3.
    logic whole;  // This is the step's last cycle.
    logic ends;  // its sweep
    logic half;
    logic [2:0] pair;
  } tag_t;
  localparam int TagBits = 8;

  // Filling the banks, two of them in each cycle.
  logic [127:0] quad_q;
  logic [8:0] tap_q, write_address_q;
  logic [1:0] write_q;
  logic write_half_q, filled_q, fills, unused;

  assign fills = tap_i.valid && tap_i.last && tap_i.ends;
  assign unused = ^{header_i, tap_i};

  always_ff @(posedge clk_i) begin
    // Signed bytes are weighed as unsigned ones, 128 higher.
    if (tap_i.valid) quad_q <= quad_i ^ {16{header_i.sampling.s8, 7'b0}};
    write_q <= tap_i.valid ? {tap_q[0], !tap_q[0]} : 0;
    write_address_q <= {write_half_q, tap_q[8:1]};
    filled_q <= fills;
    if (clear_i) begin
      tap_q <= 0;
      write_half_q <= 0;
    end else if (tap_i.valid) begin
      tap_q <= fills ? 0 : tap_q + 1;
      write_half_q <= write_half_q ^ fills;
    end
  end

  // Issuing steps.
  tinycv_hw_pkg::sweep_t sweep;
  state_e state_d, state_q;
  tag_t issued;
  logic [9:0] step_d, step_q, last_step_q;
  logic [2:0] pair_q;
  logic alpha_d, alpha_q, has_room_q, sweep_valid, starts, got, half;
  logic unused_last, unused_done, unused_sweep;

  assign starts = state_q == Ring && has_room_q;
  assign unused_sweep = ^sweep;

  assign issued.valid = state_q == Sweep;
  assign issued.alpha = alpha_q;
  assign issued.whole = alpha_q || !header_i.sampling.alpha;
  assign issued.ends = step_q == last_step_q;
  assign issued.half = half;
  assign issued.pair = pair_q;

  tinycv_table #(
      .Table(tinycv_hw_pkg::TableSweeps)
  ) u_sweeps (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i,
      .valid_o(sweep_valid),
      .last_o (unused_last),
      .entry_o(sweep),
      .pop_i  (starts),
      .done_o (unused_done)
  );

  tinycv_halves u_halves (
      .clk_i,
      .clear_i,
      .free_o,
      .claim_i,
      .filled_i(filled_q),
      .want_i(state_q == Pixels),
      .got_o(got),
      .half_o(half)
  );

  always_comb begin
    state_d = state_q;
    step_d  = sweep.first;
    alpha_d = 0;
    unique case (state_q)
      Idle: if (sweep_valid) state_d = Pixels;
      Pixels: if (got) state_d = Ring;
      Ring: if (has_room_q) state_d = Sweep;
      Sweep: begin
        step_d  = step_q + 10'(issued.whole);
        alpha_d = !issued.whole;
        if (issued.whole && issued.ends) state_d = Idle;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) state_q <= Idle;
    else state_q <= state_d;
    step_q <= step_d;
    alpha_q <= alpha_d;
    has_room_q <= sums_done_i >= sweep.after;
    if (starts) {last_step_q, pair_q} <= {sweep.last, sweep.pair};
  end

  // Reading each step, and then its pixels.
  tinycv_hw_pkg::step_t step;
  tag_t stepped, fetched, weighed;
  logic [31:0] parts;
  logic [24*Banks-1:0] step_weights, weights;
  logic [64*Banks-1:0] pixels;
  logic fetched_first, fetched_last, fetched_fill, first, last, unused_step;

  assign step = parts;
  assign unused_step = ^{step, weighed};

  tinycv_delay #(
      .Width (TagBits),
      .Cycles(RamCycles)
  ) u_beside_steps (
      .clk_i,
      .data_i(issued),
      .data_o(stepped)
  );

  for (genvar b = 0; b < Banks; b++) begin : gen_banks
    localparam logic [1:0] Bank = b;

    tinycv_hw_pkg::bank_t word;
    logic [8:0] address_q;

    assign {parts[8*b+:8], step_weights[24*b+:24]} = {word.part, word.weight};

    tinycv_ram #(
        .Width(32),
        .Depth(tinycv_hw_pkg::MaxSteps)
    ) u_steps (
        .clk_i,
        .write_i(load_i.to[tinycv_hw_pkg::TableSteps] && load_i.index[1:0] == Bank),
        .write_address_i(load_i.index[11:2]),
        .write_data_i(load_i.data),
        .read_address_i(step_q),
        .read_data_o(word)
    );

    // The first of its pixels from the position on.
    always_ff @(posedge clk_i) address_q <= {stepped.half, 8'(step.position + {8'b0, ~Bank} >> 2)};

    tinycv_ram #(
        .Width(64),
        .Depth(2 * tinycv_hw_pkg::MaxPixels / Banks)
    ) u_pixels (
        .clk_i,
        .write_i(write_q[Bank[1]]),
        .write_address_i(write_address_q),
        .write_data_i(quad_q[64*Bank[0]+:64]),
        .read_address_i(address_q),
        .read_data_o(pixels[64*b+:64])
    );
  end

  tinycv_delay #(
      .Width (TagBits + 3 + 24 * Banks),
      .Cycles(1 + RamCycles)
  ) u_beside_pixels (
      .clk_i,
      .data_i({stepped, step.first, step.last, step.fill, step_weights}),
      .data_o({fetched, fetched_first, fetched_last, fetched_fill, weights})
  );

  tinycv_delay #(
      .Width (TagBits + 2),
      .Cycles(tinycv_pkg::WeighCycles)
  ) u_beside_weigh (
      .clk_i,
      .data_i({fetched, fetched_first, fetched_last}),
      .data_o({weighed, first, last})
  );

  // Summing, and the clamp between the passes.
  logic [63:0] clamped;
  logic [7:0] column_q;
  logic [2:0] summed_pair_q;
  logic summed_q, swept_q;

  for (genvar r = 0; r < 2; r++) begin : gen_rows
    logic [32*Banks-1:0] row;
    logic [3*32-1:0] terms;
    logic valid;

    for (genvar b = 0; b < Banks; b++) begin : gen_pixels
      assign row[32*b+:32] = b == 0 && fetched_fill ? header_i.fill : pixels[64*b+32*r+:32];
    end

    tinycv_weigh #(
        .WideMultipliers(WideMultipliers)
    ) u_weigh (
        .clk_i,
        .valid_i  (fetched.valid),
        .alpha_i  (fetched.alpha),
        .pixels_i (row),
        .weights_i(weights),
        .valid_o  (valid),
        .terms_o  (terms)
    );

    for (genvar c = 0; c < tinycv_hw_pkg::Lanes; c++) begin : gen_lanes
      logic [31:0] sum_q;

      always_ff @(posedge clk_i) begin
        if (valid && weighed.alpha == (c == 3))
          sum_q <= (first ? Half : sum_q) + terms[32*(c%3)+:32];
      end

      tinycv_clamp #(
          .FractionBits(tinycv_hw_pkg::WeightBits)
      ) u_clamp (
          .sum_i (sum_q),
          .byte_o(clamped[32*r+8*c+:8])
      );
    end

`ifndef SYNTHESIS
    always @(posedge clk_i) if (!clear_i) weigh_keeps_step : assert (valid == weighed.valid);
`endif
  end

  always_ff @(posedge clk_i) begin
    summed_q <= weighed.valid && weighed.whole && last;
    swept_q <= weighed.valid && weighed.whole && weighed.ends;
    summed_pair_q <= weighed.pair;

    scaled_o <= {summed_q, summed_pair_q, column_q, clamped};
    done_o <= sweeps_done_o == count_i;

    if (clear_i || swept_q) column_q <= 0;
    else if (summed_q) column_q <= column_q + 1;

    if (clear_i) sweeps_done_o <= 0;
    else if (swept_q) sweeps_done_o <= sweeps_done_o + 1;
  end
endmodule
