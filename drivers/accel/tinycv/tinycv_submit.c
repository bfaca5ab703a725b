// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_device.h>
#include <drm/drm_drv.h>
#include <drm/drm_file.h>
#include <drm/drm_print.h>
#include <linux/jhash.h>
#include <linux/pid.h>
#include <linux/sched.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "choice.h"
#include "tinycv_client.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_engine.h"
#include "tinycv_job.h"
#include "tinycv_sched.h"
#include "tinycv_submit.h"
#include "tinycv_sync.h"
#include "tinycv_user.h"

/* The flags that cannot go with DRM_TINYCV_SUBMIT_WAIT. */
#define ASYNC_FLAGS                                             \
	(DRM_TINYCV_SUBMIT_NONBLOCK | DRM_TINYCV_SUBMIT_FENCE | \
	 DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED)

#define PENDING_WAIT_MS 20

/*
 * What a submit holds until it returns.
 * @job: Its job, unless the accel engine has taken that.
 * @fence: The job's fence, if the accel engine has taken it.
 */
struct tinycv_call {
	struct tinycv_job *job;
	struct dma_fence *fence;
	struct tinycv_outputs out;
};

static int tinycv_refuse_engine(struct drm_tinycv_submit *args)
{
	args->refusal.index = 0;
	return tcv_refuse(&args->refusal, DRM_TINYCV_REASON_NO_ENGINE,
			  "submit.engine", args->engine, 0);
}

static int tinycv_refuse_auto(struct drm_tinycv_submit *args)
{
	args->refusal.index = 0;
	return tcv_refuse(&args->refusal, DRM_TINYCV_REASON_UNSUPPORTED,
			  "submit.engine", args->engine, 0);
}

/* A submit that may not compute has no other engine, unless its caller is one. */
static bool tinycv_cost_counts(const struct drm_tinycv_submit *args)
{
	return args->engine == DRM_TINYCV_ENGINE_AUTO &&
	       (!(args->flags & DRM_TINYCV_SUBMIT_NONBLOCK) ||
		(args->flags & DRM_TINYCV_SUBMIT_NO_CPU));
}

static bool tinycv_accel_is_worth_it(const struct tinycv_logic *logic,
				     const struct tinycv_job *job)
{
	struct tcv_prediction cost = { .work = job->cost.work };

	for (u32 i = 0; i < job->num_ops; i++)
		cost.cycles += tinycv_task_cycles(logic, &job->ops[i].task);
	return tcv_choose_engine(cost) == TCV_CHOOSE_ACCEL;
}

/* 0 if the accelerator is to take @job, whose buffers are then pinned. */
static int tinycv_try_accel(struct tinycv_engine *engine,
			    struct tinycv_job *job,
			    struct drm_tinycv_submit *args)
{
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	if (!engine || !tinycv_engine_is_up(engine))
		return tinycv_refuse_engine(args);

	for (why->index = 0; why->index < job->num_ops; why->index++) {
		err = tinycv_logic_check(&engine->caps.logic,
					 &job->ops[why->index].task.op, why);
		if (err)
			return err;
	}
	if (tinycv_cost_counts(args) &&
	    !tinycv_accel_is_worth_it(&engine->caps.logic, job))
		return tinycv_refuse_auto(args);

	err = tinycv_sched_pin(job, why);
	if (err && !tinycv_engine_is_up(engine))
		return tinycv_refuse_engine(args);
	return err;
}

/* Returns the engine for @job, or a refusal. */
static int tinycv_choose_engine(struct tinycv_device *tdev,
				struct tinycv_job *job,
				struct drm_tinycv_submit *args)
{
	int err;

	if (args->engine == DRM_TINYCV_ENGINE_CPU)
		return TINYCV_HAS_CPU ? DRM_TINYCV_ENGINE_CPU :
					tinycv_refuse_engine(args);

	err = tinycv_try_accel(tdev->engine, job, args);
	if (!err)
		return DRM_TINYCV_ENGINE_ACCEL;
	if (args->flags & DRM_TINYCV_SUBMIT_NO_CPU)
		return tinycv_refuse_auto(args);
	if (args->engine == DRM_TINYCV_ENGINE_ACCEL || !TINYCV_HAS_CPU)
		return err;

