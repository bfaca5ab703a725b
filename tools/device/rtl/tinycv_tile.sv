// SPDX-License-Identifier: MIT
// Runs a tile, from when clear_i falls until done_o:
//
//   passes -> (reads) -> sampler -> sink -> (writes)
//
// The three stages work on different rows at the same time. It is done once it has
// handed over its last span, whose words may still be on their way.
module tinycv_tile #(
    parameter int DataWidth = 64,
    parameter int LineBytes = 2048,
    parameter bit Pooling   = 1,
    parameter int TagBits   = 7
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              done_o,

    output tinycv_bus_pkg::directory_t directory_o,

    output logic                  source_valid_o,
    output tinycv_bus_pkg::span_t source_o,
    output logic [   TagBits-1:0] source_tag_o,
    input  logic                  source_ready_i,
    input  logic                  beat_valid_i,
    input  logic [ DataWidth-1:0] beat_data_i,
    input  logic [   TagBits-1:0] beat_tag_i,
    input  logic                  beat_last_i,

    output logic                   target_valid_o,
    output tinycv_bus_pkg::span_t  target_o,
    input  logic                   target_ready_i,
    output logic                   word_valid_o,
    output logic [  DataWidth-1:0] word_data_o,
    output logic [DataWidth/8-1:0] word_strobes_o,
    input  logic                   word_ready_i
);
  localparam int OffsetBits = tinycv_pkg::OffsetBits;
  localparam int SpanBits = tinycv_pkg::SpanBits;

  tinycv_pkg::pass_t pass;
  logic [OffsetBits-1:0] source_offset, target_offset;
  logic [SpanBits-1:0] source_bytes, target_bytes;
  logic [1:0] source_plane, target_plane;
  logic [31:0] pixel;
  logic pass_push, pass_room, row_push, row_repeats, row_room;
  logic lines_free, lines_claim, results_free, results_claim, pixel_valid, pixel_last;
  logic passes_done, sampler_idle, sink_idle;

  assign done_o = passes_done && sampler_idle && sink_idle;
  assign source_o = {source_plane, source_offset, source_bytes};
  assign target_o = {target_plane, target_offset, target_bytes};

  assign directory_o.valid = load_i.header && load_i.index[5:4] != 0 &&
      (load_i.index[1:0] == tinycv_pkg::PlanePagesLow ||
       load_i.index[1:0] == tinycv_pkg::PlanePagesHigh);
  assign directory_o.target = load_i.index[5];
  assign directory_o.plane = load_i.index[3:2];
  assign directory_o.high = load_i.index[1:0] == tinycv_pkg::PlanePagesHigh;
  assign directory_o.word = load_i.data;

  tinycv_passes u_passes (
      .clk_i,
      .clear_i,
      .load_i,
      .done_o(passes_done),
      .lines_free_i(lines_free),
      .lines_claim_o(lines_claim),
      .span_valid_o(source_valid_o),
      .span_plane_o(source_plane),
      .span_offset_o(source_offset),
      .span_bytes_o(source_bytes),
      .span_route_o(source_tag_o),
      .span_ready_i(source_ready_i),
      .room_i(pass_room && row_room),
      .pass_push_o(pass_push),
      .pass_o(pass),
      .row_push_o(row_push),
      .row_repeats_o(row_repeats)
  );

  tinycv_sampler #(
      .DataWidth(DataWidth),
      .LineBytes(LineBytes),
      .Pooling  (Pooling)
  ) u_sampler (
      .clk_i,
      .clear_i,
      .load_i,
      .idle_o(sampler_idle),
      .pass_push_i(pass_push),
      .pass_i(pass),
      .pass_room_o(pass_room),
      .lines_free_o(lines_free),
      .lines_claim_i(lines_claim),
      .beat_valid_i,
      .beat_data_i,
      .beat_route_i(beat_tag_i),
      .beat_ends_i(beat_last_i),
      .results_free_i(results_free),
      .results_claim_o(results_claim),
      .pixel_valid_o(pixel_valid),
      .pixel_last_o(pixel_last),
      .pixel_o(pixel)
  );

  tinycv_sink #(
      .DataWidth(DataWidth)
  ) u_sink (
      .clk_i,
      .clear_i,
      .load_i,
      .idle_o(sink_idle),
      .row_push_i(row_push),
      .row_repeats_i(row_repeats),
      .row_room_o(row_room),
      .results_free_o(results_free),
      .results_claim_i(results_claim),
      .pixel_valid_i(pixel_valid),
      .pixel_last_i(pixel_last),
      .pixel_i(pixel),
      .span_valid_o(target_valid_o),
      .span_plane_o(target_plane),
      .span_offset_o(target_offset),
      .span_bytes_o(target_bytes),
      .span_ready_i(target_ready_i),
      .word_valid_o,
      .word_data_o,
      .word_strobes_o,
      .word_ready_i
  );
endmodule
