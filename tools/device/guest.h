/* SPDX-License-Identifier: MIT */
/* A guest in QEMU, as the device sees it. */
#ifndef DEVICE_GUEST_H
#define DEVICE_GUEST_H

#include "ivshmem.h"
#include "ram.h"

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

/* Runs the accelerator for one QEMU, until that exits. */
void device_serve(struct guest *guest);

#endif /* DEVICE_GUEST_H */
