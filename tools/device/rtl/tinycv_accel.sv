// SPDX-License-Identifier: MIT
// The tinycv accelerator: version 3 of the hardware interface.
//
// The ports have the names that FPGA tools recognise as AXI. Everything is on the
// rising edge of aclk, the reset too, and no output follows an input within a cycle.
module tinycv_accel #(
    parameter int DataWidth = 64,  // of the master: 64 or 128
    parameter int AddrWidth = 40,  // 32 to 64
    parameter int LineBytes = 32 * DataWidth,  // a power of two, 256 to 8192
    parameter bit Pooling = 1,
    parameter bit Resampling = 1,
    parameter bit WideMultipliers = 1,  // 0 if they take only 18 bits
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
  localparam logic [31:0] Version = tinycv_hw_pkg::VersionMajor << 16;
  localparam logic [31:0] Modes = 1 << tinycv_hw_pkg::ModeBlend |
      (Pooling ? 1 << tinycv_hw_pkg::ModeMax | 1 << tinycv_hw_pkg::ModeMean : 0) |
      (Resampling ? 1 << tinycv_hw_pkg::ModeResample : 0);
  localparam int TagBits = tinycv_pkg::RouteBits;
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

  tinycv_bus_pkg::lite_request_t lite_request;
  tinycv_bus_pkg::lite_response_t lite_response;
  tinycv_bus_pkg::read_request_t read_request;
  tinycv_bus_pkg::read_response_t read_response;
  tinycv_bus_pkg::write_request_t write_request;
  tinycv_bus_pkg::write_response_t write_response;
  logic unused;

  assign lite_request.aw_valid = s_axi_awvalid;
  assign lite_request.aw_address = s_axi_awaddr;
  assign lite_request.w_valid = s_axi_wvalid;
  assign lite_request.w_data = s_axi_wdata;
  assign lite_request.w_strobes = s_axi_wstrb;
  assign lite_request.b_ready = s_axi_bready;
  assign lite_request.ar_valid = s_axi_arvalid;
  assign lite_request.ar_address = s_axi_araddr;
  assign lite_request.r_ready = s_axi_rready;
  assign s_axi_awready = lite_response.aw_ready;
  assign s_axi_wready = lite_response.w_ready;
  assign s_axi_bvalid = lite_response.b_valid;
  assign s_axi_arready = lite_response.ar_ready;
  assign s_axi_rvalid = lite_response.r_valid;
  assign s_axi_rdata = lite_response.r_data;
  assign {s_axi_bresp, s_axi_rresp} = 0;

  assign m_axi_arvalid = read_request.ar_valid;
  assign m_axi_araddr = AddrWidth'(read_request.ar.address);
  assign m_axi_arlen = 8'(read_request.ar.length);
  assign m_axi_rready = read_request.r_ready;
  assign read_response.ar_ready = m_axi_arready;
  assign read_response.r_valid = m_axi_rvalid;
  assign read_response.r_data = 128'(m_axi_rdata);
  assign read_response.r_error = m_axi_rresp[1];
  assign read_response.r_last = m_axi_rlast;

  assign m_axi_awvalid = write_request.aw_valid;
  assign m_axi_awaddr = AddrWidth'(write_request.aw.address);
  assign m_axi_awlen = 8'(write_request.aw.length);
  assign m_axi_wvalid = write_request.w_valid;
  assign m_axi_wdata = DataWidth'(write_request.w_data);
  assign m_axi_wstrb = (DataWidth / 8)'(write_request.w_strobes);
  assign m_axi_wlast = write_request.w_last;
  assign m_axi_bready = 1;
  assign write_response.aw_ready = m_axi_awready;
  assign write_response.w_ready = m_axi_wready;
  assign write_response.b_valid = m_axi_bvalid;
  assign write_response.b_error = m_axi_bresp[1];

  assign {m_axi_awsize, m_axi_arsize} = {2{BeatSize}};
  assign {m_axi_awburst, m_axi_arburst} = {2{Incrementing}};
  assign {m_axi_awcache, m_axi_arcache} = {2{AxiCache}};
  assign {m_axi_awprot, m_axi_arprot} = {2{AxiProt}};
  assign unused = ^{m_axi_bresp[0], m_axi_rresp[0], read_request, write_request};

  tinycv_pkg::load_t load;
  tinycv_hw_pkg::header_t header;
  logic [AddrWidth-1:tinycv_bus_pkg::PageBits] command;
  logic [AddrWidth-1:0] fetch_address;
  logic [3:0] fetch_length;
  logic fetch_valid, fetch_ready, fetch_beat_valid, fetch_beat_ready;
  logic load_clear, loaded, bad_command, is_tile, notify, tile_clear, tile_done;

  tinycv_bus_pkg::directory_t directory;
  tinycv_bus_pkg::span_t source, target;
  logic [TagBits-1:0] source_tag, beat_tag;
  logic [DataWidth-1:0] beat_data, word_data;
  logic [DataWidth/8-1:0] word_strobes;
  logic source_valid, source_ready, beat_valid, beat_last;
  logic target_valid, target_ready, word_valid, word_ready;

  tinycv_shell #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .TagBits  (TagBits),
      .Version  (Version),
      .Modes    (Modes),
      // A span can start anywhere in the first word of a line.
      .LineBytes(LineBytes - DataWidth / 8)
  ) u_shell (
      .clk_i(aclk),
      .reset_i(!aresetn),
      .irq_o(irq),
      .lite_request_i(lite_request),
      .lite_response_o(lite_response),
      .read_request_o(read_request),
      .read_response_i(read_response),
      .write_request_o(write_request),
      .write_response_i(write_response),
      .load_clear_o(load_clear),
      .command_o(command),
      .fetch_valid_i(fetch_valid),
      .fetch_address_i(fetch_address),
      .fetch_length_i(fetch_length),
      .fetch_ready_o(fetch_ready),
      .fetch_beat_valid_o(fetch_beat_valid),
      .fetch_beat_ready_i(fetch_beat_ready),
      .loaded_i(loaded),
      .bad_command_i(bad_command),
      .is_tile_i(is_tile),
      .notify_i(notify),
      .tile_clear_o(tile_clear),
      .tile_done_i(tile_done),
      .directory_i(directory),
      .source_valid_i(source_valid),
      .source_i(source),
      .source_tag_i(source_tag),
      .source_ready_o(source_ready),
      .beat_valid_o(beat_valid),
      .beat_data_o(beat_data),
      .beat_tag_o(beat_tag),
      .beat_last_o(beat_last),
      .target_valid_i(target_valid),
      .target_i(target),
      .target_ready_o(target_ready),
      .word_valid_i(word_valid),
      .word_data_i(word_data),
      .word_strobes_i(word_strobes),
      .word_ready_o(word_ready)
  );

  tinycv_command #(
      .DataWidth(DataWidth),
      .AddrWidth(AddrWidth),
      .Modes    (Modes[3:0])
  ) u_command (
      .clk_i(aclk),
      .clear_i(load_clear),
      .command_i(command),
      .read_valid_o(fetch_valid),
      .read_address_o(fetch_address),
      .read_length_o(fetch_length),
      .read_ready_i(fetch_ready),
      .beat_valid_i(fetch_beat_valid),
      .beat_data_i(beat_data),
      .beat_ready_o(fetch_beat_ready),
      .load_o(load),
      .header_o(header),
      .loaded_o(loaded),
      .bad_o(bad_command),
      .is_tile_o(is_tile),
      .notify_o(notify)
  );

  tinycv_tile #(
      .DataWidth(DataWidth),
      .LineBytes(LineBytes),
      .Pooling(Pooling),
      .Resampling(Resampling),
      .WideMultipliers(WideMultipliers)
  ) u_tile (
      .clk_i(aclk),
      .clear_i(tile_clear),
      .load_i(load),
      .header_i(header),
      .done_o(tile_done),
      .directory_o(directory),
      .source_valid_o(source_valid),
      .source_o(source),
      .source_tag_o(source_tag),
      .source_ready_i(source_ready),
      .beat_valid_i(beat_valid),
      .beat_data_i(beat_data),
      .beat_tag_i(beat_tag),
      .beat_last_i(beat_last),
      .target_valid_o(target_valid),
      .target_o(target),
      .target_ready_i(target_ready),
      .word_valid_o(word_valid),
      .word_data_o(word_data),
      .word_strobes_o(word_strobes),
      .word_ready_i(word_ready)
  );
endmodule
