// SPDX-License-Identifier: MIT
// From lines of source bytes to output pixels of four lanes.
//
// Each cycle it takes one tap: a pixel of the upper row and the one below it. It
// converts both, and then blends or pools them. So a bilinear pixel takes two cycles.
module tinycv_sampler #(
    parameter int DataWidth = 64,
    parameter int LineBytes = 2048,
    parameter bit Pooling   = 1
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              idle_o,

    input  logic              pass_push_i,
    input  tinycv_pkg::pass_t pass_i,
    output logic              pass_room_o,

    output logic                               lines_free_o,
    input  logic                               lines_claim_i,
    input  logic                               beat_valid_i,
    input  logic               [DataWidth-1:0] beat_data_i,
    input  tinycv_pkg::route_t                 beat_route_i,
    input  logic                               beat_ends_i,  // its span

    input  logic        results_free_i,
    output logic        results_claim_o,
    output logic        pixel_valid_o,
    output logic        pixel_last_o,  // of its row
    output logic [31:0] pixel_o
);
  localparam int Lines = tinycv_pkg::Lines;
  localparam int SumBits = tinycv_pkg::SumBits;
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int WordBits = $clog2(LineBytes) - BeatBits;
  localparam int LineCycles = 6;
  localparam int ConvertCycles = 7;
  localparam int DivideCycles = 11;

  logic [8*Lines-1:0] layouts_q;
  logic [1:0] mode_q;
  logic signed_q;

  always_ff @(posedge clk_i) begin
    if (load_i.header && load_i.index == tinycv_pkg::WordSampling)
      {signed_q, mode_q} <= load_i.data[18:16];
    if (load_i.header && load_i.index == tinycv_pkg::WordLines)
      layouts_q <= load_i.data[8*Lines-1:0];
  end

  logic [WordBits-1:0] word_q;
  logic [WordBits:0] write_address_q;
  logic [DataWidth-1:0] write_data_q;
  logic [2*Lines-1:0] write_q;
  logic filled_q;

  always_ff @(posedge clk_i) begin
    if (beat_valid_i) word_q <= beat_ends_i ? 0 : word_q + 1;
    if (clear_i) word_q <= 0;
    write_address_q <= {beat_route_i.half, word_q};
    write_data_q <= beat_data_i;
    write_q <= {
      beat_valid_i && beat_route_i.rows[1] ? beat_route_i.lines : Lines'(0),
      beat_valid_i && beat_route_i.rows[0] ? beat_route_i.lines : Lines'(0)
    };
    filled_q <= beat_valid_i && beat_ends_i && beat_route_i.fills;
  end

  tinycv_pkg::pass_t pass;
  tinycv_pkg::tap_t tap, late_tap;
  logic [tinycv_pkg::PositionBits-1:0] position;
  logic [2*Lines*4-1:0] phases;
  logic [1:0] fill, late_fill;
  logic [63:0] pixels;
  logic pass_valid, pass_pop, no_passes, taps_idle, lines_want, lines_got, half, unused;

  assign unused = ^{layouts_q, phases};

  tinycv_fifo #(
      .Width($bits(pass)),
      .Depth(4)
  ) u_passes (
      .clk_i,
      .clear_i,
      .push_i (pass_push_i),
      .data_i (pass_i),
      .room_o (pass_room_o),
      .valid_o(pass_valid),
      .data_o (pass),
      .pop_i  (pass_pop),
      .empty_o(no_passes)
  );

  tinycv_halves u_halves (
      .clk_i,
      .clear_i,
      .free_o(lines_free_o),
      .claim_i(lines_claim_i),
      .filled_i(filled_q),
      .want_i(lines_want),
      .got_o(lines_got),
      .half_o(half)
  );

  tinycv_taps u_taps (
      .clk_i,
      .clear_i,
      .load_i,
      .idle_o(taps_idle),
      .pass_valid_i(pass_valid),
      .pass_i(pass),
      .pass_pop_o(pass_pop),
      .lines_want_o(lines_want),
      .lines_got_i(lines_got),
      .results_free_i,
      .results_claim_o,
      .tap_o(tap),
      .position_o(position),
      .fill_o(fill),
      .phases_o(phases)
  );

  tinycv_delay #(
      .Width (2),
      .Cycles(LineCycles + ConvertCycles - 1)
  ) u_fill (
      .clk_i,
      .data_i(fill),
      .data_o(late_fill)
  );

  tinycv_delay #(
      .Width ($bits(tap)),
      .Cycles(LineCycles + ConvertCycles)
  ) u_tap (
      .clk_i,
      .data_i(tap),
      .data_o(late_tap)
  );

  for (genvar r = 0; r < 2; r++) begin : gen_rows
    logic [32*Lines-1:0] windows;
    logic unused_bytes;

    assign unused_bytes = ^windows;

    for (genvar l = 0; l < Lines; l++) begin : gen_lines
      tinycv_line #(
          .DataWidth(DataWidth),
          .LineBytes(LineBytes)
      ) u_line (
          .clk_i,
          .write_i(write_q[Lines*r+l]),
          .write_address_i(write_address_q),
          .write_data_i(write_data_q),
          .first_i(layouts_q[8*l+:2]),
          .halve_i(layouts_q[8*l+2]),
          .scale_i(layouts_q[8*l+3+:2]),
          .half_i(half),
          .phase_i(phases[4*(Lines*r+l)+:BeatBits]),
          .position_i(position),
          .window_o(windows[32*l+:32])
      );
    end

    tinycv_convert u_convert (
        .clk_i,
        .load_i,
        .window_i(windows[31:0]),
        .u_i(windows[32+:8]),
        .v_i(windows[64+:8]),
        .fill_i(late_fill[r]),
        .pixel_o(pixels[32*r+:32])
    );
  end

  logic [tinycv_pkg::Lanes*SumBits-1:0] totals;
  logic [15:0] divisor;
  logic [2:0] in_flight_q;  // passes that have left tinycv_taps, but not tinycv_reduce
  logic total_valid, pass_ends;

  tinycv_reduce #(
      .Pooling(Pooling)
  ) u_reduce (
      .clk_i,
      .clear_i,
      .mode_i(mode_q),
      .signed_i(signed_q),
      .tap_i(late_tap),
      .upper_i(pixels[31:0]),
      .lower_i(pixels[63:32]),
      .valid_o(total_valid),
      .ends_o(pass_ends),
      .totals_o(totals),
      .divisor_o(divisor)
  );

  always_ff @(posedge clk_i)
    in_flight_q <= clear_i ? 0 : in_flight_q + 3'(pass_pop) - 3'(pass_ends);

  assign idle_o = no_passes && taps_idle && in_flight_q == 0;

  if (Pooling) begin : gen_divide
    logic blends_q;

    always_ff @(posedge clk_i) blends_q <= mode_q == tinycv_pkg::ModeBlend;

    tinycv_divide u_divide (
        .clk_i,
        .blends_i (blends_q),
        .totals_i (totals),
        .divisor_i(divisor),
        .pixel_o
    );

    tinycv_delay #(
        .Width (2),
        .Cycles(DivideCycles)
    ) u_valid (
        .clk_i,
        .data_i({total_valid, pass_ends}),
        .data_o({pixel_valid_o, pixel_last_o})
    );
  end else begin : gen_shift
    logic unused_sums;

    assign unused_sums = ^{totals, divisor};
    assign {pixel_valid_o, pixel_last_o} = {total_valid, pass_ends};
    for (genvar c = 0; c < tinycv_pkg::Lanes; c++) begin : gen_lanes
      assign pixel_o[8*c+:8] = totals[SumBits*c+16+:8];
    end
  end
endmodule
