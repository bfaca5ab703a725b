/* SPDX-License-Identifier: GPL-2.0-only */
/* The submit ioctl: its checks, the choice of engine, and signals meanwhile. */
#ifndef TINYCV_SUBMIT_H
#define TINYCV_SUBMIT_H

#include <linux/types.h>

struct drm_file;
struct tinycv_client;

/*
 * This does not go through drm_ioctl(), which fails every call once the device
 * is unbound. A call that is restarted after a signal has to get through, or it
 * would return while its job is half done or the device still writes.
 */
int tinycv_ioctl_submit(struct drm_file *file, unsigned int cmd,
			void __user *address);

/* Ends the calls that a signal interrupted, for closing the file. */
void tinycv_park_drop_all(struct tinycv_client *client);

#endif /* TINYCV_SUBMIT_H */
