// SPDX-License-Identifier: MIT
// Hands the two halves of a memory from its writer to its reader, and back.
//
// The writer claims a half while free_o is high, and later says that it has filled
// it. The reader keeps its half until it wants the next, and wants until got_o.
// Both start with half 0, and take them in turn.
module tinycv_halves (
    input  logic clk_i,
    input  logic clear_i,
    output logic free_o,
    input  logic claim_i,
    input  logic filled_i,
    input  logic want_i,
    output logic got_o,
    output logic half_o  // the reader's
);
  logic [1:0] free_q, full_q;
  logic held_q, gives_back;

  assign free_o = free_q != 0;
  assign gives_back = want_i && held_q;
  assign got_o = want_i && !held_q && full_q != 0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      free_q <= 2;
      full_q <= 0;
      held_q <= 0;
      half_o <= 1;
    end else begin
      free_q <= free_q + 2'(gives_back) - 2'(claim_i);
      full_q <= full_q + 2'(filled_i) - 2'(got_o);
      held_q <= want_i ? got_o : held_q;
      half_o <= half_o ^ got_o;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      claims_a_free_half : assert (!claim_i || free_o);
      fills_a_claimed_half : assert (3'(free_q) + 3'(full_q) + 3'(held_q) + 3'(filled_i) <= 2);
    end
  end
`endif
endmodule
