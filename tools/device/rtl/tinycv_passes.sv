// SPDX-License-Identifier: MIT
// Walks the passes of a tile, ahead of the sampler and the sink.
//
// For each it asks for the spans of the source that it needs, tells the sampler
// what to do with them, and tells the sink if a row results.
module tinycv_passes (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              done_o,

    input  logic lines_free_i,
    output logic lines_claim_o,

    output logic                                            span_valid_o,
    output logic               [                       1:0] span_plane_o,
    output logic               [tinycv_pkg::OffsetBits-1:0] span_offset_o,
    output logic               [  tinycv_pkg::SpanBits-1:0] span_bytes_o,
    output tinycv_pkg::route_t                              span_route_o,
    input  logic                                            span_ready_i,

    input  logic              room_i,  // for both of these
    output logic              pass_push_o,
    output tinycv_pkg::pass_t pass_o,
    output logic              row_push_o,
    output logic              row_repeats_o
);
  localparam int OffsetBits = tinycv_pkg::OffsetBits;
  localparam int SpanBits = tinycv_pkg::SpanBits;
  localparam int Lines = tinycv_pkg::Lines;
  localparam int LowBits = OffsetBits / 2;

  typedef enum logic [3:0] {
    AskRows,
    AskControl,
    TakeRows,
    TakeControl,
    Claim,
    Recall,
    Select,
    Multiply,
    Add,
    Place,
    Send,
    Tell,
    Done
  } state_e;

  logic [OffsetBits-1:0] offsets[4], strides[4];
  logic [SpanBits+4:0] spans[4];
  logic [7:0] count_q;

  state_e state_q;
  logic [7:0] pass_q, left_q;
  logic [31:0] word;
  logic [13:0] upper_q, lower_q, row_q;
  logic [19:0] skip_q;
  logic [OffsetBits-1:0] stride_q, base_q, start_q, low_q, product_q;
  logic [LowBits-1:0] high_q;
  logic [2*Lines*4-1:0] phases_q;
  logic [Lines-1:0] lines_q;
  logic [1:0] fill_q, rows_q;
  logic [7:0] weight_q;
  logic fetched_q, first_q, last_q, same_pair_q, same_row_q;
  logic halved_q, last_plane_q, second_q, half_q, loads, unused;

  tinycv_ram #(
      .Width(32),
      .Depth(512)
  ) u_table (
      .clk_i,
      .write_i(load_i.pass),
      .write_address_i(load_i.index),
      .write_data_i(load_i.data),
      .read_address_i({pass_q, state_q == AskControl}),
      .read_data_o(word)
  );

  assign loads = load_i.header && load_i.index[5:4] == tinycv_pkg::WordSources[5:4];
  assign unused = ^load_i;

  always_ff @(posedge clk_i) begin
    if (loads && load_i.index[1:0] == tinycv_pkg::PlaneOffset)
      offsets[load_i.index[3:2]] <= load_i.data[OffsetBits-1:0];
    if (loads && load_i.index[1:0] == tinycv_pkg::PlaneStride)
      strides[load_i.index[3:2]] <= load_i.data[OffsetBits-1:0];
    // The word before the spans lands in the fourth entry, which is never read.
    if (load_i.header && load_i.index[5:2] == tinycv_pkg::WordSpans[5:2])
      spans[load_i.index[1:0]-tinycv_pkg::WordSpans[1:0]] <= {
        load_i.data[20:16], load_i.data[SpanBits-1:0]
      };
    if (load_i.header && load_i.index == tinycv_pkg::WordCounts) count_q <= load_i.data[23:16];
  end

  assign done_o = state_q == Done;
  assign lines_claim_o = state_q == Claim && fetched_q && lines_free_i;
  assign span_valid_o = state_q == Send;
  assign span_route_o = {half_q, rows_q, lines_q, last_plane_q && rows_q[1]};
  assign pass_push_o = state_q == Tell && room_i && !row_repeats_o;
  assign pass_o = {fetched_q, first_q, last_q, fill_q, weight_q, phases_q};
  assign row_push_o = state_q == Tell && room_i && (row_repeats_o || last_q);

  // Each stage of the offset has a state in which it settles.
  always_ff @(posedge clk_i) begin
    {last_plane_q, halved_q, lines_q, span_bytes_o} <= spans[span_plane_o];
    stride_q <= strides[span_plane_o];
    base_q <= offsets[span_plane_o];
    same_pair_q <= upper_q[13:1] == lower_q[13:1];
    same_row_q <= upper_q == lower_q;

    row_q <= (second_q ? lower_q : upper_q) >> halved_q;
    // If both rows are one row of this plane, it is read once.
    rows_q <= second_q ? 2'b10 : {halved_q ? same_pair_q : same_row_q, 1'b1};

    low_q <= OffsetBits'(row_q) * OffsetBits'(stride_q[LowBits-1:0]);
    high_q <= LowBits'(row_q) * stride_q[OffsetBits-1:LowBits];

    product_q <= low_q + {high_q, LowBits'(0)};
    start_q <= base_q + OffsetBits'(skip_q);

    span_offset_o <= product_q + start_q;
  end

  always_ff @(posedge clk_i) begin
    case (state_q)
      AskRows: state_q <= AskControl;
      AskControl: state_q <= TakeRows;
      TakeRows: begin
        {fill_q[1], lower_q} <= word[30:16];
        {fill_q[0], upper_q} <= word[14:0];
        state_q <= TakeControl;
      end
      TakeControl: begin
        {skip_q, row_repeats_o, last_q, first_q, fetched_q, weight_q} <= word;
        span_plane_o <= 0;
        second_q <= 0;
        state_q <= Claim;
      end
      Claim:
      if (!fetched_q) begin
        state_q <= Tell;
      end else if (lines_free_i) begin
        half_q  <= !half_q;
        state_q <= Select;
      end
      Recall: state_q <= Select;
      Select: state_q <= Multiply;
      Multiply: state_q <= Add;
      Add: state_q <= Place;
      Place: state_q <= Send;
      Send: begin
        for (int r = 0; r < 2; r++) begin
          for (int l = 0; l < Lines; l++) begin
            if (rows_q[r] && lines_q[l]) phases_q[4*(Lines*r+l)+:4] <= span_offset_o[3:0];
          end
        end
        if (span_ready_i) begin
          second_q <= !rows_q[1];
          if (rows_q[1]) span_plane_o <= span_plane_o + 1;
          state_q <= rows_q[1] && last_plane_q ? Tell : Recall;
        end
      end
      Tell:
      if (room_i) begin
        pass_q  <= pass_q + 1;
        left_q  <= left_q - 1;
        state_q <= left_q == 1 ? Done : AskRows;
      end
      default: ;
    endcase

    if (clear_i) begin
      state_q <= AskRows;
      pass_q  <= 0;
      left_q  <= count_q;
      half_q  <= 1;
    end
  end
endmodule
