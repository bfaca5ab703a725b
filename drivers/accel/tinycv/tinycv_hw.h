/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The hardware interface: registers, scatter lists and commands. Everything is
 * little-endian, and every register has a single writer.
 */
#ifndef TINYCV_HW_H
#define TINYCV_HW_H

#include <linux/types.h>

#define TINYCV_HW_MAGIC 0x56435954 /* "TYCV" */
#define TINYCV_HW_VERSION_MAJOR 2

#define TINYCV_HW_PAGE_SIZE 4096
#define TINYCV_HW_MAX_BUFFER 0x40000000

/* Written by the device. */
#define TINYCV_REG_MAGIC 0x00
#define TINYCV_REG_VERSION 0x04 /* major << 16 | minor */
#define TINYCV_REG_MODES 0x08 /* bit n: enum tinycv_hw_mode n */
#define TINYCV_REG_DMA_BITS 0x0c /* 32 to 64 */
#define TINYCV_REG_RESET_ACK 0x10 /* RESET, once all DMA has stopped */
#define TINYCV_REG_STATUS 0x14 /* enum tinycv_hw_status */
#define TINYCV_REG_HEAD 0x18 /* commands completed since the reset */
#define TINYCV_REG_PROGRESS 0x1c /* changes while a command advances */
#define TINYCV_REG_EVENTS 0x24 /* interrupts while it differs from EVENTS_ACK */
#define TINYCV_REG_BUSY 0x28 /* cycles; it wraps */
#define TINYCV_REG_LINE_BYTES 0x2c /* the longest span */

/* Written by the driver, which then rings the doorbell if there is one. */
#define TINYCV_REG_RESET 0x80 /* differs from RESET_ACK to ask for a reset */
#define TINYCV_REG_ENABLE 0x84 /* equals RESET_ACK once the ring is set */
#define TINYCV_REG_RING_SIZE 0x88 /* entries in the ring, a power of two */
#define TINYCV_REG_TAIL 0x8c /* commands written since the reset */
#define TINYCV_REG_COMMANDS_LO 0x90
#define TINYCV_REG_COMMANDS_HI 0x94
#define TINYCV_REG_EVENTS_ACK 0xa0 /* the last EVENTS that the driver saw */

/* What to write to the doorbell register. */
#define TINYCV_HW_DOORBELL 0

/* After anything but OK, the device runs nothing until it is reset. */
enum tinycv_hw_status {
	TINYCV_HW_OK = 0,
	TINYCV_HW_BAD_RING = 1,
	TINYCV_HW_BAD_COMMAND = 2,
	TINYCV_HW_BAD_ADDRESS = 3,
};

/* The range of LINE_BYTES. */
#define TINYCV_HW_MIN_LINE 64
#define TINYCV_HW_MAX_LINE 8192

/*
 * A scatter list has two levels of 64-bit entries. Its directory has an entry
 * for each block, and lies within one page at any multiple of 8. A block is a
 * page with an entry for each page of the buffer. An entry is an address plus
 * one of these.
 */
#define TINYCV_HW_ENTRY_PAGE 1
#define TINYCV_HW_ENTRY_BLOCK 2
#define TINYCV_HW_BLOCK_ENTRIES 512

#define TINYCV_HW_PLANES 3
#define TINYCV_HW_LINES 3
#define TINYCV_HW_LANES 4
#define TINYCV_HW_VALUES 256
#define TINYCV_HW_MAX_COLUMNS 512
#define TINYCV_HW_MAX_PASSES 234
#define TINYCV_HW_MAX_TAPS 255
#define TINYCV_HW_MAX_SKIP 0xfffff

enum tinycv_hw_kind {
	TINYCV_HW_KIND_TILE = 1,
	TINYCV_HW_KIND_VALUES = 2,
};

enum tinycv_hw_mode {
	TINYCV_HW_MODE_BLEND = 0,
	TINYCV_HW_MODE_MAX = 1,
	TINYCV_HW_MODE_MEAN = 2,
};

