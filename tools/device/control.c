// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "control.h"

bool control_take(int folder, const char *name)
{
	return !unlinkat(folder, name, 0);
}

bool control_exists(int folder, const char *name)
{
	return !faccessat(folder, name, F_OK, 0);
}

u32 control_number(int folder, const char *name, u32 otherwise)
{
	int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
	char text[32] = {};
	ssize_t length;

	if (fd < 0)
		return otherwise;
	length = read(fd, text, sizeof(text) - 1);
	close(fd);
	return length > 0 ? strtoul(text, NULL, 0) : otherwise;
}
