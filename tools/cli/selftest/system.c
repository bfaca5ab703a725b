// SPDX-License-Identifier: MIT
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "system.h"

#define MAX_LINE 128
#define MIB (1024 * 1024)

/* Prints nothing for a file that is not there. */
static void print_file(const char *name, const char *path)
{
	FILE *file = fopen(path, "re");
	char line[MAX_LINE];

	if (!file)
		return;
	if (fgets(line, sizeof(line), file))
		printf("%s: %.*s\n", name, (int)strcspn(line, "\n"), line);
	fclose(file);
}

void print_system(const struct tinycv_info *info)
{
	struct utsname names;
	struct sysinfo system;

	printf("library: %s, %zu-bit\n", tinycv_version(),
	       sizeof(void *) * CHAR_BIT);
	if (!uname(&names))
		printf("kernel: %s %s\n", names.release, names.machine);
	print_file("board", "/sys/firmware/devicetree/base/model");
	print_file("product", "/sys/class/dmi/id/product_name");
	if (!sysinfo(&system))
		printf("machine: %d CPUs, %llu MiB, pages of %d bytes\n",
		       get_nprocs(),
		       (unsigned long long)system.totalram * system.mem_unit /
			       MIB,
		       getpagesize());

	if (info->node)
		printf("node: %s, driver %u.%u\n", info->node,
		       info->driver_major, info->driver_minor);
	else
		printf("node: none\n");
}
