// SPDX-License-Identifier: MIT
// Maps each lane through its table of values, and keeps two rows of the results.
//
// Each lane has a memory of 64-bit words. For a planar destination its elements lie
// there as they will in the plane, and for an interleaved one four bytes apart.
// The words at an address come two cycles later.
module tinycv_results (
    input logic                 clk_i,
    input logic                 clear_i,
    input tinycv_pkg::load_t    load_i,
    input tinycv_pkg::element_t element_i,
    input logic                 mapped_i,

    input  logic        pixel_valid_i,
    input  logic        pixel_last_i,
    input  logic [31:0] pixel_i,
    output logic        filled_o,

    input  logic [                     8:0] read_address_i,  // half, word
    output logic [64*tinycv_pkg::Lanes-1:0] words_o
);
  logic [31:0] pixel;
  logic [10:0] byte_q;
  logic [8:0] address_q;
  logic [7:0] enables_q, element_bytes_q;
  logic [2:0] pitch_q;
  logic valid, last, half_q, unused;

  assign unused = ^load_i;

  tinycv_delay #(
      .Width (34),
      .Cycles(2)
  ) u_beside_tables (
      .clk_i,
      .data_i({pixel_valid_i, pixel_last_i, pixel_i}),
      .data_o({valid, last, pixel})
  );

  always_ff @(posedge clk_i) begin
    pitch_q <= element_i.planar ? 3'b1 << element_i.size : 4;
    element_bytes_q <= {4'b0, {2{element_i.size[1]}}, element_i.size != 0, 1'b1};

    enables_q <= valid ? element_bytes_q << byte_q[2:0] : 0;
    address_q <= {half_q, byte_q[10:3]};
    filled_o <= valid && last;
    if (valid) byte_q <= last ? 0 : byte_q + 11'(pitch_q);
    if (valid && last) half_q <= !half_q;

    if (clear_i) begin
      byte_q <= 0;
      half_q <= 0;
    end
  end

  for (genvar c = 0; c < tinycv_pkg::Lanes; c++) begin : gen_lanes
    logic [31:0] value, copies_q;

    tinycv_ram #(
        .Width(32),
        .Depth(256)
    ) u_values (
        .clk_i,
        .write_i(load_i.value[c]),
        .write_address_i(load_i.index[7:0]),
        .write_data_i(load_i.data),
        .read_address_i(pixel_i[8*c+:8]),
        .read_data_o(value)
    );

    // A table's entry repeats a narrow element until it fills the word.
    always_ff @(posedge clk_i) copies_q <= mapped_i ? value : {4{pixel[8*c+:8]}};

    tinycv_ram #(
        .Width(64),
        .Depth(512),
        .Parts(8)
    ) u_rows (
        .clk_i,
        .write_i(enables_q),
        .write_address_i(address_q),
        .write_data_i({2{copies_q}}),
        .read_address_i,
        .read_data_o(words_o[64*c+:64])
    );
  end
endmodule
