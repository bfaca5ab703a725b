// SPDX-License-Identifier: MIT
// Two halves of one line of source bytes, from which a tap reads its two pixels.
//
// The line lies in two banks, so that both pixels can be read at once from any
// byte. tinycv_hw.h says how layout_i leads from a position to them.
module tinycv_line #(
    parameter int DataWidth  = 64,
    parameter int LineBytes  = 2048,
    parameter int PixelBytes = 4
) (
    input logic clk_i,

    input logic                                      write_i,
    input logic [$clog2(16*LineBytes/DataWidth)-1:0] write_address_i,  // half, word
    input logic [                     DataWidth-1:0] write_data_i,

    input tinycv_hw_pkg::line_t                                layout_i,
    input logic                                                holds_i,  // a column's left pixel
    input logic                                                half_i,
    input logic                 [     $clog2(DataWidth/8)-1:0] phase_i,
    input logic                 [tinycv_pkg::PositionBits-1:0] position_i,
    input tinycv_pkg::tap_t                                    tap_i,

    output tinycv_pkg::tap_t                    tap_o,
    output logic             [8*PixelBytes-1:0] left_o,
    output logic             [8*PixelBytes-1:0] right_o
);
  localparam int WindowBytes = PixelBytes + tinycv_hw_pkg::MaxGap;
  localparam int BankBytes = DataWidth == 128 || WindowBytes > 5 ? 8 : 4;
  localparam int BankBits = 8 * BankBytes;
  localparam int TurnBits = $clog2(2 * BankBytes);
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int ByteBits = $clog2(LineBytes);
  localparam int RowBits = ByteBits - TurnBits;

  tinycv_pkg::tap_t tap1_q, tap2_q, read_tap, coarse_tap_q, window_tap_q;
  logic [ByteBits-1:0] scaled_q, byte_q;
  logic [BeatBits:0] start_q;
  logic [RowBits:0] low_address_q, high_address_q;
  logic [2*BankBits-1:0] row;
  logic [8*(WindowBytes+3)-1:0] coarse_q;
  logic [8*WindowBytes-1:0] window_q;
  logic [TurnBits-1:0] turn;
  logic [2:0] gap_q;
  logic [1:0] half_q, even_q, fine_q;
  logic even, coarse_even_q, unused;

  assign unused = ^layout_i;

  // A window that starts in a row's high bank may end in the next row's low bank.
  always_ff @(posedge clk_i) begin
    scaled_q <= ByteBits'(position_i >> layout_i.halve << layout_i.scale);
    start_q <= (BeatBits + 1)'(phase_i) + (BeatBits + 1)'(layout_i.first);
    {tap1_q, half_q[0], even_q[0]} <= {tap_i, half_i, !position_i[0]};

    byte_q <= scaled_q + ByteBits'(start_q);
    {tap2_q, half_q[1], even_q[1]} <= {tap1_q, half_q[0], even_q[0]};

    high_address_q <= {half_q[1], byte_q[ByteBits-1:TurnBits]};
    low_address_q <= {half_q[1], byte_q[ByteBits-1:TurnBits] + RowBits'(byte_q[TurnBits-1])};
  end

  for (genvar b = 0; b < 2; b++) begin : gen_banks
    // A bus word fills either one bank of a row, or both.
    localparam bit Whole = BankBits == DataWidth;
    localparam bit High = b == 1;
    localparam int At = Whole ? 0 : b * BankBits;

    tinycv_ram #(
        .Width(BankBits),
        .Depth(2 << RowBits)
    ) u_bank (
        .clk_i,
        .write_i(write_i && (!Whole || write_address_i[0] == High)),
        .write_address_i((RowBits + 1)'(write_address_i >> Whole)),
        .write_data_i(write_data_i[At+:BankBits]),
        .read_address_i(High ? high_address_q : low_address_q),
        .read_data_o(row[b*BankBits+:BankBits])
    );
  end

  tinycv_delay #(
      .Width (tinycv_pkg::TapBits + TurnBits + 1),
      .Cycles(1 + tinycv_pkg::RamCycles)
  ) u_beside_banks (
      .clk_i,
      .data_i({tap2_q, byte_q[TurnBits-1:0], even_q[1]}),
      .data_o({read_tap, turn, even})
  );

  always_ff @(posedge clk_i) begin
    coarse_q <= (8 * WindowBytes + 24)'({row, row} >> {turn[TurnBits-1:2], 5'b0});
    {coarse_tap_q, fine_q, coarse_even_q} <= {read_tap, turn[1:0], even};

    window_q <= (8 * WindowBytes)'(coarse_q >> {fine_q, 3'b0});
    gap_q <= layout_i.halve && coarse_even_q ? 0 : layout_i.gap;
    window_tap_q <= coarse_tap_q;

    if (window_tap_q.first || !holds_i) left_o <= window_q[8*PixelBytes-1:0];
    right_o <= gap_q[2] ? window_q[32+:8*PixelBytes] : window_q[8*gap_q[1:0]+:8*PixelBytes];
    tap_o   <= window_tap_q;
  end
endmodule
