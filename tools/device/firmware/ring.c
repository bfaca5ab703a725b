// SPDX-License-Identifier: MIT
#include "command.h"
#include "ring.h"

static u64 read_address(const struct firmware *fw, u32 low, u32 high)
{
	return firmware_read(fw, low) | (u64)firmware_read(fw, high) << 32;
}

static enum tinycv_hw_status run_slot(struct firmware *fw, u64 slot)
{
	u64 commands = read_address(fw, TINYCV_REG_COMMANDS_LO,
				    TINYCV_REG_COMMANDS_HI);
	u64 completions = read_address(fw, TINYCV_REG_COMPLETIONS_LO,
				       TINYCV_REG_COMPLETIONS_HI);
	struct tinycv_hw_completion done;
	struct tinycv_hw_command command;

	if (!firmware_dma_read(fw, commands + slot * sizeof(command), &command,
			       sizeof(command)))
		return TINYCV_HW_BAD_RING;

	done.cookie = command.cookie;
	done.status = command_run(fw, &command);

	if (!firmware_dma_write(fw, completions + slot * sizeof(done), &done,
				sizeof(done)))
		return TINYCV_HW_BAD_RING;

	firmware_write(fw, TINYCV_REG_HEAD, ++fw->head);
	return done.status;
}

void firmware_run_command(struct firmware *fw)
{
	u32 size = firmware_read(fw, TINYCV_REG_RING_SIZE);
	u32 queued = firmware_read(fw, TINYCV_REG_TAIL) - fw->head;
	enum tinycv_hw_status status = TINYCV_HW_BAD_RING;

	if (size && !(size & (size - 1)) && queued <= size)
		status = run_slot(fw, fw->head % size);
	if (status != TINYCV_HW_OK)
		firmware_fault(fw, status);
}
