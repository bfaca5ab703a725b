/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The hardware interface, shared by the driver and the device. Everything is
 * little-endian, and every register has a single writer.
 */
#ifndef TINYCV_HW_H
#define TINYCV_HW_H

#include <drm/tinycv_accel.h>
#include <linux/types.h>

#define TINYCV_HW_MAGIC 0x56435954 /* "TYCV" */
#define TINYCV_HW_VERSION_MAJOR 1
#define TINYCV_HW_VERSION_MINOR 1

#define TINYCV_HW_PAGE_SIZE 4096

/* Written by the device. OPS, DMA_BITS and FEATURES are valid after a reset. */
#define TINYCV_REG_MAGIC 0x00
#define TINYCV_REG_VERSION 0x04 /* major << 16 | minor */
#define TINYCV_REG_OPS 0x08 /* bit n: enum drm_tinycv_op_kind n */
#define TINYCV_REG_DMA_BITS 0x0c /* 32 to 64 */
#define TINYCV_REG_RESET_ACK 0x10 /* RESET, once all DMA has stopped */
#define TINYCV_REG_STATUS 0x14 /* enum tinycv_hw_status */
#define TINYCV_REG_HEAD 0x18 /* commands completed since the reset */
#define TINYCV_REG_PROGRESS 0x1c /* changes while a command advances */
#define TINYCV_REG_FEATURES 0x20 /* since 1.1: enum drm_tinycv_feature bits */

/* Written by the driver, which then rings the doorbell. */
#define TINYCV_REG_RESET 0x80 /* differs from RESET_ACK to ask for a reset */
#define TINYCV_REG_ENABLE 0x84 /* equals RESET_ACK once the rings are set */
#define TINYCV_REG_RING_SIZE 0x88 /* entries in each ring, a power of two */
#define TINYCV_REG_TAIL 0x8c /* commands written since the reset */
#define TINYCV_REG_COMMANDS_LO 0x90
#define TINYCV_REG_COMMANDS_HI 0x94
#define TINYCV_REG_COMPLETIONS_LO 0x98
#define TINYCV_REG_COMPLETIONS_HI 0x9c

/* What to write to the doorbell register. */
#define TINYCV_HW_DOORBELL 0

/* After anything but OK, the device runs nothing until it is reset. */
enum tinycv_hw_status {
	TINYCV_HW_OK = 0,
	TINYCV_HW_BAD_RING = 1,
	TINYCV_HW_BAD_COMMAND = 2,
	TINYCV_HW_BAD_ADDRESS = 3,
	TINYCV_HW_INTERNAL = 4,
};

#define TINYCV_HW_MAX_BUFFER 0x40000000
#define TINYCV_HW_BLOCK_SEGMENTS 255

/* A run of bytes of a buffer. */
struct tinycv_hw_segment {
	__le64 address;
	__le32 bytes;
	__le32 pad;
};

/* A scatter list is a chain of these, all full but the last. */
struct tinycv_hw_block {
	struct tinycv_hw_segment segments[TINYCV_HW_BLOCK_SEGMENTS];
	__le64 next;
	__le64 pad;
};

/* The buffer of one plane: its segments, end to end. */
struct tinycv_hw_buffer {
	__le64 first_block;
	__le32 segments;
	__le32 pad;
};

/* The command has a table: that of a letterbox or a warp, or a blur's weights. */
#define TINYCV_HW_COMMAND_TABLE 0x1

/*
 * One operation. In @op, the handles and the table's address are zero. Buffers
 * of planes that the images lack, and what is unused of @table, are undefined.
 */
struct tinycv_hw_command {
	__le32 cookie;
	__le32 flags;
	__le64 pad;
	struct tinycv_hw_buffer src[DRM_TINYCV_MAX_PLANES];
	struct tinycv_hw_buffer dst[DRM_TINYCV_MAX_PLANES];
	union {
		struct drm_tinycv_op op;
		__u8 op_space[912];
	};
	__u8 table[3072];
};

/* Lies at the same index as its command. */
struct tinycv_hw_completion {
	__le32 cookie;
	__le32 status;
};

#endif /* TINYCV_HW_H */
