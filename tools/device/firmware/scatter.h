/* SPDX-License-Identifier: MIT */
/* Buffers in the host's memory, reached through scatter lists. */
#ifndef DEVICE_SCATTER_H
#define DEVICE_SCATTER_H

#include "firmware.h"

/* Segment i lies at @address, and ends at byte @end of the buffer. */
struct scatter_segment {
	u64 address;
	u64 end;
};

struct scatter {
	struct scatter_segment *segments;
	u32 count;
	u64 size;
};

/* @list starts as zeros, and needs scatter_free() even on failure. */
enum tinycv_hw_status scatter_load(struct firmware *fw, struct scatter *list,
				   const struct tinycv_hw_buffer *buffer);
void scatter_free(struct firmware *fw, struct scatter *list);

/* Copies a part of the buffer to or from @local. It lies within the size. */
enum tinycv_hw_status scatter_copy(struct firmware *fw,
				   const struct scatter *list, u64 offset,
				   u8 *local, u64 bytes, bool to_host);

#endif /* DEVICE_SCATTER_H */
