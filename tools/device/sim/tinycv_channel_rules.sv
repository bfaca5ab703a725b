// SPDX-License-Identifier: MIT
// What the sender on any AXI channel has to keep to.
module tinycv_channel_rules #(
    parameter int Width = 1
) (
    input logic             clk_i,
    input logic             reset_i,
    input logic             valid_i,
    input logic             ready_i,
    input logic [Width-1:0] payload_i
);
  logic [Width-1:0] payload_q;
  logic waiting_q, reset_q;

  always_ff @(posedge clk_i) begin
    payload_q <= payload_i;
    waiting_q <= valid_i && !ready_i && !reset_i;
    reset_q   <= reset_i;
  end

  always @(posedge clk_i) begin
    if (!reset_i) begin
      starts_idle : assert (!(reset_q && valid_i));
      stays_valid : assert (!waiting_q || valid_i);
      stays_the_same : assert (!waiting_q || payload_i === payload_q);
    end
  end
endmodule
