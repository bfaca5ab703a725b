// SPDX-License-Identifier: MIT
// Lists the spans that a tile writes: each run, of each plane, of each row.
//
// It works one span ahead of the sink. A span stays until it is popped.
module tinycv_spans (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    output logic                   done_o,

    output logic                  valid_o,
    output tinycv_bus_pkg::span_t span_o,
    output logic                  begins_o,  // a plane's row
    output logic                  takes_o,   // It needs the next row of results.
    input  logic                  pop_i
);
  localparam int OffsetBits = tinycv_bus_pkg::OffsetBits;

  typedef enum logic [1:0] {
    Recall,
    Base,
    Runs,
    Advance
  } state_e;

  tinycv_hw_pkg::row_t row;
  tinycv_hw_pkg::run_t run;
  state_e state_d, state_q;
  logic [OffsetBits-1:0] offsets[4], strides[4];
  logic [OffsetBits-1:0] offset_q, stride_q, base_q, next_q;
  logic [1:0] plane_q, last_plane_q, loaded_plane;
  logic row_valid, rows_done, run_valid, run_last, begins_q, sends, advances, last_plane;
  logic loads, loaded_word, unused_last, unused_done, unused;

  assign sends = state_q == Runs && run_valid && !valid_o;
  assign advances = state_q == Advance;
  assign last_plane = plane_q == last_plane_q;
  assign done_o = rows_done && !valid_o;
  assign loads = load_i.to[tinycv_hw_pkg::TableTargets];
  assign {loaded_plane, loaded_word} = load_i.index[2:0];
  assign unused = ^{header_i, row, run};

  tinycv_table #(
      .Table(tinycv_hw_pkg::TableRows)
  ) u_rows (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i(header_i.outputs.rows),
      .valid_o(row_valid),
      .last_o (unused_last),
      .entry_o(row),
      .pop_i  (advances && last_plane),
      .done_o (rows_done)
  );

  tinycv_table #(
      .Table(tinycv_hw_pkg::TableRuns),
      .Words(tinycv_hw_pkg::RunWords),
      .Wraps(1)
  ) u_runs (
      .clk_i,
      .clear_i,
      .load_i,
      .count_i(header_i.outputs.runs),
      .valid_o(run_valid),
      .last_o (run_last),
      .entry_o(run),
      .pop_i  (sends),
      .done_o (unused_done)
  );

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Recall: if (row_valid) state_d = Base;
      Base: state_d = Runs;
      Runs: if (sends && run_last) state_d = Advance;
      Advance: state_d = Recall;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (loads && loaded_word == 1'(tinycv_hw_pkg::TargetStride))
      strides[loaded_plane] <= load_i.data[OffsetBits-1:0];
    if (advances || loads && loaded_word == 1'(tinycv_hw_pkg::TargetOffset))
      offsets[advances ? plane_q : loaded_plane] <= advances ? next_q : load_i.data[OffsetBits-1:0];

    last_plane_q <= header_i.storing.planar ? 2'(header_i.storing.lanes - 3'd1) : 0;
    // Recall
    offset_q <= offsets[plane_q];
    stride_q <= strides[plane_q];
    // Base
    base_q <= offset_q + row.offset;
    next_q <= offset_q + stride_q;

    if (state_q == Base) begins_q <= 1;
    else if (sends) begins_q <= 0;

    if (!valid_o) begin
      span_o.plane <= plane_q;
      span_o.offset <= base_q + run.offset[OffsetBits-1:0];
      span_o.bytes <= run.bytes[tinycv_bus_pkg::SpanBits-1:0];
      begins_o <= begins_q;
      takes_o <= begins_q && plane_q == 0 && !row.again;
    end

    if (clear_i) begin
      state_q <= Recall;
      plane_q <= 0;
      valid_o <= 0;
    end else begin
      state_q <= state_d;
      if (advances) plane_q <= last_plane ? 0 : plane_q + 1;
      valid_o <= sends || valid_o && !pop_i;
    end
  end
endmodule
