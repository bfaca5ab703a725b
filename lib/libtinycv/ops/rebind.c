// SPDX-License-Identifier: MIT
/* Pointing the operations of a batch at other memory. */
#include "batch.h"
#include "layout.h"

#define SIDES 2

static struct tcv_buffer *memory_of(struct tcv_task *task, bool dst)
{
	return dst ? task->dst : task->src;
}

static int check_shape(const struct tinycv_image *now,
		       const struct tinycv_image *before,
		       struct drm_tinycv_refusal *why)
{
	/* A recipe may have given bare channels the format that they stand for. */
	u32 format = now->format ?: (now->channels ? before->format : 0);

	if (tcv_check_equal(why, "width", now->width, before->width) ||
	    tcv_check_equal(why, "height", now->height, before->height) ||
	    tcv_check_equal(why, "format", format, before->format) ||
	    tcv_check_equal(why, "channels", now->channels, before->channels) ||
	    tcv_check_equal(why, "type", tcvl_type_of(now),
			    tcvl_type_of(before)) ||
	    tcv_check_equal(why, "matrix", now->matrix, before->matrix) ||
	    tcv_check_equal(why, "range", now->range, before->range) ||
	    tcv_check_equal(why, "aspect_x", now->aspect_x, before->aspect_x) ||
	    tcv_check_equal(why, "aspect_y", now->aspect_y, before->aspect_y) ||
	    tcv_check_equal(why, "fields", now->fields, before->fields) ||
	    tcv_check_equal(why, "batch", now->batch ?: 1, before->batch ?: 1))
		return tcv_errno(why);
	return 0;
}

static int check_strides(const struct drm_tinycv_image *now,
			 const struct drm_tinycv_image *before, bool dst,
			 struct drm_tinycv_refusal *why)
{
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++)
		if (tcv_check_equal(why, "stride", now->planes[i].stride,
				    before->planes[i].stride))
			return tcv_refuse_within(why, tcv_plane_name(dst, i),
						 tcv_errno(why));
	return tcv_check_equal(why,
			       dst ? "dst.batch_stride" : "src.batch_stride",
			       now->batch_stride, before->batch_stride);
}

/* Binds one image into @bound, if only its memory differs from the call's. */
static int bind_side(struct tcvl_job *job, const struct tcvl_call *call,
		     struct tcv_task *bound, const struct tinycv_image *image,
		     bool dst)
{
	struct tcv_task *task = &job->tasks[call->first];
	struct drm_tinycv_image before = {};
	struct drm_tinycv_refusal why;
	int err;

	if (!dst && tcv_in_place(&task->op))
		return tcvl_fail(-EINVAL, "a border in place has no src");

	err = check_shape(image, &call->sides[dst].given, &why);
	if (err)
		return tcvl_explain(tcv_refuse_within(&why, dst ? "dst" : "src",
						      err),
				    &why);

	err = tcvl_image_bind(bound, job, image, dst);
	if (err)
		return err;

	tcvl_lay_out(&before, &call->sides[dst].given);
	err = check_strides(tcvl_image(bound, dst), &before, dst, &why);
	return tcvl_explain(err, &why);
}

/* Whether a plane of a task lies in one of the images that the caller gave. */
static bool is_callers(const struct tcv_buffer *memory)
{
	return memory->size &&
	       !(memory->id && tcvl_object_of(memory)->internal);
}

/* Gives @task the memory of @bound, at the same place within each image. */
static void move_task(struct tcv_task *task, const struct tcvl_call *call,
		      struct tcv_task *bound)
{
	for (u32 i = 0; i < TCVL_IMAGE_PLANES; i++) {
		u32 index = i % DRM_TINYCV_MAX_PLANES;
		bool dst = tcvl_is_dst(i);
		struct drm_tinycv_plane *to =
			&tcvl_image(task, dst)->planes[index];
		struct drm_tinycv_plane *from =
			&tcvl_image(bound, dst)->planes[index];

		if (!tcvl_memory(bound, i)->size ||
		    !is_callers(tcvl_memory(task, i)))
			continue;

		*tcvl_memory(task, i) = *tcvl_memory(bound, i);
		to->handle = from->handle;
		if (__builtin_add_overflow(from->offset,
					   to->offset - call->sides[dst]
								.origins[index],
					   &to->offset))
			to->offset = U64_MAX;
	}
}

static int check_moved(const struct tcvl_job *job, const struct tcvl_call *call,
		       struct tcv_task *bound)
{
	struct drm_tinycv_refusal why;
	int err = 0;

	for (u32 i = call->first; i < call->end && !err; i++) {
		struct tcv_task moved = job->tasks[i];

		move_task(&moved, call, bound);
		err = tcv_check_memory(&moved, &why);
	}
	return tcvl_explain(err, &why);
}

