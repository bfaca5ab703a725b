// SPDX-License-Identifier: MIT
// Writes the rows of a tile: its spans, and the words that go with them.
//
// A row may be written again from the results of the row before, so the bars of a
// letterbox go at the speed of the bus.
module tinycv_sink #(
    parameter int DataWidth = 64
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    output logic                   done_o,    // Words may still be on their way.

    output logic               results_free_o,
    input  logic               results_claim_i,
    input  tinycv_pkg::pixel_t pixel_i,

    output logic                  span_valid_o,
    output tinycv_bus_pkg::span_t span_o,
    input  logic                  span_ready_i,

    output logic                   word_valid_o,
    output logic [  DataWidth-1:0] word_data_o,
    output logic [DataWidth/8-1:0] word_strobes_o,
    input  logic                   word_ready_i
);
  localparam int SpanBits = tinycv_bus_pkg::SpanBits;
  localparam int Lanes = tinycv_hw_pkg::Lanes;
  localparam int RamCycles = tinycv_pkg::RamCycles;
  // From a piece's issue to its word: its register, the results, the choice of
  // its bytes, and the packer. A span's last piece may be followed by one more word.
  localparam int WordSlack = 1 + RamCycles + 1 + 2 + 2;

  typedef enum logic [2:0] {
    Idle,
    Take,
    Open,
    Stream,
    Tail,
    Close
  } state_e;

  // Which of the lanes' words make a piece.
  typedef struct packed {
    logic [1:0] plane;
    logic odd;  // the second pixel of the words
    logic [1:0] part;  // of an interleaved pixel: its first eight bytes, its second, or neither
  } pick_t;
  localparam int PickBits = 5;

  tinycv_hw_pkg::storing_t storing;
  state_e state_d, state_q;
  logic next_valid, begins, takes, spans_done, opens, got, half, filled, room, unused_empty;

  logic unused;

  assign storing = header_i.storing;
  assign unused = ^storing;
  assign span_valid_o = state_q == Open;
  assign opens = span_valid_o && span_ready_i;
  assign done_o = spans_done && state_q == Idle;

  tinycv_spans u_spans (
      .clk_i,
      .clear_i,
      .load_i,
      .header_i,
      .done_o(spans_done),
      .valid_o(next_valid),
      .span_o,
      .begins_o(begins),
      .takes_o(takes),
      .pop_i(opens)
  );

  tinycv_halves u_halves (
      .clk_i,
      .clear_i,
      .free_o(results_free_o),
      .claim_i(results_claim_i),
      .filled_i(filled),
      .want_i(state_q == Take),
      .got_o(got),
      .half_o(half)
  );

  // A plane is read a word at a time. An interleaved pixel has one piece for each
  // eight bytes of its pitch.
  tinycv_pkg::piece_t piece_d, piece_q, late_piece;
  pick_t pick_q, late_pick;
  logic [SpanBits-1:0] left_q, pitch_q;  // bytes less one
  logic [SpanBits-4:0] parts_q;  // pieces of the pixel after this one
  logic [10:0] start_q, start;  // of the next span, in a plane's results
  logic [8:0] pixel_q, address_q;  // in a plane, two for each word
  logic [3:0] count_q, last_count_q;
  logic [2:0] skip_q;
  logic [1:0] plane_q, part_q;
  logic single_q, last_part_q, last_part_d, fits, gives;

  assign start = begins ? 0 : start_q;
  assign fits = left_q[SpanBits-1:3] == 0 && {1'b0, left_q[2:0]} < count_q;
  assign gives = room && (state_q == Tail || state_q == Stream && !fits);
  assign last_part_d = last_part_q || span_valid_o ? single_q : parts_q == 1;

  always_comb begin
    state_d = state_q;
    piece_d = 0;
    piece_d.skip = skip_q;
    unique case (state_q)
      Idle, Close: begin
        piece_d.closes = state_q == Close;
        if (!next_valid) state_d = Idle;
        else if (takes) state_d = Take;
        else state_d = Open;
      end
      Take: if (got) state_d = Open;
      Open: begin
        piece_d.opens = 1;
        piece_d.count = span_o.offset[3:0];
        if (span_ready_i) state_d = Stream;
      end
      Stream: begin
        if (fits) state_d = Tail;
        else if (room) piece_d.count = count_q;
      end
      Tail:
      if (room) begin
        piece_d.count = {1'b0, left_q[2:0]} + 1;
        state_d = Close;
      end
      default: state_d = Idle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    pitch_q <= storing.pitch - 1;
    single_q <= storing.planar || pitch_q[SpanBits-1:3] == 0;
    last_count_q <= storing.planar ? 8 : {1'b0, pitch_q[2:0]} + 1;

    if (opens) start_q <= start + span_o.bytes[10:0];
    if (span_valid_o) begin
      plane_q <= span_o.plane;
      left_q <= span_o.bytes - 1;
      skip_q <= storing.planar ? start[2:0] : 0;
      count_q <= storing.planar ? 4'd8 - 4'(start[2:0]) : single_q ? last_count_q : 8;
      if (storing.planar || begins) pixel_q <= {start[10:3], 1'b0};
    end else if (gives) begin
      left_q  <= left_q - SpanBits'(count_q);
      skip_q  <= 0;
      count_q <= last_part_d ? last_count_q : 8;
      if (last_part_q) pixel_q <= pixel_q + (storing.planar ? 2 : 1);
    end
    if (span_valid_o || gives) begin
      last_part_q <= last_part_d;
      parts_q <= last_part_q || span_valid_o ? pitch_q[SpanBits-1:3] : parts_q - 1;
      part_q <= last_part_q || span_valid_o ? 0 : {part_q != 0, 1'b1};
    end

    pick_q <= {plane_q, pixel_q[0], part_q};
    address_q <= {half, pixel_q[8:1]};

    if (clear_i) begin
      state_q <= Idle;
      piece_q <= 0;
    end else begin
      state_q <= state_d;
      piece_q <= piece_d;
    end
  end

  logic [64*Lanes-1:0] words;
  logic [32*Lanes-1:0] elements;
  logic [63:0] data_d, data_q;

  tinycv_results u_results (
      .clk_i,
      .clear_i,
      .load_i,
      .storing_i(storing),
      .pixel_i,
      .filled_o(filled),
      .read_address_i(address_q),
      .words_o(words)
  );

  tinycv_delay #(
      .Width (PickBits),
      .Cycles(RamCycles)
  ) u_pick (
      .clk_i,
      .data_i(pick_q),
      .data_o(late_pick)
  );

  tinycv_delay #(
      .Width (tinycv_pkg::PieceBits),
      .Cycles(RamCycles + 1)
  ) u_piece (
      .clk_i,
      .data_i(piece_q),
      .data_o(late_piece)
  );

  for (genvar c = 0; c < Lanes; c++) begin : gen_elements
    assign elements[32*c+:32] = late_pick.odd ? words[64*c+32+:32] : words[64*c+:32];
  end

  always_comb begin
    if (storing.planar) data_d = words[64*late_pick.plane+:64];
    else if (late_pick.part[1] || late_pick.part[0] && !storing.size[1]) data_d = 0;
    else if (storing.size[1]) data_d = late_pick.part[0] ? elements[127:64] : elements[63:0];
    else if (storing.size[0])
      data_d = {elements[96+:16], elements[64+:16], elements[32+:16], elements[0+:16]};
    else data_d = 64'({elements[96+:8], elements[64+:8], elements[32+:8], elements[0+:8]});
  end

  always_ff @(posedge clk_i) data_q <= data_d;

  logic [DataWidth-1:0] packed_data;
  logic [DataWidth/8-1:0] packed_strobes;
  logic packed_valid;

  tinycv_pack #(
      .DataWidth(DataWidth)
  ) u_pack (
      .clk_i,
      .clear_i,
      .piece_i(late_piece),
      .data_i(data_q),
      .valid_o(packed_valid),
      .data_o(packed_data),
      .strobes_o(packed_strobes)
  );

  tinycv_fifo #(
      .Width(DataWidth + DataWidth / 8),
      .Depth(16),
      .Slack(WordSlack)
  ) u_words (
      .clk_i,
      .clear_i,
      .push_i (packed_valid),
      .data_i ({packed_strobes, packed_data}),
      .room_o (room),
      .valid_o(word_valid_o),
      .data_o ({word_strobes_o, word_data_o}),
      .pop_i  (word_ready_i),
      .empty_o(unused_empty)
  );
endmodule
