// SPDX-License-Identifier: MIT
// Runs a tile, from when clear_i falls until done_o:
//
//                                +-> blend ------------------+
//   passes -> (reads) -> sampler +-> pool -------------------+-> sink -> (writes)
//                                +-> horizontal -> vertical -+
//
// The stages work on different rows at the same time. It is done once it has handed
// over its last span, whose words may still be on their way.
module tinycv_tile #(
    parameter int DataWidth = 64,
    parameter int LineBytes = 2048,
    parameter bit Pooling = 1,
    parameter bit Resampling = 1,
    parameter bit WideMultipliers = 1
) (
    input  logic                       clk_i,
    input  logic                       clear_i,
    input  tinycv_pkg::load_t          load_i,
    input  tinycv_hw_pkg::header_t     header_i,
    output logic                       done_o,
    output tinycv_bus_pkg::directory_t directory_o,

    output logic                                  source_valid_o,
    output tinycv_bus_pkg::span_t                 source_o,
    output tinycv_pkg::route_t                    source_tag_o,
    input  logic                                  source_ready_i,
    input  logic                                  beat_valid_i,
    input  logic                  [DataWidth-1:0] beat_data_i,
    input  tinycv_pkg::route_t                    beat_tag_i,
    input  logic                                  beat_last_i,

    output logic                                    target_valid_o,
    output tinycv_bus_pkg::span_t                   target_o,
    input  logic                                    target_ready_i,
    output logic                                    word_valid_o,
    output logic                  [  DataWidth-1:0] word_data_o,
    output logic                  [DataWidth/8-1:0] word_strobes_o,
    input  logic                                    word_ready_i
);
  tinycv_pkg::pass_t pass;
  tinycv_pkg::tap_t tap, blend_tap, pool_tap, resample_tap;
  tinycv_pkg::quad_t quad;
  tinycv_pkg::pixel_t blended, pooled, resampled, pixel_q;
  logic pass_push, pass_room, lines_free, lines_claim, swept;
  logic sampler_claim, pixels_free, resampler_claim, results_free;
  logic passes_done, sampler_idle, pool_idle, resampler_done, sink_done;
  logic blends_q, pools_q, resamples_q;

  assign done_o = passes_done && sampler_idle && pool_idle && resampler_done && sink_done;
  assign directory_o = {load_i.to[tinycv_hw_pkg::TableDirectories], load_i.index[3:0], load_i.data};

  always_comb begin
    blend_tap = tap;
    blend_tap.valid = tap.valid && blends_q;
    pool_tap = tap;
    pool_tap.valid = tap.valid && pools_q;
    resample_tap = tap;
    resample_tap.valid = tap.valid && resamples_q;
  end

  always_ff @(posedge clk_i) begin
    blends_q <= header_i.sampling.mode == tinycv_hw_pkg::ModeBlend;
    pools_q <= Pooling && (header_i.sampling.mode == tinycv_hw_pkg::ModeMax ||
                           header_i.sampling.mode == tinycv_hw_pkg::ModeMean);
    resamples_q <= Resampling && header_i.sampling.mode == tinycv_hw_pkg::ModeResample;
    pixel_q <= resamples_q ? resampled : pools_q ? pooled : blended;
  end

  tinycv_passes u_passes (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i(header_i.inputs.passes),
      .done_o(passes_done),
      .lines_free_i(lines_free),
      .lines_claim_o(lines_claim),
      .span_valid_o(source_valid_o),
      .span_o(source_o),
      .span_route_o(source_tag_o),
      .span_ready_i(source_ready_i),
      .pass_room_i(pass_room),
      .pass_push_o(pass_push),
      .pass_o(pass)
  );

  tinycv_sampler #(
      .DataWidth(DataWidth),
      .LineBytes(LineBytes),
      .WideMultipliers(WideMultipliers)
  ) u_sampler (
      .clk_i,
      .clear_i,
      .load_i,
      .header_i,
      .idle_o(sampler_idle),
      .swept_o(swept),
      .pass_push_i(pass_push),
      .pass_i(pass),
      .pass_room_o(pass_room),
      .lines_free_o(lines_free),
      .lines_claim_i(lines_claim),
      .beat_valid_i,
      .beat_data_i,
      .beat_route_i(beat_tag_i),
      .beat_last_i,
      .results_free_i(resamples_q ? pixels_free : results_free),
      .results_claim_o(sampler_claim),
      .tap_o(tap),
      .quad_o(quad)
  );

  tinycv_blend u_blend (
      .clk_i,
      .signed_i(header_i.sampling.s8),
      .tap_i(blend_tap),
      .quad_i(quad),
      .pixel_o(blended)
  );

  if (Pooling) begin : gen_pool
    logic [2:0] in_flight_q;  // passes that have been swept, but not totalled
    logic compares_q, totalled;

    assign pool_idle = in_flight_q == 0;

    always_ff @(posedge clk_i) begin
      compares_q  <= header_i.sampling.mode == tinycv_hw_pkg::ModeMax;
      in_flight_q <= clear_i ? 0 : in_flight_q + 3'(swept && pools_q) - 3'(totalled);
    end

    tinycv_pool u_pool (
        .clk_i,
        .clear_i,
        .compares_i(compares_q),
        .signed_i(header_i.sampling.s8),
        .tap_i(pool_tap),
        .upper_i(quad.upper_right),
        .lower_i(quad.lower_right),
        .ends_o(totalled),
        .pixel_o(pooled)
    );
  end else begin : gen_no_pool
    logic unused;

    assign unused = ^{pool_tap, swept};
    assign pool_idle = 1;
    assign pooled = 0;
  end

  if (Resampling) begin : gen_resampler
    tinycv_pkg::load_t load_q;
    tinycv_pkg::scaled_t scaled;
    logic [7:0] sweeps_q, sweeps_done, sums_done;
    logic horizontal_done, vertical_done;

    assign resampler_done = horizontal_done && vertical_done;

    // Its many memories lie far from the others, and get a register of their own.
    always_ff @(posedge clk_i) begin
      load_q   <= load_i;
      sweeps_q <= resamples_q ? header_i.inputs.passes : 0;
    end

    tinycv_horizontal #(
        .WideMultipliers(WideMultipliers)
    ) u_horizontal (
        .clk_i,
        .clear_i,
        .load_i(load_q),
        .header_i,
        .count_i(sweeps_q),
        .done_o(horizontal_done),
        .free_o(pixels_free),
        .claim_i(sampler_claim && resamples_q),
        .tap_i(resample_tap),
        .quad_i(quad),
        .sums_done_i(sums_done),
        .sweeps_done_o(sweeps_done),
        .scaled_o(scaled)
    );

    tinycv_vertical #(
        .WideMultipliers(WideMultipliers)
    ) u_vertical (
        .clk_i,
        .clear_i,
        .load_i(load_q),
        .header_i,
        .done_o(vertical_done),
        .scaled_i(scaled),
        .sweeps_done_i(sweeps_done),
        .sums_done_o(sums_done),
        .results_free_i(results_free),
        .results_claim_o(resampler_claim),
        .pixel_o(resampled)
    );
  end else begin : gen_no_resampler
    logic unused;

    assign unused = ^resample_tap;
    assign resampler_done = 1;
    assign {pixels_free, resampler_claim, resampled} = 0;
  end

  tinycv_sink #(
      .DataWidth(DataWidth)
  ) u_sink (
      .clk_i,
      .clear_i,
      .load_i,
      .header_i,
      .done_o(sink_done),
      .results_free_o(results_free),
      .results_claim_i(resamples_q ? resampler_claim : sampler_claim),
      .pixel_i(pixel_q),
      .span_valid_o(target_valid_o),
      .span_o(target_o),
      .span_ready_i(target_ready_i),
      .word_valid_o,
      .word_data_o,
      .word_strobes_o,
      .word_ready_i
  );
endmodule
