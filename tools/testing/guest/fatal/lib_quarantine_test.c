// SPDX-License-Identifier: MIT
/* The device is unbound and never stops, so this is the last test of a boot. */
#include "guest_rig.h"

static void assert_quarantined(struct tinycv_buffer *buffer)
{
	assert_fails(tinycv_buffer_wait(buffer, TINYCV_ACCESS_READ, 0),
		     -ENOTRECOVERABLE, "quarantined");
	assert_fails(tinycv_buffer_begin(buffer, TINYCV_ACCESS_READ),
		     -ENOTRECOVERABLE, "quarantined");
}

static void assert_quarantined_in(enum tinycv_engine wanted, int dmabuf)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = wanted);
	struct tinycv_buffer *buffer;
	struct tinycv *other;

	assert_works(tinycv_open(&other, &opts));
	assert_works(tinycv_buffer_import(other, dmabuf, &buffer));
	assert_quarantined(buffer);
	tinycv_buffer_destroy(buffer);
	tinycv_close(other);
}

static void only_stuck_writes_are_quarantined(void **state)
{
	struct page shared = page_new(), later = page_new();
	int dmabuf;

	assert_works(tinycv_buffer_export(shared.buffer, TINYCV_ACCESS_RW,
					  &dmabuf));
	control_set("hang", 1);
	assert_works(tinycv_batch_rotl(batch, &src.image, &shared.image, 1));
	queue_rotation(&src.image, &dst.image);
	queue_rotation(&src.image, &later.image);
	wait_until(!control_pending("hang"));

	/* DMA debugging would rightly report the buffers as leaked. */
	dma_debug_mute();
	device_refuse_resets();
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	device_unbind();

	assert_quarantined(dst.buffer);
	assert_quarantined(shared.buffer);
	assert_quarantined_in(TINYCV_ENGINE_CPU, dmabuf);
	assert_quarantined_in(TINYCV_ENGINE_USER, dmabuf);
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1),
		     -ENOTRECOVERABLE, "quarantined");

	assert_works(tinycv_rotl(ctx, &src.image, &later.image, 2));
	assert_rotated(later.data, src.data, PAGE, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(only_stuck_writes_are_quarantined,
				       library_setup),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
