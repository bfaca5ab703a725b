/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Submits that have left the kernel so that their thread can take a signal.
 * The kernel then restarts the system call, which has to find its job again.
 */
#ifndef TINYCV_PARK_H
#define TINYCV_PARK_H

#include <drm/tinycv_accel.h>
#include <linux/types.h>

struct tinycv_call;
struct tinycv_client;

/*
 * Takes over @call, whose arguments lie at @address, and marks @args, which
 * have to be copied back there. If this fails, the caller still has @call.
 */
int tinycv_park(struct tinycv_client *client, struct tinycv_call *call,
		struct drm_tinycv_submit *args, const void __user *address);

/*
 * For the start of every submit. Returns 1 and fills in @call if this is the
 * restart of a parked call, 0 if it is a new one, and -ESTALE if it is a
 * restart whose job this thread does not have.
 */
int tinycv_unpark(struct tinycv_client *client, struct tinycv_call *call,
		  const struct drm_tinycv_submit *args,
		  const void __user *address);

/* For closing the file. */
void tinycv_park_drop_all(struct tinycv_client *client);

#endif /* TINYCV_PARK_H */
