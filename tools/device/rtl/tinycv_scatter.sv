// SPDX-License-Identifier: MIT
// Turns spans of an image's planes into bursts, through their scatter lists.
//
// A list has two levels: a directory of blocks, and in each block the addresses of
// 512 pages. For each plane it remembers the last block and the last page, until
// clear_i. A burst stays within 16 aligned beats, and so within its page.
module tinycv_scatter #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter logic [8:0] FirstWord = 0  // of the planes in the header
) (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              error_o,  // An entry is not of the kind that it should be.

    input  logic                              span_valid_i,
    input  logic [                       1:0] span_plane_i,
    input  logic [tinycv_pkg::OffsetBits-1:0] span_offset_i,
    input  logic [  tinycv_pkg::SpanBits-1:0] span_bytes_i,
    output logic                              span_ready_o,  // also means idle

    output logic                 burst_valid_o,
    output logic [AddrWidth-1:0] burst_address_o,
    output logic [          3:0] burst_length_o,  // beats less one
    output logic                 burst_last_o,    // of its span
    input  logic                 burst_ready_i,

    // Reads of one beat, for the entries.
    output logic                 walk_valid_o,
    output logic [AddrWidth-1:0] walk_address_o,
    input  logic                 walk_ready_i,
    input  logic                 beat_valid_i,
    input  logic [DataWidth-1:0] beat_data_i
);
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int PageBits = tinycv_pkg::PageBits;
  localparam int OffsetBits = tinycv_pkg::OffsetBits;
  localparam int BlockBits = PageBits + 9;
  localparam int CountBits = tinycv_pkg::SpanBits + 1 - BeatBits;
  localparam logic [1:0] EntryPage = 1;
  localparam logic [1:0] EntryBlock = 2;

  typedef enum logic [3:0] {
    Idle,
    Recall,
    Compare,
    Choose,
    Ask,
    Wait,
    Note,
    Send,
    Failed
  } state_e;

  logic [31:0] directory_low[4], directory_high[4];
  logic [OffsetBits-1:PageBits] known_page[4];
  logic [AddrWidth-1:PageBits] known_frame[4], known_block[4];
  logic [3:0] known_q;

  state_e state_q;
  logic [1:0] plane_q;
  logic [OffsetBits-1:BeatBits] at_q;
  logic [CountBits-1:0] left_q;  // beats less one
  logic [OffsetBits-1:PageBits] page_q;
  logic [AddrWidth-1:PageBits] frame_q, block_q;
  logic [AddrWidth-1:3] entry_address_q;
  logic [63:0] directory_q, entry_q;
  logic [tinycv_pkg::SpanBits:0] reach;
  logic [3:0] room;
  logic same_block_q, same_page_q, wants_page_q, loads, unused;

  assign span_ready_o = state_q == Idle;
  assign burst_valid_o = state_q == Send;
  assign burst_address_o = {frame_q, at_q[PageBits-1:BeatBits], BeatBits'(0)};
  assign walk_valid_o = state_q == Ask;
  assign walk_address_o = {entry_address_q[AddrWidth-1:BeatBits], BeatBits'(0)};
  assign error_o = state_q == Failed;

  assign reach = {1'b0, span_bytes_i} + (tinycv_pkg::SpanBits + 1)'(span_offset_i[BeatBits-1:0]) - 1;
  assign room = ~at_q[BeatBits+:4];
  assign loads = load_i.header && load_i.index[5:4] == FirstWord[5:4];
  assign unused = ^{load_i, directory_q, entry_q, reach};

  always_ff @(posedge clk_i) begin
    if (loads && load_i.index[1:0] == tinycv_pkg::PlanePagesLow)
      directory_low[load_i.index[3:2]] <= load_i.data;
    if (loads && load_i.index[1:0] == tinycv_pkg::PlanePagesHigh)
      directory_high[load_i.index[3:2]] <= load_i.data;
    if (state_q == Send) begin
      known_page[plane_q]  <= at_q[OffsetBits-1:PageBits];
      known_frame[plane_q] <= frame_q;
      known_block[plane_q] <= block_q;
    end
  end

  always_ff @(posedge clk_i) begin
    directory_q <= {directory_high[plane_q], directory_low[plane_q]};
    entry_q <= DataWidth > 64 && entry_address_q[3] ? beat_data_i[DataWidth-1-:64] :
        beat_data_i[63:0];

    case (state_q)
      Idle: begin
        plane_q <= span_plane_i;
        at_q <= span_offset_i[OffsetBits-1:BeatBits];
        left_q <= reach[tinycv_pkg::SpanBits:BeatBits];
        if (span_valid_i) state_q <= Recall;
      end
      Recall: begin
        page_q  <= known_page[plane_q];
        frame_q <= known_frame[plane_q];
        block_q <= known_block[plane_q];
        burst_last_o <= left_q <= CountBits'(room);
        state_q <= Compare;
      end
      Compare: begin
        same_block_q <= known_q[plane_q] &&
            page_q[OffsetBits-1:BlockBits] == at_q[OffsetBits-1:BlockBits];
        same_page_q <= page_q[BlockBits-1:PageBits] == at_q[BlockBits-1:PageBits];
        burst_length_o <= burst_last_o ? left_q[3:0] : room;
        state_q <= Choose;
      end
      Choose: begin
        wants_page_q <= same_block_q;
        entry_address_q <= same_block_q ? {block_q, at_q[BlockBits-1:PageBits]} :
            {directory_q[AddrWidth-1:PageBits],
             directory_q[PageBits-1:3] + at_q[OffsetBits-1:BlockBits]};
        state_q <= same_block_q && same_page_q ? Send : Ask;
      end
      Ask: if (walk_ready_i) state_q <= Wait;
      Wait: if (beat_valid_i) state_q <= Note;
      Note: begin
        if (wants_page_q) frame_q <= entry_q[AddrWidth-1:PageBits];
        else block_q <= entry_q[AddrWidth-1:PageBits];
        same_block_q <= 1;
        same_page_q  <= 0;
        if (entry_q[1:0] != (wants_page_q ? EntryPage : EntryBlock)) state_q <= Failed;
        else state_q <= wants_page_q ? Send : Choose;
      end
      Send:
      if (burst_ready_i) begin
        known_q[plane_q] <= 1;
        at_q <= {at_q[OffsetBits-1:BeatBits+4] + 1'b1, 4'b0};
        left_q <= left_q + {{CountBits - 4{1'b1}}, ~room};
        state_q <= burst_last_o ? Idle : Recall;
      end
      default: ;
    endcase

    if (clear_i) begin
      state_q <= Idle;
      known_q <= 0;
    end
  end
endmodule
