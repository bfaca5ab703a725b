/* SPDX-License-Identifier: MIT */
/* The file formats, and what their readers and writers share. */
#ifndef CLI_FORMAT_H
#define CLI_FORMAT_H

#include <stdio.h>

#include "tensor.h"

/**
 * struct format - A kind of file
 * @read: Fills in an empty tensor, which the caller frees even on failure.
 * @holds: Fails unless such a file can hold @shape. NULL if it holds all.
 * @write: Writes a tensor that it holds, and may spoil the pixels.
 */
struct format {
	int (*read)(FILE *file, const struct tinycv_limits *limits,
		    struct tensor *tensor);
	int (*holds)(const struct shape *shape);
	int (*write)(FILE *file, struct tensor *tensor);
};

extern const struct format png_format, jpeg_format, npy_format, idx_format;

#define FORMAT_NAMES ".png, .jpg, .npy or .idx"

/* Goes by the extension, in any case. NULL if it is unknown. */
const struct format *format_of(const char *path);

/* Bytes that are still to be read, or UINT64_MAX for a pipe. */
uint64_t bytes_left(FILE *file);

/* Fails if the file ends first, and says that it ends in @part. */
int read_exactly(FILE *file, void *to, size_t size, const char *part);

/* Reads the signature of the format @name. */
int read_magic(FILE *file, const void *magic, size_t size, const char *name);

/* Checks the tensor's shape and reads its elements, which end the file. */
int read_elements(FILE *file, const struct tinycv_limits *limits,
		  struct tensor *tensor);

int write_exactly(FILE *file, const void *from, size_t size);

/* Fails unless @shape is one interleaved image, as a file @name needs. */
int holds_picture(const struct shape *shape, const char *name);

/* Turns @tensor upright, as the EXIF block at @exif says. */
int exif_apply(const uint8_t *exif, size_t size, struct tensor *tensor);

#endif /* CLI_FORMAT_H */
