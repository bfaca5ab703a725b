// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_file.h>
#include <linux/pid.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>
#include <linux/uaccess.h>

#include "core.h"
#include "tinycv_bo.h"
#include "tinycv_client.h"
#include "tinycv_device.h"
#include "tinycv_job.h"
#include "tinycv_trace.h"

#define tinycv_job_trace(event, job)                                         \
	trace_tinycv_##event((job)->client->id, (job)->id, (job)->cost.work, \
			     (job)->num_ops, (job)->status, (job)->on_accel)

/* Those of a source and a destination, and a remap's positions. */
#define OP_PLANES (2 * DRM_TINYCV_MAX_PLANES + 1)

static_assert(sizeof(struct drm_tinycv_op) >= DRM_TINYCV_OP_MIN_STRIDE);
static_assert(sizeof(struct drm_tinycv_sync) >= DRM_TINYCV_SYNC_MIN_STRIDE);

int tinycv_array_check(const struct drm_tinycv_array *array, const char *name,
		       u32 max_count, u32 min_stride,
		       struct drm_tinycv_refusal *why)
{
	int err;

	if (!array->count)
		return 0;

	why->index = 0;
	err = tcv_check_limit(why, "count", array->count, max_count);
	if (!err)
		err = tcv_check_range(why, "stride", array->stride, min_stride,
				      TINYCV_MAX_ARRAY_STRIDE);
	return tcv_refuse_within(why, name, err);
}

int tinycv_array_get(const struct drm_tinycv_array *array, u32 index, void *to,
		     size_t size, struct drm_tinycv_refusal *why)
{
	u64 from = array->pointer + (u64)index * array->stride;
	int err = copy_struct_from_user(to, size, u64_to_user_ptr(from),
					array->stride);

	why->index = index;
	if (err == -E2BIG)
		return tcv_refuse(why, DRM_TINYCV_REASON_OVER_LIMIT,
				  "element size", array->stride, size);
	return err;
}

static int tinycv_use_refuse_value(const struct tinycv_use *use,
				   enum drm_tinycv_reason reason, u64 value,
				   struct drm_tinycv_refusal *why)
{
	why->index = use->op;
	return tcv_refuse_within(why, use->plane,
				 tcv_refuse(why, reason, "handle", value, 0));
}

int tinycv_use_refuse(const struct tinycv_use *use,
		      enum drm_tinycv_reason reason,
		      struct drm_tinycv_refusal *why)
{
	return tinycv_use_refuse_value(use, reason, 0, why);
}

int tinycv_use_unmappable(const struct tinycv_use *use, int err,
			  struct drm_tinycv_refusal *why)
{
	/* These say nothing about the buffer, and another try may work. */
	if (err == -ENOMEM || err == -EINTR || err == -ERESTARTSYS)
		return err;
	return tinycv_use_refuse_value(use, DRM_TINYCV_REASON_UNMAPPABLE, -err,
				       why);
}

/* A read-only import of the node's own export must not be mapped again. */
static struct tinycv_bo *tinycv_job_resolve(struct drm_gem_object *obj)
{
	struct tinycv_bo *bo = to_tinycv_bo(obj);

	if (bo->owner && tinycv_bo_gem(bo->owner)->dev == obj->dev)
		return bo->owner;
	return bo;
}

static struct tinycv_use *tinycv_job_find_use(struct tinycv_job *job,
					      struct tinycv_bo *bo)
{
	struct tinycv_use *use;

	tinycv_for_each_use(use, job) {
		if (use->bo == bo)
			return use;
	}
	return NULL;
}

/*
 * Looks up the buffer of @plane, and describes it in @buffer. @here says which plane
 * that is and whether it is written, and has no buffer yet.
 */
static struct tinycv_bo *
tinycv_job_bind(struct tinycv_job *job, struct drm_file *file,
		struct tinycv_use here, struct drm_tinycv_plane *plane,
		struct tcv_buffer *buffer, struct drm_tinycv_refusal *why)
{
	enum drm_tinycv_reason reason = DRM_TINYCV_REASON_NONE;
	struct drm_gem_object *obj;
	struct tinycv_use *use;

	obj = drm_gem_object_lookup(file, plane->handle);
	if (!obj)
		return ERR_PTR(tinycv_use_refuse(&here,
						 DRM_TINYCV_REASON_NOT_FOUND,
						 why));

