// SPDX-License-Identifier: MIT
/* The device never comes back from this, so it is the last test of a boot. */
#include "retirement.h"
#include "rig.h"

static void a_device_that_dies_is_retired(void **state)
{
	assert_retired_by("die");
}

/* It may still be running, so what it could write is never given back. */
static void unbinding_a_dead_device_keeps_its_buffers(void **state)
{
	/* DMA debugging would rightly call that a leak. */
	dma_debug_mute();
	param_set("timeout_ms", 1);
	device_unbind();
	assert_int_equal(try_bind(), -ETIMEDOUT);
	assert_rig_is_never_freed();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(a_device_that_dies_is_retired,
				       rig_setup),
		cmocka_unit_test(unbinding_a_dead_device_keeps_its_buffers),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
