// SPDX-License-Identifier: MIT
// All of the core that knows about addresses and AXI: the registers, the ring, the
// scatter lists and the master's two ports.
//
// The datapath gets commands and spans of the source from it, and gives it spans of
// the target with their words. The shell keeps AXI's rules and the reset handshake
// whatever the datapath does, within the assertions whose names start with given_.
module tinycv_shell #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter int TagBits = 8,
    // What the registers of these names say.
    parameter logic [31:0] Version = 0,
    parameter logic [31:0] Modes = 0,
    parameter logic [31:0] LineBytes = 0
) (
    input  logic clk_i,
    input  logic reset_i,
    output logic irq_o,

    input  tinycv_bus_pkg::lite_request_t   lite_request_i,
    output tinycv_bus_pkg::lite_response_t  lite_response_o,
    output tinycv_bus_pkg::read_request_t   read_request_o,
    input  tinycv_bus_pkg::read_response_t  read_response_i,
    output tinycv_bus_pkg::write_request_t  write_request_o,
    input  tinycv_bus_pkg::write_response_t write_response_i,

    // Loading a command. Only this client may hold a beat back.
    output logic                                    load_clear_o,
    output logic [AddrWidth-1:tinycv_bus_pkg::PageBits] command_o,
    input  logic                                    fetch_valid_i,
    input  logic [                   AddrWidth-1:0] fetch_address_i,
    input  logic [                             3:0] fetch_length_i,
    output logic                                    fetch_ready_o,
    output logic                                    fetch_beat_valid_o,
    input  logic                                    fetch_beat_ready_i,
    input  logic                                    loaded_i,
    input  logic                                    bad_command_i,
    input  logic                                    is_tile_i,
    input  logic                                    notify_i,

    // Running a tile. It is done once it has handed over its last span.
    output logic                       tile_clear_o,
    input  logic                       tile_done_i,
    input  tinycv_bus_pkg::directory_t directory_i,

    // A span of the source comes back in order, as the aligned words that cover it.
    input  logic                  source_valid_i,
    input  tinycv_bus_pkg::span_t source_i,
    input  logic [   TagBits-1:0] source_tag_i,
    output logic                  source_ready_o,
    output logic                  beat_valid_o,
    output logic [ DataWidth-1:0] beat_data_o,     // a command's too
    output logic [   TagBits-1:0] beat_tag_o,
    output logic                  beat_last_o,     // of its span

    // A span of the target takes the aligned words that cover it.
    input  logic                   target_valid_i,
    input  tinycv_bus_pkg::span_t  target_i,
    output logic                   target_ready_o,
    input  logic                   word_valid_i,
    input  logic [  DataWidth-1:0] word_data_i,
    input  logic [DataWidth/8-1:0] word_strobes_i,
    output logic                   word_ready_o
);
  logic [AddrWidth-1:tinycv_bus_pkg::PageBits] commands;
  logic [31:0] head, tail;
  logic [15:0] ring_size;
  logic [2:0] status;
  logic reset_wanted, reset_done, enabled, raises_event, busy, stop, progress_q;
  logic read_idle, read_error, write_idle, write_error, source_error, target_error;

  tinycv_bus_pkg::burst_t fetch, source_burst, source_walk, target_burst, target_walk;
  tinycv_bus_pkg::span_t target;
  logic [TagBits-1:0] source_tag_q;
  logic source_burst_valid, source_burst_ready, source_burst_last, in_last_burst, ends_burst;
  logic source_walk_valid, source_walk_ready, source_walk_beat;
  logic target_walk_valid, target_walk_ready, target_walk_beat;
  logic target_valid, target_ready, no_targets, target_burst_valid, target_burst_ready;
  logic unused_last;

  assign fetch = {64'(fetch_address_i), fetch_length_i};
  assign beat_last_o = in_last_burst && ends_burst;

  always_ff @(posedge clk_i) begin
    progress_q <= !reset_i && (beat_valid_o || fetch_beat_valid_o || write_response_i.b_valid);
    if (source_ready_o) source_tag_q <= source_tag_i;
  end

  tinycv_registers #(
      .AddrWidth(AddrWidth),
      .Version  (Version),
      .Modes    (Modes),
      .LineBytes(LineBytes)
  ) u_registers (
      .clk_i,
      .reset_i,
      .request_i(lite_request_i),
      .response_o(lite_response_o),
      .irq_o,
      .reset_wanted_o(reset_wanted),
      .enabled_o(enabled),
      .ring_size_o(ring_size),
      .tail_o(tail),
      .commands_o(commands),
      .reset_done_i(reset_done),
      .status_i(status),
      .head_i(head),
      .progress_i(progress_q),
      .event_i(raises_event),
      .busy_i(busy)
  );

  tinycv_control #(
      .AddrWidth(AddrWidth)
  ) u_control (
      .clk_i,
      .reset_i,
      .reset_wanted_i(reset_wanted),
      .enabled_i(enabled),
      .ring_size_i(ring_size),
      .tail_i(tail),
      .commands_i(commands),
      .reset_done_o(reset_done),
      .status_o(status),
      .head_o(head),
      .event_o(raises_event),
      .busy_o(busy),
      .load_clear_o,
      .command_o,
      .loaded_i,
      .bad_command_i,
      .is_tile_i,
      .notify_i,
      .tile_clear_o,
      .tile_done_i(tile_done_i && no_targets && target_ready && write_idle),
      .bad_address_i(source_error || target_error || read_error || write_error),
      .stop_o(stop),
      .ports_idle_i(read_idle && write_idle)
  );

  tinycv_scatter #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .Target   (1'b0)
  ) u_source (
      .clk_i,
      .clear_i(stop),
      .directory_i,
      .error_o(source_error),
      .span_valid_i(source_valid_i),
      .span_i(source_i),
      .span_ready_o(source_ready_o),
      .burst_valid_o(source_burst_valid),
      .burst_o(source_burst),
      .burst_last_o(source_burst_last),
      .burst_ready_i(source_burst_ready),
      .walk_valid_o(source_walk_valid),
      .walk_o(source_walk),
      .walk_ready_i(source_walk_ready),
      .beat_valid_i(source_walk_beat),
      .beat_data_i(beat_data_o)
  );

  // Lets the datapath go on with its words while the target's list is read.
  tinycv_fifo #(
      .Width(tinycv_bus_pkg::SpanWidth),
      .Depth(16)
  ) u_targets (
      .clk_i,
      .clear_i(stop),
      .push_i (target_valid_i && target_ready_o),
      .data_i (target_i),
      .room_o (target_ready_o),
      .valid_o(target_valid),
      .data_o (target),
      .pop_i  (target_ready),
      .empty_o(no_targets)
  );

  tinycv_scatter #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .Target   (1'b1)
  ) u_target (
      .clk_i,
      .clear_i(stop),
      .directory_i,
      .error_o(target_error),
      .span_valid_i(target_valid),
      .span_i(target),
      .span_ready_o(target_ready),
      .burst_valid_o(target_burst_valid),
      .burst_o(target_burst),
      .burst_last_o(unused_last),
      .burst_ready_i(target_burst_ready),
      .walk_valid_o(target_walk_valid),
      .walk_o(target_walk),
      .walk_ready_i(target_walk_ready),
      .beat_valid_i(target_walk_beat),
      .beat_data_i(beat_data_o)
  );

  tinycv_read_port #(
      .DataWidth(DataWidth),
      .Clients  (4),
      .TagBits  (TagBits + 1)
  ) u_read_port (
      .clk_i,
      .reset_i,
      .stop_i(stop),
      .idle_o(read_idle),
      .error_o(read_error),
      .valid_i({fetch_valid_i, source_burst_valid, source_walk_valid, target_walk_valid}),
      .bursts_i({fetch, source_burst, source_walk, target_walk}),
      .tag_i({source_tag_q, source_burst_last}),
      .ready_o({fetch_ready_o, source_burst_ready, source_walk_ready, target_walk_ready}),
      .beat_valid_o({fetch_beat_valid_o, beat_valid_o, source_walk_beat, target_walk_beat}),
      .beat_data_o,
      .beat_tag_o({beat_tag_o, in_last_burst}),
      .beat_last_o(ends_burst),
      .beat_ready_i({fetch_beat_ready_i, 3'b111}),
      .request_o(read_request_o),
      .response_i(read_response_i)
  );

  tinycv_write_port #(
      .DataWidth(DataWidth)
  ) u_write_port (
      .clk_i,
      .reset_i,
      .stop_i(stop),
      .idle_o(write_idle),
      .error_o(write_error),
      .burst_valid_i(target_burst_valid),
      .burst_i(target_burst),
      .burst_ready_o(target_burst_ready),
      .word_valid_i,
      .word_data_i,
      .word_strobes_i,
      .word_ready_o,
      .request_o(write_request_o),
      .response_i(write_response_i)
  );

`ifndef SYNTHESIS
  localparam int BeatBits = $clog2(DataWidth / 8);

  always @(posedge clk_i) begin
    if (!reset_i && fetch_valid_i && fetch_ready_o) begin
      given_fetch_is_aligned : assert (fetch_address_i[BeatBits-1:0] == 0);
      given_fetch_is_in_one_page :
      assert (~fetch_address_i[11:BeatBits] >= (12 - BeatBits)'(fetch_length_i));
    end
  end
`endif
endmodule
