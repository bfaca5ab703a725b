// SPDX-License-Identifier: MIT
// Constants and types of the core. tinycv_hw.h has the same layouts for software.
package tinycv_pkg;

  localparam int OffsetBits = 30;  // of a byte in a buffer
  localparam int PageBits = 12;
  localparam int SpanBits = 14;  // of the length of a row's part
  localparam int PositionBits = 13;  // of a tap in a line
  localparam int Lanes = 4;
  localparam int Lines = 3;
  localparam int SumBits = 25;

  // A command: the header, then the columns, then two words for each pass.
  localparam int HeaderWords = 44;
  localparam int MaxColumns = 512;
  localparam int MaxPasses = 234;

  localparam logic [8:0] WordControl = 0;
  localparam logic [8:0] WordCounts = 1;
  localparam logic [8:0] WordSampling = 2;
  localparam logic [8:0] WordFill = 3;
  localparam logic [8:0] WordLines = 4;
  localparam logic [8:0] WordBlack = 5;
  localparam logic [8:0] WordBias = 6;
  localparam logic [8:0] WordLuma = 7;
  localparam logic [8:0] WordChroma = 8;  // four of them
  localparam logic [8:0] WordStoring = 12;
  localparam logic [8:0] WordSpans = 13;  // one for each source plane
  localparam logic [8:0] WordSources = 16;  // four for each plane, as below
  localparam logic [8:0] WordTargets = 32;

  localparam logic [1:0] PlanePagesLow = 0;
  localparam logic [1:0] PlanePagesHigh = 1;
  localparam logic [1:0] PlaneOffset = 2;
  localparam logic [1:0] PlaneStride = 3;

  localparam logic [1:0] KindTile = 1;
  localparam logic [1:0] KindValues = 2;

  localparam logic [1:0] ModeBlend = 0;
  localparam logic [1:0] ModeMax = 1;
  localparam logic [1:0] ModeMean = 2;

  localparam logic [2:0] StatusOk = 0;
  localparam logic [2:0] StatusBadRing = 1;
  localparam logic [2:0] StatusBadCommand = 2;
  localparam logic [2:0] StatusBadAddress = 3;

  // One word of a command, on its way to the module that keeps it.
  typedef struct packed {
    logic header;
    logic column;
    logic pass;
    logic [Lanes-1:0] value;
    logic [8:0] index;  // within its part of the command
    logic [31:0] data;
  } load_t;

  // Which line memories take a span of the source.
  typedef struct packed {
    logic half;
    logic [1:0] rows;  // lower, upper
    logic [Lines-1:0] lines;
    logic fills;  // It is the last span of its pass.
  } route_t;

  // One sweep over the columns, with an upper and a lower source row.
  typedef struct packed {
    logic fetched;  // It has lines of its own, and not those of the pass before.
    logic first;  // of its output row
    logic last;
    logic [1:0] fill;  // lower, upper
    logic [7:0] weight;
    logic [2*Lines*4-1:0] phases;  // where each line's bytes start in its first word
  } pass_t;

  // What goes down the sampler's pipeline beside the two pixels of a tap.
  typedef struct packed {
    logic valid;
    logic first;  // of its column
    logic last;
    logic ends;  // Its column is the last of the pass.
    logic first_pass;
    logic last_pass;
    logic [7:0] down;  // the pass's weight
    logic [7:0] across;  // the column's
  } tap_t;

  // How results lie in the destination.
  typedef struct packed {
    logic planar;
    logic [1:0] size;  // An element has 1 << size bytes.
  } element_t;

  // A step of the packer. A span is opened, given its bytes, and closed.
  typedef struct packed {
    logic opens;
    logic closes;
    logic [3:0] count;  // bytes; when it opens, where they start in a bus word
  } step_t;

endpackage
