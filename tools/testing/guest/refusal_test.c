// SPDX-License-Identifier: MIT
/*
 * A bad submit names its fault, writes nothing and logs nothing. The fault is
 * in the second of two operations, so the first must not have run either.
 */
#include <sys/resource.h>

#include "guarded.h"
#include "rig.h"

#define TOO_MANY 100000

struct request {
	struct drm_tinycv_submit submit;
	struct drm_tinycv_op good, op;
	struct drm_tinycv_sync wait, signal;
};

struct fault {
	size_t offset, size;
	u64 value;
	int error;
	u32 reason;
	const char *field;
};

#define FAULT(member, value, error, reason, field)                       \
	{                                                                \
		offsetof(struct request, member),                        \
			sizeof(((struct request *)NULL)->member), value, \
			error, DRM_TINYCV_REASON_##reason, field         \
	}

static const struct fault faults[] = {
	FAULT(submit.flags, 32, EINVAL, UNKNOWN, "submit.flags"),
	FAULT(submit.engine, 3, EINVAL, UNKNOWN, "submit.engine"),
	FAULT(submit.ops.count, 0, EINVAL, TOO_SMALL, "submit.ops.count"),
	FAULT(submit.ops.count, 257, E2BIG, OVER_LIMIT, "submit.ops.count"),
	FAULT(submit.ops.count, U32_MAX, E2BIG, OVER_LIMIT, "submit.ops.count"),
	FAULT(submit.ops.stride, 0, EINVAL, TOO_SMALL, "submit.ops.stride"),
	FAULT(submit.ops.stride, DRM_TINYCV_OP_MIN_STRIDE - 1, EINVAL,
	      TOO_SMALL, "submit.ops.stride"),
	FAULT(submit.ops.stride, TOO_MANY, EINVAL, TOO_LARGE,
	      "submit.ops.stride"),
	FAULT(submit.ops.pointer, 0, EFAULT, NONE, ""),
	FAULT(submit.ops.pointer, U64_MAX, EFAULT, NONE, ""),
	FAULT(submit.waits.count, TOO_MANY, E2BIG, OVER_LIMIT,
	      "submit.waits.count"),
	FAULT(submit.waits.stride, DRM_TINYCV_SYNC_MIN_STRIDE - 1, EINVAL,
	      TOO_SMALL, "submit.waits.stride"),
	FAULT(submit.waits.pointer, 0, EFAULT, NONE, ""),
	FAULT(submit.signals.count, TOO_MANY, E2BIG, OVER_LIMIT,
	      "submit.signals.count"),
	FAULT(submit.signals.stride, TOO_MANY, EINVAL, TOO_LARGE,
	      "submit.signals.stride"),
	FAULT(submit.signals.pointer, 0, EFAULT, NONE, ""),

	FAULT(wait.handle, NO_HANDLE, ENOENT, NOT_FOUND, "waits.handle"),
	FAULT(wait.point, 1, ENOENT, NOT_FOUND, "waits.handle"),
	FAULT(wait.flags, 1, EINVAL, UNKNOWN, "waits.flags"),
	FAULT(signal.handle, 0, ENOENT, NOT_FOUND, "signals.handle"),
	FAULT(signal.flags, 1, EINVAL, UNKNOWN, "signals.flags"),

	FAULT(op.kind, TCV_SAMPLE_KINDS, EINVAL, UNKNOWN, "kind"),
	FAULT(op.kind, U32_MAX, EINVAL, UNKNOWN, "kind"),
	FAULT(op.hints, 2, EINVAL, UNKNOWN, "hints"),
	FAULT(op.params[63], 1, EINVAL, NOT_ZERO, "params"),
	FAULT(op.src.planes[0].handle, 0, ENOENT, NOT_FOUND,
	      "src.planes[0].handle"),
	FAULT(op.dst.planes[0].handle, NO_HANDLE, ENOENT, NOT_FOUND,
	      "dst.planes[0].handle"),
	FAULT(op.src.format, DRM_TINYCV_FORMAT_NV12, ENOENT, NOT_FOUND,
	      "src.planes[1].handle"),
	FAULT(op.src.planes[2].handle, 1, EINVAL, NOT_ZERO, "src.planes[2]"),
	FAULT(op.src.planes[0].stride, SIDE - 1, EINVAL, TOO_SMALL,
	      "src.planes[0].stride"),
	FAULT(op.dst.planes[0].stride, U32_MAX, EINVAL, TOO_LARGE,
	      "dst.planes[0].stride"),
	FAULT(op.src.planes[0].stride, SIDE + 1, EINVAL, OUT_OF_BOUNDS,
	      "src.planes[0]"),
	FAULT(op.src.planes[0].offset, 1, EINVAL, OUT_OF_BOUNDS,
	      "src.planes[0]"),
	FAULT(op.dst.planes[0].offset, 1, EINVAL, OUT_OF_BOUNDS,
	      "dst.planes[0]"),
	FAULT(op.dst.planes[0].offset, BIT_ULL(32), EINVAL, OUT_OF_BOUNDS,
	      "dst.planes[0]"),
	FAULT(op.dst.planes[0].offset, -(u64)SIDE, EINVAL, OUT_OF_BOUNDS,
	      "dst.planes[0]"),
	FAULT(op.src.width, 0, EINVAL, TOO_SMALL, "src.width"),
	FAULT(op.dst.height, 16385, EINVAL, TOO_LARGE, "dst.height"),
	FAULT(op.dst.width, SIDE - 1, EINVAL, MISMATCH, "dst.width"),
	FAULT(op.src.channels, 0, EINVAL, TOO_SMALL, "src.channels"),
	FAULT(op.src.channels, 4097, EINVAL, TOO_LARGE, "src.channels"),
	FAULT(op.src.batch, 0, EINVAL, TOO_SMALL, "src.batch"),
	FAULT(op.src.batch, 2, EINVAL, MISMATCH, "dst.batch"),
	FAULT(op.dst.batch_stride, U64_MAX, EINVAL, TOO_LARGE,
	      "dst.batch_stride"),
	FAULT(op.src.type, 9, EINVAL, UNKNOWN, "src.type"),
	FAULT(op.dst.type, DRM_TINYCV_TYPE_S8, EINVAL, MISMATCH, "dst.type"),
	FAULT(op.dst.format, 200, EINVAL, UNKNOWN, "dst.format"),
	FAULT(op.src.matrix, 1, EINVAL, MISMATCH, "src.matrix"),
	FAULT(op.dst.pad, 1, EINVAL, NOT_ZERO, "dst.pad"),
};

