/* SPDX-License-Identifier: GPL-2.0-only */
/* Limits for each user ID, over all of its files and all nodes. */
#ifndef TINYCV_USER_H
#define TINYCV_USER_H

#include <linux/types.h>
#include <linux/uidgid.h>

struct tinycv_user;

/* Returns a reference, or NULL without memory. */
struct tinycv_user *tinycv_user_lookup(kuid_t uid);
struct tinycv_user *tinycv_user_get(struct tinycv_user *user);
void tinycv_user_put(struct tinycv_user *user);

u64 tinycv_user_max_bytes(void);
u32 tinycv_user_max_jobs(void);

/* Charges one buffer of @bytes and its overhead. -EDQUOT past the limit. */
int tinycv_user_charge(struct tinycv_user *user, u64 bytes);
void tinycv_user_uncharge(struct tinycv_user *user, u64 bytes);

/*
 * Charges the memory of a parked call. A user's first such call is never refused,
 * so that a program whose buffers fill its quota can still be stopped.
 */
int tinycv_user_charge_parked(struct tinycv_user *user, u64 bytes);
void tinycv_user_uncharge_parked(struct tinycv_user *user, u64 bytes);

/* For the small allocations of DRM's syncobj ioctls. -EDQUOT past the limit. */
int tinycv_user_charge_syncobjs(struct tinycv_user *user, u32 count);
void tinycv_user_uncharge_syncobjs(struct tinycv_user *user, u32 count);

/* At the limit, waits interruptibly or fails with -EWOULDBLOCK. */
int tinycv_user_begin_job(struct tinycv_user *user, bool nonblock);
/* Safe on a fence-signalling path. */
void tinycv_user_end_job(struct tinycv_user *user);

#endif /* TINYCV_USER_H */
