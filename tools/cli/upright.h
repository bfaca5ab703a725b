/* SPDX-License-Identifier: MIT */
/* The orientation that cameras record instead of turning the pixels. */
#ifndef CLI_UPRIGHT_H
#define CLI_UPRIGHT_H

#include "tensor.h"

/* Like viewers, takes a senseless value of TIFF's tag to mean upright. */
int turn_upright(struct tensor *tensor, uint32_t orientation);

/* Applies the tag of an EXIF block, with or without its "Exif" prefix. */
int exif_apply(const uint8_t *exif, size_t size, struct tensor *tensor);

#endif /* CLI_UPRIGHT_H */