/* tinycv_hw_header.control: an enum tinycv_hw_kind, and these flags. */
#define TINYCV_HW_NOTIFY 0x4 /* an event when it has completed */
#define TINYCV_HW_VALUE_LANES_SHIFT 4 /* bit n: the values are lane n's */

/* tinycv_hw_header.sampling */
#define TINYCV_HW_SAMPLE_MODE 0x3
#define TINYCV_HW_SAMPLE_SIGNED 0x4
#define TINYCV_HW_SAMPLE_CONVERT 0x8
#define TINYCV_HW_SAMPLE_OPAQUE 0x10 /* lane 3 is always the fill */

/* tinycv_hw_header.lines: position x is byte (x >> halve << scale) + first. */
#define TINYCV_HW_LINE_FIRST 0x3
#define TINYCV_HW_LINE_HALVE 0x4
#define TINYCV_HW_LINE_SCALE_SHIFT 3

/* tinycv_hw_header.elements: log2 of their size, and the number of lanes. */
#define TINYCV_HW_ELEMENT_SIZE 0x3
#define TINYCV_HW_ELEMENT_LANES_SHIFT 4

/* tinycv_hw_header.storing */
#define TINYCV_HW_STORE_PLANAR 0x1 /* lane n goes to plane n */
#define TINYCV_HW_STORE_MAPPED 0x2 /* through the lanes' values */

/* tinycv_hw_span.flags */
#define TINYCV_HW_SPAN_LINES 0x7 /* bit n: line n takes it */
#define TINYCV_HW_SPAN_HALVE 0x8 /* row y is row y / 2 of this plane */
#define TINYCV_HW_SPAN_LAST 0x10 /* no further plane is read */

/*
 * A column. The position of its first tap is modulo 8192. Its weight is that of
 * its second tap in 256ths, or for a mean its factor of the divisor.
 */
#define TINYCV_HW_COLUMN_POSITION 0x1fff
#define TINYCV_HW_COLUMN_FILL_SHIFT 13 /* the first tap; the others */
#define TINYCV_HW_COLUMN_WEIGHT_SHIFT 16
#define TINYCV_HW_COLUMN_TAPS_SHIFT 24

/* The first word of a pass: an upper and a lower row, of 16 bits each. */
#define TINYCV_HW_ROW_FILL 0x4000
#define TINYCV_HW_ROW_LOWER_SHIFT 16

/*
 * The second word of a pass: a weight as in a column, these flags, and bytes to
 * add to each offset.
 */
#define TINYCV_HW_PASS_FETCH 0x100 /* else the lines stay as they are */
#define TINYCV_HW_PASS_FIRST 0x200 /* of its output row */
#define TINYCV_HW_PASS_LAST 0x400
#define TINYCV_HW_PASS_REPEAT 0x800 /* alone: the tile's last row again */
#define TINYCV_HW_PASS_SKIP_SHIFT 12

/* What is read of each row of a source plane. */
struct tinycv_hw_span {
	__le16 bytes;
	__le16 flags;
};

/* @offset is that of row 0's span in a source, and of the tile in a target. */
struct tinycv_hw_plane {
	__le64 directory;
	__le32 offset;
	__le32 stride;
};

/* A command of values uses only @control, @columns (256) and @passes (0). */
struct tinycv_hw_header {
	__le32 control;
	__le16 columns;
	__le16 passes;
	__le16 step; /* positions between the taps of a column */
	__u8 sampling;
	__u8 order; /* two bits for each lane: which byte it takes */
	__u8 fill[TINYCV_HW_LANES];
	__u8 lines[TINYCV_HW_LINES];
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
	struct tinycv_hw_span spans[TINYCV_HW_PLANES];
	struct tinycv_hw_plane src[TINYCV_HW_PLANES];
	__le32 pad1[4];
	struct tinycv_hw_plane dst[TINYCV_HW_PLANES];
};

/* The words are the columns and then the passes, or else the values. */
struct tinycv_hw_command {
	struct tinycv_hw_header header;
	__le32 words[TINYCV_HW_MAX_COLUMNS + 2 * TINYCV_HW_MAX_PASSES];
};

#endif /* TINYCV_HW_H */
