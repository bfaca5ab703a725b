// SPDX-License-Identifier: GPL-2.0-only
/*
 * A parked call belongs to a thread and to the address of its arguments. That
 * is not enough to know a restart by: a handler may longjmp() away, and the
 * program make a new call from the same place. So the arguments get a mark, in
 * members that are otherwise only written, with a digest of the request.
 */
#include <linux/jhash.h>
#include <linux/pid.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "tinycv_call.h"
#include "tinycv_client.h"
#include "tinycv_job.h"
#include "tinycv_park.h"
#include "tinycv_user.h"

/* Arbitrary, and unlike anything that stale memory is likely to hold. */
#define MARK 0x9d3c71e6a85f42b7ULL

/*
 * A thread has several parked calls if its handlers submit jobs too, or jump
 * out of them. Past this many, the oldest is taken to be abandoned.
 */
#define MAX_PER_THREAD 4

/**
 * struct tinycv_parked - A call that waits to be restarted
 * @node: In &tinycv_client.parked.
 * @thread: Who made it, with a reference.
 * @address: Where its arguments are.
 * @bytes: What its user was charged for it.
 * @call: The call.
 */
struct tinycv_parked {
	struct list_head node;
	struct pid *thread;
	const void __user *address;
	size_t bytes;
	struct tinycv_call call;
};

/* @array is unchecked. */
static int tinycv_digest_array(const struct drm_tinycv_array *array, u32 *hash)
{
	u8 element[sizeof(struct drm_tinycv_op)];
	size_t size = min_t(size_t, array->stride, sizeof(element));

	for (u32 i = 0; i < min(array->count, TCV_MAX_OPS); i++) {
		u64 from = array->pointer + (u64)i * array->stride;

		if (copy_from_user(element, u64_to_user_ptr(from), size))
			return -EFAULT;
		*hash = jhash(element, size, *hash);
	}
	return 0;
}

static int tinycv_digest(const struct drm_tinycv_submit *args,
			 const void __user *address, u32 *hash)
{
	*hash = jhash(args, offsetof(struct drm_tinycv_submit, engine_used),
		      (uintptr_t)address);
	if (tinycv_digest_array(&args->ops, hash) ||
	    tinycv_digest_array(&args->waits, hash) ||
	    tinycv_digest_array(&args->signals, hash))
		return -EFAULT;
	return 0;
}

int tinycv_park(struct tinycv_client *client, struct tinycv_call *call,
		struct drm_tinycv_submit *args, const void __user *address)
{
	struct tinycv_parked *parked;
	u32 digest;
	int err;

	err = tinycv_digest(args, address, &digest);
	if (err)
		return err;

	parked = kmalloc(sizeof(*parked), GFP_KERNEL_ACCOUNT);
	if (!parked)
		return -ENOMEM;

	parked->bytes = sizeof(*parked) + tinycv_outputs_bytes(&call->out) +
			(call->job ? tinycv_job_bytes(call->job) : 0);
	err = tinycv_user_charge_parked(client->user, parked->bytes);
	if (err) {
		kfree(parked);
		return err;
	}

	tinycv_outputs_drop_file(&call->out);
	parked->thread = get_pid(task_pid(current));
	parked->address = address;
	parked->call = *call;
	args->refusal.limit = MARK;
	args->refusal.value = digest;

	spin_lock(&client->park_lock);
	list_add(&parked->node, &client->parked);
	spin_unlock(&client->park_lock);
	return 0;
}

/* Frees all but the call. */
static void tinycv_parked_free(struct tinycv_client *client,
			       struct tinycv_parked *parked)
{
	tinycv_user_uncharge_parked(client->user, parked->bytes);
	put_pid(parked->thread);
	kfree(parked);
}

static void tinycv_park_drop(struct tinycv_client *client,
			     struct list_head *list)
{
	struct tinycv_parked *parked, *next;

	list_for_each_entry_safe(parked, next, list, node) {
		tinycv_call_fini(&parked->call);
		tinycv_parked_free(client, parked);
	}
}

/*
 * Removes and returns this thread's call at @address, if it has one. Calls
 * that will never be restarted move to @abandoned.
 */
static struct tinycv_parked *tinycv_park_take(struct tinycv_client *client,
					      const void __user *address,
					      struct list_head *abandoned)
{
	struct tinycv_parked *parked, *next, *found = NULL;
	u32 others = 0;

	spin_lock(&client->park_lock);
	list_for_each_entry_safe(parked, next, &client->parked, node) {
		if (parked->thread != task_pid(current)) {
			if (!pid_has_task(parked->thread, PIDTYPE_PID))
				list_move(&parked->node, abandoned);
		} else if (parked->address == address) {
			list_del_init(&parked->node);
			found = parked;
		} else if (++others >= MAX_PER_THREAD) {
			list_move(&parked->node, abandoned);
		}
	}
	spin_unlock(&client->park_lock);
	return found;
}

int tinycv_unpark(struct tinycv_client *client, struct tinycv_call *call,
		  const struct drm_tinycv_submit *args,
		  const void __user *address)
{
	struct tinycv_parked *parked = NULL;
	bool restart = false;
	LIST_HEAD(abandoned);
	int result;
	u32 digest;

	if (args->refusal.limit == MARK) {
		/* Taken for a new call, it could be refused with its job done. */
		if (tinycv_digest(args, address, &digest))
			return -EFAULT;
		restart = args->refusal.value == digest;
	}
	result = restart ? -ESTALE : 0;

	/* Without the lock, a thread still sees the calls that it parked. */
	if (!list_empty(&client->parked))
		parked = tinycv_park_take(client, address, &abandoned);

	if (parked && restart) {
		*call = parked->call;
		tinycv_parked_free(client, parked);
		result = 1;
	} else if (parked) {
		list_add(&parked->node, &abandoned);
	}
	tinycv_park_drop(client, &abandoned);
	return result;
}

void tinycv_park_drop_all(struct tinycv_client *client)
{
	tinycv_park_drop(client, &client->parked);
	INIT_LIST_HEAD(&client->parked);
}
