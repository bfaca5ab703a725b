// SPDX-License-Identifier: MIT
// The registers, behind an AXI4-Lite slave.
//
// Writes are whole words. An address with no register reads as zero, and a write
// to it, or to a register of the device's, does nothing.
module tinycv_registers #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter int LineBytes = 2048,
    parameter bit Pooling   = 1
) (
    input logic clk_i,
    input logic reset_i,

    input  logic        awvalid_i,
    input  logic [11:2] awaddr_i,
    input  logic        wvalid_i,
    input  logic [31:0] wdata_i,
    output logic        write_ready_o,
    output logic        bvalid_o,
    input  logic        bready_i,
    input  logic        arvalid_i,
    input  logic [11:2] araddr_i,
    output logic        arready_o,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,
    input  logic        rready_i,
    output logic        irq_o,

    // These two follow the registers by one cycle.
    output logic                                    reset_wanted_o,
    output logic                                    enabled_o,
    output logic [                            15:0] ring_size_o,
    output logic [                            31:0] tail_o,
    output logic [AddrWidth-1:tinycv_pkg::PageBits] commands_o,
    input  logic                                    reset_done_i,
    input  logic [                             2:0] status_i,
    input  logic [                            31:0] head_i,
    input  logic                                    progress_i,
    input  logic                                    event_i,
    input  logic                                    busy_i
);
  localparam logic [31:0] Magic = 32'h56435954;
  localparam logic [31:0] Version = 32'h00020000;
  localparam logic [31:0] Modes = 1 << tinycv_pkg::ModeBlend |
      (Pooling ? 1 << tinycv_pkg::ModeMax | 1 << tinycv_pkg::ModeMean : 0);

  localparam logic [11:0] RegMagic = 12'h00;
  localparam logic [11:0] RegVersion = 12'h04;
  localparam logic [11:0] RegModes = 12'h08;
  localparam logic [11:0] RegDmaBits = 12'h0c;
  localparam logic [11:0] RegResetAck = 12'h10;
  localparam logic [11:0] RegStatus = 12'h14;
  localparam logic [11:0] RegHead = 12'h18;
  localparam logic [11:0] RegProgress = 12'h1c;
  localparam logic [11:0] RegEvents = 12'h24;
  localparam logic [11:0] RegBusy = 12'h28;
  localparam logic [11:0] RegLineBytes = 12'h2c;
  localparam logic [11:0] RegReset = 12'h80;
  localparam logic [11:0] RegEnable = 12'h84;
  localparam logic [11:0] RegRingSize = 12'h88;
  localparam logic [11:0] RegTail = 12'h8c;
  localparam logic [11:0] RegCommandsLow = 12'h90;
  localparam logic [11:0] RegCommandsHigh = 12'h94;
  localparam logic [11:0] RegEventsAck = 12'ha0;

  localparam logic [63:0] CommandsMask = {64{1'b1}} >> 64 - AddrWidth & ~64'hfff;

  logic [31:0] reset_q, reset_ack_q, enable_q, progress_q, busy_q;
  logic [15:0] events_q, events_ack_q;
  logic [63:0] commands_q;
  logic [11:0] write_address_q, read_address_q;
  logic reading_q;

  assign commands_o = commands_q[AddrWidth-1:tinycv_pkg::PageBits];
  assign arready_o  = !reading_q && !rvalid_o;

  always_ff @(posedge clk_i) begin
    write_address_q <= {awaddr_i, 2'b0};
    write_ready_o   <= awvalid_i && wvalid_i && !write_ready_o && !bvalid_o;
    bvalid_o        <= write_ready_o || bvalid_o && !bready_i;
    if (write_ready_o) begin
      case (write_address_q)
        RegReset: reset_q <= wdata_i;
        RegEnable: enable_q <= wdata_i;
        RegRingSize: ring_size_o <= wdata_i[15:0];
        RegTail: tail_o <= wdata_i;
        RegCommandsLow: commands_q[31:0] <= wdata_i & CommandsMask[31:0];
        RegCommandsHigh: commands_q[63:32] <= wdata_i & CommandsMask[63:32];
        RegEventsAck: events_ack_q <= wdata_i[15:0];
        default: ;
      endcase
    end

    if (reset_done_i) reset_ack_q <= reset_q;
    if (progress_i) progress_q <= progress_q + 1;
    if (event_i) events_q <= events_q + 1;
    if (busy_i) busy_q <= busy_q + 1;
    reset_wanted_o <= reset_q != reset_ack_q && !reset_done_i;
    enabled_o <= enable_q == reset_ack_q && !reset_done_i;
    irq_o <= events_q != events_ack_q && enabled_o && !reset_wanted_o;

    if (reset_i) begin
      write_ready_o <= 0;
      bvalid_o <= 0;
      reset_q <= 0;
      reset_ack_q <= 0;
      enable_q <= '1;
      ring_size_o <= 0;
      tail_o <= 0;
      commands_q <= 0;
      progress_q <= 0;
      busy_q <= 0;
      events_q <= 0;
      events_ack_q <= 0;
      reset_wanted_o <= 0;
      enabled_o <= 0;
      irq_o <= 0;
    end
  end

  always_ff @(posedge clk_i) begin
    read_address_q <= {araddr_i, 2'b0};
    reading_q <= arvalid_i && arready_o;
    rvalid_o <= reading_q || rvalid_o && !rready_i;
    if (reading_q) begin
      case (read_address_q)
        RegMagic: rdata_o <= Magic;
        RegVersion: rdata_o <= Version;
        RegModes: rdata_o <= Modes;
        RegDmaBits: rdata_o <= AddrWidth;
        RegResetAck: rdata_o <= reset_ack_q;
        RegStatus: rdata_o <= 32'(status_i);
        RegHead: rdata_o <= head_i;
        RegProgress: rdata_o <= progress_q;
        RegEvents: rdata_o <= 32'(events_q);
        RegBusy: rdata_o <= busy_q;
        // A span can start anywhere in the first word of a line.
        RegLineBytes: rdata_o <= LineBytes - DataWidth / 8;
        RegReset: rdata_o <= reset_q;
        RegEnable: rdata_o <= enable_q;
        RegRingSize: rdata_o <= 32'(ring_size_o);
        RegTail: rdata_o <= tail_o;
        RegCommandsLow: rdata_o <= commands_q[31:0];
        RegCommandsHigh: rdata_o <= commands_q[63:32];
        RegEventsAck: rdata_o <= 32'(events_ack_q);
        default: rdata_o <= 0;
      endcase
    end

    if (reset_i) begin
      reading_q <= 0;
      rvalid_o  <= 0;
    end
  end
endmodule
