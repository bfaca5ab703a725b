/* SPDX-License-Identifier: MIT */
/* The samples of one page of a TIFF, whatever they mean. */
#ifndef CLI_TIFF_SAMPLES_H
#define CLI_TIFF_SAMPLES_H

#include <tiffio.h>

#include "common/tensor.h"

/* Tiles may overhang a small image, and tables need room too. */
#define TIFF_SPARE_BYTES ((uint64_t)16 << 20)

/* The narrowest type for such samples, or f32 for float64. -1 if there is none. */
int tiff_sample_type(uint16_t sample_format, uint16_t bits);

/* Interleaves the page's strips or tiles in @tensor, which has their shape. */
int tiff_read_samples(TIFF *tiff, struct tensor *tensor);

#endif /* CLI_TIFF_SAMPLES_H */
