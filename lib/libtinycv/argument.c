// SPDX-License-Identifier: MIT
#include "argument.h"

/* More than any structure will need, and less than most uninitialised values. */
#define MAX_STRUCT_SIZE 4096

int tcvl_check_struct_size(const char *name, u64 size, size_t known)
{
	if (size < known || size > MAX_STRUCT_SIZE)
		return tcvl_fail(-EINVAL,
				 "%s.sz is %llu; set it to the sizeof, %zu",
				 name, (unsigned long long)size, known);
	return 0;
}

int tcvl_check_tail(const void *opts, u64 size, size_t known)
{
	int err = tcvl_check_struct_size("opts", size, known);
	const u8 *bytes = opts;

	for (size_t at = known; !err && at < size; at++)
		if (bytes[at])
			err = tcvl_fail(-E2BIG, "opts needs a newer libtinycv");
	return err;
}
