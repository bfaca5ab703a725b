/* SPDX-License-Identifier: MIT */
/* From the caller's images to a task of lib/core. */
#ifndef TCVL_TASK_H
#define TCVL_TASK_H

#include "buffer.h"

/* Planes are numbered through a task: the source's, then the destination's. */
#define TCVL_TASK_PLANES (2 * DRM_TINYCV_MAX_PLANES)

static inline bool tcvl_is_dst(u32 plane)
{
	return plane >= DRM_TINYCV_MAX_PLANES;
}

static inline struct tcv_buffer *tcvl_memory(struct tcv_task *task, u32 plane)
{
	return (tcvl_is_dst(plane) ? task->dst : task->src) +
	       plane % DRM_TINYCV_MAX_PLANES;
}

/* The object that a plane lies in; NULL for a pointer, or for no plane. */
static inline struct tcvl_object *
tcvl_object_of(const struct tcv_buffer *memory)
{
	return (struct tcvl_object *)memory->id;
}

static inline bool tcvl_is_pointer(const struct tcv_buffer *memory)
{
	return memory->size && !memory->id;
}

/*
 * Fills in the images and the memory of a task that is zero but for its kind,
 * parameters and table. On success the task holds its objects. It still has to
 * be checked.
 */
int tcvl_task_bind(struct tcv_task *task, struct tinycv *ctx,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);

/* Makes a copy of a bound task hold its objects too. */
void tcvl_task_hold(struct tcv_task *task);

void tcvl_task_release(struct tcv_task *task);

/* As tcv_check(), with a message. */
int tcvl_task_check(const struct tcv_task *task, struct tcv_cost *cost);

/* Fills in all of @image but its handles, putting in the defaults. */
void tcvl_lay_out(struct drm_tinycv_image *image,
		  const struct tinycv_image *from);

static inline bool tcvl_names_memory(const struct tinycv_plane *plane)
{
	return plane->data || plane->buffer ||
	       plane->flags & TINYCV_PLANE_DMABUF;
}

#endif /* TCVL_TASK_H */
