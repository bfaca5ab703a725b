// SPDX-License-Identifier: MIT
// The tinycv accelerator: version 2 of the hardware interface.
//
// The ports have the names that FPGA tools recognise as AXI. Everything is on the
// rising edge of aclk, the reset too, and no output follows an input within a cycle.
module tinycv_accel #(
    parameter int DataWidth = 64,  // of the master: 64 or 128
    parameter int AddrWidth = 40,  // 32 to 64
    parameter int LineBytes = 32 * DataWidth,  // a power of two, 256 to 8192
    parameter bit Pooling = 1,
    parameter logic [3:0] AxiCache = 4'b0011,
    parameter logic [2:0] AxiProt = 3'b010
) (
    input  logic aclk,
    input  logic aresetn,
    output logic irq,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [11:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [11:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic                   m_axi_awvalid,
    input  logic                   m_axi_awready,
    output logic [  AddrWidth-1:0] m_axi_awaddr,
    output logic [            7:0] m_axi_awlen,
    output logic [            2:0] m_axi_awsize,
    output logic [            1:0] m_axi_awburst,
    output logic [            3:0] m_axi_awcache,
    output logic [            2:0] m_axi_awprot,
    output logic                   m_axi_wvalid,
    input  logic                   m_axi_wready,
    output logic [  DataWidth-1:0] m_axi_wdata,
    output logic [DataWidth/8-1:0] m_axi_wstrb,
    output logic                   m_axi_wlast,
    input  logic                   m_axi_bvalid,
    output logic                   m_axi_bready,
    input  logic [            1:0] m_axi_bresp,
    output logic                   m_axi_arvalid,
    input  logic                   m_axi_arready,
    output logic [  AddrWidth-1:0] m_axi_araddr,
    output logic [            7:0] m_axi_arlen,
    output logic [            2:0] m_axi_arsize,
    output logic [            1:0] m_axi_arburst,
    output logic [            3:0] m_axi_arcache,
    output logic [            2:0] m_axi_arprot,
    input  logic                   m_axi_rvalid,
    output logic                   m_axi_rready,
    input  logic [  DataWidth-1:0] m_axi_rdata,
    input  logic [            1:0] m_axi_rresp,
    input  logic                   m_axi_rlast
);
  localparam int TagBits = 8;
  localparam logic [2:0] BeatSize = 3'($clog2(DataWidth / 8));
  localparam logic [1:0] Incrementing = 2'b01;

  if (DataWidth != 64 && DataWidth != 128) begin : gen_bad_data_width
    $error("DataWidth must be 64 or 128");
  end
  if (AddrWidth < 32 || AddrWidth > 64) begin : gen_bad_addr_width
    $error("AddrWidth must be from 32 to 64");
  end
  if (LineBytes < 256 || LineBytes > 8192 || (LineBytes & LineBytes - 1) != 0)
  begin : gen_bad_line_bytes
    $error("LineBytes must be a power of two from 256 to 8192");
  end

  tinycv_pkg::load_t load;
  logic [AddrWidth-1:tinycv_pkg::PageBits] commands, command;
  logic [31:0] head, tail;
  logic [15:0] ring_size;
  logic [2:0] status;
  logic reset, reset_wanted, reset_done, enabled, raises_event, busy, progress_q;
  logic load_clear, loaded, bad_command, is_tile, notify;
  logic tile_clear, tile_done, bad_entry, stop, read_idle, read_error, write_idle, write_error;

  // Client 3 of the read port is the command; the others are the tile's.
  logic [3:0] read_valid, read_ready, beat_valid;
  logic [4*AddrWidth-1:0] read_address;
  logic [4*4-1:0] read_length;
  logic [TagBits-1:0] read_tag, beat_tag;
  logic [DataWidth-1:0] beat_data, word_data;
  logic [DataWidth/8-1:0] word_strobes;
  logic [AddrWidth-1:0] burst_address;
  logic [3:0] burst_length;
  logic beat_last, command_ready, burst_valid, burst_ready, word_valid, word_ready, unused;

  assign reset = !aresetn;
  assign unused = ^{s_axi_awaddr[1:0], s_axi_araddr[1:0], s_axi_wstrb, m_axi_bresp[0], m_axi_rresp[0]};

  assign s_axi_wready = s_axi_awready;
  assign {s_axi_bresp, s_axi_rresp} = 0;
  assign {m_axi_awlen[7:4], m_axi_arlen[7:4]} = 0;
  assign {m_axi_awsize, m_axi_arsize} = {2{BeatSize}};
  assign {m_axi_awburst, m_axi_arburst} = {2{Incrementing}};
  assign {m_axi_awcache, m_axi_arcache} = {2{AxiCache}};
  assign {m_axi_awprot, m_axi_arprot} = {2{AxiProt}};
  assign m_axi_bready = 1;

  always_ff @(posedge aclk) progress_q <= aresetn && (beat_valid != 0 || m_axi_bvalid);

  tinycv_registers #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .LineBytes(LineBytes),
      .Pooling  (Pooling)
  ) u_registers (
      .clk_i(aclk),
      .reset_i(reset),
      .awvalid_i(s_axi_awvalid),
      .awaddr_i(s_axi_awaddr[11:2]),
      .wvalid_i(s_axi_wvalid),
      .wdata_i(s_axi_wdata),
      .write_ready_o(s_axi_awready),
      .bvalid_o(s_axi_bvalid),
      .bready_i(s_axi_bready),
      .arvalid_i(s_axi_arvalid),
      .araddr_i(s_axi_araddr[11:2]),
      .arready_o(s_axi_arready),
      .rvalid_o(s_axi_rvalid),
      .rdata_o(s_axi_rdata),
      .rready_i(s_axi_rready),
      .irq_o(irq),
      .reset_wanted_o(reset_wanted),
      .enabled_o(enabled),
      .ring_size_o(ring_size),
      .tail_o(tail),
      .commands_o(commands),
      .reset_done_i(reset_done),
      .status_i(status),
      .head_i(head),
      .progress_i(progress_q),
      .event_i(raises_event),
      .busy_i(busy)
  );

  tinycv_control #(
      .AddrWidth(AddrWidth)
  ) u_control (
      .clk_i(aclk),
      .reset_i(reset),
      .reset_wanted_i(reset_wanted),
      .enabled_i(enabled),
      .ring_size_i(ring_size),
      .tail_i(tail),
      .commands_i(commands),
      .reset_done_o(reset_done),
      .status_o(status),
      .head_o(head),
      .event_o(raises_event),
      .busy_o(busy),
      .load_clear_o(load_clear),
      .command_o(command),
      .loaded_i(loaded),
      .bad_command_i(bad_command),
      .is_tile_i(is_tile),
      .notify_i(notify),
      .tile_clear_o(tile_clear),
      .tile_done_i(tile_done && write_idle),
      .bad_address_i(bad_entry || read_error || write_error),
      .stop_o(stop),
      .ports_idle_i(read_idle && write_idle)
  );

  tinycv_command #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth)
  ) u_command (
      .clk_i(aclk),
      .clear_i(load_clear),
      .command_i(command),
      .read_valid_o(read_valid[3]),
      .read_address_o(read_address[3*AddrWidth+:AddrWidth]),
      .read_length_o(read_length[15:12]),
      .read_ready_i(read_ready[3]),
      .beat_valid_i(beat_valid[3]),
      .beat_data_i(beat_data),
      .beat_ready_o(command_ready),
      .load_o(load),
      .loaded_o(loaded),
      .bad_o(bad_command),
      .is_tile_o(is_tile),
      .notify_o(notify)
  );

  tinycv_tile #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .LineBytes(LineBytes),
      .Pooling  (Pooling),
      .TagBits  (TagBits)
  ) u_tile (
      .clk_i(aclk),
      .clear_i(tile_clear),
      .load_i(load),
      .done_o(tile_done),
      .error_o(bad_entry),
      .read_valid_o(read_valid[2:0]),
      .read_address_o(read_address[3*AddrWidth-1:0]),
      .read_length_o(read_length[11:0]),
      .read_tag_o(read_tag),
      .read_ready_i(read_ready[2:0]),
      .beat_valid_i(beat_valid[2:0]),
      .beat_data_i(beat_data),
      .beat_tag_i(beat_tag),
      .beat_last_i(beat_last),
      .burst_valid_o(burst_valid),
      .burst_address_o(burst_address),
      .burst_length_o(burst_length),
      .burst_ready_i(burst_ready),
      .word_valid_o(word_valid),
      .word_data_o(word_data),
      .word_strobes_o(word_strobes),
      .word_ready_i(word_ready)
  );

  tinycv_read_port #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .Clients  (4),
      .TagBits  (TagBits)
  ) u_read_port (
      .clk_i(aclk),
      .reset_i(reset),
      .stop_i(stop),
      .idle_o(read_idle),
      .error_o(read_error),
      .valid_i(read_valid),
      .address_i(read_address),
      .length_i(read_length),
      .tag_i(read_tag),
      .ready_o(read_ready),
      .beat_valid_o(beat_valid),
      .beat_data_o(beat_data),
      .beat_tag_o(beat_tag),
      .beat_last_o(beat_last),
      .beat_ready_i({command_ready, 3'b111}),
      .arvalid_o(m_axi_arvalid),
      .araddr_o(m_axi_araddr),
      .arlen_o(m_axi_arlen[3:0]),
      .arready_i(m_axi_arready),
      .rvalid_i(m_axi_rvalid),
      .rdata_i(m_axi_rdata),
      .rerror_i(m_axi_rresp[1]),
      .rlast_i(m_axi_rlast),
      .rready_o(m_axi_rready)
  );

  tinycv_write_port #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth)
  ) u_write_port (
      .clk_i(aclk),
      .reset_i(reset),
      .stop_i(stop),
      .idle_o(write_idle),
      .error_o(write_error),
      .burst_valid_i(burst_valid),
      .burst_address_i(burst_address),
      .burst_length_i(burst_length),
      .burst_ready_o(burst_ready),
      .word_valid_i(word_valid),
      .word_data_i(word_data),
      .word_strobes_i(word_strobes),
      .word_ready_o(word_ready),
      .awvalid_o(m_axi_awvalid),
      .awaddr_o(m_axi_awaddr),
      .awlen_o(m_axi_awlen[3:0]),
      .awready_i(m_axi_awready),
      .wvalid_o(m_axi_wvalid),
      .wdata_o(m_axi_wdata),
      .wstrb_o(m_axi_wstrb),
      .wlast_o(m_axi_wlast),
      .wready_i(m_axi_wready),
      .bvalid_i(m_axi_bvalid),
      .berror_i(m_axi_bresp[1])
  );

`ifndef SYNTHESIS
  tinycv_axi_rules #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth)
  ) u_rules (
      .*,
      .quiet(reset_done || status != tinycv_pkg::StatusOk || !busy)
  );
`endif
endmodule
