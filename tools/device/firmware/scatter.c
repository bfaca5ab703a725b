// SPDX-License-Identifier: MIT
#include "scatter.h"

/* Twice the pages of the largest buffer, for segments that straddle them. */
#define MAX_SEGMENTS (2 * (TINYCV_HW_MAX_BUFFER / TINYCV_HW_PAGE_SIZE))

/* The longest transfer between two looks for a reset. */
#define MAX_BURST (1U << 20)

enum tinycv_hw_status scatter_load(struct firmware *fw, struct scatter *list,
				   const struct tinycv_hw_buffer *buffer)
{
	struct tinycv_hw_block block = { .next = buffer->first_block };

	if (!buffer->segments || buffer->segments > MAX_SEGMENTS || buffer->pad)
		return TINYCV_HW_BAD_COMMAND;

	list->segments =
		fw->board->alloc(buffer->segments * sizeof(*list->segments));
	if (!list->segments)
		return TINYCV_HW_INTERNAL;

	for (; list->count < buffer->segments; list->count++) {
		u32 index = list->count % TINYCV_HW_BLOCK_SEGMENTS;
		const struct tinycv_hw_segment *from = &block.segments[index];

		if (!index &&
		    !firmware_dma_read(fw, block.next, &block, sizeof(block)))
			return TINYCV_HW_BAD_ADDRESS;

		list->size += from->bytes;
		if (!from->bytes || list->size > TINYCV_HW_MAX_BUFFER)
			return TINYCV_HW_BAD_COMMAND;
		list->segments[list->count].address = from->address;
		list->segments[list->count].end = list->size;
	}
	return TINYCV_HW_OK;
}

void scatter_free(struct firmware *fw, struct scatter *list)
{
	fw->board->free(list->segments);
}

static u32 find_segment(const struct scatter *list, u64 offset)
{
	u32 low = 0, high = list->count - 1;

	while (low < high) {
		u32 middle = low + (high - low) / 2;

		if (list->segments[middle].end <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

enum tinycv_hw_status scatter_copy(struct firmware *fw,
				   const struct scatter *list, u64 offset,
				   u8 *local, u64 bytes, bool to_host)
{
	for (u32 i = find_segment(list, offset); bytes;) {
		const struct scatter_segment *segment = &list->segments[i];
		u64 start = i ? segment[-1].end : 0;
		u64 address = segment->address + (offset - start);
		u64 left = min(bytes, segment->end - offset);
		size_t burst = min(left, MAX_BURST);
		bool ok;

		if (!firmware_advance(fw))
			return TINYCV_HW_INTERNAL;

		ok = to_host ? firmware_dma_write(fw, address, local, burst) :
			       firmware_dma_read(fw, address, local, burst);
		if (!ok)
			return TINYCV_HW_BAD_ADDRESS;

		local += burst;
		offset += burst;
		bytes -= burst;
		i += offset == segment->end;
	}
	return TINYCV_HW_OK;
}
