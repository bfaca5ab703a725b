// SPDX-License-Identifier: MIT
// The write channels of the AXI master.
//
// It pairs bursts with words, in the order in which each come. A burst starts only
// when all of its words are queued here, so it never holds the interconnect while
// the datapath works, and it can always finish. While stop_i is high no burst
// starts, and the words that no burst has claimed are dropped. stop_i also ends an
// error. The port is idle once every burst has had its response.
module tinycv_write_port #(
    parameter int DataWidth = 64,
    parameter int Bursts    = 32   // in flight; a power of two
) (
    input  logic clk_i,
    input  logic reset_i,
    input  logic stop_i,
    output logic idle_o,
    output logic error_o,

    input  logic                   burst_valid_i,
    input  tinycv_bus_pkg::burst_t burst_i,
    output logic                   burst_ready_o,

    input  logic                   word_valid_i,
    input  logic [  DataWidth-1:0] word_data_i,
    input  logic [DataWidth/8-1:0] word_strobes_i,
    output logic                   word_ready_o,

    output tinycv_bus_pkg::write_request_t  request_o,
    input  tinycv_bus_pkg::write_response_t response_i
);
  localparam int Words = 32;  // One burst gathers while another is sent.
  localparam int OpenBits = $clog2(Bursts);
  localparam int SpareBits = $clog2(Words) + 1;

  typedef enum logic [1:0] {
    Empty,
    Gather,  // aw_q waits for its words.
    Offer
  } state_e;

  state_e state_d, state_q;
  tinycv_bus_pkg::burst_t aw_q;
  logic [OpenBits:0] open_d, open_q;  // bursts with no response yet
  logic [SpareBits-1:0] spare_d, spare_q;  // queued words that no burst has claimed
  logic [3:0] wanted, length, beat_d, beat_q;
  logic [DataWidth-1:0] data;
  logic [DataWidth/8-1:0] strobes;
  logic gathered_d, gathered_q, flush_d, flush_q, error_d, answered_q;
  logic starts, takes_word, room, no_lengths, has_word, w_valid, w_last, sends;
  logic empty, unused;

  assign request_o = {state_q == Offer, w_valid, w_last, aw_q, 16'(strobes), 128'(data)};
  assign burst_ready_o = state_q == Empty;
  assign idle_o = state_q == Empty && open_q == 0;
  assign unused = ^{has_word, empty};

  // The compare has a cycle of its own. It looks at the burst that aw_q holds next.
  assign wanted = burst_ready_o ? burst_i.length : aw_q.length;
  assign gathered_d = spare_q > SpareBits'(wanted);
  assign starts = state_q == Gather && gathered_q && room && !open_q[OpenBits] && !stop_i;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Empty: if (burst_valid_i && !stop_i) state_d = Gather;
      Gather: begin
        if (stop_i) state_d = Empty;
        else if (starts) state_d = Offer;
      end
      Offer: if (response_i.aw_ready) state_d = Empty;
      default: state_d = Empty;
    endcase
  end

  assign takes_word = word_valid_i && word_ready_o;
  assign spare_d = spare_q + SpareBits'(takes_word) + (starts ? ~(SpareBits'(aw_q.length)) : 0);
  assign open_d = starts == answered_q ? open_q : starts ? open_q + 1'b1 : open_q - 1'b1;
  assign flush_d = stop_i && no_lengths;
  assign error_d = !stop_i && (error_o || response_i.b_valid && response_i.b_error);

  assign sends = w_valid && response_i.w_ready;
  assign w_last = beat_q == length;
  assign beat_d = !sends ? beat_q : w_last ? 0 : beat_q + 1'b1;

  tinycv_fifo #(
      .Width(4),
      .Depth(8)
  ) u_lengths (
      .clk_i,
      .clear_i(reset_i),
      .push_i (starts),
      .data_i (aw_q.length),
      .room_o (room),
      .valid_o(w_valid),
      .data_o (length),
      .pop_i  (response_i.w_ready && w_last),
      .empty_o(no_lengths)
  );

  tinycv_fifo #(
      .Width(DataWidth + DataWidth / 8),
      .Depth(Words)
  ) u_words (
      .clk_i,
      .clear_i(reset_i || flush_q),
      .push_i (takes_word),
      .data_i ({word_strobes_i, word_data_i}),
      .room_o (word_ready_o),
      .valid_o(has_word),
      .data_o ({strobes, data}),
      .pop_i  (sends),
      .empty_o(empty)
  );

  always_ff @(posedge clk_i) begin
    if (burst_ready_o) aw_q <= burst_i;
    gathered_q <= gathered_d && !flush_q;
    spare_q <= flush_q ? 0 : spare_d;
  end

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      state_q <= Empty;
      open_q <= 0;
      beat_q <= 0;
      flush_q <= 1;
      answered_q <= 0;
      error_o <= 0;
    end else begin
      state_q <= state_d;
      open_q <= open_d;
      beat_q <= beat_d;
      flush_q <= flush_d;
      answered_q <= response_i.b_valid;
      error_o <= error_d;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!reset_i) a_started_burst_has_its_words : assert (!w_valid || has_word && !flush_q);
  end
`endif
endmodule
