/* SPDX-License-Identifier: GPL-2.0-only */
/* The plans of cpu jobs that a file submits again and again. */
#ifndef TINYCV_PLANS_H
#define TINYCV_PLANS_H

#include "core.h"

struct tinycv_client;
struct tinycv_job;
struct tinycv_plans;

/*
 * The plans for @job, which are the caller's alone until it puts them back. NULL
 * if the job is new to its file, or if there is no room: it then runs without.
 */
struct tinycv_plans *tinycv_plans_take(const struct tinycv_job *job,
				       const struct tcv_kernels *kernels);
void tinycv_plans_put_back(struct tinycv_client *client,
			   struct tinycv_plans *plans);

/* Room for a cursor, which comes with them. */
void *tinycv_plans_scratch(struct tinycv_plans *plans);

/* The plan of operation @index, whose task is @task. Makes it on first use. */
const struct tcv_plan *tinycv_plans_get(struct tinycv_plans *plans, u32 index,
					const struct tcv_task *task);

/* For closing the file, once no job has any. */
void tinycv_plans_drop_all(struct tinycv_client *client);

#endif /* TINYCV_PLANS_H */
