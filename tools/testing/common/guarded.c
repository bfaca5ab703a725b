// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "guarded.h"

struct guarded guarded_map(size_t size)
{
	size_t page = sysconf(_SC_PAGESIZE);
	u8 *all;

	size = ALIGN(size, page);
	all = mmap(NULL, size + 2 * page, PROT_NONE,
		   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (all == MAP_FAILED ||
	    (size && mprotect(all + page, size, PROT_READ | PROT_WRITE)))
		err(EXIT_FAILURE, "cannot map %zu guarded bytes", size);
	return (struct guarded){ all + page, size };
}

void guarded_unmap(struct guarded *memory)
{
	size_t page = sysconf(_SC_PAGESIZE);

	munmap(memory->start - page, memory->size + 2 * page);
	*memory = (struct guarded){};
}
