// SPDX-License-Identifier: MIT
// Sweeps the column table once for each pass, and issues a tap every cycle.
//
// A pass starts once its lines have arrived and, if it gives a result, there is
// room for that. So nothing after this module ever has to stall.
module tinycv_taps (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    output logic                   idle_o,

    input  logic              pass_valid_i,
    input  tinycv_pkg::pass_t pass_i,
    output logic              pass_pop_o,

    output logic lines_want_o,
    input  logic lines_got_i,
    input  logic results_free_i,
    output logic results_claim_o,

    output tinycv_pkg::tap_t                                tap_o,
    output logic             [tinycv_pkg::PositionBits-1:0] position_o
);
  localparam int RamCycles = tinycv_pkg::RamCycles;
  // Idle, Results and the first cycle of Sweep issue no tap either.
  localparam int RestCycles = tinycv_pkg::PoolRestCycles - 3;

  typedef enum logic [2:0] {
    Idle,
    Lines,
    Results,
    Sweep,
    Rest
  } state_e;

  tinycv_hw_pkg::column_t entry, column;
  logic [8:0] last_column_q, address_q;
  logic [RamCycles-1:0] asked_q, at_end_q;
  logic room, at_end, column_valid, column_ends, column_single, wants_d, wants_q;
  logic unused, unused_empty;

  assign at_end = address_q == last_column_q;
  assign unused = ^{load_i, header_i, pass_i};

  // The table is read around and around, ahead of its use.
  always_ff @(posedge clk_i) begin
    last_column_q <= 9'(header_i.inputs.columns - 10'd1);
    at_end_q <= {at_end_q[RamCycles-2:0], at_end};
    if (clear_i) begin
      address_q <= 0;
      asked_q   <= 0;
    end else begin
      if (room) address_q <= at_end ? 0 : address_q + 1;
      asked_q <= {asked_q[RamCycles-2:0], room};
    end
  end

  tinycv_ram #(
      .Width(32),
      .Depth(tinycv_hw_pkg::MaxColumns)
  ) u_table (
      .clk_i,
      .write_i(load_i.to[tinycv_hw_pkg::TableColumns]),
      .write_address_i(load_i.index[8:0]),
      .write_data_i(load_i.data),
      .read_address_i(address_q),
      .read_data_o(entry)
  );

  tinycv_fifo #(
      .Width(32 + 2),
      .Depth(16),
      .Slack(RamCycles + 1)
  ) u_columns (
      .clk_i,
      .clear_i,
      .push_i (asked_q[RamCycles-1]),
      .data_i ({at_end_q[RamCycles-1], entry.taps == 1, entry}),
      .room_o (room),
      .valid_o(column_valid),
      .data_o ({column_ends, column_single, column}),
      .pop_i  (wants_q),
      .empty_o(unused_empty)
  );

  state_e state_d, state_q;
  tinycv_pkg::tap_t tap_d;
  logic [tinycv_pkg::PositionBits-1:0] position_d;
  logic [7:0] left_d, left_q;  // taps of the column, with that in tap_o
  logic [RestCycles-1:0] rested_q;
  logic more_d, more_q, starts;

  assign idle_o = state_q == Idle;
  assign lines_want_o = state_q == Lines;
  assign starts = state_q == Results && (!pass_i.last || results_free_i);
  assign results_claim_o = starts && pass_i.last;
  assign pass_pop_o = rested_q[0];

  always_comb begin
    tap_d = tap_o;
    tap_d.valid = more_q || wants_q && column_valid;
    tap_d.first = !more_q;
    tap_d.first_pass = pass_i.first;
    tap_d.last_pass = pass_i.last;
    tap_d.row_fill = pass_i.fill;
    tap_d.down = pass_i.weight;
    if (more_q) begin
      tap_d.last = left_q == 2;
      position_d = position_o + header_i.sampling.step;
      left_d = left_q - 1;
    end else begin
      tap_d.last = column_single;
      tap_d.ends = column_ends;
      tap_d.column_fill = column.fill;
      tap_d.across = column.weight;
      position_d = column.position;
      left_d = column.taps;
    end
    more_d  = tap_d.valid && !tap_d.last;
    wants_d = tap_d.valid ? tap_d.last && !tap_d.ends : wants_q || starts;
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: begin
        if (pass_valid_i && pass_i.fetched) state_d = Lines;
        else if (pass_valid_i) state_d = Results;
      end
      Lines: if (lines_got_i) state_d = Results;
      Results: if (starts) state_d = Sweep;
      Sweep: if (tap_o.valid && tap_o.last && tap_o.ends) state_d = Rest;
      Rest: if (rested_q[RestCycles-1]) state_d = Idle;
      default: state_d = Idle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    tap_o <= tap_d;
    position_o <= position_d;
    left_q <= left_d;
    if (clear_i) begin
      state_q <= Idle;
      {more_q, wants_q, rested_q} <= 0;
    end else begin
      state_q <= state_d;
      {more_q, wants_q} <= {more_d, wants_d};
      rested_q <= {rested_q[RestCycles-2:0], tap_o.valid && tap_o.last && tap_o.ends};
    end
  end
endmodule
