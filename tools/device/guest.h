/* SPDX-License-Identifier: MIT */
/* A guest in QEMU, as either kind of accelerator sees it. */
#ifndef DEVICE_GUEST_H
#define DEVICE_GUEST_H

#include "ivshmem.h"
#include "ram.h"

/* For the fault "garbage": further on than any ring is long. */
#define GARBAGE_HEAD 0x40000000
/* For the fault "spin": the time between two steps of progress. */
#define SPIN_MS 1

/**
 * struct guest - What a device's process is connected to
 * @ram: The guest's memory, mapped.
 * @link: The registers, doorbell and interrupt. It is listening.
 * @control: The folder of faults, or -1.
 */
struct guest {
	struct ram ram;
	struct ivshmem link;
	int control;
};

/* Each device has its own. Serves one QEMU, until it goes. */
void device_serve(struct guest *guest);

#endif /* DEVICE_GUEST_H */
