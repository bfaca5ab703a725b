// SPDX-License-Identifier: MIT
/* The registers, and DMA. */
#include "firmware.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
	       "registers and commands are used without swapping");

void firmware_init(struct firmware *fw, const struct board *board)
{
	/* It runs nothing before its first reset. */
	*fw = (struct firmware){ .board = board, .status = TINYCV_HW_BAD_RING };

	firmware_write(fw, TINYCV_REG_VERSION,
		       TINYCV_HW_VERSION_MAJOR << 16 | TINYCV_HW_VERSION_MINOR);
	firmware_write(fw, TINYCV_REG_MAGIC, TINYCV_HW_MAGIC);
}

bool firmware_reset_wanted(const struct firmware *fw)
{
	return firmware_read(fw, TINYCV_REG_RESET) != fw->generation;
}

void firmware_reset(struct firmware *fw, u32 ops, u32 dma_bits)
{
	fw->generation = firmware_read(fw, TINYCV_REG_RESET);
	fw->ops = ops & tcv_ops_mask();
	fw->dma_bits = dma_bits;
	fw->head = 0;
	fw->status = TINYCV_HW_OK;

	firmware_write(fw, TINYCV_REG_OPS, fw->ops);
	firmware_write(fw, TINYCV_REG_FEATURES, TCV_FEATURES);
	firmware_write(fw, TINYCV_REG_DMA_BITS, fw->dma_bits);
	firmware_write(fw, TINYCV_REG_HEAD, fw->head);
	firmware_write(fw, TINYCV_REG_STATUS, fw->status);
	firmware_write(fw, TINYCV_REG_RESET_ACK, fw->generation);
}

bool firmware_has_command(const struct firmware *fw)
{
	return fw->status == TINYCV_HW_OK && !firmware_reset_wanted(fw) &&
	       firmware_read(fw, TINYCV_REG_ENABLE) == fw->generation &&
	       firmware_read(fw, TINYCV_REG_TAIL) != fw->head;
}

void firmware_fault(struct firmware *fw, enum tinycv_hw_status status)
{
	fw->status = status;
	firmware_write(fw, TINYCV_REG_STATUS, status);
}

bool firmware_advance(struct firmware *fw)
{
	firmware_write(fw, TINYCV_REG_PROGRESS, ++fw->progress);
	return !firmware_reset_wanted(fw);
}

static bool reachable(const struct firmware *fw, u64 address, size_t bytes)
{
	u64 last = address + bytes - 1;

	return last >= address &&
	       (fw->dma_bits >= 64 || !(last >> fw->dma_bits));
}

bool firmware_dma_read(const struct firmware *fw, u64 address, void *to,
		       size_t bytes)
{
	return reachable(fw, address, bytes) &&
	       fw->board->read(fw->board->context, address, to, bytes);
}

bool firmware_dma_write(const struct firmware *fw, u64 address,
			const void *from, size_t bytes)
{
	return reachable(fw, address, bytes) &&
	       fw->board->write(fw->board->context, address, from, bytes);
}
