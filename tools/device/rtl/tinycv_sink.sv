// SPDX-License-Identifier: MIT
// Writes the rows of a tile: a span for each plane, and the words that go with it.
//
// A row that repeats is written again from the results of the row before, so the
// bars of a letterbox go at the speed of the bus.
module tinycv_sink #(
    parameter int DataWidth = 64
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              idle_o,

    input  logic row_push_i,
    input  logic row_repeats_i,
    output logic row_room_o,

    output logic        results_free_o,
    input  logic        results_claim_i,
    input  logic        pixel_valid_i,
    input  logic        pixel_last_i,
    input  logic [31:0] pixel_i,

    output logic                              span_valid_o,
    output logic [                       1:0] span_plane_o,
    output logic [tinycv_pkg::OffsetBits-1:0] span_offset_o,
    output logic [  tinycv_pkg::SpanBits-1:0] span_bytes_o,
    input  logic                              span_ready_i,

    output logic                   word_valid_o,
    output logic [  DataWidth-1:0] word_data_o,
    output logic [DataWidth/8-1:0] word_strobes_o,
    input  logic                   word_ready_i
);
  localparam int OffsetBits = tinycv_pkg::OffsetBits;
  localparam int SpanBits = tinycv_pkg::SpanBits;
  localparam int Lanes = tinycv_pkg::Lanes;

  typedef enum logic [2:0] {
    Idle,
    Take,
    Recall,
    Open,
    Stream,
    Tail,
    Close
  } state_e;

  // Which of the lanes' words make a run of bytes.
  typedef struct packed {
    logic [1:0] plane;
    logic odd;  // the second pixel of the words
    logic rest;  // the third and fourth lanes of a pixel of more than eight bytes
  } pick_t;

  tinycv_pkg::element_t element_q;
  logic [OffsetBits-1:0] offsets[4], strides[4];
  logic [OffsetBits-1:0] stride_q, next_offset_q;
  logic [2:0] lanes_q;
  logic [4:0] pixel_bytes_q;
  logic [3:0] first_run_q;
  logic [1:0] last_plane_q;
  logic mapped_q, wide_q, loads, moves_on;

  state_e state_q;

  assign loads = load_i.header && load_i.index[5:4] == tinycv_pkg::WordTargets[5:4];
  assign moves_on = state_q == Close;

  always_ff @(posedge clk_i) begin
    if (load_i.header && load_i.index == tinycv_pkg::WordStoring) begin
      span_bytes_o <= load_i.data[SpanBits-1:0];
      element_q <= {load_i.data[24], load_i.data[17:16]};
      lanes_q <= load_i.data[22:20];
      mapped_q <= load_i.data[25];
    end
    if (loads && load_i.index[1:0] == tinycv_pkg::PlaneStride)
      strides[load_i.index[3:2]] <= load_i.data[OffsetBits-1:0];
    if (moves_on || loads && load_i.index[1:0] == tinycv_pkg::PlaneOffset)
      offsets[moves_on ? span_plane_o : load_i.index[3:2]] <=
          moves_on ? next_offset_q : load_i.data[OffsetBits-1:0];

    pixel_bytes_q <= 5'(lanes_q) << element_q.size;
    wide_q <= !element_q.planar && pixel_bytes_q > 8;
    first_run_q <= element_q.planar || wide_q ? 8 : pixel_bytes_q[3:0];
    last_plane_q <= element_q.planar ? lanes_q[1:0] - 1 : 0;
  end

  logic row_valid, row_repeats, no_rows, got, half, filled, room, unused_empty;

  tinycv_fifo #(
      .Width(1),
      .Depth(8)
  ) u_rows (
      .clk_i,
      .clear_i,
      .push_i (row_push_i),
      .data_i (row_repeats_i),
      .room_o (row_room_o),
      .valid_o(row_valid),
      .data_o (row_repeats),
      .pop_i  (state_q == Idle),
      .empty_o(no_rows)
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

  tinycv_pkg::step_t step_q, late_step;
  pick_t pick_q, late_pick;
  logic [SpanBits-1:0] left_q;  // bytes less one
  logic [8:0] pixel_q, address_q;  // in a plane, two for each word
  logic [3:0] run_q;
  logic rest_q;

  assign idle_o = state_q == Idle && no_rows;
  assign span_valid_o = state_q == Open;

  always_ff @(posedge clk_i) begin
    step_q <= 0;
    pick_q <= {span_plane_o, pixel_q[0], rest_q};
    address_q <= {half, pixel_q[8:1]};
    next_offset_q <= span_offset_o + stride_q;

    case (state_q)
      Idle: begin
        span_plane_o <= 0;
        if (row_valid) state_q <= row_repeats ? Recall : Take;
      end
      Take: if (got) state_q <= Recall;
      Recall: begin
        span_offset_o <= offsets[span_plane_o];
        stride_q <= strides[span_plane_o];
        state_q <= Open;
      end
      Open: begin
        step_q <= {2'b10, span_offset_o[3:0]};
        left_q <= span_bytes_o - 1;
        pixel_q <= 0;
        rest_q <= 0;
        run_q <= first_run_q;
        if (span_ready_i) state_q <= Stream;
      end
      Stream:
      if (left_q[SpanBits-1:3] == 0 && {1'b0, left_q[2:0]} < run_q) begin
        state_q <= Tail;
      end else if (room) begin
        step_q.count <= run_q;
        left_q <= left_q - SpanBits'(run_q);
        rest_q <= wide_q && !rest_q;
        run_q <= wide_q && !rest_q ? pixel_bytes_q[3:0] - 8 : first_run_q;
        if (!wide_q || rest_q) pixel_q <= pixel_q + (element_q.planar ? 2 : 1);
      end
      Tail:
      if (room) begin
        step_q.count <= {1'b0, left_q[2:0]} + 1;
        state_q <= Close;
      end
      default: begin
        step_q.closes <= 1;
        span_plane_o <= span_plane_o + 1;
        state_q <= span_plane_o == last_plane_q ? Idle : Recall;
      end
    endcase

    if (clear_i) begin
      state_q <= Idle;
      step_q  <= 0;
    end
  end

  logic [64*Lanes-1:0] words;
  logic [32*Lanes-1:0] elements;
  logic [63:0] run_data_q;

  tinycv_results u_results (
      .clk_i,
      .clear_i,
      .load_i,
      .element_i(element_q),
      .mapped_i(mapped_q),
      .pixel_valid_i,
      .pixel_last_i,
      .pixel_i,
      .filled_o(filled),
      .read_address_i(address_q),
      .words_o(words)
  );

  tinycv_delay #(
      .Width ($bits(pick_q)),
      .Cycles(2)
  ) u_pick (
      .clk_i,
      .data_i(pick_q),
      .data_o(late_pick)
  );

  tinycv_delay #(
      .Width ($bits(step_q)),
      .Cycles(3)
  ) u_step (
      .clk_i,
      .data_i(step_q),
      .data_o(late_step)
  );

  for (genvar c = 0; c < Lanes; c++) begin : gen_elements
    assign elements[32*c+:32] = late_pick.odd ? words[64*c+32+:32] : words[64*c+:32];
  end

  always_ff @(posedge clk_i) begin
    run_data_q <= late_pick.rest ? elements[127:64] : elements[63:0];
    for (int c = 0; c < Lanes; c++) begin
      if (element_q.size == 0) run_data_q[8*c+:8] <= elements[32*c+:8];
      if (element_q.size == 1) run_data_q[16*c+:16] <= elements[32*c+:16];
    end
    if (element_q.planar) run_data_q <= words[64*late_pick.plane+:64];
  end

  logic [DataWidth-1:0] packed_data;
  logic [DataWidth/8-1:0] packed_strobes;
  logic packed_valid;

  tinycv_pack #(
      .DataWidth(DataWidth)
  ) u_pack (
      .clk_i,
      .clear_i,
      .step_i(late_step),
      .data_i(run_data_q),
      .valid_o(packed_valid),
      .data_o(packed_data),
      .strobes_o(packed_strobes)
  );

  tinycv_fifo #(
      .Width(DataWidth + DataWidth / 8),
      .Depth(32),
      .Slack(8)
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
