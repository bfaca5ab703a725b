// SPDX-License-Identifier: MIT
// Replays what record.c printed, in a four-state simulator and from power-on.
//
// The core starts with X in every register and memory, and gets X on each channel
// that is not valid. Its outputs have to be those of the recording, wherever AXI
// gives them a meaning. Run it with +pins=FILE.
module tinycv_replay;
  logic clk = 0, reset;
  logic s_awvalid, s_wvalid, s_bready, s_arvalid, s_rready;
  logic awready, wready, bvalid, berror, arready, rvalid, rerror, rlast;
  logic [11:0] s_address;
  logic [31:0] s_wdata;
  logic [3:0] s_wstrb;
  logic [63:0] rdata;

  // Each output, and what it should be.
  wire irq, s_awready, s_wready, s_bvalid, s_arready, s_rvalid, bready, rready;
  wire arvalid, awvalid, wvalid, wlast;
  wire [31:0] s_rdata;
  wire [39:0] araddr, awaddr;
  wire [7:0] arlen, awlen, wstrb;
  wire [63:0] wdata;
  logic [7:0] want_handshakes;
  logic want_arvalid, want_awvalid, want_wvalid, want_wlast;
  logic [31:0] want_s_rdata;
  logic [39:0] want_araddr, want_awaddr;
  logic [7:0] want_arlen, want_awlen, want_wstrb;
  logic [63:0] want_wdata;

  tinycv_ip u_core (
      .aclk(clk),
      .aresetn(!reset),
      .irq,
      .s_axi_awvalid(s_awvalid),
      .s_axi_awready(s_awready),
      .s_axi_awaddr(s_awvalid ? s_address : 12'bx),
      .s_axi_wvalid(s_wvalid),
      .s_axi_wready(s_wready),
      .s_axi_wdata(s_wvalid ? s_wdata : 32'bx),
      .s_axi_wstrb(s_wvalid ? s_wstrb : 4'bx),
      .s_axi_bvalid(s_bvalid),
      .s_axi_bready(s_bready),
      .s_axi_arvalid(s_arvalid),
      .s_axi_arready(s_arready),
      .s_axi_araddr(s_arvalid ? s_address : 12'bx),
      .s_axi_rvalid(s_rvalid),
      .s_axi_rready(s_rready),
      .s_axi_rdata(s_rdata),
      .m_axi_awvalid(awvalid),
      .m_axi_awready(awready),
      .m_axi_awaddr(awaddr),
      .m_axi_awlen(awlen),
      .m_axi_wvalid(wvalid),
      .m_axi_wready(wready),
      .m_axi_wdata(wdata),
      .m_axi_wstrb(wstrb),
      .m_axi_wlast(wlast),
      .m_axi_bvalid(bvalid),
      .m_axi_bready(bready),
      .m_axi_bresp(bvalid ? {berror, 1'b0} : 2'bx),
      .m_axi_arvalid(arvalid),
      .m_axi_arready(arready),
      .m_axi_araddr(araddr),
      .m_axi_arlen(arlen),
      .m_axi_rvalid(rvalid),
      .m_axi_rready(rready),
      .m_axi_rdata(rvalid ? rdata : 64'bx),
      .m_axi_rresp(rvalid ? {rerror, 1'b0} : 2'bx),
      .m_axi_rlast(rvalid ? rlast : 1'bx)
  );

  int pins, cycles = 0, bytes = 0;
  string path;

  task automatic check(input string name, input logic [63:0] got, input logic [63:0] want);
    if (got !== want) $fatal(1, "cycle %0d: %s is %h, not %h", cycles, name, got, want);
  endtask

  task automatic check_outputs;
    check("a handshake",
          {irq, s_awready, s_wready, s_bvalid, s_arready, s_rvalid, bready, rready},
          want_handshakes);
    check("a valid", {arvalid, awvalid, wvalid}, {want_arvalid, want_awvalid, want_wvalid});
    if (s_rvalid) check("a register", s_rdata, want_s_rdata);
    if (arvalid) check("AR", {araddr, arlen}, {want_araddr, want_arlen});
    if (awvalid) check("AW", {awaddr, awlen}, {want_awaddr, want_awlen});
    if (wvalid) begin
      check("WLAST", wlast, want_wlast);
      check("WSTRB", wstrb, want_wstrb);
      for (int b = 0; b < 8; b++) begin
        if (wstrb[b]) check("WDATA", wdata[8*b+:8], want_wdata[8*b+:8]);
        bytes += wstrb[b];
      end
    end
  endtask

  initial begin
    logic [4:0] lite;
    logic [7:0] memory;

    if (!$value$plusargs("pins=%s", path)) $fatal(1, "give +pins=FILE");
    pins = $fopen(path, "r");
    while ($fscanf(
        pins, "%b %b %h %h %h %b %h %b %h %b %h %h %b %h %h %b %b %h %h",
        reset, lite, s_address, s_wdata, s_wstrb, memory, rdata,
        want_handshakes, want_s_rdata, want_arvalid, want_araddr, want_arlen,
        want_awvalid, want_awaddr, want_awlen, want_wvalid, want_wlast, want_wstrb, want_wdata
    ) == 19) begin
      {s_awvalid, s_wvalid, s_bready, s_arvalid, s_rready} = lite;
      {awready, wready, bvalid, berror, arready, rvalid, rerror, rlast} = memory;
      #1 clk = 1;
      #1 clk = 0;
      check_outputs();
      cycles++;
    end
    $display("%0d cycles agree, and %0d bytes", cycles, bytes);
    $finish(0);
  end
endmodule
