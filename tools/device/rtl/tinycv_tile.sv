// SPDX-License-Identifier: MIT
// Runs a tile, from when clear_i falls until done_o:
//
//   passes -> scatter -> (reads) -> sampler -> sink -> scatter -> (writes)
//
// The three stages work on different rows at the same time. It is done once it has
// handed over its last burst, whose words may still be on their way.
module tinycv_tile #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter int LineBytes = 2048,
    parameter bit Pooling   = 1,
    parameter int TagBits   = 8
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              done_o,
    output logic              error_o,

    // Three clients of the read port: the target's list, the source's list, its bytes.
    output logic [            2:0] read_valid_o,
    output logic [3*AddrWidth-1:0] read_address_o,
    output logic [        3*4-1:0] read_length_o,
    output logic [    TagBits-1:0] read_tag_o,
    input  logic [            2:0] read_ready_i,
    input  logic [            2:0] beat_valid_i,
    input  logic [  DataWidth-1:0] beat_data_i,
    input  logic [    TagBits-1:0] beat_tag_i,
    input  logic                   beat_last_i,

    output logic                   burst_valid_o,
    output logic [  AddrWidth-1:0] burst_address_o,
    output logic [            3:0] burst_length_o,
    input  logic                   burst_ready_i,
    output logic                   word_valid_o,
    output logic [  DataWidth-1:0] word_data_o,
    output logic [DataWidth/8-1:0] word_strobes_o,
    input  logic                   word_ready_i
);
  localparam int OffsetBits = tinycv_pkg::OffsetBits;
  localparam int SpanBits = tinycv_pkg::SpanBits;

  tinycv_pkg::pass_t pass;
  tinycv_pkg::route_t route, route_q;
  logic [OffsetBits-1:0] source_offset, target_offset;
  logic [SpanBits-1:0] source_bytes, target_bytes;
  logic [1:0] source_plane, target_plane, errors;
  logic [31:0] pixel;
  logic source_valid, source_ready, source_last, target_valid, target_ready, unused_last;
  logic pass_push, pass_room, row_push, row_repeats, row_room;
  logic lines_free, lines_claim, results_free, results_claim, pixel_valid, pixel_last;
  logic passes_done, sampler_idle, sink_idle;

  assign done_o = passes_done && sampler_idle && sink_idle && target_ready;
  assign error_o = errors != 0;
  assign read_length_o[7:0] = 0;
  assign read_tag_o = {route_q, source_last};

  always_ff @(posedge clk_i) if (source_ready) route_q <= route;

  tinycv_passes u_passes (
      .clk_i,
      .clear_i,
      .load_i,
      .done_o(passes_done),
      .lines_free_i(lines_free),
      .lines_claim_o(lines_claim),
      .span_valid_o(source_valid),
      .span_plane_o(source_plane),
      .span_offset_o(source_offset),
      .span_bytes_o(source_bytes),
      .span_route_o(route),
      .span_ready_i(source_ready),
      .room_i(pass_room && row_room),
      .pass_push_o(pass_push),
      .pass_o(pass),
      .row_push_o(row_push),
      .row_repeats_o(row_repeats)
  );

  tinycv_scatter #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .FirstWord(tinycv_pkg::WordSources)
  ) u_source (
      .clk_i,
      .clear_i,
      .load_i,
      .error_o(errors[0]),
      .span_valid_i(source_valid),
      .span_plane_i(source_plane),
      .span_offset_i(source_offset),
      .span_bytes_i(source_bytes),
      .span_ready_o(source_ready),
      .burst_valid_o(read_valid_o[2]),
      .burst_address_o(read_address_o[2*AddrWidth+:AddrWidth]),
      .burst_length_o(read_length_o[11:8]),
      .burst_last_o(source_last),
      .burst_ready_i(read_ready_i[2]),
      .walk_valid_o(read_valid_o[1]),
      .walk_address_o(read_address_o[AddrWidth+:AddrWidth]),
      .walk_ready_i(read_ready_i[1]),
      .beat_valid_i(beat_valid_i[1]),
      .beat_data_i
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
      .beat_valid_i(beat_valid_i[2]),
      .beat_data_i,
      .beat_route_i(beat_tag_i[TagBits-1:1]),
      .beat_ends_i(beat_tag_i[0] && beat_last_i),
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
      .span_valid_o(target_valid),
      .span_plane_o(target_plane),
      .span_offset_o(target_offset),
      .span_bytes_o(target_bytes),
      .span_ready_i(target_ready),
      .word_valid_o,
      .word_data_o,
      .word_strobes_o,
      .word_ready_i
  );

  tinycv_scatter #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .FirstWord(tinycv_pkg::WordTargets)
  ) u_target (
      .clk_i,
      .clear_i,
      .load_i,
      .error_o(errors[1]),
      .span_valid_i(target_valid),
      .span_plane_i(target_plane),
      .span_offset_i(target_offset),
      .span_bytes_i(target_bytes),
      .span_ready_o(target_ready),
      .burst_valid_o,
      .burst_address_o,
      .burst_length_o,
      .burst_last_o(unused_last),
      .burst_ready_i,
      .walk_valid_o(read_valid_o[0]),
      .walk_address_o(read_address_o[0+:AddrWidth]),
      .walk_ready_i(read_ready_i[0]),
      .beat_valid_i(beat_valid_i[0]),
      .beat_data_i
  );
endmodule