	memset(&args->refusal, 0, sizeof(args->refusal));
	return DRM_TINYCV_ENGINE_CPU;
}

static int tinycv_call_check(struct drm_tinycv_submit *args)
{
	u32 no_cpu = args->flags & DRM_TINYCV_SUBMIT_NO_CPU;
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	err = tcv_check_flags(why, "submit.flags", args->flags,
			      ASYNC_FLAGS | DRM_TINYCV_SUBMIT_WAIT | no_cpu);
	if (!err && (args->flags & DRM_TINYCV_SUBMIT_WAIT))
		err = tcv_check_equal(why, "submit.flags", args->flags,
				      DRM_TINYCV_SUBMIT_WAIT | no_cpu);
	if (!err)
		err = tcv_check_enum(why, "submit.engine", args->engine,
				     DRM_TINYCV_ENGINE_CPU);
	if (!err && no_cpu)
		err = tcv_check_equal(why, "submit.engine", args->engine,
				      DRM_TINYCV_ENGINE_AUTO);
	return err;
}

/* The result of a call whose job is on the accel engine. */
static int tinycv_call_after_accel(struct tinycv_call *call,
				   struct drm_tinycv_submit *args)
{
	int status = 0;

	if (args->flags & DRM_TINYCV_SUBMIT_WAIT) {
		long pause = msecs_to_jiffies(PENDING_WAIT_MS);

		/* A call that could not be parked comes back with its signal. */
		if (signal_pending(current))
			dma_fence_wait_timeout(call->fence, false, pause);
		else
			dma_fence_wait(call->fence, true);

		status = dma_fence_get_status(call->fence);
		if (!status)
			return -ERESTARTNOINTR;
	}

	args->engine_used = DRM_TINYCV_ENGINE_ACCEL;
	return min(status, 0);
}

/* The result of a call for which the cpu engine returned @err. */
static int tinycv_call_after_cpu(struct tinycv_call *call,
				 struct drm_tinycv_submit *args, int err)
{
	struct tinycv_device *tdev = call->job->client->tdev;
	int status = args->flags & DRM_TINYCV_SUBMIT_WAIT ? call->job->status :
							    0;

	/* A job with a status has started, so its error is not a refusal. */
	if (err && !call->job->status)
		return err;

	args->engine_used = DRM_TINYCV_ENGINE_CPU;
	if (tdev->engine && args->engine == DRM_TINYCV_ENGINE_AUTO)
		atomic64_inc(&tdev->counters.fallbacks);
	return status ?: err;
}

/*
 * @call starts as zeros, and needs tinycv_call_fini() whatever the result.
 * -ERESTARTNOINTR means that a signal is pending and an engine has the job, so
 * the call must not start again. It can be resumed, with the same arguments.
 */
static int tinycv_call_start(struct tinycv_call *call, struct drm_file *file,
			     struct drm_tinycv_submit *args)
{
	struct tinycv_device *tdev = to_tinycv_device(file->minor->dev);
	struct drm_tinycv_refusal *why = &args->refusal;
	struct tinycv_job *job;
	int engine, err;

	if (drm_dev_is_unplugged(&tdev->drm))
		return -ENODEV;

	err = tinycv_call_check(args);
	if (err)
		return err;

	job = tinycv_job_create(file, &args->ops, why);
	if (IS_ERR(job))
		return PTR_ERR(job);
	call->job = job;

	err = tinycv_sync_get_waits(job, file, &args->waits, why);
	if (!err)
		err = tinycv_outputs_init(&call->out, file, &args->signals,
					  why);
	engine = err ?: tinycv_choose_engine(tdev, job, args);
	if (engine < 0)
		return engine;

	if (TINYCV_HAS_CPU && engine == DRM_TINYCV_ENGINE_CPU) {
		err = tinycv_cpu_submit(job, &call->out, args);
		return tinycv_call_after_cpu(call, args, err);
	}

	err = tinycv_sched_submit(&tdev->engine->sched, job, &call->out, args,
				  &call->fence);
	if (err)
		return err;
	call->job = NULL;
	return tinycv_call_after_accel(call, args);
}

