// SPDX-License-Identifier: MIT
/* Seeded geometries, which show the cliffs that chosen sizes would miss. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"

#define SHORTEST 16
#define LONGEST 2048

/* Each doubling of a side is as likely as any other. */
static uint32_t side(unsigned short *seed, uint32_t most)
{
	return lround(SHORTEST * pow((double)most / SHORTEST, erand48(seed)));
}

static struct size any_size(unsigned short *seed, struct size most)
{
	uint32_t width = side(seed, most.width);

	return (struct size){ width, side(seed, most.height) };
}

struct bench_case swept_case(uint32_t number)
{
	static const enum kind kinds[] = { LINEAR, NEAREST, AREA, LETTERBOX };
	static const uint32_t formats[] = { TINYCV_FORMAT_NV12,
					    TINYCV_FORMAT_I420,
					    TINYCV_FORMAT_YUYV };
	const struct size largest = { LONGEST, LONGEST };
	uint32_t mixed = (number + 1) * 2654435761U;
	unsigned short seed[] = { number, mixed, mixed >> 16 };
	struct bench_case what = {
		.group = "sweep",
		.kind = kinds[number % ARRAY_SIZE(kinds)],
		.channels = 1 + nrand48(seed) % 4,
		.warm_only = true,
		.swept = true,
	};
	uint32_t ratio = 1 + nrand48(seed) % 16;

	/* A quarter shrink by 1, 2, 3 or 4. OpenCV's area differs if it grows. */
	what.src = any_size(seed, largest);
	what.dst = any_size(seed, what.kind == AREA ? what.src : largest);
	if (ratio <= 4) {
		what.dst = (struct size){ what.src.width / ratio & ~1U,
					  what.src.height / ratio & ~1U };
		what.src = (struct size){ what.dst.width * ratio,
					  what.dst.height * ratio };
	}

	if (what.kind == LETTERBOX) {
		what.channels = 3;
		what.format = formats[nrand48(seed) % ARRAY_SIZE(formats)];
		what.src.width &= ~1U;
		what.src.height &= ~1U;
	}
	return what;
}
