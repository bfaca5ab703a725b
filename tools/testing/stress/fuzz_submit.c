// SPDX-License-Identifier: MIT
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "rewriter.h"
#include "run.h"

#define MOST_ELEMENTS 4
#define LONGEST_TAIL 32

u64 fuzz_reasons[DRM_TINYCV_REASON_NO_ENGINE + 1];
u64 fuzz_rewritten;

static const int errno_of_reason[ARRAY_SIZE(fuzz_reasons)] = {
	[DRM_TINYCV_REASON_UNSUPPORTED] = EOPNOTSUPP,
	[DRM_TINYCV_REASON_OVER_LIMIT] = E2BIG,
	[DRM_TINYCV_REASON_NOT_FOUND] = ENOENT,
	[DRM_TINYCV_REASON_READ_ONLY] = EACCES,
	[DRM_TINYCV_REASON_UNMAPPABLE] = ENXIO,
	[DRM_TINYCV_REASON_QUARANTINED] = ENOTRECOVERABLE,
	[DRM_TINYCV_REASON_NO_ENGINE] = ENODEV,
};

static struct drm_tinycv_array make_array(const void *elements, u32 count,
					  u32 size)
{
	u8 bytes[MOST_ELEMENTS * (sizeof(struct drm_tinycv_op) + LONGEST_TAIL)];
	struct drm_tinycv_array array = { .count = count, .stride = size };

	if (fuzz_chance(16))
		array.stride = fuzz_in(size - 8, size + LONGEST_TAIL);

	memset(bytes, 0, count * array.stride);
	for (u32 i = 0; i < count; i++)
		memcpy(bytes + i * array.stride,
		       (const u8 *)elements + i * size,
		       min(size, array.stride));
	if (count)
		fuzz_spoil(bytes, count * array.stride, 32);

	array.pointer = fuzz_address(bytes, count * array.stride);
	fuzz_spoil(&array.count, sizeof(array) - sizeof(array.pointer), 64);
	return array;
}

static void make_op(const struct fuzz_file *file, struct drm_tinycv_op *op)
{
	static struct tcv_sample sample;

	run_sample(&sample, &dice, FUZZ_ELEMENTS);
	*op = sample_op(&sample, fuzz_of(file->buffers),
			fuzz_of(file->buffers));
	if (sample.table_size) {
		fuzz_spoil(sample.table, sample.table_size, 4);
		*tcv_table_address(op) =
			fuzz_address(sample.table, sample.table_size);
	}
	if (tcv_planes(&op->dst) > 1 && fuzz_chance(2))
		op->dst.planes[1].handle = fuzz_of(file->buffers);
	if (tcv_has_positions(op) && fuzz_chance(2))
		op->warp.positions.handle = fuzz_of(file->buffers);

	fuzz_spoil(&op->src, sizeof(op->src), 5);
	fuzz_spoil(&op->dst, sizeof(op->dst), 5);
	fuzz_spoil(op->params, sizeof(op->params), 4);
}

static struct drm_tinycv_array make_syncs(const struct fuzz_file *file)
{
	struct drm_tinycv_sync syncs[MOST_ELEMENTS] = {};
	u32 count = fuzz_chance(4) ? tcv_random_size(&dice, MOST_ELEMENTS) : 0;

	for (u32 i = 0; i < count; i++) {
		syncs[i].handle = fuzz_of(file->syncobjs);
		syncs[i].point = fuzz_chance(2) ? fuzz_in(1, 8) : 0;
	}
	return make_array(syncs, count, sizeof(*syncs));
}

static u32 make_flags(void)
{
	u32 flags = fuzz_chance(8) ? DRM_TINYCV_SUBMIT_NO_CPU : 0;

	if (fuzz_chance(4))
		return flags | DRM_TINYCV_SUBMIT_WAIT;
	if (fuzz_chance(3))
		flags |= fuzz_in(0, DRM_TINYCV_SUBMIT_WAIT + 1);
	return flags;
}

static void check_answer(const struct drm_tinycv_submit *args, int err)
{
	const struct drm_tinycv_refusal *why = &args->refusal;

	assert_in_range(why->reason, 0, ARRAY_SIZE(fuzz_reasons) - 1);
	assert_non_null(memchr(why->field, 0, sizeof(why->field)));
	assert_int_equal(!why->reason, !why->field[0]);

	if (why->reason)
		assert_int_equal(-err, errno_of_reason[why->reason] ?: EINVAL);
	else if (err && err != -ENOMEM && err != -EWOULDBLOCK && err != -EINTR)
		fail_msg("a submit failed without a reason: %d", err);

	/* Nothing makes a job fail here, so one that was taken succeeds. */
	if (err)
		assert_int_equal(args->engine_used, 0);
	else
		assert_in_range(args->engine_used, ACCEL, CPU);
	if (err || (args->flags & DRM_TINYCV_SUBMIT_WAIT))
		assert_int_equal(args->fence_fd, -1);
	if (why->reason || !err)
		fuzz_reasons[why->reason]++;
}

/* Returns whether the job was taken. With @waits, it has then ended. */
static bool submit_ops(struct fuzz_file *file, const struct drm_tinycv_op *ops,
		       u32 count, bool waits)
{
	struct drm_tinycv_submit args = {
		.flags = make_flags(),
		.engine = fuzz_in(AUTO, CPU),
	};
	int err;

	if (waits)
		args.flags = fuzz_chance(2) ? DRM_TINYCV_SUBMIT_WAIT :
					      DRM_TINYCV_SUBMIT_FENCE;
	args.ops = make_array(ops, count, sizeof(*ops));
	args.waits = make_syncs(file);
	args.signals = make_syncs(file);
	fuzz_spoil(&args.flags, 2 * sizeof(u32), 32);
	fuzz_spoil(&args.refusal, sizeof(args.refusal), 8);

	err = fuzz_ioctl(file->node, DRM_IOCTL_TINYCV_SUBMIT, &args);
	if (err == -EFAULT)
		return false;
	check_answer(&args, err);
	if (args.fence_fd < 0)
		return !err;

	if (waits || fuzz_chance(2))
		assert_int_equal(fence_finish(args.fence_fd), 0);
	else
		fuzz_keep_fd(args.fence_fd);
	return true;
}

/* The buffer of a remap's positions, if all of it can be written; else NULL. */
static u8 *map_positions(const struct fuzz_file *file,
			 const struct drm_tinycv_op *op)
{
	u64 offset;
	void *map;

	if (!tcv_has_positions(op) ||
	    try_mmap_offset(file->node, op->warp.positions.handle, &offset))
		return NULL;
	map = mmap(NULL, FUZZ_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
		   file->node, offset);
	return map == MAP_FAILED ? NULL : map;
}

void fuzz_submit(struct fuzz_file *file)
{
	u32 count = fuzz_chance(8) ? fuzz_in(2, MOST_ELEMENTS) : 1;
	struct drm_tinycv_op ops[MOST_ELEMENTS];
	struct rewriter rewriter;
	u8 *positions = NULL;

	for (u32 i = 0; i < count; i++) {
		make_op(file, &ops[i]);
		positions = positions ?: map_positions(file, &ops[i]);
	}
	if (!positions) {
		submit_ops(file, ops, count, false);
		return;
	}

	rewriter_start(&rewriter, positions, FUZZ_BYTES, &dice);
	fuzz_rewritten += submit_ops(file, ops, count, true);
	rewriter_stop(&rewriter);
	munmap(positions, FUZZ_BYTES);
}
