// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ram.h"

static bool parse_number(const char **text, char terminator, u64 *value)
{
	char *end;

	errno = 0;
	*value = strtoull(*text, &end, 0);
	if (errno || end == *text || *end != terminator)
		return false;
	*text = end + 1;
	return true;
}

int ram_add_region(struct ram *ram, const char *text)
{
	struct ram_region region = {};

	if (ram->count == RAM_MAX_REGIONS)
		return -E2BIG;
	if (!parse_number(&text, ':', &region.address) ||
	    !parse_number(&text, ':', &region.file_offset) ||
	    !parse_number(&text, '\0', &region.size))
		return -EINVAL;

	ram->regions[ram->count++] = region;
	return 0;
}

static int map_region(struct ram_region *region, int fd)
{
	struct stat file;

	if (fstat(fd, &file))
		return -errno;
	if (region->size > (u64)file.st_size ||
	    region->file_offset > file.st_size - region->size)
		return -ERANGE;

	region->memory = mmap(NULL, region->size, PROT_READ | PROT_WRITE,
			      MAP_SHARED, fd, (off_t)region->file_offset);
	return region->memory == MAP_FAILED ? -errno : 0;
}

int ram_map(struct ram *ram, const char *path)
{
	int fd = open(path, O_RDWR | O_CLOEXEC);
	int err = 0;

	if (fd < 0)
		return -errno;
	for (unsigned int i = 0; i < ram->count && !err; i++)
		err = map_region(&ram->regions[i], fd);
	close(fd);
	return err;
}

u8 *ram_find(const struct ram *ram, u64 address, size_t bytes)
{
	for (unsigned int i = 0; i < ram->count; i++) {
		const struct ram_region *region = &ram->regions[i];
		u64 offset = address - region->address;

		if (offset < region->size && bytes <= region->size - offset)
			return region->memory + offset;
	}
	return NULL;
}
