// SPDX-License-Identifier: MIT
// The rules of AXI on both ports of tinycv_shell, and of its reset handshake.
//
// A rule or an instance whose name starts with given_ binds the system around the
// core. Simulation asserts those too, and the formal check assumes them.
module tinycv_axi_rules #(
    parameter int DataWidth = 64,
    parameter int CountBits = 6   // enough for all the bursts in flight
) (
    input logic clk_i,
    input logic reset_i,

    input tinycv_bus_pkg::lite_request_t   lite_request_i,
    input tinycv_bus_pkg::lite_response_t  lite_response_i,
    input tinycv_bus_pkg::read_request_t   read_request_i,
    input tinycv_bus_pkg::read_response_t  read_response_i,
    input tinycv_bus_pkg::write_request_t  write_request_i,
    input tinycv_bus_pkg::write_response_t write_response_i,

    input logic reset_wanted_i,
    input logic reset_done_i,
    input logic halted_i,
    input logic busy_i
);
  localparam int BeatBits = $clog2(DataWidth / 8);
  // The most cycles that the core may take over each of these.
  localparam logic [3:0] StopCycles = 5;  // from a RESET to the last burst's start
  localparam logic [3:0] AckCycles = 12;  // from an idle bus to RESET_ACK
  localparam logic [3:0] AnswerCycles = 3;  // to take a step that it owes

  tinycv_bus_pkg::burst_t ar, aw;
  logic ar_valid, aw_valid, w_valid, w_last, r_valid, r_last, b_valid;
  logic ar_moves, aw_moves, w_moves, r_moves, unused;

  assign {ar_valid, ar} = {read_request_i.ar_valid, read_request_i.ar};
  assign {aw_valid, aw} = {write_request_i.aw_valid, write_request_i.aw};
  assign {w_valid, w_last} = {write_request_i.w_valid, write_request_i.w_last};
  assign {r_valid, r_last} = {read_response_i.r_valid, read_response_i.r_last};
  assign b_valid = write_response_i.b_valid;
  assign ar_moves = ar_valid && read_response_i.ar_ready;
  assign aw_moves = aw_valid && write_response_i.aw_ready;
  assign w_moves = w_valid && write_response_i.w_ready;
  assign r_moves = r_valid && read_request_i.r_ready;
  assign unused = write_response_i.b_error;

  `define TINYCV_CHANNEL(name, width, valid, ready, payload) \
  tinycv_channel_rules #(.Width(width)) name ( \
      .clk_i, .reset_i, .valid_i(valid), .ready_i(ready), .payload_i(payload));

  `TINYCV_CHANNEL(u_ar, 68, ar_valid, ar_moves, ar)
  `TINYCV_CHANNEL(u_aw, 68, aw_valid, aw_moves, aw)
  `TINYCV_CHANNEL(u_w, 145, w_valid, w_moves,
                  {w_last, write_request_i.w_strobes, write_request_i.w_data})
  `TINYCV_CHANNEL(given_r, 130, r_valid, r_moves,
                  {r_last, read_response_i.r_error, read_response_i.r_data})
  `TINYCV_CHANNEL(given_lite_aw, 12, lite_request_i.aw_valid, lite_response_i.aw_ready,
                  lite_request_i.aw_address)
  `TINYCV_CHANNEL(given_lite_w, 36, lite_request_i.w_valid, lite_response_i.w_ready,
                  {lite_request_i.w_strobes, lite_request_i.w_data})
  `TINYCV_CHANNEL(given_lite_ar, 12, lite_request_i.ar_valid, lite_response_i.ar_ready,
                  lite_request_i.ar_address)
  `TINYCV_CHANNEL(u_lite_b, 1, lite_response_i.b_valid, lite_request_i.b_ready, 1'b0)
  `TINYCV_CHANNEL(u_lite_r, 32, lite_response_i.r_valid, lite_request_i.r_ready,
                  lite_response_i.r_data)
  `undef TINYCV_CHANNEL

  // The master's bursts, counted at each step of their lives. A write is
  // offered with the first cycle of its AWVALID, and its data may not start earlier.
  logic [3:0] read_lengths[1<<CountBits], write_lengths[1<<CountBits];
  logic [CountBits-1:0] asked_q, received_q, offered_q, addressed_q, delivered_q, answered_q;
  logic [3:0] r_beat_q, w_beat_q;
  logic ar_waits_q, aw_waits_q, ar_starts, aw_starts, bus_idle;

  assign ar_starts = ar_valid && !ar_waits_q;
  assign aw_starts = aw_valid && !aw_waits_q;
  assign bus_idle = !ar_valid && !aw_valid && !w_valid && asked_q == received_q &&
      offered_q == answered_q;

  always_ff @(posedge clk_i) begin
    if (ar_moves) read_lengths[asked_q] <= ar.length;
    if (aw_starts) write_lengths[offered_q] <= aw.length;

    if (reset_i) begin
      {asked_q, received_q, offered_q, addressed_q, delivered_q, answered_q} <= 0;
      {r_beat_q, w_beat_q, ar_waits_q, aw_waits_q} <= 0;
    end else begin
      asked_q <= asked_q + CountBits'(ar_moves);
      received_q <= received_q + CountBits'(r_moves && r_last);
      offered_q <= offered_q + CountBits'(aw_starts);
      addressed_q <= addressed_q + CountBits'(aw_moves);
      delivered_q <= delivered_q + CountBits'(w_moves && w_last);
      answered_q <= answered_q + CountBits'(b_valid);
      if (r_moves) r_beat_q <= r_last ? 0 : r_beat_q + 1'b1;
      if (w_moves) w_beat_q <= w_last ? 0 : w_beat_q + 1'b1;
      ar_waits_q <= ar_valid && !ar_moves;
      aw_waits_q <= aw_valid && !aw_moves;
    end
  end

  // What the register port has taken and not yet answered.
  logic [1:0] lite_addresses_q, lite_words_q, lite_reads_q;
  logic lite_answers, lite_write_due, lite_read_due;

  assign lite_answers = lite_response_i.b_valid && lite_request_i.b_ready;
  assign lite_write_due = (lite_request_i.aw_valid || lite_addresses_q != 0) &&
      (lite_request_i.w_valid || lite_words_q != 0) && !lite_response_i.b_valid;
  assign lite_read_due = (lite_request_i.ar_valid || lite_reads_q != 0) && !lite_response_i.r_valid;

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      {lite_addresses_q, lite_words_q, lite_reads_q} <= 0;
    end else begin
      lite_addresses_q <= lite_addresses_q - 2'(lite_answers) +
          2'(lite_request_i.aw_valid && lite_response_i.aw_ready);
      lite_words_q <= lite_words_q - 2'(lite_answers) +
          2'(lite_request_i.w_valid && lite_response_i.w_ready);
      lite_reads_q <= lite_reads_q - 2'(lite_response_i.r_valid && lite_request_i.r_ready) +
          2'(lite_request_i.ar_valid && lite_response_i.ar_ready);
    end
  end

  // For how many cycles each of these has lasted, up to 15.
  logic [3:0] wanted_q, unacknowledged_q, w_owed_q, lite_b_owed_q, lite_r_owed_q;

  function automatic logic [3:0] lasted(input logic holds, input logic [3:0] cycles);
    lasted = reset_i || !holds ? 0 : cycles + 4'(cycles != 15);
  endfunction

  always_ff @(posedge clk_i) begin
    wanted_q <= lasted(reset_wanted_i, wanted_q);
    unacknowledged_q <= lasted(reset_wanted_i && bus_idle, unacknowledged_q);
    w_owed_q <= lasted(offered_q != delivered_q && !w_valid, w_owed_q);
    lite_b_owed_q <= lasted(lite_write_due, lite_b_owed_q);
    lite_r_owed_q <= lasted(lite_read_due, lite_r_owed_q);
  end

  // Aligned, and within 4 KiB.
  function automatic logic is_sound(input logic [11:0] address, input logic [3:0] length);
    is_sound = address[BeatBits-1:0] == 0 && 13'(address) + (13'(length) << BeatBits) < 4096;
  endfunction

  always @(posedge clk_i) begin
    if (!reset_i) begin
      reads_are_sound : assert (!ar_valid || is_sound(ar.address[11:0], ar.length));
      writes_are_sound : assert (!aw_valid || is_sound(aw.address[11:0], aw.length));
      data_has_an_address : assert (!w_valid || delivered_q != offered_q);
      wlast_ends_its_burst :
      assert (!w_valid || w_last == (w_beat_q == write_lengths[delivered_q]));
      data_waits_for_nothing : assert (w_owed_q < AnswerCycles);
      a_burst_has_no_gaps : assert (w_valid || w_beat_q == 0);

      given_data_was_asked_for : assert (!r_valid || asked_q != received_q);
      given_rlast_ends_its_burst :
      assert (!r_valid || r_last == (r_beat_q == read_lengths[received_q]));
      given_response_was_earned :
      assert (!b_valid || answered_q != addressed_q && answered_q != delivered_q);

      lite_data_was_asked_for : assert (!lite_response_i.r_valid || lite_reads_q != 0);
      lite_response_was_earned :
      assert (!lite_response_i.b_valid || lite_addresses_q != 0 && lite_words_q != 0);
      lite_writes_are_answered : assert (lite_b_owed_q < AnswerCycles);
      lite_reads_are_answered : assert (lite_r_owed_q < AnswerCycles);

      no_dma_unless_busy : assert (bus_idle || busy_i && !halted_i);
      a_reset_starts_no_burst : assert (!(ar_starts || aw_starts) || wanted_q < StopCycles);
      a_reset_waits_for_the_bus : assert (!reset_done_i || bus_idle);
      a_reset_is_acknowledged : assert (unacknowledged_q < AckCycles);
    end
  end
endmodule
