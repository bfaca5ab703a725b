// SPDX-License-Identifier: MIT
// The registers, behind an AXI4-Lite slave.
//
// A write changes the bytes whose strobes are set. An address with no register
// reads as zero, and a write to it, or to a register of the device's, does nothing.
module tinycv_registers #(
    parameter int AddrWidth = 40,
    parameter logic [31:0] Version = 0,
    parameter logic [31:0] Modes = 0,
    parameter logic [31:0] LineBytes = 0
) (
    input logic clk_i,
    input logic reset_i,

    input  tinycv_bus_pkg::lite_request_t  request_i,
    output tinycv_bus_pkg::lite_response_t response_o,
    output logic                           irq_o,

    // These two follow the registers by one cycle.
    output logic                                    reset_wanted_o,
    output logic                                    enabled_o,
    output logic [                            15:0] ring_size_o,
    output logic [                            31:0] tail_o,
    output logic [AddrWidth-1:tinycv_bus_pkg::PageBits] commands_o,
    input  logic                                    reset_done_i,
    input  logic [                             2:0] status_i,
    input  logic [                            31:0] head_i,
    input  logic                                    progress_i,
    input  logic                                    event_i,
    input  logic                                    busy_i
);
  localparam logic [63:0] CommandsMask = {64{1'b1}} >> 64 - AddrWidth & ~64'hfff;

  // The driver's registers, and the device's.
  logic [31:0] reset_d, reset_q, enable_d, enable_q, tail_d, tail_q;
  logic [15:0] ring_size_d, ring_size_q, events_ack_d, events_ack_q;
  logic [63:0] commands_d, commands_q;
  logic [31:0] reset_ack_d, reset_ack_q, progress_d, progress_q, busy_d, busy_q;
  logic [15:0] events_d, events_q;
  logic reset_wanted_d, enabled_d, irq_d;

  logic [11:0] write_address_q, read_address_q;
  logic [31:0] w_data, r_data_d, r_data_q;
  logic [3:0] strobes;
  logic writing_d, writing_q, b_valid_d, b_valid_q;
  logic reading_d, reading_q, r_valid_d, r_valid_q, ar_ready, unused;

  assign response_o = {writing_q, writing_q, b_valid_q, ar_ready, r_valid_q, r_data_q};
  assign ring_size_o = ring_size_q;
  assign tail_o = tail_q;
  assign commands_o = commands_q[AddrWidth-1:tinycv_bus_pkg::PageBits];
  assign unused = ^{request_i.aw_address[1:0], request_i.ar_address[1:0]};

  // A write's address and data are taken together, a cycle after both are there.
  assign writing_d = request_i.aw_valid && request_i.w_valid && !writing_q && !b_valid_q;
  assign b_valid_d = writing_q || b_valid_q && !request_i.b_ready;
  assign strobes = writing_q ? request_i.w_strobes : 0;
  assign w_data = request_i.w_data;

  always_comb begin
    reset_d = reset_q;
    enable_d = enable_q;
    ring_size_d = ring_size_q;
    tail_d = tail_q;
    commands_d = commands_q;
    events_ack_d = events_ack_q;

    for (int b = 0; b < 4; b++) begin
      if (strobes[b]) begin
        unique case (32'(write_address_q))
          tinycv_hw_pkg::RegReset: reset_d[8*b+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegEnable: enable_d[8*b+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegRingSize: if (b < 2) ring_size_d[8*(b%2)+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegTail: tail_d[8*b+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegCommandsLo: commands_d[8*b+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegCommandsHi: commands_d[32+8*b+:8] = w_data[8*b+:8];
          tinycv_hw_pkg::RegEventsAck: if (b < 2) events_ack_d[8*(b%2)+:8] = w_data[8*b+:8];
          default: ;
        endcase
      end
    end
  end

  assign ar_ready = !reading_q && !r_valid_q;
  assign reading_d = request_i.ar_valid && ar_ready;
  assign r_valid_d = reading_q || r_valid_q && !request_i.r_ready;

  always_comb begin
    unique case (32'(read_address_q))
      tinycv_hw_pkg::RegMagic: r_data_d = tinycv_hw_pkg::Magic;
      tinycv_hw_pkg::RegVersion: r_data_d = Version;
      tinycv_hw_pkg::RegModes: r_data_d = Modes;
      tinycv_hw_pkg::RegDmaBits: r_data_d = AddrWidth;
      tinycv_hw_pkg::RegResetAck: r_data_d = reset_ack_q;
      tinycv_hw_pkg::RegStatus: r_data_d = 32'(status_i);
      tinycv_hw_pkg::RegHead: r_data_d = head_i;
      tinycv_hw_pkg::RegProgress: r_data_d = progress_q;
      tinycv_hw_pkg::RegEvents: r_data_d = 32'(events_q);
      tinycv_hw_pkg::RegBusy: r_data_d = busy_q;
      tinycv_hw_pkg::RegLineBytes: r_data_d = LineBytes;
      tinycv_hw_pkg::RegReset: r_data_d = reset_q;
      tinycv_hw_pkg::RegEnable: r_data_d = enable_q;
      tinycv_hw_pkg::RegRingSize: r_data_d = 32'(ring_size_q);
      tinycv_hw_pkg::RegTail: r_data_d = tail_q;
      tinycv_hw_pkg::RegCommandsLo: r_data_d = commands_q[31:0];
      tinycv_hw_pkg::RegCommandsHi: r_data_d = commands_q[63:32];
      tinycv_hw_pkg::RegEventsAck: r_data_d = 32'(events_ack_q);
      default: r_data_d = 0;
    endcase
  end

  assign reset_ack_d = reset_done_i ? reset_q : reset_ack_q;
  assign progress_d = progress_i ? progress_q + 1 : progress_q;
  assign events_d = event_i ? events_q + 1'b1 : events_q;
  assign busy_d = busy_i ? busy_q + 1 : busy_q;
  assign reset_wanted_d = reset_q != reset_ack_q && !reset_done_i;
  assign enabled_d = enable_q == reset_ack_q && !reset_done_i;
  assign irq_d = events_q != events_ack_q && enabled_o && !reset_wanted_o;

  always_ff @(posedge clk_i) begin
    write_address_q <= {request_i.aw_address[11:2], 2'b0};
    read_address_q  <= {request_i.ar_address[11:2], 2'b0};
    if (reading_q) r_data_q <= r_data_d;
  end

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      {writing_q, b_valid_q, reading_q, r_valid_q} <= 0;
      {reset_q, ring_size_q, tail_q, commands_q, events_ack_q} <= 0;
      {reset_ack_q, progress_q, events_q, busy_q} <= 0;
      {reset_wanted_o, enabled_o, irq_o} <= 0;
      enable_q <= '1;
    end else begin
      writing_q <= writing_d;
      b_valid_q <= b_valid_d;
      reading_q <= reading_d;
      r_valid_q <= r_valid_d;
      reset_q <= reset_d;
      enable_q <= enable_d;
      ring_size_q <= ring_size_d;
      tail_q <= tail_d;
      commands_q <= commands_d & CommandsMask;
      events_ack_q <= events_ack_d;
      reset_ack_q <= reset_ack_d;
      progress_q <= progress_d;
      events_q <= events_d;
      busy_q <= busy_d;
      reset_wanted_o <= reset_wanted_d;
      enabled_o <= enabled_d;
      irq_o <= irq_d;
    end
  end
endmodule
