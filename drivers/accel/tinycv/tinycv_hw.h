/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The hardware interface: registers, scatter lists and commands. Everything is
 * little-endian, and every register has a single writer.
 *
 * The core's tinycv_hw_pkg.sv is generated from this file: run make rtl-fields
 * after a change. The fields TINYCV_HW_NAME_* become the structure name_t there.
 */
#ifndef TINYCV_HW_H
#define TINYCV_HW_H

#include <linux/types.h>

#define TINYCV_HW_MAGIC 0x56435954 /* "TYCV" */
#define TINYCV_HW_VERSION_MAJOR 3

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

/* A field of a 32-bit word. */
#define TINYCV_BITS(high, low) ((~0U >> (31 - (high))) & (~0U << (low)))
#define TINYCV_BIT(n) (1U << (n))
#define TINYCV_PUT(field, value) \
	((__u32)(value) << __builtin_ctz(field) & (field))
#define TINYCV_GET(field, word) (((word) & (field)) >> __builtin_ctz(field))

#define TINYCV_HW_PLANES 3
#define TINYCV_HW_LINES 3
#define TINYCV_HW_LANES 4
#define TINYCV_HW_FACTORS 5
#define TINYCV_HW_VALUES 256
#define TINYCV_HW_MAX_WORDS 1024
#define TINYCV_HW_MAX_COLUMNS 512
#define TINYCV_HW_MAX_PASSES 255
#define TINYCV_HW_MAX_RUNS 64
#define TINYCV_HW_MAX_ROWS 255
#define TINYCV_HW_MAX_TAPS 255
#define TINYCV_HW_MAX_GAP 4
#define TINYCV_HW_MAX_SKIP 0xfffff
#define TINYCV_HW_MAX_SPAN 0x3fff

/* The resampler. */
#define TINYCV_HW_WEIGHT_BITS 22 /* the fractional ones */
#define TINYCV_HW_BANKS 4 /* pixels that a step or a sum weighs */
#define TINYCV_HW_MAX_PIXELS 1024 /* converted in a pass, of each row */
#define TINYCV_HW_MAX_STEPS 1024
#define TINYCV_HW_MAX_SUMS 255
#define TINYCV_HW_MAX_WIDTH 256 /* of its rows; half as much with alpha */
#define TINYCV_HW_RING_PAIRS 8 /* of rows, between its two passes */
#define TINYCV_HW_SLOTS 8 /* rows of unfinished totals */

enum tinycv_hw_mode {
	TINYCV_HW_MODE_BLEND = 0,
	TINYCV_HW_MODE_MAX = 1,
	TINYCV_HW_MODE_MEAN = 2,
	TINYCV_HW_MODE_RESAMPLE = 3,
};

/*
 * A command is this word, and then sections that each write words to one of the
 * core's tables. The tables keep them from command to command.
 */
#define TINYCV_HW_COMMAND_WORDS TINYCV_BITS(10, 0) /* this one included */
#define TINYCV_HW_COMMAND_NOTIFY TINYCV_BIT(12) /* an event at its end */
#define TINYCV_HW_COMMAND_RUN TINYCV_BIT(13) /* then it runs a tile */

#define TINYCV_HW_NOTIFY TINYCV_HW_COMMAND_NOTIFY

struct tinycv_hw_command {
	__le32 words[TINYCV_HW_MAX_WORDS];
};

/* The first word of a section. */
#define TINYCV_HW_SECTION_COUNT TINYCV_BITS(10, 0) /* of the words after it */
#define TINYCV_HW_SECTION_FIRST TINYCV_BITS(23, 12) /* word of the table */
#define TINYCV_HW_SECTION_TARGET TINYCV_BITS(27, 24) /* the table */
#define TINYCV_HW_SECTION_LANES TINYCV_BITS(31, 28) /* that get the values */

enum tinycv_hw_table {
	TINYCV_HW_TABLE_HEADER = 1,
	/* The scatter list of each source plane and, from word 8, each target's. */
	TINYCV_HW_TABLE_DIRECTORIES = 2,
	TINYCV_HW_TABLE_SOURCES = 3,
	TINYCV_HW_TABLE_TARGETS = 4,
	TINYCV_HW_TABLE_COLUMNS = 5,
	TINYCV_HW_TABLE_PASSES = 6,
	TINYCV_HW_TABLE_RUNS = 7,
	TINYCV_HW_TABLE_ROWS = 8,
	/* The element that each byte becomes, repeated until it fills a word. */
	TINYCV_HW_TABLE_VALUES = 9,
	TINYCV_HW_TABLE_SWEEPS = 10,
	TINYCV_HW_TABLE_STEPS = 11,
	TINYCV_HW_TABLE_SUMS = 12,
};