static struct request request;
static int log_reader;

static void request_init(void)
{
	request = (struct request){
		.submit = submit_of(&request.good, 2, rig_engine),
		.good = rig.op,
		.op = rig.op,
	};
	log_reader = log_open();
}

static void assert_request_refused(int error, u32 reason, const char *field)
{
	assert_refused(rig.node, &request.submit, -error, reason, field);
	assert_int_equal(try_access(rig.node, rig.dst.handle, ACCESS_BOTH, 0),
			 0);
	assert_blank(rig.dst.map, PAGE);
	assert_log_is_quiet(log_reader);
}

static void every_bad_field_is_named(void **state)
{
	struct pair other = pair_new(rig.node);
	struct request valid;

	request_init();
	request.wait.handle =
		syncobj_new(rig.node, submit_op(rig.node, &other.op, CPU));
	request.signal.handle = syncobj_new(rig.node, -1);
	request.signal.point = 1;
	request.submit.waits = array_of(&request.wait);
	request.submit.signals = array_of(&request.signal);
	valid = request;

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		const struct fault *fault = &faults[i];
		size_t in_op = fault->offset - offsetof(struct request, op);

		request = valid;
		memcpy((u8 *)&request + fault->offset, &fault->value,
		       fault->size);
		assert_request_refused(fault->error, fault->reason,
				       fault->field);
		assert_int_equal(request.submit.refusal.index,
				 in_op < sizeof(request.op));
	}
	assert_int_equal(syncobj_point(rig.node, valid.signal.handle), 0);

	/* What the last call wrote into the structure does no harm. */
	valid.submit.refusal = request.submit.refusal;
	request = valid;
	assert_int_equal(fence_finish(submit(rig.node, &request.submit)), 0);
	assert_int_equal(request.submit.refusal.reason, 0);
	assert_pair_done(&rig);
}

