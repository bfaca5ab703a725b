// SPDX-License-Identifier: MIT
#include "bind.h"
#include "layout.h"

#define PLANE_FLAGS (TINYCV_PLANE_DMABUF | TINYCV_PLANE_UNCACHED)

/*
 * A plane on its way into a task.
 * @pointer: The address that it or the plane before it names, or 0.
 */
struct binding {
	const struct tcvl_job *job;
	bool dst;
	u32 index;
	uintptr_t pointer;
};

static int refuse(const struct binding *at, int err, const char *complaint)
{
	tcvl_say_fault(TCVL_FAULT(MEMORY,
				  .member = tcv_plane_name(at->dst, at->index)),
		       "%s", complaint);
	return err;
}

static int check_plane(const struct binding *at,
		       const struct tinycv_plane *plane)
{
	bool dmabuf = plane->flags & TINYCV_PLANE_DMABUF;
	int names = !!plane->data + !!plane->buffer + dmabuf;

	if (plane->flags & ~PLANE_FLAGS || plane->reserved)
		return refuse(at, -EINVAL,
			      "has unknown flags or reserved bits");
	if (plane->fd > 0 && !dmabuf)
		return refuse(at, -EINVAL,
			      "has an fd but not TINYCV_PLANE_DMABUF");
	if (names > 1 || (!names && !at->index))
		return refuse(at, -EINVAL, "needs one of data, buffer and fd");
	return 0;
}

static int bind_buffer(const struct binding *at, struct tcv_buffer *memory,
		       const struct tinycv_buffer *buffer)
{
	struct tcvl_object *object = buffer->object;

	if (object->ctx != at->job->ctx)
		return refuse(at, -EINVAL, "is a buffer of another context");
	if (at->dst && buffer->read_only)
		return refuse(at, -EACCES, "is a read-only dma-buf");

	tcvl_object_get(object);
	*memory = (struct tcv_buffer){ .size = object->size, .id = object };
	return 0;
}

static int bind_dmabuf(const struct binding *at, struct tcv_buffer *memory,
		       int fd)
{
	struct tinycv_buffer *buffer;
	const struct tcvl_job *job = at->job;
	int err = tcvl_dmabuf_import(job->ctx, fd, job->one_call, &buffer);

	if (err) {
		tcvl_say_where(at->dst ? "dst plane" : "src plane", at->index);
		return err;
	}

	err = bind_buffer(at, memory, buffer);
	tinycv_buffer_destroy(buffer);
	return err;
}

static int bind_memory(struct binding *at, struct tcv_buffer *memory,
		       const struct tinycv_plane *plane)
{
	if (!tcvl_names_memory(plane)) {
		*memory = memory[-1];
		if (memory->id)
			tcvl_object_get(tcvl_object_of(memory));
		return 0;
	}

	at->pointer = (uintptr_t)plane->data;
	if (plane->buffer)
		return bind_buffer(at, memory, plane->buffer);
	if (!plane->data)
		return bind_dmabuf(at, memory, plane->fd);
	memory->size = UINTPTR_MAX;
	return 0;
}

static bool is_unused(const struct tinycv_plane *plane)
{
	return !plane->data && !plane->buffer && plane->fd <= 0 &&
	       !(plane->offset | plane->stride | plane->flags |
		 plane->reserved);
}

int tcvl_image_bind(struct tcv_task *task, const struct tcvl_job *job,
		    const struct tinycv_image *from, bool dst)
{
	struct drm_tinycv_image *image = tcvl_image(task, dst);
	struct tcv_buffer *memory = dst ? task->dst : task->src;
	struct binding at = { .job = job, .dst = dst };
	u32 spare = from->reserved[0] | from->reserved[1] | from->reserved[2];
	int err = tcvl_check_reserved(dst ? "dst" : "src", spare);
	struct drm_tinycv_refusal why;
	u32 planes;

	if (err)
		return err;
	if (tcv_check_enum(&why, dst ? "dst.fields" : "src.fields",
			   from->fields, TINYCV_FIELDS_BOTTOM_FIRST))
		return tcvl_explain(tcv_errno(&why), &why);

	tcvl_lay_out(image, from);
	planes = tcv_planes(image);

	for (at.index = 0; at.index < planes; at.index++, memory++) {
		const struct tinycv_plane *given = &from->planes[at.index];
		struct drm_tinycv_plane *plane = &image->planes[at.index];

		err = check_plane(&at, given) ?:
						bind_memory(&at, memory, given);
		if (err)
			return err;

		if (memory->id)
			plane->handle = tcvl_object_of(memory)->handle;
		else if (__builtin_add_overflow(plane->offset, at.pointer,
						&plane->offset))
			return refuse(&at, -EINVAL, "has too large an offset");
	}

	/* An unknown format has no planes, and is for the check to name. */
	for (; planes && at.index < TINYCV_MAX_PLANES; at.index++)
		if (!is_unused(&from->planes[at.index]))
			return refuse(&at, -EINVAL,
				      "is unused, so has to be zero");
	return 0;
}

static u32 hints_of(const struct tinycv_image *src)
{
	u32 flags = src->planes[0].flags | src->planes[1].flags |
		    src->planes[2].flags;

	return flags & TINYCV_PLANE_UNCACHED ? DRM_TINYCV_HINT_UNCACHED : 0;
}

int tcvl_task_bind(struct tcv_task *task, const struct tcvl_job *job,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst)
{
	int err = tcvl_need(job->ctx, "ctx") ?: tcvl_need(dst, "dst");

	if (!err && !tcv_in_place(&task->op))
		err = tcvl_need(src, "src");
	if (!err && src) {
		task->op.hints = hints_of(src);
		err = tcvl_image_bind(task, job, src, false);
	}
	if (!err)
		err = tcvl_image_bind(task, job, dst, true);
	if (err)
		tcvl_task_release(task);
	return err;
}

int tcvl_task_check(const struct tcv_task *task, struct tcv_cost *cost)
{
	struct drm_tinycv_refusal why;

	return tcvl_explain(tcv_check(task, cost, &why), &why);
}