	here.bo = tinycv_job_resolve(obj);
	here.start = U64_MAX;
	use = tinycv_job_find_use(job, here.bo);
	if (!use) {
		use = &job->uses[job->num_uses++];
		*use = here;
		drm_gem_object_get(tinycv_bo_gem(here.bo));
	}
	use->write |= here.write;

	if (here.write && to_tinycv_bo(obj)->read_only)
		reason = DRM_TINYCV_REASON_READ_ONLY;
	else if (tinycv_bo_is_quarantined(here.bo))
		reason = DRM_TINYCV_REASON_QUARANTINED;
	drm_gem_object_put(obj);
	if (reason)
		return ERR_PTR(tinycv_use_refuse(&here, reason, why));

	*buffer = (struct tcv_buffer){ .size = here.bo->bytes, .id = here.bo };
	plane->handle = 0;
	return here.bo;
}

static int tinycv_job_bind_image(struct tinycv_job *job, struct drm_file *file,
				 u32 index, bool dst,
				 struct drm_tinycv_refusal *why)
{
	struct tinycv_op *op = &job->ops[index];
	struct tcv_task *task = &op->task;
	struct drm_tinycv_image *image = dst ? &task->op.dst : &task->op.src;
	struct tcv_buffer *buffers = dst ? task->dst : task->src;
	u32 planes = dst ? tcv_planes(image) : tcv_src_planes(&task->op);

	for (u32 i = 0; i < planes; i++) {
		struct tinycv_use here = { .write = dst,
					   .op = index,
					   .plane = tcv_plane_name(dst, i) };
		struct tinycv_bo *bo = tinycv_job_bind(job, file, here,
						       &image->planes[i],
						       &buffers[i], why);

		if (IS_ERR(bo))
			return PTR_ERR(bo);
		(dst ? op->dst : op->src)[i] = bo;
	}
	return 0;
}

static int tinycv_job_bind_positions(struct tinycv_job *job,
				     struct drm_file *file, u32 index,
				     struct drm_tinycv_refusal *why)
{
	struct tinycv_use here = { .op = index, .plane = "warp.positions" };
	struct tcv_task *task = &job->ops[index].task;
	struct tinycv_bo *bo;

	if (!tcv_has_positions(&task->op))
		return 0;

	bo = tinycv_job_bind(job, file, here, &task->op.warp.positions,
			     &task->positions, why);
	if (IS_ERR(bo))
		return PTR_ERR(bo);
	job->ops[index].positions = bo;
	return 0;
}

static int tinycv_job_copy_table(struct tcv_task *task)
{
	size_t size = tcv_table_size(&task->op);
	void __user *from;
	void *table;

	if (!size || !*tcv_table_address(&task->op))
		return 0;

	table = kmalloc(size, GFP_KERNEL_ACCOUNT);
	if (!table)
		return -ENOMEM;

	task->table = table;
	from = u64_to_user_ptr(*tcv_table_address(&task->op));
	*tcv_table_address(&task->op) = 0;
	return copy_from_user(table, from, size) ? -EFAULT : 0;
}

static void tinycv_job_cover(struct tinycv_job *job, struct tinycv_bo *bo,
			     struct tcv_region region)
{
	struct tinycv_use *use = tinycv_job_find_use(job, bo);

	use->start = min(use->start, region.offset);
	use->end = max(use->end, region.offset + tcv_region_extent(&region));
}

static void tinycv_job_cover_image(struct tinycv_job *job,
				   const struct drm_tinycv_image *image,
				   struct tinycv_bo **bos)
{
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES && bos[i]; i++)
		tinycv_job_cover(job, bos[i], tcv_region(image, i));
}

static int tinycv_job_add_op(struct tinycv_job *job, struct drm_file *file,
			     const struct drm_tinycv_array *ops, u32 index,
			     struct drm_tinycv_refusal *why)
{
	struct tinycv_op *op = &job->ops[index];
	struct tcv_task *task = &op->task;
	int err;

	err = tinycv_array_get(ops, index, &task->op, sizeof(task->op), why);
	if (!err)
		err = tinycv_job_bind_image(job, file, index, false, why);
	if (!err)
		err = tinycv_job_bind_image(job, file, index, true, why);
	if (!err)
		err = tinycv_job_bind_positions(job, file, index, why);
	if (!err)
		err = tinycv_job_copy_table(task);
	if (!err)
		err = tcv_check(task, &job->cost, why);
	if (err)
		return err;

