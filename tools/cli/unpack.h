/* SPDX-License-Identifier: MIT */
/* An array inside an archive, which is unpacked only as far as it is read. */
#ifndef CLI_UNPACK_H
#define CLI_UNPACK_H

#include "format.h"

enum packing {
	PACKING_STORED,
	PACKING_DEFLATE,
	PACKING_GZIP,
};

/**
 * struct member - Packed bytes, which start where the source's file stands
 * @packing: How they are packed.
 * @size: How many they are. gzip takes the rest of the file.
 * @crc: Of the unpacked bytes. gzip has its own.
 */
struct member {
	enum packing packing;
	uint64_t size;
	uint32_t crc;
};

/* Reads the .npy or IDX file that @member holds. */
int unpack_array(const struct source *source, const struct member *member,
		 struct tensor *tensor);

#endif /* CLI_UNPACK_H */