#define TINYCV_HW_DIRECTORY_WORDS 16

/* How many entries of each table a tile uses. It has a sweep for each pass. */
#define TINYCV_HW_INPUTS_COLUMNS TINYCV_BITS(9, 0)
#define TINYCV_HW_INPUTS_PASSES TINYCV_BITS(19, 12)
#define TINYCV_HW_INPUTS_SUMS TINYCV_BITS(27, 20)
#define TINYCV_HW_OUTPUTS_RUNS TINYCV_BITS(7, 0)
#define TINYCV_HW_OUTPUTS_ROWS TINYCV_BITS(15, 8)
#define TINYCV_HW_OUTPUTS_WIDTH \
	TINYCV_BITS(24, 16) /* of the resampler's rows */

#define TINYCV_HW_SAMPLING_STEP TINYCV_BITS(13, 0) /* positions between taps */
#define TINYCV_HW_SAMPLING_MODE TINYCV_BITS(15, 14)
#define TINYCV_HW_SAMPLING_S8 TINYCV_BIT(16)
#define TINYCV_HW_SAMPLING_CONVERT TINYCV_BIT(17) /* the lines are Y, U and V */
#define TINYCV_HW_SAMPLING_GATHER TINYCV_BIT(18) /* each line gives one byte */
#define TINYCV_HW_SAMPLING_OPAQUE TINYCV_BIT(19) /* lane 3 is the fill */
#define TINYCV_HW_SAMPLING_ALPHA TINYCV_BIT(20) /* lane 3 is resampled too */
#define TINYCV_HW_SAMPLING_ORDER TINYCV_BITS(31, 24) /* each lane's byte */

/*
 * A tap at position x reads its left pixel at byte (x >> halve << scale) + first
 * of the span. Its right pixel is gap bytes on, unless x is even and is halved.
 */
#define TINYCV_HW_LINE_FIRST TINYCV_BITS(1, 0)
#define TINYCV_HW_LINE_HALVE TINYCV_BIT(2)
#define TINYCV_HW_LINE_SCALE TINYCV_BITS(4, 3)
#define TINYCV_HW_LINE_GAP TINYCV_BITS(7, 5)

/* Zeros follow the lanes of an interleaved column, up to its pitch. */
#define TINYCV_HW_STORING_PITCH TINYCV_BITS(13, 0)
#define TINYCV_HW_STORING_SIZE TINYCV_BITS(17, 16) /* log2 of an element's */
#define TINYCV_HW_STORING_LANES TINYCV_BITS(22, 20)
#define TINYCV_HW_STORING_PLANAR TINYCV_BIT(24) /* lane n goes to plane n */
#define TINYCV_HW_STORING_MAPPED TINYCV_BIT(25) /* through the lanes' values */

/*
 * @fill has a byte for each lane. @bias and @factors have 20 fractional bits. The
 * factors are those of Y, of V in red, of U and V in green, and of U in blue.
 */
struct tinycv_hw_header {
	__le32 inputs;
	__le32 outputs;
	__le32 sampling;
	__le32 storing;
	__le32 fill;
	__le32 lines[TINYCV_HW_LINES];
	__le32 black;
	__le32 bias;
	__le32 factors[TINYCV_HW_FACTORS];
};

/* What is read of each row of a source plane. */
#define TINYCV_HW_SPAN_BYTES TINYCV_BITS(13, 0)
#define TINYCV_HW_SPAN_LINES TINYCV_BITS(16, 14) /* bit n: line n takes it */
#define TINYCV_HW_SPAN_SUBSAMPLED TINYCV_BIT(17) /* row y is its row y / 2 */
#define TINYCV_HW_SPAN_LAST TINYCV_BIT(18) /* no further plane is read */
#define TINYCV_HW_SPAN_HALVE TINYCV_BIT(19) /* for a skip, as in a line */
#define TINYCV_HW_SPAN_SCALE TINYCV_BITS(21, 20)

