// SPDX-License-Identifier: MIT
/* The device never comes back from this, so it is the last test of a boot. */
#include "retirement.h"
#include "rig.h"

static void a_device_that_dies_is_retired(void **state)
{
	assert_retired_by("die");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(a_device_that_dies_is_retired,
				       rig_setup),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
