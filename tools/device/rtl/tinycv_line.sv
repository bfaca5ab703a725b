// SPDX-License-Identifier: MIT
// Two halves of one line of source bytes, from which any four bytes can be read.
//
// Position x is byte (x >> halve << scale) + first of the span. The window comes
// six cycles after it. phase_i is used with it, and half_i two cycles later.
module tinycv_line #(
    parameter int DataWidth = 64,
    parameter int LineBytes = 2048
) (
    input logic clk_i,

    input logic                                      write_i,
    input logic [$clog2(16*LineBytes/DataWidth)-1:0] write_address_i,  // half, word
    input logic [                     DataWidth-1:0] write_data_i,

    input  logic [                         1:0] first_i,
    input  logic                                halve_i,
    input  logic [                         1:0] scale_i,
    input  logic                                half_i,
    input  logic [     $clog2(DataWidth/8)-1:0] phase_i,
    input  logic [tinycv_pkg::PositionBits-1:0] position_i,
    output logic [                        31:0] window_o
);
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int ByteBits = $clog2(LineBytes);
  localparam int WordBits = ByteBits - BeatBits;

  logic [ByteBits-1:0] scaled_q, byte_q;
  logic [BeatBits:0] start_q;
  logic [WordBits:0] low_address_q, high_address_q;
  logic [DataWidth-1:0] word;
  logic [DataWidth+23:0] around;
  logic [BeatBits-1:0] rotation;

  // A window that starts in a word's high half may end in the next word's low half.
  always_ff @(posedge clk_i) begin
    scaled_q <= ByteBits'(position_i >> halve_i << scale_i);
    start_q <= (BeatBits + 1)'(phase_i) + (BeatBits + 1)'(first_i);
    byte_q <= scaled_q + ByteBits'(start_q);
    high_address_q <= {half_i, byte_q[ByteBits-1:BeatBits]};
    low_address_q <= {half_i, byte_q[ByteBits-1:BeatBits] + WordBits'(byte_q[BeatBits-1])};
    window_o <= 32'(around >> {rotation, 3'b0});
  end

  assign around = {word[23:0], word};

  for (genvar b = 0; b < 2; b++) begin : gen_banks
    tinycv_ram #(
        .Width(DataWidth / 2),
        .Depth(2 << WordBits)
    ) u_bank (
        .clk_i,
        .write_i,
        .write_address_i,
        .write_data_i(write_data_i[b*DataWidth/2+:DataWidth/2]),
        .read_address_i(b == 0 ? low_address_q : high_address_q),
        .read_data_o(word[b*DataWidth/2+:DataWidth/2])
    );
  end

  tinycv_delay #(
      .Width (BeatBits),
      .Cycles(3)
  ) u_rotation (
      .clk_i,
      .data_i(byte_q[BeatBits-1:0]),
      .data_o(rotation)
  );
endmodule
