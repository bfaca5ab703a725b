// SPDX-License-Identifier: MIT
// Types and latencies that the modules of the datapath share.
//
// A pipelined module delays the tap that it is given along with its data. Where a
// module has to know another's latency instead, it is here, and is asserted.
// Lint checks the width that follows a structure.
package tinycv_pkg;

  localparam int RamCycles = 2;  // from an address to its data
  localparam int MultiplyCycles = 3;  // of tinycv_multiply, whose ports have a bit for each
  localparam int WeighCycles = 6;  // of tinycv_weigh
  localparam int PoolRestCycles = 5;  // idle, between two passes into tinycv_pool

  localparam int PositionBits = 14;  // of a tap in a line
  localparam int PhaseBits = 4;  // of a byte in a bus word
  localparam int SumBits = 25;  // of a pooled total

  // One word of a command, on its way to the module that keeps it.
  typedef struct packed {
    logic [15:0] to;  // one bit for each table
    logic [3:0] lanes;  // that get a value
    logic [11:0] index;
    logic [31:0] data;
  } load_t;

  // Which line memories take a span of the source.
  typedef struct packed {
    logic half;
    logic [1:0] rows;  // lower, upper
    logic [2:0] lines;
    logic fills;  // It is the last span of its pass.
  } route_t;
  localparam int RouteBits = 7;

  // A pass whose spans have been asked for.
  typedef struct packed {
    logic fetched;  // It has lines of its own, and not those of the pass before.
    logic first;
    logic last;
    logic [1:0] fill;  // lower, upper
    logic [7:0] weight;
    logic [23:0] phases;  // where each of the six lines starts in its first word
  } pass_t;
  localparam int PassBits = 37;

  // What goes down the sampler's pipeline beside the four pixels of a tap.
  typedef struct packed {
    logic valid;
    logic first;  // of its column
    logic last;
    logic ends;  // Its column is the last of the pass.
    logic first_pass;
    logic last_pass;
    logic [1:0] row_fill;  // lower, upper
    logic [1:0] column_fill;  // right, left
    logic [7:0] down;  // the pass's weight
    logic [7:0] across;  // the column's
  } tap_t;
  localparam int TapBits = 26;

  // The pixels of a tap. Each has a byte for each lane.
  typedef struct packed {
    logic [31:0] lower_right;
    logic [31:0] upper_right;
    logic [31:0] lower_left;
    logic [31:0] upper_left;
  } quad_t;

  // A stream of output pixels. It never stalls: its source first claims a row.
  typedef struct packed {
    logic valid;
    logic last;  // of its row
    logic [31:0] lanes;
  } pixel_t;
  localparam int PixelBits = 34;

  // Two pixels that the horizontal pass has made, one below the other.
  typedef struct packed {
    logic valid;
    logic [2:0] pair;  // of rows in the ring
    logic [7:0] column;
    logic [63:0] pixels;
  } scaled_t;

  // Work for the packer. A span is opened, given its bytes, and closed.
  typedef struct packed {
    logic opens;
    logic closes;
    logic [2:0] skip;  // bytes of the data before those that count
    logic [3:0] count;  // bytes; when it opens, where they start in a bus word
  } piece_t;
  localparam int PieceBits = 9;

endpackage
