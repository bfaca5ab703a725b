// SPDX-License-Identifier: MIT
// Takes commands from the ring, one at a time, and stops for a fault or a reset.
//
// A command is loaded, and if it is a tile it is then run. The modules that do
// either are held clear at all other times, so stopping them needs no more than
// that, and waiting for the two ports to finish the bursts that they have begun.
module tinycv_control #(
    parameter int AddrWidth = 40
) (
    input logic clk_i,
    input logic reset_i,

    input  logic                                    reset_wanted_i,
    input  logic                                    enabled_i,
    input  logic [                            15:0] ring_size_i,
    input  logic [                            31:0] tail_i,
    input  logic [AddrWidth-1:tinycv_pkg::PageBits] commands_i,
    output logic                                    reset_done_o,
    output logic [                             2:0] status_o,
    output logic [                            31:0] head_o,
    output logic                                    event_o,
    output logic                                    busy_o,

    output logic                                    load_clear_o,
    output logic [AddrWidth-1:tinycv_pkg::PageBits] command_o,
    input  logic                                    loaded_i,
    input  logic                                    bad_command_i,
    input  logic                                    is_tile_i,
    input  logic                                    notify_i,

    output logic tile_clear_o,
    input  logic tile_done_i,
    input  logic bad_address_i,

    output logic stop_o,
    input  logic ports_idle_i
);
  localparam int FrameBits = AddrWidth - tinycv_pkg::PageBits;

  typedef enum logic [3:0] {
    Idle,
    Load,
    Run,
    Finish,
    Count,  // Two cycles in which pending_q catches up with the head.
    Compare,
    Report,
    Stop,
    Drain,
    Halted
  } state_e;

  state_e state_q;
  logic [31:0] queued_q;
  logic [15:0] slot_q, size_q;
  logic [2:0] fault_q;
  logic pending_q, overrun_q, done_q, idle_q, in_command;

  assign in_command = state_q == Load || state_q == Run;

  always_ff @(posedge clk_i) begin
    queued_q <= tail_i - head_o;
    size_q <= ring_size_i;
    pending_q <= queued_q != 0;
    overrun_q <= queued_q > 32'(size_q);
    slot_q <= head_o[15:0] & (ring_size_i - 1);
    command_o <= commands_i + FrameBits'(slot_q);
    done_q <= tile_done_i && !tile_clear_o;
    idle_q <= ports_idle_i && stop_o;

    load_clear_o <= state_q != Load;
    tile_clear_o <= state_q != Run;
    stop_o <= state_q == Stop || state_q == Drain;
    busy_o <= state_q != Idle && state_q != Halted;
    reset_done_o <= 0;
    event_o <= 0;

    case (state_q)
      Idle:
      if (enabled_i && pending_q) begin
        state_q <= overrun_q ? Stop : Load;
        fault_q <= tinycv_pkg::StatusBadRing;
      end
      Load: if (loaded_i) state_q <= is_tile_i ? Run : Finish;
      Run: if (done_q) state_q <= Finish;
      Finish: begin
        head_o  <= head_o + 1;
        state_q <= Count;
      end
      Count: state_q <= Compare;
      Compare: state_q <= Report;
      Report: begin
        event_o <= notify_i || !pending_q;
        state_q <= Idle;
      end
      Stop: state_q <= Drain;
      Drain:
      if (idle_q) begin
        state_q <= Halted;
        status_o <= fault_q;
        event_o <= !reset_wanted_i;
      end
      default:
      if (reset_done_o) begin
        state_q <= Idle;
      end else if (reset_wanted_i) begin
        reset_done_o <= 1;
        head_o <= 0;
        status_o <= tinycv_pkg::StatusOk;
      end
    endcase

    if (in_command && (bad_address_i || bad_command_i)) begin
      state_q <= Stop;
      fault_q <= bad_address_i ? tinycv_pkg::StatusBadAddress : tinycv_pkg::StatusBadCommand;
    end
    if (reset_wanted_i && (in_command || state_q == Idle)) begin
      state_q <= Stop;
      fault_q <= tinycv_pkg::StatusOk;
    end

    if (reset_i) begin
      state_q <= Idle;
      head_o <= 0;
      status_o <= tinycv_pkg::StatusOk;
      load_clear_o <= 1;
      tile_clear_o <= 1;
      reset_done_o <= 0;
      event_o <= 0;
      busy_o <= 0;
    end
  end
endmodule