	tinycv_job_cover_image(job, &task->op.src, op->src);
	tinycv_job_cover_image(job, &task->op.dst, op->dst);
	if (op->positions)
		tinycv_job_cover(job, op->positions,
				 tcv_positions_region(&task->op));
	return 0;
}

/* One allocation holds a job, its operations, and a use for every plane. */
static size_t tinycv_job_size(u32 num_ops)
{
	return struct_size_t(struct tinycv_job, ops, num_ops) +
	       num_ops * sizeof(struct tinycv_use[OP_PLANES]);
}

struct tinycv_job *tinycv_job_create(struct drm_file *file,
				     const struct drm_tinycv_array *ops,
				     struct drm_tinycv_refusal *why)
{
	struct tinycv_job *job;
	int err;

	err = tcv_check_range(why, "submit.ops.count", ops->count, 1, U32_MAX);
	if (!err)
		err = tinycv_array_check(ops, "submit.ops", TCV_MAX_OPS,
					 DRM_TINYCV_OP_MIN_STRIDE, why);
	if (err)
		return ERR_PTR(err);

	job = kvzalloc(tinycv_job_size(ops->count), GFP_KERNEL_ACCOUNT);
	if (!job)
		return ERR_PTR(-ENOMEM);

	job->client = tinycv_client_get(file->driver_priv);
	job->num_ops = ops->count;
	job->uses = (void *)job + struct_size(job, ops, ops->count);

	for (u32 i = 0; i < job->num_ops; i++) {
		err = tinycv_job_add_op(job, file, ops, i, why);
		if (err) {
			tinycv_job_free(job);
			return ERR_PTR(err);
		}
	}
	return job;
}

void tinycv_job_free(struct tinycv_job *job)
{
	struct tinycv_use *use;

	dma_fence_put(job->fence);
	for (u32 i = 0; i < job->num_waits; i++)
		dma_fence_put(job->waits[i].fence);
	kfree(job->waits);
	for (u32 i = 0; i < job->accel.num_deps; i++)
		dma_fence_put(job->accel.deps[i]);
	kfree(job->accel.deps);
	put_pid(job->accel.process);
	for (u32 i = 0; i < job->num_ops; i++)
		kfree(job->ops[i].task.table);
	tinycv_for_each_use(use, job)
		drm_gem_object_put(tinycv_bo_gem(use->bo));
	/* After the buffers, which need the device. */
	tinycv_client_put(job->client);
	kvfree(job);
}

size_t tinycv_job_bytes(const struct tinycv_job *job)
{
	size_t bytes = tinycv_job_size(job->num_ops) + job->cost.scratch +
		       job->num_waits * sizeof(*job->waits);

	for (u32 i = 0; i < job->num_ops; i++) {
		if (job->ops[i].task.table)
			bytes += tcv_table_size(&job->ops[i].task.op);
	}
	return bytes;
}

void tinycv_job_submitted(struct tinycv_job *job, bool on_accel)
{
	job->id = atomic64_inc_return(&job->client->last_job);
	job->on_accel = on_accel;
	tinycv_job_trace(submit, job);
}

void tinycv_job_started(struct tinycv_job *job)
{
	job->started_ns = ktime_get_ns();
	tinycv_job_trace(start, job);
}

void tinycv_job_paused(struct tinycv_job *job)
{
	struct tinycv_client *client = job->client;

	if (job->started_ns)
		atomic64_add(ktime_get_ns() - job->started_ns,
			     job->on_accel ? &client->accel_ns :
					     &client->cpu_ns);
	job->started_ns = 0;
}

void tinycv_job_resumed(struct tinycv_job *job)
{
	job->started_ns = ktime_get_ns();
}

void tinycv_job_ended(struct tinycv_job *job, int status)
{
	struct tinycv_counters *counters = &job->client->tdev->counters;

	tinycv_job_paused(job);
	if (status)
		atomic64_inc(&counters->failed_jobs);
	else if (job->on_accel)
		atomic64_inc(&counters->accel_jobs);
	else
		atomic64_inc(&counters->cpu_jobs);

	job->status = status;
	tinycv_job_trace(finish, job);
	if (!job->fence)
		return;

	if (status)
		dma_fence_set_error(job->fence, status);
	dma_fence_signal(job->fence);
}
