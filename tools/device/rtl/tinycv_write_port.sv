// SPDX-License-Identifier: MIT
// The write channels of the AXI master.
//
// It pairs bursts with words, in the order in which each come. While stop_i is high
// it takes no burst, and completes those that it has with beats that write nothing.
// stop_i also ends an error. It is idle once every burst has had its response.
module tinycv_write_port #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40
) (
    input  logic clk_i,
    input  logic reset_i,
    input  logic stop_i,
    output logic idle_o,
    output logic error_o,

    input  logic                 burst_valid_i,
    input  logic [AddrWidth-1:0] burst_address_i,
    input  logic [          3:0] burst_length_i,  // beats less one
    output logic                 burst_ready_o,

    input  logic                   word_valid_i,
    input  logic [  DataWidth-1:0] word_data_i,
    input  logic [DataWidth/8-1:0] word_strobes_i,
    output logic                   word_ready_o,

    output logic                   awvalid_o,
    output logic [  AddrWidth-1:0] awaddr_o,
    output logic [            3:0] awlen_o,
    input  logic                   awready_i,
    output logic                   wvalid_o,
    output logic [  DataWidth-1:0] wdata_o,
    output logic [DataWidth/8-1:0] wstrb_o,
    output logic                   wlast_o,
    input  logic                   wready_i,
    input  logic                   bvalid_i,
    input  logic                   berror_i
);
  logic [4:0] open_q;  // bursts with no response yet; at most 16
  logic [3:0] length, left_q;
  logic room, length_valid, unused_empty;
  logic accept, advance, sends, in_burst_q, last_q, answered_q;

  assign burst_ready_o = !awvalid_o && room && !open_q[4] && !stop_i;
  assign accept = burst_valid_i && burst_ready_o;
  assign advance = !wvalid_o || wready_i;
  assign word_ready_o = advance && in_burst_q;
  assign sends = word_ready_o && (word_valid_i || stop_i);
  assign idle_o = open_q == 0;

  tinycv_fifo #(
      .Width(4),
      .Depth(4)
  ) u_lengths (
      .clk_i,
      .clear_i(reset_i),
      .push_i (accept),
      .data_i (burst_length_i),
      .room_o (room),
      .valid_o(length_valid),
      .data_o (length),
      .pop_i  (!in_burst_q),
      .empty_o(unused_empty)
  );

  always_ff @(posedge clk_i) begin
    awvalid_o <= accept || awvalid_o && !awready_i;
    if (!awvalid_o) begin
      awaddr_o <= burst_address_i;
      awlen_o  <= burst_length_i;
    end

    if (!in_burst_q) begin
      in_burst_q <= length_valid;
      left_q <= length;
      last_q <= length == 0;
    end else if (sends) begin
      in_burst_q <= !last_q;
      left_q <= left_q - 1;
      last_q <= left_q == 1;
    end
    if (advance) begin
      wvalid_o <= sends;
      wdata_o  <= word_data_i;
      wstrb_o  <= stop_i ? 0 : word_strobes_i;
      wlast_o  <= last_q;
    end

    answered_q <= bvalid_i;
    if (accept != answered_q) open_q <= accept ? open_q + 1 : open_q - 1;
    if (bvalid_i && berror_i) error_o <= 1;

    if (reset_i || stop_i) error_o <= 0;
    if (reset_i) begin
      awvalid_o <= 0;
      wvalid_o <= 0;
      in_burst_q <= 0;
      answered_q <= 0;
      open_q <= 0;
    end
  end
endmodule
