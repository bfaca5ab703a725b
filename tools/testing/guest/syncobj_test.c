// SPDX-License-Identifier: MIT
/* What DRM's syncobj ioctls allocate counts against a limit for each user. */
#include <sys/eventfd.h>
#include <unistd.h>
#include <xf86drm.h>

#include "rig.h"

#define DEFAULT_LIMIT 16384
#define LIMIT 200
#define MILLION 1000000

/* Debian 12's headers are older than this ioctl. */
struct syncobj_eventfd {
	u32 handle;
	u32 flags;
	u64 point;
	s32 fd;
	u32 pad;
};

#define SYNCOBJ_EVENTFD DRM_IOWR(0xcf, struct syncobj_eventfd)

static int lower_the_limit(void **state)
{
	rig_setup(state);
	param_set("max_user_syncobjs", LIMIT);
	return 0;
}

static int restore_the_limit(void **state)
{
	param_set("max_user_syncobjs", DEFAULT_LIMIT);
	return rig_teardown(state);
}

/* Repeats an ioctl until the limit refuses it, and returns how often it worked. */
static u32 repeat(int node, unsigned long request, void *args, u32 most)
{
	for (u32 count = 0; count < most; count++) {
		int err = try_ioctl(node, request, args);

		if (err) {
			assert_int_equal(err, -EDQUOT);
			return count;
		}
	}
	return most;
}

static u32 create_all(int node)
{
	struct drm_syncobj_create args = {};

	return repeat(node, DRM_IOCTL_SYNCOBJ_CREATE, &args, MILLION);
}

/* How many more the rig's user could create. */
static u32 room_left(void)
{
	int node = node_open(CPU_DRIVER);
	u32 count = create_all(node);

	close(node);
	return count;
}

static void a_million_syncobjs_are_refused(void **state)
{
	assert_int_equal(create_all(rig.node), DEFAULT_LIMIT);
}

static void the_limit_is_each_users_across_files_and_nodes(void **state)
{
	int other = node_open(ACCEL_DRIVER);

	syncobj_new(rig.node, -1);
	assert_int_equal(create_all(other), LIMIT - 1);
	assert_int_equal(room_left(), 0);
	assert_int_equal(create_all(node_open_as(CPU_DRIVER, NOBODY)), LIMIT);

	must(drmSyncobjDestroy(other, 5));
	assert_int_equal(create_all(other), 1);
	must(drmSyncobjDestroy(other, LIMIT - 1));
	assert_int_equal(room_left(), 1);
	close(other);
	assert_int_equal(room_left(), LIMIT - 1);
}

static void handles_of_one_syncobj_count(void **state)
{
	struct drm_syncobj_handle args = {};

	must(drmSyncobjHandleToFD(rig.node, syncobj_new(rig.node, -1),
				  &args.fd));
	assert_int_equal(repeat(rig.node, DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE, &args,
				MILLION),
			 LIMIT - 1);
}

/* DRM makes the syncobj, and then fails to write its handle back. */
static void a_call_that_fails_late_counts(void **state)
{
	static const struct drm_syncobj_create read_only = { .handle = 1 };

	assert_int_equal(try_ioctl(rig.node, DRM_IOCTL_SYNCOBJ_CREATE,
				   (void *)&read_only),
			 -EFAULT);
	assert_int_equal(room_left(), LIMIT - 1);
}

static void importing_a_fence_leaves_no_charge(void **state)
{
	int fence = submit_op(rig.node, &rig.op, CPU);

	for (u32 i = 0; i < 2 * LIMIT; i++)
		must(drmSyncobjDestroy(rig.node, syncobj_new(rig.node, fence)));
	assert_int_equal(room_left(), LIMIT);
}

static void points_count_while_they_are_pending(void **state)
{
	int hold = hold_device(rig.node);
	struct drm_syncobj_transfer args = {
		.src_handle = syncobj_new(rig.node, hold),
		.dst_handle = syncobj_new(rig.node, -1),
		.dst_point = 1,
	};

	assert_int_equal(repeat(rig.node, DRM_IOCTL_SYNCOBJ_TRANSFER, &args,
				2 * LIMIT),
			 LIMIT - 2);
	hold_release();
	assert_int_equal(fence_wait(hold), 0);
	assert_int_equal(repeat(rig.node, DRM_IOCTL_SYNCOBJ_TRANSFER, &args,
				2 * LIMIT),
			 2 * LIMIT);
	assert_int_equal(room_left(), LIMIT - 2);
}

static void eventfds_count_while_they_wait(void **state)
{
	struct syncobj_eventfd args = {
		.handle = syncobj_new(rig.node, -1),
		.fd = must(eventfd(0, EFD_CLOEXEC)),
	};

	skip_unless(!kernel_is_before("6.6"), "DRM has no such ioctl yet");
	assert_int_equal(repeat(rig.node, SYNCOBJ_EVENTFD, &args, 2 * LIMIT),
			 LIMIT - 1);

	/* A program that reuses the syncobj for each frame never meets the limit. */
	for (u32 i = 0; i < 2 * LIMIT; i++) {
		must(drmSyncobjSignal(rig.node, &args.handle, 1));
		must(drmSyncobjReset(rig.node, &args.handle, 1));
		assert_int_equal(try_ioctl(rig.node, SYNCOBJ_EVENTFD, &args),
				 0);
	}
	must(drmSyncobjDestroy(rig.node, args.handle));
	assert_int_equal(room_left(), LIMIT);
}

static void a_large_wait_counts_while_it_lasts(void **state)
{
	u32 handles[LIMIT];
	uint64_t points[LIMIT] = {};

	handles[0] = syncobj_new(rig.node, submit_op(rig.node, &rig.op, CPU));
	for (u32 i = 1; i < LIMIT; i++)
		handles[i] = handles[0];

	assert_int_equal(drmSyncobjWait(rig.node, handles, LIMIT, 0, 0, NULL),
			 -EDQUOT);
	assert_int_equal(drmSyncobjTimelineWait(rig.node, handles, points,
						LIMIT, 0, 0, NULL),
			 -EDQUOT);
	assert_int_equal(drmSyncobjWait(rig.node, handles, LIMIT - 1, 0, 0,
					NULL),
			 0);
	assert_int_equal(create_all(rig.node), LIMIT - 1);
	assert_int_equal(drmSyncobjWait(rig.node, handles, 1, 0, 0, NULL), 0);
}

#define LIMIT_TEST(test)                                       \
	cmocka_unit_test_setup_teardown(test, lower_the_limit, \
					restore_the_limit)

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_million_syncobjs_are_refused),
		LIMIT_TEST(the_limit_is_each_users_across_files_and_nodes),
		LIMIT_TEST(handles_of_one_syncobj_count),
		LIMIT_TEST(a_call_that_fails_late_counts),
		LIMIT_TEST(importing_a_fence_leaves_no_charge),
		LIMIT_TEST(points_count_while_they_are_pending),
		LIMIT_TEST(eventfds_count_while_they_wait),
		LIMIT_TEST(a_large_wait_counts_while_it_lasts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
