// SPDX-License-Identifier: MIT
/* Each allocation and each user copy of a call fails in its turn. */
#include <xf86drm.h>

#include "exporter.h"
#include "inject.h"
#include "rig.h"

/*
 * Calls @attempt with one chance after another, until it has not met the fault.
 * The teardown then finds whatever an error path has leaked.
 */
static void sweep(bool (*attempt)(int injector, unsigned int chance))
{
	unsigned int chance = 1;
	int injector;

	skip_unless(inject_prepare(), "this kernel cannot inject faults");
	injector = inject_open();
	while (attempt(injector, chance))
		chance++;
	assert_true(chance > 3);
	assert_pair_runs(&rig, rig_engine);
}

static void assert_out_of_memory(int err)
{
	if (err && err != -ENOMEM && err != -EFAULT)
		fail_msg("the call gave %s", strerror(-err));
}

static bool attempt_open(int injector, unsigned int chance)
{
	const char *path = text_of("/proc/self/fd/%d", rig.node);
	int node, err;

	inject_arm(injector, chance);
	node = open(path, O_RDWR);
	err = node < 0 ? -errno : 0;
	assert_out_of_memory(err);
	return inject_disarm(injector);
}

static void opening_unwinds(void **state)
{
	sweep(attempt_open);
}

static bool attempt_create(int injector, unsigned int chance)
{
	bool injected;
	u32 handle;
	int err;

	inject_include_pages(true);
	inject_arm(injector, chance);
	err = try_create(rig.node, 3 * PAGE, &handle);
	injected = inject_disarm(injector);
	inject_include_pages(false);
	assert_out_of_memory(err);
	return injected;
}

static void creating_unwinds(void **state)
{
	sweep(attempt_create);
}

static bool attempt_sharing(int injector, unsigned int chance)
{
	struct buffer buffer = buffer_new(rig.node, PAGE);
	int other = node_open(CPU_DRIVER), dmabuf;
	u32 handle;

	inject_arm(injector, chance);
	if (drmPrimeHandleToFD(rig.node, buffer.handle, DRM_RDWR, &dmabuf))
		assert_out_of_memory(-errno);
	else
		assert_out_of_memory(try_import(other, dmabuf, &handle));
	return inject_disarm(injector);
}

static void exporting_and_importing_unwind(void **state)
{
	sweep(attempt_sharing);
}

/* With new buffers each time, since only a first use maps them. */
static bool attempt_submit(int injector, unsigned int chance)
{
	struct pair pair = pair_new(rig.node);
	struct drm_tinycv_submit args = submit_of(&pair.op, 1, rig_engine);
	struct drm_tinycv_sync wait = {
		.handle = syncobj_new(rig.node,
				      submit_op(rig.node, &rig.op, CPU)),
	};
	struct drm_tinycv_sync signal = { syncobj_new(rig.node, -1), 0, 1 };
	bool injected;
	int err;

	args.waits = array_of(&wait);
	args.signals = array_of(&signal);
	inject_arm(injector, chance);
	err = try_submit(rig.node, &args);
	injected = inject_disarm(injector);

	assert_int_equal(try_access(rig.node, pair.dst.handle, ACCESS_BOTH,
				    now_ns() + PATIENCE_MS * NS_PER_MS),
			 0);
	assert_out_of_memory(err);
	/* The last fault is in the copy back, after the job was taken. */
	if (!err || (err == -EFAULT && pair.dst.map[0] != BLANK)) {
		assert_pair_done(&pair);
	} else {
		assert_blank(pair.dst.map, PAGE);
		assert_int_equal(syncobj_point(rig.node, signal.handle), 0);
	}
	return injected;
}

/* A place in the queue that leaked would be the only one. */
static void submitting_unwinds(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, ACCEL);

	sweep(attempt_submit);
	param_set("max_user_jobs", 1);
	args.flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
}

static struct drm_tinycv_op letterbox_with_table(void)
{
	static const u8 table[TCV_MAX_TABLE];
	struct drm_tinycv_op op = rig.op;

	op.kind = DRM_TINYCV_OP_LETTERBOX;
	op.letterbox =
		(struct drm_tinycv_letterbox){ .table = (uintptr_t)table };
	op.dst.channels = 3;
	op.dst.width = SIDE / 4;
	return op;
}

static bool attempt_table(int injector, unsigned int chance)
{
	struct drm_tinycv_op op = letterbox_with_table();
	struct drm_tinycv_submit args = submit_of(&op, 1, CPU);
	bool injected;
	int err;

	args.flags = 0;
	inject_arm(injector, chance);
	err = try_submit(rig.node, &args);
	injected = inject_disarm(injector);
	assert_out_of_memory(err);
	return injected;
}

static void copying_a_table_unwinds(void **state)
{
	struct drm_tinycv_op op = letterbox_with_table();

	/* This maps the buffers, which leaves the sweep fewer chances. */
	assert_int_equal(run_op(rig.node, &op, CPU), 0);
	sweep(attempt_table);
}

static bool attempt_import_job(int injector, unsigned int chance)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, ACCEL);
	bool injected;
	int err;

	rig.dst = buffer_import(rig.node, heap_dmabuf(PAGE, O_RDWR));
	rig.op.dst.planes[0].handle = rig.dst.handle;
	inject_arm(injector, chance);
	err = try_submit(rig.node, &args);
	injected = inject_disarm(injector);

	assert_out_of_memory(err);
	if (!err) {
		assert_int_equal(fence_finish(args.fence_fd), 0);
		assert_pair_done(&rig);
	}
	return injected;
}

static void mapping_an_import_unwinds(void **state)
{
	sweep(attempt_import_job);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(opening_unwinds),
		RIG_TEST(creating_unwinds),
		RIG_TEST(exporting_and_importing_unwind),
		RIG_TEST_ON_BOTH(submitting_unwinds),
		RIG_TEST(copying_a_table_unwinds),
		RIG_TEST(mapping_an_import_unwinds),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
