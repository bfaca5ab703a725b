/* SPDX-License-Identifier: MIT */
/* The guest's RAM, which QEMU keeps in a shared file. */
#ifndef DEVICE_RAM_H
#define DEVICE_RAM_H

#include "base.h"

#define RAM_MAX_REGIONS 8

struct ram_region {
	u64 address;
	u64 file_offset;
	u64 size;
	u8 *memory;
};

struct ram {
	struct ram_region regions[RAM_MAX_REGIONS];
	unsigned int count;
};

/* Both return 0 or -errno. @text is ADDRESS:FILE_OFFSET:SIZE. */
int ram_add_region(struct ram *ram, const char *text);
int ram_map(struct ram *ram, const char *path);

/* Where some bytes of the guest are, or NULL unless one region has them all. */
u8 *ram_find(const struct ram *ram, u64 address, size_t bytes);

#endif /* DEVICE_RAM_H */
