// SPDX-License-Identifier: MIT
// Puts the rules into the simulated core, so that the files that ship name none.
bind tinycv_shell tinycv_axi_rules #(
    .DataWidth(DataWidth)
) u_rules (
    .clk_i,
    .reset_i,
    .lite_request_i,
    .lite_response_i(lite_response_o),
    .read_request_i(read_request_o),
    .read_response_i,
    .write_request_i(write_request_o),
    .write_response_i,
    .reset_wanted_i(reset_wanted),
    .reset_done_i(reset_done),
    .halted_i(status != 0),
    .busy_i(busy)
);
