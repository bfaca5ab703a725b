/* SPDX-License-Identifier: MIT */
/* cmocka, and a way to show that nothing past a structure is touched. */
#ifndef CHECKS_H
#define CHECKS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define assert_ok(result) assert_int_equal(result, 0)

/* A lasting copy of @data, with a page that faults right after it. */
static inline void *copy_to_edge(const void *data, size_t size)
{
	size_t page = sysconf(_SC_PAGESIZE);
	char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	assert_ptr_not_equal(pages, MAP_FAILED);
	assert_in_range(size, 1, page);
	assert_ok(mprotect(pages + page, page, PROT_NONE));
	return memcpy(pages + page - size, data, size);
}

/* The same for a struct @tag with these initializers. */
#define AT_EDGE(tag, ...) \
	copy_to_edge(&(struct tag){ __VA_ARGS__ }, sizeof(struct tag))

#endif /* CHECKS_H */
