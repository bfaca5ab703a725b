// SPDX-License-Identifier: MIT
// Packs pieces of up to eight bytes into bus words, with a strobe for each byte.
//
// A word comes two cycles after the piece that completes it, or that closes its span.
module tinycv_pack #(
    parameter int DataWidth = 64
) (
    input logic clk_i,
    input logic clear_i,

    input tinycv_pkg::piece_t        piece_i,
    input logic               [63:0] data_i,

    output logic                   valid_o,
    output logic [  DataWidth-1:0] data_o,
    output logic [DataWidth/8-1:0] strobes_o
);
  localparam int Bytes = DataWidth / 8;
  localparam int BeatBits = $clog2(Bytes);

  logic [BeatBits-1:0] at_q;
  logic [BeatBits:0] reach;
  logic [7:0] given;
  logic [2:0] turn;
  logic [63:0] rotated_q;
  logic [Bytes-1:0] here_q, beyond_q, held_strobes_q;
  logic [DataWidth-1:0] held_q;
  logic full_q, closes_q;

  assign reach = {1'b0, at_q} + (BeatBits + 1)'(piece_i.count);
  assign given = piece_i.opens ? 0 : ~(8'hff << piece_i.count);
  assign turn  = at_q[2:0] - piece_i.skip;

  always_ff @(posedge clk_i) begin
    rotated_q <= 64'({data_i, data_i} << {turn, 3'b0} >> 64);
    {beyond_q, here_q} <= (2 * Bytes)'(given) << at_q;
    full_q <= !piece_i.opens && reach[BeatBits];
    closes_q <= piece_i.closes;

    for (int b = 0; b < Bytes; b++) begin
      data_o[8*b+:8] <= here_q[b] ? rotated_q[8*(b%8)+:8] : held_q[8*b+:8];
      if (here_q[b] || beyond_q[b]) held_q[8*b+:8] <= rotated_q[8*(b%8)+:8];
    end
    strobes_o <= held_strobes_q | here_q;

    if (clear_i) begin
      at_q <= 0;
      held_strobes_q <= 0;
      valid_o <= 0;
    end else begin
      at_q <= piece_i.opens ? piece_i.count[BeatBits-1:0] : reach[BeatBits-1:0];
      held_strobes_q <= full_q || closes_q ? beyond_q : held_strobes_q | here_q;
      valid_o <= full_q || closes_q && held_strobes_q != 0;
    end
  end
endmodule
