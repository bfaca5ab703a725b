// SPDX-License-Identifier: MIT
// Takes commands from the ring, one at a time, and stops for a fault or a reset.
//
// A command is loaded, and if it is a tile it is then run. The modules that do
// either are held clear at all other times, and the AXI ports are stopped. However
// a command ends, the ports first finish the bursts that they have begun.
module tinycv_control #(
    parameter int AddrWidth = 40
) (
    input logic clk_i,
    input logic reset_i,

    input  logic                                    reset_wanted_i,
    input  logic                                    enabled_i,
    input  logic [                            15:0] ring_size_i,
    input  logic [                            31:0] tail_i,
    input  logic [AddrWidth-1:tinycv_bus_pkg::PageBits] commands_i,
    output logic                                    reset_done_o,
    output logic [                             2:0] status_o,
    output logic [                            31:0] head_o,
    output logic                                    event_o,
    output logic                                    busy_o,

    output logic                                    load_clear_o,
    output logic [AddrWidth-1:tinycv_bus_pkg::PageBits] command_o,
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
  localparam int FrameBits = AddrWidth - tinycv_bus_pkg::PageBits;

  typedef enum logic [3:0] {
    Idle,
    Load,
    Run,
    Finish,  // Waits for the ports, after a whole command.
    Count,  // Two cycles in which pending_q catches up with the head.
    Compare,
    Report,
    Abort,  // Waits for the ports, after a fault or for a reset.
    Halted
  } state_e;

  state_e state_d, state_q;
  logic [31:0] head_d, queued_q;
  logic [15:0] slot_q, size_q;
  logic [2:0] status_d, fault_d, fault_q;
  logic pending_q, overrun_q, done_q, drained_q, reset_done_d, event_d, in_command;

  assign in_command = state_q == Load || state_q == Run;

  always_comb begin
    state_d = state_q;
    head_d = head_o;
    status_d = status_o;
    fault_d = fault_q;
    reset_done_d = 0;
    event_d = 0;

    unique case (state_q)
      Idle: begin
        fault_d = 3'(tinycv_hw_pkg::BadRing);
        if (reset_wanted_i) state_d = Halted;
        else if (enabled_i && pending_q && overrun_q) state_d = Abort;
        else if (enabled_i && pending_q) state_d = Load;
      end
      Load, Run: begin
        fault_d = {1'b0, bad_address_i ? tinycv_hw_pkg::BadAddress : tinycv_hw_pkg::BadCommand};
        if (reset_wanted_i) begin
          state_d = Abort;
          fault_d = 3'(tinycv_hw_pkg::Ok);
        end else if (bad_address_i || bad_command_i) begin
          state_d = Abort;
        end else if (state_q == Load && loaded_i && is_tile_i) begin
          state_d = Run;
        end else if (state_q == Load ? loaded_i : done_q) begin
          state_d = Finish;
        end
      end
      Finish: begin
        if (drained_q) begin
          head_d  = head_o + 1;
          state_d = Count;
        end
      end
      Count:   state_d = Compare;
      Compare: state_d = Report;
      Report: begin
        event_d = notify_i || !pending_q;
        state_d = Idle;
      end
      Abort: begin
        if (drained_q) begin
          status_d = fault_q;
          event_d  = !reset_wanted_i;
          state_d  = Halted;
        end
      end
      Halted: begin
        if (reset_done_o) begin
          state_d = Idle;
        end else if (reset_wanted_i) begin
          reset_done_d = 1;
          head_d = 0;
          status_d = 3'(tinycv_hw_pkg::Ok);
        end
      end
      default: state_d = Abort;
    endcase
  end

  always_ff @(posedge clk_i) begin
    queued_q <= tail_i - head_o;
    size_q <= ring_size_i;
    pending_q <= queued_q != 0;
    overrun_q <= queued_q > 32'(size_q);
    slot_q <= head_o[15:0] & (ring_size_i - 1'b1);
    command_o <= commands_i + FrameBits'(slot_q);
    done_q <= tile_done_i && !tile_clear_o;
    drained_q <= ports_idle_i && stop_o && !in_command;
    fault_q <= fault_d;
  end

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      state_q <= Idle;
      head_o <= 0;
      status_o <= 3'(tinycv_hw_pkg::Ok);
      {reset_done_o, event_o, busy_o} <= 0;
      {load_clear_o, tile_clear_o, stop_o} <= '1;
    end else begin
      state_q <= state_d;
      head_o <= head_d;
      status_o <= status_d;
      reset_done_o <= reset_done_d;
      event_o <= event_d;
      busy_o <= state_q != Idle && state_q != Halted;
      load_clear_o <= state_q != Load;
      tile_clear_o <= state_q != Run;
      stop_o <= !in_command;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!reset_i && (state_q == Idle || state_q == Halted)) begin
      rests_only_when_drained : assert (stop_o && ports_idle_i);
    end
  end
`endif
endmodule
