// SPDX-License-Identifier: MIT
// The read channels of the AXI master, shared by several clients.
//
// The lowest client that asks goes first. Up to Bursts bursts are in flight, and
// each beat goes to its client with the tag of its burst. After an error response,
// and while stop_i is high, beats are dropped. stop_i also ends the error.
module tinycv_read_port #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter int Clients   = 4,
    parameter int TagBits   = 1,
    parameter int Bursts    = 16
) (
    input  logic clk_i,
    input  logic reset_i,
    input  logic stop_i,
    output logic idle_o,
    output logic error_o,

    input  logic [          Clients-1:0] valid_i,
    input  logic [Clients*AddrWidth-1:0] address_i,
    input  logic [        Clients*4-1:0] length_i,  // beats less one
    input  logic [          TagBits-1:0] tag_i,
    output logic [          Clients-1:0] ready_o,

    output logic [  Clients-1:0] beat_valid_o,
    output logic [DataWidth-1:0] beat_data_o,
    output logic [  TagBits-1:0] beat_tag_o,
    output logic                 beat_last_o,
    input  logic [  Clients-1:0] beat_ready_i,

    output logic                 arvalid_o,
    output logic [AddrWidth-1:0] araddr_o,
    output logic [          3:0] arlen_o,
    input  logic                 arready_i,
    input  logic                 rvalid_i,
    input  logic [DataWidth-1:0] rdata_i,
    input  logic                 rerror_i,
    input  logic                 rlast_i,
    output logic                 rready_o
);
  logic [Clients-1:0] chosen_q, asker_q, owner;
  logic [TagBits-1:0] tag_q, tag;
  logic room, expected, empty, issued_q, advance, beat;

  // A client is chosen in one cycle, and its request is taken in the next.
  assign ready_o = chosen_q;
  assign advance = (beat_valid_o & ~beat_ready_i) == 0;
  assign rready_o = expected && advance;
  assign beat = rvalid_i && rready_o;
  assign idle_o = empty && !issued_q && chosen_q == 0;

  tinycv_fifo #(
      .Width(Clients + TagBits),
      .Depth(Bursts),
      .Slack(2)
  ) u_in_flight (
      .clk_i,
      .clear_i(reset_i),
      .push_i (issued_q),
      .data_i ({asker_q, tag_q}),
      .room_o (room),
      .valid_o(expected),
      .data_o ({owner, tag}),
      .pop_i  (beat && rlast_i),
      .empty_o(empty)
  );

  always_ff @(posedge clk_i) begin
    chosen_q <= !arvalid_o && chosen_q == 0 && room && !stop_i ? valid_i & -valid_i : 0;
    issued_q <= (chosen_q & valid_i) != 0;
    arvalid_o <= (chosen_q & valid_i) != 0 || arvalid_o && !arready_i;
    asker_q <= chosen_q;
    tag_q <= tag_i;
    for (int c = 0; c < Clients; c++) begin
      if (chosen_q[c]) begin
        araddr_o <= address_i[c*AddrWidth+:AddrWidth];
        arlen_o  <= length_i[c*4+:4];
      end
    end

    if (advance) begin
      beat_valid_o <= beat && !rerror_i && !error_o ? owner : 0;
      beat_data_o  <= rdata_i;
      beat_tag_o   <= tag;
      beat_last_o  <= rlast_i;
    end
    if (beat && rerror_i) error_o <= 1;

    if (reset_i || stop_i) begin
      beat_valid_o <= 0;
      error_o <= 0;
    end
    if (reset_i) begin
      chosen_q  <= 0;
      issued_q  <= 0;
      arvalid_o <= 0;
    end
  end
endmodule
