// SPDX-License-Identifier: MIT
// Walks the passes of a tile, ahead of the sampler.
//
// For each it asks for the spans of the source that it needs, and then tells the
// sampler what to do with them.
module tinycv_passes (
    input  logic                    clk_i,
    input  logic                    clear_i,
    input  tinycv_pkg::load_t       load_i,
    input  logic              [7:0] count_i,
    output logic                    done_o,

    input  logic lines_free_i,
    output logic lines_claim_o,

    output logic                  span_valid_o,
    output tinycv_bus_pkg::span_t span_o,
    output tinycv_pkg::route_t    span_route_o,
    input  logic                  span_ready_i,

    input  logic              pass_room_i,
    output logic              pass_push_o,
    output tinycv_pkg::pass_t pass_o
);
  localparam int OffsetBits = tinycv_bus_pkg::OffsetBits;
  localparam int PhaseBits = tinycv_pkg::PhaseBits;
  localparam int Lines = tinycv_hw_pkg::Lines;
  localparam int LowBits = OffsetBits / 2;

  // Each stage of a span's offset has a state in which it settles.
  typedef enum logic [3:0] {
    Take,
    Claim,
    Recall,
    Select,
    Multiply,
    Add,
    Place,
    Send,
    Tell
  } state_e;

  tinycv_hw_pkg::pass_t pass;
  logic pass_valid, unused_last;

  tinycv_table #(
      .Table(tinycv_hw_pkg::TablePasses),
      .Words(tinycv_hw_pkg::PassWords)
  ) u_table (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i,
      .valid_o(pass_valid),
      .last_o (unused_last),
      .entry_o(pass),
      .pop_i  (pass_push_o),
      .done_o
  );

  logic [OffsetBits-1:0] offsets[4], strides[4];
  logic [31:0] spans[4];
  logic [1:0] loaded_plane, loaded_word;

  assign {loaded_plane, loaded_word} = load_i.index[3:0];

  always_ff @(posedge clk_i) begin
    if (load_i.to[tinycv_hw_pkg::TableSources]) begin
      if (loaded_word == 2'(tinycv_hw_pkg::SourceOffset))
        offsets[loaded_plane] <= load_i.data[OffsetBits-1:0];
      if (loaded_word == 2'(tinycv_hw_pkg::SourceStride))
        strides[loaded_plane] <= load_i.data[OffsetBits-1:0];
      if (loaded_word == 2'(tinycv_hw_pkg::SourceSpan)) spans[loaded_plane] <= load_i.data;
    end
  end

  tinycv_hw_pkg::span_t span_q;
  state_e state_d, state_q;
  logic [OffsetBits-1:0] stride_q, base_q, start_q, low_q, product_q, offset_q;
  logic [LowBits-1:0] high_q;
  logic [19:0] skip_q;
  logic [13:0] row_q;
  logic [2*Lines*PhaseBits-1:0] phases_q;
  logic [1:0] plane_d, plane_q, rows_q;
  logic second_d, second_q, half_q, same_pair_q, same_row_q, unused;

  assign unused = ^{span_q, pass};
  assign lines_claim_o = state_q == Claim && lines_free_i;
  assign span_valid_o = state_q == Send;
  assign span_o = {plane_q, offset_q, span_q.bytes};
  assign span_route_o = {half_q, rows_q, span_q.lines, span_q.last && rows_q[1]};
  assign pass_push_o = state_q == Tell && pass_room_i;

  assign pass_o.fetched = pass.action.fetch;
  assign pass_o.first = pass.action.first;
  assign pass_o.last = pass.action.last;
  assign pass_o.fill = {pass.pair.lower_fill, pass.pair.upper_fill};
  assign pass_o.weight = pass.action.weight;
  assign pass_o.phases = phases_q;

  always_ff @(posedge clk_i) begin
    // Claim or Recall
    span_q <= spans[plane_q];
    stride_q <= strides[plane_q];
    base_q <= offsets[plane_q];
    same_pair_q <= pass.pair.upper[13:1] == pass.pair.lower[13:1];
    same_row_q <= pass.pair.upper == pass.pair.lower;
    // Select. If both rows are one row of this plane, it is read once.
    row_q <= (second_q ? pass.pair.lower : pass.pair.upper) >> span_q.subsampled;
    rows_q <= second_q ? 2'b10 : {span_q.subsampled ? same_pair_q : same_row_q, 1'b1};
    skip_q <= pass.action.skip >> span_q.halve << span_q.scale;
    // Multiply
    low_q <= OffsetBits'(row_q) * OffsetBits'(stride_q[LowBits-1:0]);
    high_q <= LowBits'(row_q) * stride_q[OffsetBits-1:LowBits];
    // Add
    product_q <= low_q + {high_q, LowBits'(0)};
    start_q <= base_q + OffsetBits'(skip_q);
    // Place
    offset_q <= product_q + start_q;

    for (int r = 0; r < 2; r++) begin
      for (int l = 0; l < Lines; l++) begin
        if (span_valid_o && rows_q[r] && span_q.lines[l])
          phases_q[PhaseBits*(Lines*r+l)+:PhaseBits] <= offset_q[PhaseBits-1:0];
      end
    end
  end

  always_comb begin
    state_d  = state_q;
    plane_d  = plane_q;
    second_d = second_q;
    unique case (state_q)
      Take: begin
        plane_d  = 0;
        second_d = 0;
        if (pass_valid && pass.action.fetch) state_d = Claim;
        else if (pass_valid) state_d = Tell;
      end
      Claim: if (lines_free_i) state_d = Select;
      Recall: state_d = Select;
      Select: state_d = Multiply;
      Multiply: state_d = Add;
      Add: state_d = Place;
      Place: state_d = Send;
      Send:
      if (span_ready_i) begin
        second_d = !rows_q[1];
        plane_d  = plane_q + 2'(rows_q[1]);
        if (rows_q[1] && span_q.last) state_d = Tell;
        else state_d = Recall;
      end
      Tell: if (pass_room_i) state_d = Take;
      default: state_d = Take;
    endcase
  end

  always_ff @(posedge clk_i) begin
    plane_q  <= plane_d;
    second_q <= second_d;
    if (clear_i) begin
      state_q <= Take;
      half_q  <= 1;
    end else begin
      state_q <= state_d;
      half_q  <= half_q ^ lines_claim_o;
    end
  end
endmodule
