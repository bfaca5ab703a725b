/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Version 2 of the hardware interface, as far as it differs from version 1. It
 * keeps the registers up to PROGRESS but for OPS, and those from RESET to
 * COMMANDS_HI. It has no completion ring and needs no doorbell.
 */
#ifndef TINYCV_HW2_H
#define TINYCV_HW2_H

#include "tinycv_hw.h"

#define TINYCV_HW2_VERSION_MAJOR 2

/* Written by the device. */
#define TINYCV_HW2_REG_MODES 0x08 /* bit n: enum tinycv_hw2_mode n */
#define TINYCV_HW2_REG_EVENTS 0x24 /* an interrupt, until acknowledged */
#define TINYCV_HW2_REG_BUSY 0x28 /* cycles; it wraps */
#define TINYCV_HW2_REG_LINE_BYTES 0x2c /* the longest span */

/* Written by the driver. */
#define TINYCV_HW2_REG_EVENTS_ACK 0xa0

/* The least and the most that LINE_BYTES can be. */
#define TINYCV_HW2_MIN_LINE 64
#define TINYCV_HW2_MAX_LINE 8192

/*
 * A scatter list has two levels of 64-bit entries. Its directory has an entry
 * for each block, and lies within one page at any multiple of 8. A block is a
 * page with an entry for each page of the buffer. An entry is an address plus
 * one of these.
 */
#define TINYCV_HW2_ENTRY_PAGE 1
#define TINYCV_HW2_ENTRY_BLOCK 2
#define TINYCV_HW2_BLOCK_ENTRIES 512

#define TINYCV_HW2_PLANES 3
#define TINYCV_HW2_LINES 3
#define TINYCV_HW2_LANES 4
#define TINYCV_HW2_VALUES 256
#define TINYCV_HW2_MAX_COLUMNS 512
#define TINYCV_HW2_MAX_PASSES 234
#define TINYCV_HW2_MAX_TAPS 255
#define TINYCV_HW2_MAX_SKIP 0xfffff

enum tinycv_hw2_kind {
	TINYCV_HW2_KIND_TILE = 1,
	TINYCV_HW2_KIND_VALUES = 2,
};

enum tinycv_hw2_mode {
	TINYCV_HW2_MODE_BLEND = 0,
	TINYCV_HW2_MODE_MAX = 1,
	TINYCV_HW2_MODE_MEAN = 2,
};

/* The header's control: a kind, and these. */
#define TINYCV_HW2_NOTIFY 0x4 /* an event when it has completed */
#define TINYCV_HW2_VALUE_LANES_SHIFT 4 /* bit n: the values are lane n's */

/* Its sampling. */
#define TINYCV_HW2_SAMPLE_MODE 0x3
#define TINYCV_HW2_SAMPLE_SIGNED 0x4
#define TINYCV_HW2_SAMPLE_CONVERT 0x8
#define TINYCV_HW2_SAMPLE_OPAQUE 0x10 /* lane 3 is always the fill */

/* Each of its lines: position x is byte (x >> halve << scale) + first. */
#define TINYCV_HW2_LINE_FIRST 0x3
#define TINYCV_HW2_LINE_HALVE 0x4
#define TINYCV_HW2_LINE_SCALE_SHIFT 3

/* Its elements: log2 of their size, and how many lanes are written. */
#define TINYCV_HW2_ELEMENT_SIZE 0x3
#define TINYCV_HW2_ELEMENT_LANES_SHIFT 4

/* Its storing. */
#define TINYCV_HW2_STORE_PLANAR 0x1 /* lane n goes to plane n */
#define TINYCV_HW2_STORE_MAPPED 0x2 /* through the lanes' values */

/* The flags of a span. */
#define TINYCV_HW2_SPAN_LINES 0x7 /* bit n: line n takes it */
#define TINYCV_HW2_SPAN_HALVE 0x8 /* row y is row y / 2 of this plane */
#define TINYCV_HW2_SPAN_LAST 0x10 /* no further plane is read */

/*
 * A column. The position of its first tap is modulo 8192. Its weight is that of
 * its second tap in 256ths, or for a mean its factor of the divisor.
 */
#define TINYCV_HW2_COLUMN_POSITION 0x1fff
#define TINYCV_HW2_COLUMN_FILL_SHIFT 13 /* the first tap; the others */
#define TINYCV_HW2_COLUMN_WEIGHT_SHIFT 16
#define TINYCV_HW2_COLUMN_TAPS_SHIFT 24

/* The first word of a pass: an upper and a lower row, of 16 bits each. */
#define TINYCV_HW2_ROW_FILL 0x4000
#define TINYCV_HW2_ROW_LOWER_SHIFT 16

/* The second: a weight as in a column, these, and bytes to add to each offset. */
#define TINYCV_HW2_PASS_FETCH 0x100 /* else the lines stay as they are */
#define TINYCV_HW2_PASS_FIRST 0x200 /* of its output row */
#define TINYCV_HW2_PASS_LAST 0x400
#define TINYCV_HW2_PASS_REPEAT 0x800 /* alone: the tile's last row again */
#define TINYCV_HW2_PASS_SKIP_SHIFT 12

/* What is read of each row of a source plane. */
struct tinycv_hw2_span {
	__le16 bytes;
	__le16 flags;
};

/* @offset is that of row 0's span in a source, and of the tile in a target. */
struct tinycv_hw2_plane {
	__le64 directory;
	__le32 offset;
	__le32 stride;
};

/* A command of values uses only @control, @columns (256) and @passes (0). */
struct tinycv_hw2_header {
	__le32 control;
	__le16 columns;
	__le16 passes;
	__le16 step; /* positions between the taps of a column */
	__u8 sampling;
	__u8 order; /* two bits for each lane: which byte it takes */
	__u8 fill[TINYCV_HW2_LANES];
	__u8 lines[TINYCV_HW2_LINES];
	__u8 pad0;
	__le32 black;
	__le32 bias; /* this and the factors have 20 fractional bits */
	__le32 y;
	__le32 rv;
	__le32 gu;
	__le32 gv;
	__le32 bu;
	__le16 row_bytes; /* written in each target plane */
	__u8 elements;
	__u8 storing;
	struct tinycv_hw2_span spans[TINYCV_HW2_PLANES];
	struct tinycv_hw2_plane src[TINYCV_HW2_PLANES];
	__le32 pad1[4];
	struct tinycv_hw2_plane dst[TINYCV_HW2_PLANES];
};

/* The words are the columns and then the passes, or else the values. */
struct tinycv_hw2_command {
	struct tinycv_hw2_header header;
	__le32 words[TINYCV_HW2_MAX_COLUMNS + 2 * TINYCV_HW2_MAX_PASSES];
};

#endif /* TINYCV_HW2_H */
