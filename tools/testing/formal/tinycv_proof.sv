// SPDX-License-Identifier: MIT
// The shell between any system and any datapath, under the rules.
//
// Whatever is not driven here is free in every cycle: the other side of both AXI
// ports, every output of the datapath, and the reset after the first cycle. Every
// register and memory starts with any value.
module tinycv_proof #(
    parameter int DataWidth = 64
) (
    input logic clk_i,
    input logic reset_wish_i,

    input tinycv_bus_pkg::lite_request_t   lite_request_i,
    input tinycv_bus_pkg::read_response_t  read_response_i,
    input tinycv_bus_pkg::write_response_t write_response_i
);
  tinycv_bus_pkg::lite_response_t lite_response;
  tinycv_bus_pkg::read_request_t read_request;
  tinycv_bus_pkg::write_request_t write_request;
  logic first_q = 1;
  logic reset;

  // Yosys has neither bind nor hierarchical names, but joins these when it flattens.
  (* hierconn *) wire \u_shell.reset_wanted , \u_shell.reset_done , \u_shell.busy ;
  (* hierconn *) wire [2:0] \u_shell.status ;

  always_ff @(posedge clk_i) first_q <= 0;
  assign reset = first_q || reset_wish_i;

  tinycv_shell #(
      .DataWidth(DataWidth),
      .AddrWidth(32),
      .TagBits  (1)
  ) u_shell (
      .clk_i,
      .reset_i(reset),
      .lite_request_i,
      .lite_response_o(lite_response),
      .read_request_o(read_request),
      .read_response_i,
      .write_request_o(write_request),
      .write_response_i
  );

  tinycv_axi_rules #(
      .DataWidth(DataWidth)
  ) u_rules (
      .clk_i,
      .reset_i(reset),
      .lite_request_i,
      .lite_response_i(lite_response),
      .read_request_i(read_request),
      .read_response_i,
      .write_request_i(write_request),
      .write_response_i,
      .reset_wanted_i(\u_shell.reset_wanted ),
      .reset_done_i(\u_shell.reset_done ),
      .halted_i(\u_shell.status != 0),
      .busy_i(\u_shell.busy )
  );
endmodule
