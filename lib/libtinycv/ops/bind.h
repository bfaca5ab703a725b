/* SPDX-License-Identifier: MIT */
/* From the caller's images to a task of lib/core. */
#ifndef TCVL_BIND_H
#define TCVL_BIND_H

#include "../engines/job.h"

/*
 * Fills in the images and the memory of a task in which only the kind, the
 * parameters and the table are set. On success the task holds a reference to
 * each of its objects. It still has to be checked.
 */
int tcvl_task_bind(struct tcv_task *task, const struct tcvl_job *job,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);

/* Binds one image. The task has to be released even if this fails. */
int tcvl_image_bind(struct tcv_task *task, const struct tcvl_job *job,
		    const struct tinycv_image *from, bool dst);

/* As tcv_check(), with a message. */
int tcvl_task_check(const struct tcv_task *task, struct tcv_cost *cost);

#endif /* TCVL_BIND_H */