static int tinycv_call_resume(struct tinycv_call *call,
			      struct drm_tinycv_submit *args)
{
	if (TINYCV_HAS_CPU && call->job) {
		int err = tinycv_cpu_resume(call->job, &call->out, args);

		return tinycv_call_after_cpu(call, args, err);
	}
	return tinycv_call_after_accel(call, args);
}

/* A half-done cpu job ends here. An accel job runs on. */
static void tinycv_call_fini(struct tinycv_call *call)
{
	tinycv_outputs_fini(&call->out);
	dma_fence_put(call->fence);
	if (!call->job)
		return;

	if (TINYCV_HAS_CPU)
		tinycv_cpu_abandon(call->job);
	tinycv_job_free(call->job);
}

/*
 * A call is parked when it leaves the kernel so that its thread can take a signal.
 * The kernel then restarts the system call, which has to find its job again.
 *
 * A parked call belongs to a thread and to the address of its arguments. That
 * is not enough to know a restart by: a handler may longjmp() away, and the
 * program make a new call from the same place. So the arguments get a mark, in
 * members that are otherwise only written, with a digest of the request.
 */

/* Arbitrary, and unlike anything that stale memory is likely to hold. */
#define MARK 0x9d3c71e6a85f42b7ULL

/*
 * A thread has several parked calls if its handlers submit jobs too, or jump
 * out of them. Past this many, the oldest is taken to be abandoned.
 */
#define MAX_PER_THREAD 4

/*
 * A call that waits to be restarted.
 * @node: In &tinycv_client.parked.
 * @thread: Who made it, with a reference.
 * @address: Where its arguments are.
 * @bytes: What its user was charged for it.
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

/*
 * Takes over @call, whose arguments lie at @address, and marks @args, which
 * have to be copied back there. If this fails, the caller still has @call.
 */
static int tinycv_park(struct tinycv_client *client, struct tinycv_call *call,
		       struct drm_tinycv_submit *args,
		       const void __user *address)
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

/*
 * For the start of every submit. Returns 1 and fills in @call if this is the
 * restart of a parked call, 0 if it is a new one, and -ESTALE if it is a
 * restart whose job this thread does not have.
 */
static int tinycv_unpark(struct tinycv_client *client, struct tinycv_call *call,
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

/* @can_park says that @args go back to @address as far as the refusal. */
static int tinycv_submit(struct drm_file *file, struct drm_tinycv_submit *args,
			 const void __user *address, bool can_park)
{
	struct tinycv_client *client = file->driver_priv;
	struct tinycv_call call = {};
	int err;

	err = tinycv_unpark(client, &call, args, address);
	args->engine_used = 0;
	args->fence_fd = -1;
	memset(&args->refusal, 0, sizeof(args->refusal));
	if (err < 0)
		return err;

	err = err ? tinycv_call_resume(&call, args) :
		    tinycv_call_start(&call, file, args);

	/* A call that cannot be parked goes on, and its signal has to wait. */
	while (err == -ERESTARTNOINTR) {
		if (fatal_signal_pending(current)) {
			err = -EINTR;
			break;
		}
		if (can_park && !tinycv_park(client, &call, args, address))
			return err;
		err = tinycv_call_resume(&call, args);
	}

	tinycv_call_fini(&call);
	return err;
}

int tinycv_ioctl_submit(struct drm_file *file, unsigned int cmd,
			void __user *address)
{
	struct drm_tinycv_submit args = {};
	struct drm_tinycv_refusal *why = &args.refusal;
	/* As in drm_ioctl(), the caller's structure may be of any size. */
	size_t size = min_t(size_t, _IOC_SIZE(cmd), sizeof(args));
	size_t in = cmd & IOC_IN ? size : 0, out = cmd & IOC_OUT ? size : 0;
	int err;

	if (copy_from_user(&args, address, in))
		return -EFAULT;

	err = tinycv_submit(file, &args, address,
			    out >= offsetofend(typeof(args), refusal));
	if (why->reason)
		drm_dbg(file->minor->dev,
			"refused %s of element %u: reason %u\n", why->field,
			why->index, why->reason);
	else
		why->index = 0;

	return copy_to_user(address, &args, out) ? -EFAULT : err;
}
