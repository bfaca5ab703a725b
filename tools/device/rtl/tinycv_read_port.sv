// SPDX-License-Identifier: MIT
// The read channels of the AXI master, shared by several clients.
//
// The lowest client that asks goes first. Up to Bursts bursts are in flight, and
// each beat goes to its client with the tag of its burst. After an error response,
// and while stop_i is high, beats are dropped. stop_i also ends the error.
module tinycv_read_port #(
    parameter int DataWidth = 64,
    parameter int Clients   = 4,
    parameter int TagBits   = 1,
    parameter int Bursts    = 32
) (
    input  logic clk_i,
    input  logic reset_i,
    input  logic stop_i,
    output logic idle_o,
    output logic error_o,

    input  logic [Clients-1:0] valid_i,
    input  logic [Clients*tinycv_bus_pkg::BurstWidth-1:0] bursts_i,
    input  logic [TagBits-1:0] tag_i,
    output logic [Clients-1:0] ready_o,

    output logic [  Clients-1:0] beat_valid_o,
    output logic [DataWidth-1:0] beat_data_o,
    output logic [  TagBits-1:0] beat_tag_o,
    output logic                 beat_last_o,
    input  logic [  Clients-1:0] beat_ready_i,

    output tinycv_bus_pkg::read_request_t  request_o,
    input  tinycv_bus_pkg::read_response_t response_i
);
  localparam int BurstWidth = tinycv_bus_pkg::BurstWidth;

  tinycv_bus_pkg::burst_t ar_d, ar_q;
  logic [Clients-1:0] chosen_d, chosen_q, asker_q, owner, beat_valid_d;
  logic [TagBits-1:0] tag_q, tag;
  logic ar_valid_d, ar_valid_q, issued_d, issued_q, error_d;
  logic may_choose, room, expected, empty, advance, r_ready, beat, unused;

  assign request_o = {ar_valid_q, r_ready, ar_q};
  assign idle_o = empty && !issued_q && chosen_q == 0;
  assign unused = ^response_i.r_data;

  // A client is chosen in one cycle, and its request is taken in the next.
  assign may_choose = !ar_valid_q && chosen_q == 0 && room && !stop_i;
  assign chosen_d = may_choose ? valid_i & -valid_i : 0;
  assign ready_o = chosen_q;
  assign issued_d = (chosen_q & valid_i) != 0;
  assign ar_valid_d = issued_d || ar_valid_q && !response_i.ar_ready;

  always_comb begin
    ar_d = 0;
    for (int c = 0; c < Clients; c++) begin
      if (chosen_q[c]) ar_d = ar_d | bursts_i[c*BurstWidth+:BurstWidth];
    end
  end

  tinycv_fifo #(
      .Width(Clients + TagBits),
      .Depth(Bursts),
      .Slack(2)
  ) u_in_flight (
      .clk_i,
      .clear_i(reset_i),
      .push_i (issued_q),
      .data_i ({asker_q, tag_q}),
      .room_o (room),
      .valid_o(expected),
      .data_o ({owner, tag}),
      .pop_i  (beat && response_i.r_last),
      .empty_o(empty)
  );

  assign advance = (beat_valid_o & ~beat_ready_i) == 0;
  assign r_ready = expected && advance;
  assign beat = response_i.r_valid && r_ready;
  assign error_d = error_o || beat && response_i.r_error;
  assign beat_valid_d = !advance ? beat_valid_o : beat && !error_d ? owner : 0;

  always_ff @(posedge clk_i) begin
    if (!ar_valid_q) ar_q <= ar_d;
    asker_q <= chosen_q;
    tag_q   <= tag_i;
    if (advance) begin
      beat_data_o <= response_i.r_data[DataWidth-1:0];
      beat_tag_o  <= tag;
      beat_last_o <= response_i.r_last;
    end
  end

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      chosen_q   <= 0;
      issued_q   <= 0;
      ar_valid_q <= 0;
    end else begin
      chosen_q   <= chosen_d;
      issued_q   <= issued_d;
      ar_valid_q <= ar_valid_d;
    end
    if (reset_i || stop_i) begin
      beat_valid_o <= 0;
      error_o <= 0;
    end else begin
      beat_valid_o <= beat_valid_d;
      error_o <= error_d;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!reset_i) begin
      one_client_at_a_time : assert ((chosen_q & chosen_q - 1'b1) == 0);
      address_is_not_overwritten : assert (!(issued_d && ar_valid_q));
    end
  end
`endif
endmodule
