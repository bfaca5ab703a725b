// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "inject.h"
#include "machine.h"

#define SLAB DEBUGFS "failslab/"
#define PAGES DEBUGFS "fail_page_alloc/"
/* A line of /proc/kallsyms that is not a module's. */
#define SYMBOL "%31s %*c %511s"

/*
 * Not every cache: kmemleak and the DMA API's checks switch themselves off
 * when they run out of memory.
 */
#define CACHES "/sys/kernel/slab/{kmalloc-[0-9c]*,filp}/failslab"

bool inject_prepare(void)
{
	glob_t caches;

	/* Before, a cache could not be chosen at run time. */
	if (!file_exists(SLAB) || kernel_is_before("6.2"))
		return false;

	assert_int_equal(glob(CACHES, GLOB_BRACE, NULL, &caches), 0);
	for (size_t i = 0; i < caches.gl_pathc; i++)
		file_write(caches.gl_pathv[i], "1");
	globfree(&caches);

	file_write(SLAB "cache-filter", "Y");
	file_write(SLAB "ignore-gfp-wait", "N");
	file_write(SLAB "verbose", "0");
	file_write(PAGES "ignore-gfp-wait", "N");
	file_write(PAGES "ignore-gfp-highmem", "N");
	file_write(PAGES "verbose", "0");
	file_write(DEBUGFS "fail_usercopy/verbose", "0");
	inject_include_pages(false);
	return true;
}

void inject_include_pages(bool include)
{
	file_write(PAGES "min-order", include ? "0" : "99");
}

/* The symbols are in order, so a function ends where the next one starts. */
bool inject_spare(const char *function)
{
	char address[32], name[512] = "";
	FILE *symbols;

	if (!file_exists(SLAB "reject-start"))
		return false;

	symbols = fopen("/proc/kallsyms", "re");
	assert_non_null(symbols);
	while (strcmp(name, function))
		assert_int_equal(fscanf(symbols, SYMBOL, address, name), 2);
	file_write(SLAB "reject-start", text_of("0x%s", address));
	assert_int_equal(fscanf(symbols, SYMBOL, address, name), 2);
	file_write(SLAB "reject-end", text_of("0x%s", address));
	fclose(symbols);
	return true;
}

int inject_open(void)
{
	return must(open("/proc/thread-self/fail-nth", O_RDWR | O_CLOEXEC));
}

void inject_arm(int injector, unsigned int chance)
{
	const char *text = text_of("%u", chance);

	must(write(injector, text, strlen(text)));
}

bool inject_disarm(int injector)
{
	char left[16] = "";

	/* Either call can use the fault up, and then leaves nothing to do. */
	if (pread(injector, left, sizeof(left), 0) < 0 ||
	    write(injector, "0", 1) < 0)
		return false;
	return left[0] == '0';
}