/* Finds what try_shift() needs to know. */
static void measure(struct tcvl_job *job, struct tcvl_call *call, bool dst)
{
	struct tcvl_side *side = &call->sides[dst];
	const struct tinycv_plane *planes = side->given.planes;

	side->shifts = planes[0].data && !tcvl_names_memory(&planes[1]) &&
		       !tcvl_names_memory(&planes[2]);
	side->low = UINTPTR_MAX;
	side->high = 0;
	for (u32 i = call->first; i < call->end; i++) {
		for (u32 at = 0; at < DRM_TINYCV_MAX_PLANES; at++) {
			struct tcv_region region;

			if (!tcvl_is_pointer(&memory_of(&job->tasks[i],
							dst)[at]))
				continue;
			region =
				tcv_region(tcvl_image(&job->tasks[i], dst), at);
			side->low = min(side->low, region.offset);
			side->high =
				max(side->high,
				    region.offset + tcv_region_extent(&region));
		}
	}
}

static void move_call(struct tcvl_job *job, struct tcvl_call *call,
		      struct tcv_task *bound,
		      const struct tinycv_image *const *images)
{
	for (u32 i = call->first; i < call->end; i++) {
		struct tcv_task before = job->tasks[i];

		move_task(&job->tasks[i], call, bound);
		tcvl_task_hold(&job->tasks[i]);
		tcvl_task_release(&before);
	}
	for (u32 dst = 0; dst < SIDES; dst++) {
		if (images[dst])
			tcvl_side_note(&call->sides[dst], images[dst],
				       tcvl_image(bound, dst));
		measure(job, call, dst);
	}
}

static int rebind(struct tcvl_job *job, struct tcvl_call *call,
		  const struct tinycv_image *from,
		  const struct tinycv_image *to)
{
	const struct tinycv_image *images[SIDES] = { from, to };
	struct tcv_task bound = {};
	int err = 0;

	for (u32 dst = 0; dst < SIDES && !err; dst++)
		if (images[dst])
			err = bind_side(job, call, &bound, images[dst], dst);
	if (!err)
		err = check_moved(job, call, &bound);
	if (!err)
		move_call(job, call, &bound, images);
	tcvl_task_release(&bound);
	return err;
}

/* Stores how far @image lies from the last, if that is all the difference. */
static __always_inline bool find_shift(const struct tcvl_side *side,
				       const struct tinycv_image *image,
				       u64 *shift)
{
	const size_t rest = offsetof(struct tinycv_image, planes[0].buffer);
	uintptr_t now, before = (uintptr_t)side->given.planes[0].data;

	*shift = 0;
	if (!image)
		return true;

	now = (uintptr_t)image->planes[0].data;
	*shift = (u64)now - before;
	return side->shifts && now &&
	       side->high - before <= UINTPTR_MAX - now &&
	       !memcmp((const u8 *)image + rest,
		       (const u8 *)&side->given + rest, sizeof(*image) - rest);
}

static __always_inline void shift_side(struct tcvl_job *job,
				       struct tcvl_call *call, bool dst,
				       void *data, u64 shift)
{
	struct tcvl_side *side = &call->sides[dst];

	side->given.planes[0].data = data;
	side->low += shift;
	side->high += shift;
	for (u32 at = 0; at < DRM_TINYCV_MAX_PLANES; at++) {
		side->origins[at] += shift;
		for (u32 i = call->first; i < call->end; i++) {
			struct tcv_task *task = &job->tasks[i];

			if (tcvl_is_pointer(&memory_of(task, dst)[at]))
				tcvl_image(task, dst)->planes[at].offset +=
					shift;
		}
	}
}

/*
 * The usual case needs none of the checks: each image has only a new pointer,
 * and the two lie well apart.
 */
static bool try_shift(struct tcvl_job *job, struct tcvl_call *call,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	const struct tcvl_side *in = &call->sides[0], *out = &call->sides[1];
	u64 src_shift, dst_shift;

	if (!find_shift(in, src, &src_shift) ||
	    !find_shift(out, dst, &dst_shift))
		return false;
	if (in->low + src_shift < out->high + dst_shift &&
	    out->low + dst_shift < in->high + src_shift)
		return false;

	if (src)
		shift_side(job, call, false, src->planes[0].data, src_shift);
	if (dst)
		shift_side(job, call, true, dst->planes[0].data, dst_shift);
	return true;
}

int tinycv_batch_rebind(struct tinycv_batch *batch, uint32_t index,
			const struct tinycv_image *src,
			const struct tinycv_image *dst)
{
	int err = tcvl_need(batch, "batch");

	if (err)
		return err;
	if (index >= batch->call_count)
		return tcvl_fail(-EINVAL,
				 "index is %u; the batch was made by %u calls",
				 index, batch->call_count);

	if (try_shift(&batch->job, &batch->calls[index], src, dst))
		return 0;
	return rebind(&batch->job, &batch->calls[index], src, dst);
}
