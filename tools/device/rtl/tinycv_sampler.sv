// SPDX-License-Identifier: MIT
// From lines of source bytes to converted pixels of four lanes.
//
// Each cycle it takes one tap: two pixels of the upper row, and the two below them.
module tinycv_sampler #(
    parameter int DataWidth = 64,
    parameter int LineBytes = 2048,
    parameter bit WideMultipliers = 1
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  tinycv_pkg::load_t      load_i,
    input  tinycv_hw_pkg::header_t header_i,
    output logic                   idle_o,    // Taps may still be in its pipeline.
    output logic                   swept_o,   // It has issued the last tap of a pass.

    input  logic              pass_push_i,
    input  tinycv_pkg::pass_t pass_i,
    output logic              pass_room_o,

    output logic                               lines_free_o,
    input  logic                               lines_claim_i,
    input  logic                               beat_valid_i,
    input  logic               [DataWidth-1:0] beat_data_i,
    input  tinycv_pkg::route_t                 beat_route_i,
    input  logic                               beat_last_i,  // of its span

    input  logic              results_free_i,
    output logic              results_claim_o,
    output tinycv_pkg::tap_t  tap_o,
    output tinycv_pkg::quad_t quad_o
);
  localparam int Lines = tinycv_hw_pkg::Lines;
  localparam int BeatBits = $clog2(DataWidth / 8);
  localparam int WordBits = $clog2(LineBytes) - BeatBits;

  logic [WordBits-1:0] word_q;
  logic [WordBits:0] write_address_q;
  logic [DataWidth-1:0] write_data_q;
  logic [2*Lines-1:0] write_q;
  logic filled_q, blends_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) word_q <= 0;
    else if (beat_valid_i) word_q <= beat_last_i ? 0 : word_q + 1;
    write_address_q <= {beat_route_i.half, word_q};
    write_data_q <= beat_data_i;
    write_q <= {
      beat_valid_i && beat_route_i.rows[1] ? beat_route_i.lines : Lines'(0),
      beat_valid_i && beat_route_i.rows[0] ? beat_route_i.lines : Lines'(0)
    };
    filled_q <= beat_valid_i && beat_last_i && beat_route_i.fills;
    blends_q <= header_i.sampling.mode == tinycv_hw_pkg::ModeBlend;
  end

  tinycv_pkg::pass_t pass;
  tinycv_pkg::tap_t tap;
  logic [tinycv_pkg::PositionBits-1:0] position;
  logic [2*Lines*tinycv_pkg::PhaseBits-1:0] phases;
  logic [32*Lines-1:0] layouts;
  logic [127:0] quad;
  logic pass_valid, no_passes, taps_idle, lines_want, lines_got, half, unused;

  assign phases = pass.phases;
  assign layouts = header_i.lines;
  assign unused = ^phases;
  assign idle_o = no_passes && taps_idle;
  assign quad_o = quad;

  tinycv_fifo #(
      .Width(tinycv_pkg::PassBits),
      .Depth(4)
  ) u_passes (
      .clk_i,
      .clear_i,
      .push_i (pass_push_i),
      .data_i (pass_i),
      .room_o (pass_room_o),
      .valid_o(pass_valid),
      .data_o (pass),
      .pop_i  (swept_o),
      .empty_o(no_passes)
  );

  tinycv_halves u_halves (
      .clk_i,
      .clear_i,
      .free_o(lines_free_o),
      .claim_i(lines_claim_i),
      .filled_i(filled_q),
      .want_i(lines_want),
      .got_o(lines_got),
      .half_o(half)
  );

  tinycv_taps u_taps (
      .clk_i,
      .clear_i,
      .load_i,
      .header_i,
      .idle_o(taps_idle),
      .pass_valid_i(pass_valid),
      .pass_i(pass),
      .pass_pop_o(swept_o),
      .lines_want_o(lines_want),
      .lines_got_i(lines_got),
      .results_free_i,
      .results_claim_o,
      .tap_o(tap),
      .position_o(position)
  );

  // The lines keep step, as do the converters. One of each passes the tap on.
  for (genvar r = 0; r < 2; r++) begin : gen_rows
    for (genvar l = 0; l < Lines; l++) begin : gen_lines
      localparam int PixelBytes = l == 0 ? 4 : 1;

      tinycv_pkg::tap_t read_tap;
      logic [8*PixelBytes-1:0] left, right;
      logic unused_tap;

      assign unused_tap = ^read_tap;

      tinycv_line #(
          .DataWidth (DataWidth),
          .LineBytes (LineBytes),
          .PixelBytes(PixelBytes)
      ) u_line (
          .clk_i,
          .write_i(write_q[Lines*r+l]),
          .write_address_i(write_address_q),
          .write_data_i(write_data_q),
          .layout_i(layouts[32*l+:32]),
          .holds_i(PixelBytes > 1 && blends_q),
          .half_i(half),
          .phase_i(phases[tinycv_pkg::PhaseBits*(Lines*r+l)+:BeatBits]),
          .position_i(position),
          .tap_i(tap),
          .tap_o(read_tap),
          .left_o(left),
          .right_o(right)
      );
    end

    for (genvar s = 0; s < 2; s++) begin : gen_sides
      localparam bit Left = s == 0;

      tinycv_pkg::tap_t converted_tap;
      logic unused_tap;

      assign unused_tap = ^converted_tap;

      tinycv_convert #(
          .Row(r),
          .Side(s),
          .WideMultipliers(WideMultipliers)
      ) u_convert (
          .clk_i,
          .header_i,
          .tap_i(gen_rows[0].gen_lines[0].read_tap),
          .bytes_i(Left ? gen_lines[0].left : gen_lines[0].right),
          .u_i(Left ? gen_lines[1].left : gen_lines[1].right),
          .v_i(Left ? gen_lines[2].left : gen_lines[2].right),
          .tap_o(converted_tap),
          .pixel_o(quad[64*s+32*r+:32])
      );
    end
  end

  assign tap_o = gen_rows[0].gen_sides[0].converted_tap;
endmodule
