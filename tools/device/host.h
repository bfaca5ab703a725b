/* SPDX-License-Identifier: MIT */
/* The firmware's board, made of a process beside QEMU. */
#ifndef DEVICE_HOST_H
#define DEVICE_HOST_H

#include "firmware/firmware.h"
#include "ivshmem.h"
#include "ram.h"

/**
 * struct host - One accelerator
 * @ram: The guest's memory, mapped.
 * @link: Its registers, doorbell and interrupt.
 * @control: The folder of faults, or -1.
 * @board: What the firmware sees of all this.
 * @fw: The firmware.
 * @hung: It runs nothing until a reset.
 * @spinning: Likewise, but it reports progress.
 * @quiet: It keeps the next interrupt to itself.
 * @slow_ms: How long it sleeps before each piece of work.
 */
struct host {
	struct ram ram;
	struct ivshmem link;
	int control;
	struct board board;
	struct firmware fw;
	bool hung;
	bool spinning;
	bool quiet;
	u32 slow_ms;
};

/* Once @link is listening: serves one QEMU, until it goes. */
void host_serve(struct host *host);

#endif /* DEVICE_HOST_H */
