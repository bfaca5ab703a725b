// SPDX-License-Identifier: MIT
// For simulation: the rules of AXI on both ports of tinycv_accel, for both sides.
//
// `quiet` is high when the core says that it does no DMA.
module tinycv_axi_rules #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40
) (
    input logic aclk,
    input logic aresetn,
    input logic quiet,

    input logic        s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready,
    input logic        s_axi_bvalid, s_axi_bready,
    input logic        s_axi_arvalid, s_axi_arready, s_axi_rvalid, s_axi_rready,
    input logic [11:0] s_axi_awaddr, s_axi_araddr,
    input logic [31:0] s_axi_wdata, s_axi_rdata,
    input logic [ 1:0] s_axi_bresp, s_axi_rresp,

    input logic                   m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready,
    input logic                   m_axi_bvalid, m_axi_bready, m_axi_wlast, m_axi_rlast,
    input logic                   m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_rready,
    input logic [  AddrWidth-1:0] m_axi_awaddr, m_axi_araddr,
    input logic [            7:0] m_axi_awlen, m_axi_arlen,
    input logic [  DataWidth-1:0] m_axi_wdata, m_axi_rdata,
    input logic [DataWidth/8-1:0] m_axi_wstrb,
    input logic [            1:0] m_axi_bresp, m_axi_rresp
);
  localparam int Bytes = DataWidth / 8;

  `define TINYCV_CHANNEL(name, data) \
  tinycv_channel_rules #(.Width($bits(data))) u_``name ( \
      .aclk, .aresetn, .valid(name``valid), .ready(name``ready), .payload(data));

  `TINYCV_CHANNEL(s_axi_aw, s_axi_awaddr)
  `TINYCV_CHANNEL(s_axi_w, s_axi_wdata)
  `TINYCV_CHANNEL(s_axi_b, s_axi_bresp)
  `TINYCV_CHANNEL(s_axi_ar, s_axi_araddr)
  `TINYCV_CHANNEL(s_axi_r, {s_axi_rdata, s_axi_rresp})
  `TINYCV_CHANNEL(m_axi_aw, {m_axi_awaddr, m_axi_awlen})
  `TINYCV_CHANNEL(m_axi_w, {m_axi_wdata, m_axi_wstrb, m_axi_wlast})
  `TINYCV_CHANNEL(m_axi_b, m_axi_bresp)
  `TINYCV_CHANNEL(m_axi_ar, {m_axi_araddr, m_axi_arlen})
  `TINYCV_CHANNEL(m_axi_r, {m_axi_rdata, m_axi_rresp, m_axi_rlast})
  `undef TINYCV_CHANNEL

  // Aligned, short enough for AXI3, and within 4 KiB.
  function automatic logic is_sound(logic [11:0] address, logic [7:0] length);
    return int'(address) % Bytes == 0 && length < 16 &&
        int'(address) + (int'(length) + 1) * Bytes <= 4096;
  endfunction

  // Data may come before its address, so the lengths of both are noted in turn.
  logic [7:0] announced[256], delivered[256];
  logic [7:0] addresses_q, bursts_q, compared_q, beats_q;
  int reads_q, writes_q, lite_addresses_q, lite_words_q, lite_reads_q;
  logic comparable, alike;

  assign comparable = compared_q != addresses_q && compared_q != bursts_q;
  assign alike = announced[compared_q] == delivered[compared_q];

  always_ff @(posedge aclk) begin
    if (m_axi_awvalid && m_axi_awready) begin
      announced[addresses_q] <= m_axi_awlen;
      addresses_q <= addresses_q + 1;
    end
    if (m_axi_wvalid && m_axi_wready) begin
      delivered[bursts_q] <= beats_q;
      beats_q <= m_axi_wlast ? 0 : beats_q + 1;
      if (m_axi_wlast) bursts_q <= bursts_q + 1;
    end
    if (comparable) compared_q <= compared_q + 1;

    reads_q <= reads_q + int'(m_axi_arvalid && m_axi_arready) -
        int'(m_axi_rvalid && m_axi_rready && m_axi_rlast);
    writes_q <= writes_q + int'(m_axi_awvalid && m_axi_awready) - int'(m_axi_bvalid && m_axi_bready);
    lite_addresses_q <= lite_addresses_q + int'(s_axi_awvalid && s_axi_awready) -
        int'(s_axi_bvalid && s_axi_bready);
    lite_words_q <= lite_words_q + int'(s_axi_wvalid && s_axi_wready) -
        int'(s_axi_bvalid && s_axi_bready);
    lite_reads_q <= lite_reads_q + int'(s_axi_arvalid && s_axi_arready) -
        int'(s_axi_rvalid && s_axi_rready);

    if (!aresetn) begin
      {addresses_q, bursts_q, compared_q, beats_q} <= 0;
      {reads_q, writes_q, lite_addresses_q, lite_words_q, lite_reads_q} <= 0;
    end
  end

  `define TINYCV_RULE(name, rule) \
  name : assert property (@(posedge aclk) disable iff (!aresetn) rule);

  `TINYCV_RULE(sound_reads, m_axi_arvalid |-> is_sound(m_axi_araddr[11:0], m_axi_arlen))
  `TINYCV_RULE(sound_writes, m_axi_awvalid |-> is_sound(m_axi_awaddr[11:0], m_axi_awlen))
  `TINYCV_RULE(whole_bursts, comparable |-> alike)
  `TINYCV_RULE(data_was_asked_for, m_axi_rvalid |-> reads_q > 0)
  `TINYCV_RULE(response_was_earned, m_axi_bvalid |-> writes_q > 0)
  `TINYCV_RULE(lite_data_was_asked_for, s_axi_rvalid |-> lite_reads_q > 0)
  `TINYCV_RULE(lite_response_was_earned, s_axi_bvalid |-> lite_addresses_q > 0 && lite_words_q > 0)
  `TINYCV_RULE(nothing_in_flight_when_quiet,
               quiet |-> reads_q == 0 && writes_q == 0 &&
                   !m_axi_arvalid && !m_axi_awvalid && !m_axi_wvalid)
  `undef TINYCV_RULE
endmodule
