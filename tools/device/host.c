// SPDX-License-Identifier: MIT
/* The firmware's board, made of a process beside QEMU. */
#include <poll.h>
#include <stdlib.h>

#include "control.h"
#include "firmware/ring.h"
#include "guest.h"
#include "kernels/detect.h"

#define DMA_BITS 64

/**
 * struct host - One accelerator
 * @guest: Its guest.
 * @board: What the firmware sees of that.
 * @fw: The firmware.
 * @hung: It runs nothing until a reset.
 * @spinning: Likewise, but it reports progress.
 * @quiet: It keeps the next interrupt to itself.
 * @slow_ms: How long it sleeps before each piece of work.
 */
struct host {
	struct guest *guest;
	struct board board;
	struct firmware fw;
	bool hung;
	bool spinning;
	bool quiet;
	u32 slow_ms;
};

static bool host_read(void *context, u64 address, void *to, size_t bytes)
{
	const struct host *host = context;
	const u8 *from = ram_find(&host->guest->ram, address, bytes);

	return from && memcpy(to, from, bytes);
}

static bool host_write(void *context, u64 address, const void *from,
		       size_t bytes)
{
	const struct host *host = context;
	u8 *to = ram_find(&host->guest->ram, address, bytes);

	return to && memcpy(to, from, bytes);
}

static void host_pace(void *context)
{
	const struct host *host = context;

	if (host->slow_ms)
		poll(NULL, 0, (int)host->slow_ms);
}

static void host_reset(struct host *host)
{
	if (control_exists(host->guest->control, "no-reset"))
		return;

	host->hung = false;
	host->spinning = false;
	firmware_reset(&host->fw,
		       control_number(host->guest->control, "ops", U32_MAX),
		       control_number(host->guest->control, "dma-bits",
				      DMA_BITS));
}

/*
 * Claims commands that it never ran: by turns the next one, whose completion is
 * then stale, and far more than were sent.
 */
static void host_talk_nonsense(struct host *host)
{
	struct firmware *fw = &host->fw;

	firmware_write(fw, TINYCV_REG_HEAD,
		       fw->head + (fw->generation % 2 ? 1 : GARBAGE_HEAD));
	host->hung = true;
}

/* Returns whether an interrupt is due for it. */
static bool host_run_command(struct host *host)
{
	int control = host->guest->control;

	if (control_take(control, "die"))
		exit(0);

	host->spinning = control_take(control, "spin");
	host->hung = host->spinning || control_take(control, "hang");
	if (host->hung)
		return false;

	host->quiet |= control_take(control, "lose-irq");
	host->slow_ms = control_number(control, "slow", 0);

	if (control_take(control, "fault"))
		firmware_fault(&host->fw, TINYCV_HW_INTERNAL);
	else if (control_take(control, "garbage"))
		host_talk_nonsense(host);
	else
		firmware_run_command(&host->fw);
	return true;
}

static void host_doorbell(struct host *host)
{
	bool interrupt = false;

	if (firmware_reset_wanted(&host->fw))
		host_reset(host);
	if (host->spinning)
		firmware_advance(&host->fw);

	while (!host->hung && firmware_has_command(&host->fw))
		interrupt |= host_run_command(host);

	if (interrupt && !host->quiet)
		ivshmem_interrupt(&host->guest->link);
	host->quiet = false;
}

void device_serve(struct guest *guest)
{
	struct host state = { .guest = guest }, *host = &state;

	host->board = (struct board){
		.context = host,
		.read = host_read,
		.write = host_write,
		.alloc = malloc,
		.free = free,
		.pace = host_pace,
		.regs = host->guest->link.page,
		.kernels = tcv_best_kernels(),
	};
	firmware_init(&host->fw, &host->board);

	ivshmem_accept(&host->guest->link);
	while (ivshmem_wait(&host->guest->link, host->spinning ? SPIN_MS : -1))
		host_doorbell(host);
}
