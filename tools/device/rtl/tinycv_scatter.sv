// SPDX-License-Identifier: MIT
// Turns spans of an image's planes into bursts, through their scatter lists.
//
// A list has two levels: a directory of blocks, and in each block the addresses of
// 512 pages. A miss reads a group of entries in one burst of 16 beats, so memory's
// latency is paid once in 64 or 128 KiB. Each plane caches eight groups, direct
// mapped, and its last block, until its directory is loaded again. An entry that is
// not a page is an error only if a span needs it.
//
// A burst stays within 16 aligned beats, and so within its page. On a hit it takes
// three cycles, and a span takes one more.
module tinycv_scatter #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter bit Target    = 0    // which image's directories it takes
) (
    input  logic                       clk_i,
    input  logic                       clear_i,
    input  tinycv_bus_pkg::directory_t directory_i,
    output logic                       error_o,

    input  logic                  span_valid_i,
    input  tinycv_bus_pkg::span_t span_i,
    output logic                  span_ready_o,  // also means idle

    output logic                   burst_valid_o,
    output tinycv_bus_pkg::burst_t burst_o,
    output logic                   burst_last_o,   // of its span
    input  logic                   burst_ready_i,

    // Reads of the list.
    output logic                   walk_valid_o,
    output tinycv_bus_pkg::burst_t walk_o,
    input  logic                   walk_ready_i,
    input  logic                   beat_valid_i,
    input  logic [  DataWidth-1:0] beat_data_i
);
  localparam int OffsetBits = tinycv_bus_pkg::OffsetBits;
  localparam int SpanBits = tinycv_bus_pkg::SpanBits;
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int CountBits = SpanBits + 1 - BeatBits;
  localparam int BeatEntries = DataWidth / 64;

  // Where these start in an offset: the page, the beat in a group that has its
  // entry, the slot of that group in the cache, the slot's tag, and the block.
  localparam int PageAt = tinycv_bus_pkg::PageBits;
  localparam int BeatAt = PageAt + $clog2(BeatEntries);
  localparam int SlotAt = BeatAt + 4;
  localparam int TagAt = SlotAt + 3;
  localparam int BlockAt = PageAt + $clog2(tinycv_hw_pkg::BlockEntries);

  localparam int FrameBits = AddrWidth - PageAt;
  localparam int CachedBits = FrameBits + 1;  // whether it is a page, and its frame
  localparam logic [1:0] EntryPage = 2'(tinycv_hw_pkg::EntryPage);
  localparam logic [1:0] EntryBlock = 2'(tinycv_hw_pkg::EntryBlock);

  if (tinycv_pkg::RamCycles != 2) begin : gen_bad_cycles
    $error("Recall and Compare must last as long as a read of the cache");
  end

  typedef enum logic [3:0] {
    Idle,
    Recall,  // The cache answers two cycles later, in Send.
    Compare,
    Send,
    AskBlock,
    TakeBlock,
    AskGroup,
    TakeGroup,
    Failed
  } state_e;

  state_e state_d, state_q;
  logic [1:0] plane_d, plane_q;
  logic [OffsetBits-1:BeatBits] at_d, at_q;
  logic [CountBits-1:0] left_d, left_q;  // beats less one
  logic [3:0] filled_d, filled_q;  // beats of the group
  logic [31:0] group_known_d, group_known_q;
  logic [3:0] block_known_d, block_known_q;

  // For each plane, or for each of its slots.
  logic [31:0] directory_low[4], directory_high[4];
  logic [OffsetBits-1:BlockAt] block_numbers[4];
  logic [FrameBits-1:0] block_frames[4];
  logic [OffsetBits-1:TagAt] tags[32];

  // What those hold for plane_q and at_q, a cycle later, and then what follows.
  logic [63:0] directory_q;
  logic [OffsetBits-1:BlockAt] block_number_q;
  logic [FrameBits-1:0] block_frame_q;
  logic [OffsetBits-1:TagAt] tag_q;
  logic [PageAt-1:3] entry_index_q;
  logic [3:0] length_q;
  logic has_group_q, has_block_q, hit_q, same_block_q;

  logic [BeatEntries*CachedBits-1:0] arriving, cached;
  logic [FrameBits-1:0] frame;
  logic [63:0] entry;
  logic [SpanBits:0] reach;
  logic [4:0] slot;
  logic [3:0] room;
  logic loads, is_page, takes_block, takes_group, unused;

  assign loads = directory_i.valid && directory_i.target == Target;
  assign reach = {1'b0, span_i.bytes} + (SpanBits + 1)'(span_i.offset[BeatBits-1:0]) - 1'b1;
  assign room = ~at_q[BeatBits+:4];
  assign slot = {plane_q, at_q[TagAt-1:SlotAt]};
  assign entry = BeatEntries > 1 && entry_index_q[3] ? beat_data_i[DataWidth-1-:64] :
      beat_data_i[63:0];
  assign {is_page, frame} = BeatEntries > 1 && at_q[PageAt] ?
      cached[BeatEntries*CachedBits-1-:CachedBits] : cached[CachedBits-1:0];
  assign takes_block = state_q == TakeBlock && beat_valid_i;
  assign takes_group = state_q == TakeGroup && beat_valid_i;
  assign unused = ^{directory_q, entry, reach};

  assign span_ready_o = state_q == Idle;
  assign error_o = state_q == Failed;
  assign burst_valid_o = state_q == Send && hit_q && is_page;
  assign burst_o = {64'({frame, at_q[PageAt-1:BeatBits], BeatBits'(0)}), length_q};
  assign walk_valid_o = state_q == AskBlock || state_q == AskGroup;
  assign walk_o = state_q == AskGroup ?
      {64'({block_frame_q, at_q[BlockAt-1:SlotAt], (BeatBits + 4)'(0)}), 4'd15} :
      {64'({directory_q[AddrWidth-1:PageAt], entry_index_q[PageAt-1:BeatBits], BeatBits'(0)}),
       4'd0};

  for (genvar e = 0; e < BeatEntries; e++) begin : gen_arriving
    assign arriving[e*CachedBits+:CachedBits] = {
      beat_data_i[64*e+:2] == EntryPage, beat_data_i[64*e+PageAt+:FrameBits]
    };
  end

  tinycv_ram #(
      .Width(BeatEntries * CachedBits),
      .Depth(512)
  ) u_groups (
      .clk_i,
      .write_i(takes_group),
      .write_address_i({slot, filled_q}),
      .write_data_i(arriving),
      .read_address_i({slot, at_q[SlotAt-1:BeatAt]}),
      .read_data_o(cached)
  );

  always_comb begin
    state_d = state_q;
    plane_d = plane_q;
    at_d = at_q;
    left_d = left_q;
    filled_d = filled_q;

    unique case (state_q)
      Idle: begin
        plane_d = span_i.plane;
        at_d = span_i.offset[OffsetBits-1:BeatBits];
        left_d = reach[SpanBits:BeatBits];
        if (span_valid_i) state_d = Recall;
      end
      Recall:  state_d = Compare;
      Compare: state_d = Send;
      Send: begin
        if (!hit_q) begin
          if (same_block_q) state_d = AskGroup;
          else state_d = AskBlock;
        end else if (!is_page) begin
          state_d = Failed;
        end else if (burst_ready_i) begin
          at_d   = {at_q[OffsetBits-1:BeatBits+4] + 1'b1, 4'b0};
          left_d = left_q + ~(CountBits'(room));
          if (burst_last_o) state_d = Idle;
          else state_d = Recall;
        end
      end
      AskBlock: if (walk_ready_i) state_d = TakeBlock;
      TakeBlock: begin
        if (beat_valid_i && entry[1:0] == EntryBlock) state_d = Recall;
        else if (beat_valid_i) state_d = Failed;
      end
      AskGroup: begin
        filled_d = 0;
        if (walk_ready_i) state_d = TakeGroup;
      end
      TakeGroup: begin
        if (beat_valid_i) filled_d = filled_q + 1'b1;
        if (beat_valid_i && &filled_q) state_d = Recall;
      end
      Failed:  state_d = Failed;
      default: state_d = Failed;
    endcase
  end

  // A slot is not known while it fills, since a reset may end that at any beat.
  for (genvar s = 0; s < 32; s++) begin : gen_group_known
    assign group_known_d[s] = loads && directory_i.plane == 2'(s / 8) ? 1'b0 :
        takes_group && slot == 5'(s) ? &filled_q : group_known_q[s];
  end
  for (genvar p = 0; p < 4; p++) begin : gen_block_known
    assign block_known_d[p] = loads && directory_i.plane == 2'(p) ? 1'b0 :
        takes_block && plane_q == 2'(p) ? entry[1:0] == EntryBlock : block_known_q[p];
  end

  always_ff @(posedge clk_i) begin
    if (loads && !directory_i.high) directory_low[directory_i.plane] <= directory_i.word;
    if (loads && directory_i.high) directory_high[directory_i.plane] <= directory_i.word;
    if (takes_group) tags[slot] <= at_q[OffsetBits-1:TagAt];
    if (takes_block) begin
      block_numbers[plane_q] <= at_q[OffsetBits-1:BlockAt];
      block_frames[plane_q]  <= entry[AddrWidth-1:PageAt];
    end
  end

  always_ff @(posedge clk_i) begin
    directory_q <= {directory_high[plane_q], directory_low[plane_q]};
    block_number_q <= block_numbers[plane_q];
    block_frame_q <= block_frames[plane_q];
    tag_q <= tags[slot];
    has_group_q <= group_known_q[slot];
    has_block_q <= block_known_q[plane_q];
    burst_last_o <= left_q <= CountBits'(room);

    entry_index_q <= directory_q[PageAt-1:3] + at_q[OffsetBits-1:BlockAt];
    hit_q <= has_group_q && tag_q == at_q[OffsetBits-1:TagAt];
    same_block_q <= has_block_q && block_number_q == at_q[OffsetBits-1:BlockAt];
    length_q <= burst_last_o ? left_q[3:0] : room;
  end

  always_ff @(posedge clk_i) begin
    plane_q <= plane_d;
    at_q <= at_d;
    left_q <= left_d;
    filled_q <= filled_d;
    group_known_q <= group_known_d;
    block_known_q <= block_known_d;
    if (clear_i) state_q <= Idle;
    else state_q <= state_d;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      given_lists_hold_still : assert (!(loads && state_q != Idle));
      beats_were_asked_for : assert (!beat_valid_i || takes_block || takes_group);
    end
  end
`endif
endmodule
