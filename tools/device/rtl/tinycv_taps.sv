// SPDX-License-Identifier: MIT
// Sweeps the column table once for each pass, and issues a tap every cycle.
//
// A pass starts once its lines have arrived and, if it ends a row, there is room
// for the results. So nothing after this module ever has to stall.
module tinycv_taps (
    input  logic              clk_i,
    input  logic              clear_i,
    input  tinycv_pkg::load_t load_i,
    output logic              idle_o,

    input  logic              pass_valid_i,
    input  tinycv_pkg::pass_t pass_i,
    output logic              pass_pop_o,

    output logic lines_want_o,
    input  logic lines_got_i,
    input  logic results_free_i,
    output logic results_claim_o,

    output tinycv_pkg::tap_t                                tap_o,
    output logic             [tinycv_pkg::PositionBits-1:0] position_o,
    output logic             [                         1:0] fill_o,  // lower, upper
    output logic             [   2*tinycv_pkg::Lines*4-1:0] phases_o
);
  localparam int PositionBits = tinycv_pkg::PositionBits;

  // tinycv_reduce needs six cycles between two passes' taps on one column.
  localparam logic [1:0] RestCycles = 2;

  typedef enum logic [2:0] {
    Idle,
    Lines,
    Results,
    Sweep,
    Rest
  } state_e;

  typedef struct packed {
    logic ends;
    logic single;
    logic [7:0] taps;
    logic [7:0] weight;
    logic [1:0] fill;  // the other taps, the first
    logic [PositionBits-1:0] position;
  } column_t;

  logic [8:0] last_column_q, address_q;
  logic [PositionBits-1:0] step_q;
  logic [31:0] entry;
  logic [1:0] asked_q, at_end_q;
  logic room, at_end, unused, unused_empty;

  always_ff @(posedge clk_i) begin
    if (load_i.header && load_i.index == tinycv_pkg::WordCounts)
      last_column_q <= load_i.data[8:0] - 1;
    if (load_i.header && load_i.index == tinycv_pkg::WordSampling)
      step_q <= load_i.data[PositionBits-1:0];
  end

  assign at_end = address_q == last_column_q;
  assign unused = ^{load_i, entry[15]};

  // The table is read around and around, ahead of its use.
  always_ff @(posedge clk_i) begin
    if (room) address_q <= at_end ? 0 : address_q + 1;
    asked_q  <= {asked_q[0], room};
    at_end_q <= {at_end_q[0], at_end};
    if (clear_i) begin
      address_q <= 0;
      asked_q   <= 0;
    end
  end

  tinycv_ram #(
      .Width(32),
      .Depth(tinycv_pkg::MaxColumns)
  ) u_table (
      .clk_i,
      .write_i(load_i.column),
      .write_address_i(load_i.index),
      .write_data_i(load_i.data),
      .read_address_i(address_q),
      .read_data_o(entry)
  );

  state_e state_q;
  column_t column;
  logic [7:0] left_q;
  logic [1:0] rest_q;
  logic column_valid, wants_column_q, takes_column, more_q, fill_rest_q;

  tinycv_fifo #(
      .Width(PositionBits + 20),
      .Depth(16),
      .Slack(3)
  ) u_columns (
      .clk_i,
      .clear_i,
      .push_i (asked_q[1]),
      .data_i ({at_end_q[1], entry[31:24] == 1, entry[31:16], entry[14:0]}),
      .room_o (room),
      .valid_o(column_valid),
      .data_o (column),
      .pop_i  (wants_column_q),
      .empty_o(unused_empty)
  );

  assign idle_o = state_q == Idle;
  assign lines_want_o = state_q == Lines;
  assign results_claim_o = state_q == Results && pass_i.last && results_free_i;
  assign pass_pop_o = state_q == Rest && rest_q == RestCycles;
  assign phases_o = pass_i.phases;
  assign takes_column = wants_column_q && column_valid;

  always_ff @(posedge clk_i) begin
    tap_o.valid <= more_q || takes_column;
    tap_o.first_pass <= pass_i.first;
    tap_o.last_pass <= pass_i.last;
    tap_o.down <= pass_i.weight;
    if (more_q) begin
      tap_o.first <= 0;
      tap_o.last <= left_q == 2;
      position_o <= position_o + step_q;
      fill_o <= pass_i.fill | {2{fill_rest_q}};
      left_q <= left_q - 1;
      more_q <= left_q != 2;
      wants_column_q <= left_q == 2 && !tap_o.ends;
    end else if (takes_column) begin
      tap_o.first <= 1;
      tap_o.last <= column.single;
      tap_o.ends <= column.ends;
      tap_o.across <= column.weight;
      position_o <= column.position;
      fill_o <= pass_i.fill | {2{column.fill[0]}};
      fill_rest_q <= column.fill[1];
      left_q <= column.taps;
      more_q <= !column.single;
      wants_column_q <= column.single && !column.ends;
    end

    rest_q <= state_q == Rest ? rest_q - 1 : RestCycles;
    case (state_q)
      Idle: if (pass_valid_i) state_q <= pass_i.fetched ? Lines : Results;
      Lines: if (lines_got_i) state_q <= Results;
      Results:
      if (!pass_i.last || results_free_i) begin
        state_q <= Sweep;
        wants_column_q <= 1;
      end
      Sweep: if (tap_o.valid && tap_o.last && tap_o.ends) state_q <= Rest;
      default: if (rest_q == 1) state_q <= Idle;
    endcase

    if (clear_i) begin
      state_q <= Idle;
      tap_o.valid <= 0;
      more_q <= 0;
      wants_column_q <= 0;
    end
  end
endmodule
