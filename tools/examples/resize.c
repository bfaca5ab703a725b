// SPDX-License-Identifier: MIT
/* A first resize: two grey pixels become four. */
#include <stdio.h>
#include <tinycv.h>

int main(void)
{
	uint8_t in[2] = { 0, 200 }, out[4];
	struct tinycv_image src = {
		.planes[0].data = in, .width = 2, .height = 1, .channels = 1
	};
	struct tinycv_image dst = {
		.planes[0].data = out, .width = 4, .height = 1, .channels = 1
	};
	struct tinycv *ctx;

	if (tinycv_open(&ctx, NULL) || tinycv_resize(ctx, &src, &dst, NULL)) {
		fprintf(stderr, "resize: %s\n", tinycv_last_error());
		return 1;
	}

	printf("%d %d %d %d on %s\n", out[0], out[1], out[2], out[3],
	       tinycv_engine_name(tinycv_last_engine()));
	tinycv_close(ctx);
	return 0;
}
