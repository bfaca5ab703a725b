// SPDX-License-Identifier: GPL-2.0-only
/*
 * Plans serve any job that differs from theirs only in its buffers and offsets.
 * Such a job is still checked in full. Plans are kept from a job's second submit,
 * so that crops which change with every frame cost no more than a digest.
 */
#include <linux/jhash.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_job.h"
#include "tinycv_plans.h"
#include "tinycv_user.h"

/**
 * struct tinycv_planned - One operation
 * @op: The operation, with no offsets.
 * @table: A copy of its table for @plan to point to, or NULL.
 * @plan: Its plan, or NULL until it is needed.
 */
struct tinycv_planned {
	struct drm_tinycv_op op;
	const void *table;
	const struct tcv_plan *plan;
};

/**
 * struct tinycv_plans - The plans of a job, in one allocation
 * @node: In &tinycv_client.plans, while no job has them.
 * @bytes: What their user was charged.
 * @kernels: The row kernels that they are for.
 * @scratch: Room for a cursor.
 * @next: Where the next plan goes.
 * @num_ops: Entries in @ops.
 * @ops: The operations. Their tables, @scratch and the plans follow.
 */
struct tinycv_plans {
	struct list_head node;
	size_t bytes;
	const struct tcv_kernels *kernels;
	void *scratch;
	void *next;
	u32 num_ops;
	struct tinycv_planned ops[];
};

static void tinycv_strip_offsets(struct drm_tinycv_op *op)
{
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		op->src.planes[i].offset = 0;
		op->dst.planes[i].offset = 0;
	}
}

static bool tinycv_plans_suit(const struct tinycv_plans *plans,
			      const struct tinycv_job *job)
{
	if (plans->num_ops != job->num_ops)
		return false;

	for (u32 i = 0; i < job->num_ops; i++) {
		const struct tcv_task *task = &job->ops[i].task;
		const struct tinycv_planned *kept = &plans->ops[i];
		struct drm_tinycv_op op = task->op;

		tinycv_strip_offsets(&op);
		if (memcmp(&op, &kept->op, sizeof(op)) ||
		    !task->table != !kept->table)
			return false;
		if (task->table &&
		    memcmp(task->table, kept->table, tinycv_table_bytes(task)))
			return false;
		cond_resched();
	}
	return true;
}

static void tinycv_plans_free(struct tinycv_client *client,
			      struct tinycv_plans *plans)
{
	atomic_long_sub(plans->bytes, &client->plan_bytes);
	tinycv_user_uncharge_plans(client->user, plans->bytes);
	kvfree(plans);
}

/* The next three need &tinycv_client.plans_lock. */

static bool tinycv_plans_drop_oldest(struct tinycv_client *client)
{
	struct tinycv_plans *plans;

	if (list_empty(&client->plans))
		return false;

	plans = list_last_entry(&client->plans, struct tinycv_plans, node);
	list_del(&plans->node);
	tinycv_plans_free(client, plans);
	return true;
}

/* A wrong yes only keeps plans that are of no use. */
static bool tinycv_plans_seen_before(const struct tinycv_job *job)
{
	struct tinycv_client *client = job->client;
	u32 digest = job->cost.work;

	for (u32 i = 0; i < job->num_ops; i++) {
		const struct drm_tinycv_op *op = &job->ops[i].task.op;

		digest = jhash(op->params, sizeof(op->params),
			       digest + op->kind);
	}

	for (u32 i = 0; i < TINYCV_KEPT_JOBS; i++) {
		if (client->seen[i] == digest)
			return true;
	}
	client->seen[client->next_seen++ % TINYCV_KEPT_JOBS] = digest;
	return false;
}

/* Returns memory for the plans of @job, of which only the size is filled in. */
static struct tinycv_plans *tinycv_plans_alloc(const struct tinycv_job *job)
{
	u64 bytes = struct_size_t(struct tinycv_plans, ops, job->num_ops) +
		    job->cost.cursor + job->cost.plans;
	struct tinycv_client *client = job->client;
	struct tinycv_plans *plans;

	for (u32 i = 0; i < job->num_ops; i++)
		bytes += ALIGN(tinycv_table_bytes(&job->ops[i].task),
			       sizeof(u64));
	if (bytes <= tinycv_user_max_plan_bytes())
		bytes = kmalloc_size_roundup(bytes);
	if (bytes > tinycv_user_max_plan_bytes())
		return NULL;

	while (!tinycv_user_charge_plans(client->user, bytes)) {
		if (!tinycv_plans_drop_oldest(client))
			return NULL;
	}

	plans = kvmalloc(bytes, GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!plans) {
		tinycv_user_uncharge_plans(client->user, bytes);
		return NULL;
	}

	plans->bytes = bytes;
	atomic_long_add(bytes, &client->plan_bytes);
	return plans;
}

static void tinycv_plans_init(struct tinycv_plans *plans,
			      const struct tinycv_job *job,
			      const struct tcv_kernels *kernels)
{
	void *next = (void *)plans + struct_size(plans, ops, job->num_ops);

	for (u32 i = 0; i < job->num_ops; i++) {
		const struct tcv_task *task = &job->ops[i].task;
		struct tinycv_planned *kept = &plans->ops[i];
		size_t bytes = tinycv_table_bytes(task);

		kept->op = task->op;
		tinycv_strip_offsets(&kept->op);
		kept->table = bytes ? memcpy(next, task->table, bytes) : NULL;
		kept->plan = NULL;
		next += ALIGN(bytes, sizeof(u64));
	}

	plans->kernels = kernels;
	plans->num_ops = job->num_ops;
	plans->scratch = next;
	plans->next = next + job->cost.cursor;
}

struct tinycv_plans *tinycv_plans_take(const struct tinycv_job *job,
				       const struct tcv_kernels *kernels)
{
	struct tinycv_client *client = job->client;
	struct tinycv_plans *plans;

	guard(mutex)(&client->plans_lock);

	list_for_each_entry(plans, &client->plans, node) {
		if (plans->kernels == kernels &&
		    tinycv_plans_suit(plans, job)) {
			list_del(&plans->node);
			atomic64_inc(&client->plans_reused);
			return plans;
		}
	}

	plans = tinycv_plans_seen_before(job) ? tinycv_plans_alloc(job) : NULL;
	if (plans)
		tinycv_plans_init(plans, job, kernels);
	return plans;
}

void tinycv_plans_put_back(struct tinycv_client *client,
			   struct tinycv_plans *plans)
{
	guard(mutex)(&client->plans_lock);

	list_add(&plans->node, &client->plans);
	if (list_count_nodes(&client->plans) > TINYCV_KEPT_JOBS)
		tinycv_plans_drop_oldest(client);
}

void *tinycv_plans_scratch(struct tinycv_plans *plans)
{
	return plans->scratch;
}

const struct tcv_plan *tinycv_plans_get(struct tinycv_plans *plans, u32 index,
					const struct tcv_task *task)
{
	struct tinycv_planned *kept = &plans->ops[index];

	if (!kept->plan) {
		struct tcv_task lasting = *task;

		lasting.table = kept->table;
		kept->plan = tcv_plan(&lasting, plans->kernels, plans->next);
		plans->next = tcv_plan_end(kept->plan);
	}
	return kept->plan;
}

void tinycv_plans_drop_all(struct tinycv_client *client)
{
	guard(mutex)(&client->plans_lock);

	while (tinycv_plans_drop_oldest(client))
		;
}