/* @offset is that of row 0's span. */
struct tinycv_hw_source {
	__le32 offset;
	__le32 stride;
	__le32 span;
	__le32 pad;
};

/* The core adds @stride to @offset after each row. */
struct tinycv_hw_target {
	__le32 offset;
	__le32 stride;
};

/*
 * A column's position is modulo 16384. A blend takes the left pixel of its first
 * tap and the right pixel of its last, whose weight it has in 256ths. Pooling takes
 * each right pixel, and the weight of a mean is a factor of its divisor. The
 * resampler gets both pixels of each tap.
 */
#define TINYCV_HW_COLUMN_POSITION TINYCV_BITS(13, 0)
#define TINYCV_HW_COLUMN_FILL \
	TINYCV_BITS(15, 14) /* the right pixel, the left */
#define TINYCV_HW_COLUMN_WEIGHT TINYCV_BITS(23, 16)
#define TINYCV_HW_COLUMN_TAPS TINYCV_BITS(31, 24)

/* Two source rows. */
#define TINYCV_HW_PAIR_UPPER TINYCV_BITS(13, 0)
#define TINYCV_HW_PAIR_LOWER TINYCV_BITS(27, 14)
#define TINYCV_HW_PAIR_UPPER_FILL TINYCV_BIT(28)
#define TINYCV_HW_PAIR_LOWER_FILL TINYCV_BIT(29)

#define TINYCV_HW_ACTION_WEIGHT TINYCV_BITS(7, 0) /* as in a column */
#define TINYCV_HW_ACTION_FETCH TINYCV_BIT(8) /* else the lines stay */
#define TINYCV_HW_ACTION_FIRST TINYCV_BIT(9) /* it begins the totals */
#define TINYCV_HW_ACTION_LAST TINYCV_BIT(10) /* it gives a result */
#define TINYCV_HW_ACTION_SKIP \
	TINYCV_BITS(31, 12) /* positions before the spans */

/* A pass takes every column's taps from a pair of rows. */
struct tinycv_hw_pass {
	__le32 pair;
	__le32 action;
};

/* The runs cut a row of results into spans, which are written in each plane. */
struct tinycv_hw_run {
	__le32 offset;
	__le32 bytes;
};

/* A row to write. Its offset is added to those of the target and of each run. */
#define TINYCV_HW_ROW_OFFSET TINYCV_BITS(29, 0)
#define TINYCV_HW_ROW_AGAIN TINYCV_BIT(31) /* the tile's last results */

/*
 * A sweep runs some steps on the pixels of its pass, and writes their outputs to a
 * pair of rows in the ring. It waits until so many of the tile's sums are done.
 */
#define TINYCV_HW_SWEEP_FIRST TINYCV_BITS(9, 0)
#define TINYCV_HW_SWEEP_LAST TINYCV_BITS(19, 10)
#define TINYCV_HW_SWEEP_PAIR TINYCV_BITS(22, 20)
#define TINYCV_HW_SWEEP_AFTER TINYCV_BITS(31, 24)

/*
 * A step or a sum weighs four consecutive pixels, and has a word for each bank.
 * Bank n holds the positions, or the rows, that are n modulo 4. The four parts make
 * one more word, whose fields follow.
 */
#define TINYCV_HW_BANK_WEIGHT TINYCV_BITS(23, 0)
#define TINYCV_HW_BANK_PART TINYCV_BITS(31, 24)

/* A step adds to the next output of the horizontal pass. */
#define TINYCV_HW_STEP_POSITION TINYCV_BITS(9, 0)
#define TINYCV_HW_STEP_FIRST TINYCV_BIT(10) /* of its output */
#define TINYCV_HW_STEP_LAST TINYCV_BIT(11)
#define TINYCV_HW_STEP_FILL TINYCV_BIT(12) /* bank 0 gives the fill */

/*
 * A sum adds four rows of the ring to the totals of an output row. It waits until
 * so many of the tile's sweeps are done.
 */
#define TINYCV_HW_SUM_ROW TINYCV_BITS(3, 0)
#define TINYCV_HW_SUM_SLOT TINYCV_BITS(6, 4)
#define TINYCV_HW_SUM_FIRST TINYCV_BIT(7) /* of its output row */
#define TINYCV_HW_SUM_LAST TINYCV_BIT(8)
#define TINYCV_HW_SUM_AFTER TINYCV_BITS(16, 9)

#endif /* TINYCV_HW_H */
