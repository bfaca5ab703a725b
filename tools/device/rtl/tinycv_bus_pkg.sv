// SPDX-License-Identifier: MIT
// The types of the two AXI ports, and of what the datapath asks of memory.
//
// A package takes no parameters, so addresses and data have their largest widths.
// The bits beyond AddrWidth and DataWidth are zero, and synthesis removes them.
package tinycv_bus_pkg;

  localparam int OffsetBits = 30;  // of a byte in a buffer
  localparam int PageBits = 12;
  localparam int SpanBits = 14;  // of a span's length

  // A run of bytes in one plane of an image.
  typedef struct packed {
    logic [1:0] plane;
    logic [OffsetBits-1:0] offset;
    logic [SpanBits-1:0] bytes;  // at least 1
  } span_t;
  localparam int SpanWidth = 2 + OffsetBits + SpanBits;

  // Half of the address of a plane's scatter list.
  typedef struct packed {
    logic valid;
    logic target;  // The plane is the destination's.
    logic [1:0] plane;
    logic high;
    logic [31:0] word;
  } directory_t;

  // An incrementing burst of full beats, within 4 KiB.
  typedef struct packed {
    logic [63:0] address;
    logic [3:0] length;  // beats less one
  } burst_t;
  localparam int BurstWidth = 64 + 4;

  typedef struct packed {
    logic ar_valid;
    logic r_ready;
    burst_t ar;
  } read_request_t;

  typedef struct packed {
    logic ar_ready;
    logic r_valid;
    logic r_error;
    logic r_last;
    logic [127:0] r_data;
  } read_response_t;

  // BREADY is always high.
  typedef struct packed {
    logic aw_valid;
    logic w_valid;
    logic w_last;
    burst_t aw;
    logic [15:0] w_strobes;
    logic [127:0] w_data;
  } write_request_t;

  typedef struct packed {
    logic aw_ready;
    logic w_ready;
    logic b_valid;
    logic b_error;
  } write_response_t;

  typedef struct packed {
    logic aw_valid;
    logic w_valid;
    logic b_ready;
    logic ar_valid;
    logic r_ready;
    logic [11:0] aw_address;
    logic [11:0] ar_address;
    logic [3:0] w_strobes;
    logic [31:0] w_data;
  } lite_request_t;

  // Every response is OKAY.
  typedef struct packed {
    logic aw_ready;
    logic w_ready;
    logic b_valid;
    logic ar_ready;
    logic r_valid;
    logic [31:0] r_data;
  } lite_response_t;

endpackage