static void a_plane_past_the_end_gives_both_sizes(void **state)
{
	request_init();
	request.op.dst.planes[0].offset = 1;
	assert_request_refused(EINVAL, DRM_TINYCV_REASON_OUT_OF_BOUNDS,
			       "dst.planes[0]");
	assert_int_equal(request.submit.refusal.value, PAGE + 1);
	assert_int_equal(request.submit.refusal.limit, PAGE);
}

static void overlap_is_refused(void **state)
{
	request_init();
	request.op = rotation(rig.dst.handle, rig.dst.handle, PAGE / 2);
	request.op.dst.planes[0].offset = PAGE / 2 - 1;
	assert_request_refused(EINVAL, DRM_TINYCV_REASON_OVERLAP,
			       "dst.planes[0]");
}

static void a_handle_of_another_file_is_not_found(void **state)
{
	request_init();
	assert_refused(node_open(ACCEL_DRIVER), &request.submit, -ENOENT,
		       DRM_TINYCV_REASON_NOT_FOUND, "src.planes[0].handle");
}

static void a_wait_needs_a_fence(void **state)
{
	request_init();
	request.wait.handle = syncobj_new(rig.node, -1);
	request.submit.waits = array_of(&request.wait);
	assert_request_refused(ENOENT, DRM_TINYCV_REASON_NOT_FOUND,
			       "waits.handle");
}

static void bad_pooling_is_refused(void **state)
{
	struct drm_tinycv_op *op = &request.op;

	request_init();
	op->kind = DRM_TINYCV_OP_POOL;
	op->pool = (struct drm_tinycv_pool){
		.kernel_x = 1,
		.kernel_y = 1,
		.stride_x = 1,
		.stride_y = 1,
		.dilation_x = 1,
		.dilation_y = 1,
		.padding.left = 1,
	};
	op->src.width--;
	assert_request_refused(EINVAL, DRM_TINYCV_REASON_EMPTY_WINDOW,
			       "pool.padding.left");

	op->src.type = DRM_TINYCV_TYPE_U32;
	op->src.width = 1;
	assert_request_refused(EOPNOTSUPP, DRM_TINYCV_REASON_UNSUPPORTED,
			       "src.type");
}

/* A million averages of one image, which need a destination of only 1 MiB. */
static void too_much_work_is_refused(void **state)
{
	struct drm_tinycv_op *op = &request.op;
	u32 big = buffer_new(rig.node, MIB).handle;

	request_init();
	*op = rotation(buffer_new(rig.node, MIB).handle, big, MIB);
	op->kind = DRM_TINYCV_OP_RESIZE;
	op->resize = (struct drm_tinycv_resize){
		.filter = DRM_TINYCV_FILTER_AREA,
	};
	op->src.batch = MIB;
	op->dst.batch = MIB;
	op->dst.batch_stride = 1;
	op->dst.width = 1;
	op->dst.height = 1;
	assert_request_refused(E2BIG, DRM_TINYCV_REASON_OVER_LIMIT, "work");
	assert_int_equal(request.submit.refusal.limit,
			 node_limits(rig.node).work);
}

