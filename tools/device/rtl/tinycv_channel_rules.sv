// SPDX-License-Identifier: MIT
// For simulation: what the sender on any AXI channel has to keep to.
module tinycv_channel_rules #(
    parameter int Width = 1
) (
    input logic             aclk,
    input logic             aresetn,
    input logic             valid,
    input logic             ready,
    input logic [Width-1:0] payload
);
  stays_valid :
  assert property (@(posedge aclk) disable iff (!aresetn) aresetn && valid && !ready |=> valid);
  stays_the_same :
  assert property (@(posedge aclk) disable iff (!aresetn)
      aresetn && valid && !ready |=> $stable(payload));
endmodule
