// SPDX-License-Identifier: MIT
// Reads one command, and hands out its words, one a cycle.
//
// It starts when clear_i falls, and reads no more than the header's counts call
// for, in bursts of 128 bytes. What it has found stays until the next command.
module tinycv_command #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40
) (
    input logic                                    clk_i,
    input logic                                    clear_i,
    input logic [AddrWidth-1:tinycv_pkg::PageBits] command_i,

    output logic                 read_valid_o,
    output logic [AddrWidth-1:0] read_address_o,
    output logic [          3:0] read_length_o,
    input  logic                 read_ready_i,
    input  logic                 beat_valid_i,
    input  logic [DataWidth-1:0] beat_data_i,
    output logic                 beat_ready_o,

    output tinycv_pkg::load_t load_o,
    output logic              loaded_o,
    output logic              bad_o,
    output logic              is_tile_o,
    output logic              notify_o
);
  localparam int PartBits = $clog2(DataWidth / 32);
  localparam int BurstWordBits = 5;

  typedef enum logic [1:0] {
    Header,
    Columns,
    Passes,
    Rest
  } part_e;

  part_e part_q;
  logic [10:0] received_q, words_q;
  logic [5:0] bursts_q;
  logic [9:0] left_q;  // words of the part after this one
  logic [8:0] index_q;
  logic [15:0] columns_q, passes_q;
  logic [31:0] word_q;
  logic [1:0] kind_q;
  logic [tinycv_pkg::Lanes-1:0] lanes_q;
  logic word_valid_q, counted_q, checked_q, sound_q, more;

  assign is_tile_o = kind_q == tinycv_pkg::KindTile;
  assign read_address_o = {command_i, bursts_q[4:0], 7'b0};
  assign read_length_o = 4'((1 << BurstWordBits - PartBits) - 1);
  assign beat_ready_o = &received_q[PartBits-1:0];
  assign more = {bursts_q, BurstWordBits'(0)} < words_q;

  always_ff @(posedge clk_i) begin
    read_valid_o <= read_valid_o ? !read_ready_i : more;
    if (read_valid_o && read_ready_i) bursts_q <= bursts_q + 1;

    word_valid_q <= beat_valid_i;
    word_q <= beat_data_i[32*received_q[PartBits-1:0]+:32];
    if (beat_valid_i) received_q <= received_q + 1;

    load_o.header <= word_valid_q && part_q == Header;
    load_o.column <= word_valid_q && part_q == Columns && is_tile_o;
    load_o.value <= word_valid_q && part_q == Columns && !is_tile_o ? lanes_q : 0;
    load_o.pass <= word_valid_q && part_q == Passes;
    load_o.index <= index_q;
    load_o.data <= word_q;

    if (word_valid_q) begin
      index_q <= left_q == 0 ? 0 : index_q + 1;
      left_q  <= left_q - 1;
      if (left_q == 0) begin
        left_q <= part_q == Header ? columns_q[9:0] - 1 : {passes_q[8:0], 1'b0} - 1;
        case (part_q)
          Header:  part_q <= Columns;
          Columns: part_q <= is_tile_o ? Passes : Rest;
          default: part_q <= Rest;
        endcase
      end
    end

    if (load_o.header && load_o.index == tinycv_pkg::WordControl)
      {lanes_q, notify_o, kind_q} <= {load_o.data[7:4], load_o.data[2:0]};
    if (load_o.header && load_o.index == tinycv_pkg::WordCounts) begin
      {passes_q, columns_q} <= load_o.data;
      counted_q <= 1;
    end

    checked_q <= counted_q;
    sound_q <= is_tile_o ? columns_q != 0 && columns_q <= 16'(tinycv_pkg::MaxColumns) &&
        passes_q != 0 && passes_q <= 16'(tinycv_pkg::MaxPasses) :
        kind_q == tinycv_pkg::KindValues && columns_q == 256 && passes_q == 0;
    bad_o <= checked_q && !sound_q;
    if (checked_q && sound_q)
      words_q <= 11'(tinycv_pkg::HeaderWords) + columns_q[10:0] + {passes_q[9:0], 1'b0};

    loaded_o <= part_q == Rest && !more && received_q == {bursts_q, BurstWordBits'(0)};

    if (clear_i) begin
      read_valid_o <= 0;
      bursts_q <= 0;
      received_q <= 0;
      words_q <= 11'(tinycv_pkg::HeaderWords);
      word_valid_q <= 0;
      part_q <= Header;
      index_q <= 0;
      left_q <= 10'(tinycv_pkg::HeaderWords - 1);
      counted_q <= 0;
      checked_q <= 0;
      bad_o <= 0;
      loaded_o <= 0;
    end
  end
endmodule