static void a_table_that_runs_off_its_page_is_a_fault(void **state)
{
	struct guarded memory = guarded_map(PAGE);
	struct drm_tinycv_op *op = &request.op;

	request_init();
	memset(op->params, 0, sizeof(op->params));
	op->kind = DRM_TINYCV_OP_LETTERBOX;
	op->dst.channels = 3;
	op->dst.width = SIDE / 4;
	op->letterbox.table =
		(uintptr_t)guarded_place(&memory, tcv_table_size(op) - 1, true);
	assert_request_refused(EFAULT, DRM_TINYCV_REASON_NONE, "");
	guarded_unmap(&memory);
}

static void array_elements_can_grow(void **state)
{
	struct {
		struct drm_tinycv_op op;
		u64 added;
	} ops[2] = { { rig.op, 0 }, { rig.op, 1 } };
	struct {
		struct drm_tinycv_sync sync;
		u64 added;
	} signal = { { .handle = syncobj_new(rig.node, -1) }, 1 };

	request_init();
	request.submit.ops =
		(struct drm_tinycv_array){ (uintptr_t)ops, 2, sizeof(*ops) };
	request.submit.signals = array_of(&signal.sync);
	request.submit.signals.stride = sizeof(signal);
	/* With no elements, nothing else of an array counts. */
	request.submit.waits = (struct drm_tinycv_array){ U64_MAX, 0, U32_MAX };

	assert_request_refused(E2BIG, DRM_TINYCV_REASON_OVER_LIMIT,
			       "element size");
	assert_int_equal(request.submit.refusal.index, 1);
	ops[1].added = 0;
	assert_request_refused(E2BIG, DRM_TINYCV_REASON_OVER_LIMIT,
			       "signals.element size");
	signal.added = 0;

	ops[1].op.rotl.bits = 3;
	assert_int_equal(fence_finish(submit(rig.node, &request.submit)), 0);
	assert_rotated(rig.dst.map, rig.src.map, PAGE, 3);
}

/* The sizes are literal, so that they stay when the structures grow. */
static void the_first_sizes_of_elements_still_work(void **state)
{
	request_init();
	request.wait.handle =
		syncobj_new(rig.node, submit_op(rig.node, &rig.op, CPU));
	request.signal.handle = syncobj_new(rig.node, -1);
	request.submit.waits = array_of(&request.wait);
	request.submit.signals = array_of(&request.signal);
	request.submit.ops.count = 1;
	memset(rig.dst.map, BLANK, PAGE);

	request.submit.ops.stride = 264;
	request.submit.waits.stride = 16;
	request.submit.signals.stride = 16;
	assert_int_equal(request.submit.ops.stride, DRM_TINYCV_OP_MIN_STRIDE);
	assert_int_equal(request.submit.waits.stride,
			 DRM_TINYCV_SYNC_MIN_STRIDE);
	assert_int_equal(fence_finish(submit(rig.node, &request.submit)), 0);
	assert_pair_done(&rig);
}

static void submit_with_no_descriptor_left(void *unused)
{
	const struct rlimit none = {};

	request_init();
	must(setrlimit(RLIMIT_NOFILE, &none));
	assert_request_refused(EMFILE, DRM_TINYCV_REASON_NONE, "");
}

static void no_job_runs_if_its_fence_gets_no_descriptor(void **state)
{
	child_succeeds(child_start(submit_with_no_descriptor_left, NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(every_bad_field_is_named),
		RIG_TEST(a_plane_past_the_end_gives_both_sizes),
		RIG_TEST(overlap_is_refused),
		RIG_TEST(a_handle_of_another_file_is_not_found),
		RIG_TEST_ON_BOTH(a_wait_needs_a_fence),
		RIG_TEST(bad_pooling_is_refused),
		RIG_TEST(too_much_work_is_refused),
		RIG_TEST(a_table_that_runs_off_its_page_is_a_fault),
		RIG_TEST_ON_BOTH(array_elements_can_grow),
		RIG_TEST_ON_BOTH(the_first_sizes_of_elements_still_work),
		RIG_TEST_ON_BOTH(no_job_runs_if_its_fence_gets_no_descriptor),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
