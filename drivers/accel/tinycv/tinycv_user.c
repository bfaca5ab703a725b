// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/mutex.h>
#include <linux/sched/signal.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/uidgid.h>
#include <linux/vmalloc.h>
#include <linux/wait.h>

#include "tinycv_compat.h"
#include "tinycv_user.h"

/*
 * What the kernel spends on a buffer of any size: a page for the device's
 * scatter list, and the structures of its file, its mappings and its export.
 */
#define BUFFER_OVERHEAD (PAGE_SIZE + 6 * SZ_1K)
/* So that a few large buffers can add up to exactly the limit. */
#define BUFFERS_WITHOUT_OVERHEAD 16

static unsigned int max_user_mb;
module_param(max_user_mb, uint, 0644);
MODULE_PARM_DESC(max_user_mb,
		 "MiB of buffers for each user (default 0: RAM / 4)");

static unsigned int max_user_jobs = 512;
module_param(max_user_jobs, uint, 0644);
MODULE_PARM_DESC(max_user_jobs,
		 "Unfinished accel jobs for each user (default 512)");

static unsigned int max_user_syncobjs = 16384;
module_param(max_user_syncobjs, uint, 0644);
MODULE_PARM_DESC(max_user_syncobjs,
		 "Syncobjs and pending points for each user (default 16384)");

struct tinycv_user {
	struct kref ref;
	struct list_head node;
	kuid_t uid;
	spinlock_t lock; /* bytes, buffers, parked, syncobjs */
	u64 bytes;
	u32 buffers;
	u32 parked;
	u32 syncobjs;
	atomic_t jobs;
	wait_queue_head_t job_ended;
};

static LIST_HEAD(users);
static DEFINE_MUTEX(users_lock);

struct tinycv_user *tinycv_user_lookup(kuid_t uid)
{
	struct tinycv_user *user;

	guard(mutex)(&users_lock);

	list_for_each_entry(user, &users, node) {
		if (uid_eq(user->uid, uid))
			return tinycv_user_get(user);
	}

	user = kzalloc(sizeof(*user), GFP_KERNEL);
	if (!user)
		return NULL;

	kref_init(&user->ref);
	user->uid = uid;
	spin_lock_init(&user->lock);
	init_waitqueue_head(&user->job_ended);
	list_add(&user->node, &users);
	return user;
}

struct tinycv_user *tinycv_user_get(struct tinycv_user *user)
{
	kref_get(&user->ref);
	return user;
}

static void tinycv_user_release(struct kref *ref)
{
	struct tinycv_user *user = container_of(ref, struct tinycv_user, ref);

	list_del(&user->node);
	mutex_unlock(&users_lock);
	kfree(user);
}

void tinycv_user_put(struct tinycv_user *user)
{
	kref_put_mutex(&user->ref, tinycv_user_release, &users_lock);
}

u64 tinycv_user_max_bytes(void)
{
	u64 bytes = (u64)READ_ONCE(max_user_mb) * SZ_1M;

	if (bytes)
		return bytes;

	bytes = (u64)totalram_pages() * (PAGE_SIZE / 4);
	if (IS_ENABLED(CONFIG_64BIT))
		return bytes;

	/* Mappings for the cpu engine must leave the kernel room. */
	return min_t(u64, bytes, (VMALLOC_END - VMALLOC_START) / 3);
}

u32 tinycv_user_max_jobs(void)
{
	return clamp(READ_ONCE(max_user_jobs), 1U, (u32)INT_MAX);
}

static bool tinycv_user_fits(u64 bytes, u32 buffers)
{
	if (buffers > BUFFERS_WITHOUT_OVERHEAD)
		bytes += (u64)(buffers - BUFFERS_WITHOUT_OVERHEAD) *
			 BUFFER_OVERHEAD;
	return bytes <= tinycv_user_max_bytes();
}

int tinycv_user_charge(struct tinycv_user *user, u64 bytes)
{
	bool fits;

	spin_lock(&user->lock);
	fits = tinycv_user_fits(user->bytes + bytes, user->buffers + 1);
	if (fits) {
		user->bytes += bytes;
		user->buffers++;
	}
	spin_unlock(&user->lock);
	return fits ? 0 : -EDQUOT;
}

void tinycv_user_uncharge(struct tinycv_user *user, u64 bytes)
{
	spin_lock(&user->lock);
	user->bytes -= bytes;
	user->buffers--;
	spin_unlock(&user->lock);
}

int tinycv_user_charge_parked(struct tinycv_user *user, u64 bytes)
{
	bool fits;

	spin_lock(&user->lock);
	fits = !user->parked ||
	       tinycv_user_fits(user->bytes + bytes, user->buffers);
	if (fits) {
		user->bytes += bytes;
		user->parked++;
	}
	spin_unlock(&user->lock);
	return fits ? 0 : -EDQUOT;
}

void tinycv_user_uncharge_parked(struct tinycv_user *user, u64 bytes)
{
	spin_lock(&user->lock);
	user->bytes -= bytes;
	user->parked--;
	spin_unlock(&user->lock);
}

int tinycv_user_charge_syncobjs(struct tinycv_user *user, u32 count)
{
	bool fits;

	spin_lock(&user->lock);
	fits = (u64)user->syncobjs + count <= READ_ONCE(max_user_syncobjs);
	if (fits)
		user->syncobjs += count;
	spin_unlock(&user->lock);
	return fits ? 0 : -EDQUOT;
}

void tinycv_user_uncharge_syncobjs(struct tinycv_user *user, u32 count)
{
	spin_lock(&user->lock);
	user->syncobjs -= count;
	spin_unlock(&user->lock);
}

static bool tinycv_user_try_job(struct tinycv_user *user)
{
	int jobs = atomic_read(&user->jobs);

	do {
		if (jobs >= tinycv_user_max_jobs())
			return false;
	} while (!atomic_try_cmpxchg(&user->jobs, &jobs, jobs + 1));
	return true;
}

int tinycv_user_begin_job(struct tinycv_user *user, bool nonblock)
{
	if (nonblock)
		return tinycv_user_try_job(user) ? 0 : -EWOULDBLOCK;

	/* Exclusive waiters are woken in turn, so none of them starves. */
	return wait_event_interruptible_exclusive(user->job_ended,
						  tinycv_user_try_job(user));
}

void tinycv_user_end_job(struct tinycv_user *user)
{
	atomic_dec(&user->jobs);
	wake_up(&user->job_ended);
}
