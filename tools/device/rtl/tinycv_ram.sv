// SPDX-License-Identifier: MIT
// A memory with one write port and one read port, for block RAM.
//
// The data of an address comes RamCycles later. Nothing may depend on reading an
// address in the cycle in which it is written.
module tinycv_ram #(
    parameter int Width = 32,
    parameter int Depth = 512,
    parameter int Parts = 1  // that can be written alone
) (
    input  logic                     clk_i,
    input  logic [        Parts-1:0] write_i,
    input  logic [$clog2(Depth)-1:0] write_address_i,
    input  logic [        Width-1:0] write_data_i,
    input  logic [$clog2(Depth)-1:0] read_address_i,
    output logic [        Width-1:0] read_data_o
);
  localparam int PartBits = Width / Parts;

  if (tinycv_pkg::RamCycles != 2) begin : gen_bad_cycles
    $error("RamCycles must match the registers of tinycv_ram");
  end

  (* no_rw_check, ram_style = "block" *) logic [Width-1:0] memory[Depth];
  logic [Width-1:0] data_q;

  always_ff @(posedge clk_i) begin
    for (int p = 0; p < Parts; p++) begin
      if (write_i[p])
        memory[write_address_i][p*PartBits+:PartBits] <= write_data_i[p*PartBits+:PartBits];
    end
    data_q <= memory[read_address_i];
    read_data_o <= data_q;
  end
endmodule
