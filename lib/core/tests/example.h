/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Small operations with their results written out. */
#ifndef TCV_EXAMPLE_H
#define TCV_EXAMPLE_H

#include "sample.h"

#define TCV_EXAMPLES 27
#define TCV_EXAMPLE_ELEMENTS 16

/**
 * struct tcv_example - An operation on one channel, and its result
 * @name: What it shows.
 * @type: Of both images.
 * @size: Width and height of the source, then of the destination.
 * @op: Its kind and parameters.
 * @src: The bits of each source element.
 * @want: The bits of each result.
 */
struct tcv_example {
	const char *name;
	u32 type;
	u32 size[4];
	struct drm_tinycv_op op;
	u32 src[TCV_EXAMPLE_ELEMENTS];
	u32 want[TCV_EXAMPLE_ELEMENTS];
};

extern const struct tcv_example tcv_examples[TCV_EXAMPLES];

/* Makes the sample, and fills in its source and the right destination. */
void tcv_example_load(const struct tcv_example *example,
		      struct tcv_sample *sample, u8 *src, u8 *want);

#endif /* TCV_EXAMPLE_H */
