// SPDX-License-Identifier: MIT
// Maps each lane through its table of values, and keeps two rows of the results.
//
// Each lane has a memory of 64-bit words. For a planar destination its elements lie
// there as they will in the plane, and for an interleaved one four bytes apart. A
// lane that is not in use holds zeros. The words of an address come RamCycles later.
module tinycv_results (
    input logic                    clk_i,
    input logic                    clear_i,
    input tinycv_pkg::load_t       load_i,
    input tinycv_hw_pkg::storing_t storing_i,

    input  tinycv_pkg::pixel_t pixel_i,
    output logic               filled_o,

    input  logic [                        8:0] read_address_i,  // half, word
    output logic [64*tinycv_hw_pkg::Lanes-1:0] words_o
);
  tinycv_pkg::pixel_t pixel;
  logic [10:0] byte_q;
  logic [8:0] address_q;
  logic [7:0] enables_q, element_bytes_q;
  logic [2:0] pitch_q;
  logic half_q, unused;

  assign unused = ^{load_i, storing_i};

  tinycv_delay #(
      .Width (tinycv_pkg::PixelBits),
      .Cycles(tinycv_pkg::RamCycles)
  ) u_beside_tables (
      .clk_i,
      .data_i(pixel_i),
      .data_o(pixel)
  );

  always_ff @(posedge clk_i) begin
    pitch_q <= storing_i.planar ? 3'b1 << storing_i.size : 4;
    element_bytes_q <= {4'b0, {2{storing_i.size[1]}}, storing_i.size != 0, 1'b1};

    enables_q <= pixel.valid ? element_bytes_q << byte_q[2:0] : 0;
    address_q <= {half_q, byte_q[10:3]};
    filled_o <= pixel.valid && pixel.last;

    if (clear_i) begin
      byte_q <= 0;
      half_q <= 0;
    end else if (pixel.valid) begin
      byte_q <= pixel.last ? 0 : byte_q + 11'(pitch_q);
      half_q <= half_q ^ pixel.last;
    end
  end

  for (genvar c = 0; c < tinycv_hw_pkg::Lanes; c++) begin : gen_lanes
    logic [31:0] value, copies_q;
    logic used_q;

    tinycv_ram #(
        .Width(32),
        .Depth(tinycv_hw_pkg::Values)
    ) u_values (
        .clk_i,
        .write_i(load_i.to[tinycv_hw_pkg::TableValues] && load_i.lanes[c]),
        .write_address_i(load_i.index[7:0]),
        .write_data_i(load_i.data),
        .read_address_i(pixel_i.lanes[8*c+:8]),
        .read_data_o(value)
    );

    always_ff @(posedge clk_i) begin
      used_q <= storing_i.lanes > c;
      if (!used_q) copies_q <= 0;
      else copies_q <= storing_i.mapped ? value : {4{pixel.lanes[8*c+:8]}};
    end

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
