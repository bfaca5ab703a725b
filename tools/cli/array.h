/* SPDX-License-Identifier: MIT */
/* The elements of an array, which follow its header in .npy and IDX alike. */
#ifndef CLI_ARRAY_H
#define CLI_ARRAY_H

#include "format.h"

/**
 * struct stored - How a file holds an element
 * @kind: As NumPy has it: 'u', 'i', 'f' or 'b'.
 * @size: Its bytes.
 * @big_endian: Their order.
 */
struct stored {
	char kind;
	unsigned int size;
	bool big_endian;
};

/* The type that such elements are read as, or -1. Sets no message. */
int array_type(const struct source *source, const struct stored *stored);

/* Checks the tensor's shape and reads its elements, which end the file. */
int array_read(const struct source *source, const struct stored *stored,
	       struct tensor *tensor);

#endif /* CLI_ARRAY_H */
