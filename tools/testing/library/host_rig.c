// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "host_rig.h"

struct tinycv *ctx;

int library_setup(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);

	unsetenv("TINYCV_ENGINE");
	unsetenv("TINYCV_SIMD");
	return tinycv_open(&ctx, &opts);
}

int library_teardown(void **state)
{
	tinycv_close(ctx);
	ctx = NULL;
	return 0;
}

void fill_with_noise(void *bytes, size_t size, u64 seed)
{
	struct tcv_random random = { .seed = seed };

	tcv_random_bytes(&random, bytes, size);
}
