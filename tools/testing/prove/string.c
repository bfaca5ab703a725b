// SPDX-License-Identifier: MIT
/* CBMC's own C library would be preprocessed for the host, and not the target. */
#include "base.h"

void *memcpy(void *to, const void *from, size_t size)
{
	for (size_t i = 0; i < size; i++)
		((u8 *)to)[i] = ((const u8 *)from)[i];
	return to;
}

void *memset(void *to, int value, size_t size)
{
	for (size_t i = 0; i < size; i++)
		((u8 *)to)[i] = value;
	return to;
}
