// SPDX-License-Identifier: MIT
#include <linux/dma-buf.h>

#include "retirement.h"
#include "rig.h"

static void assert_job_quarantined(const struct pair *pair, u32 engine)
{
	struct drm_tinycv_submit args = submit_of(&pair->op, 1, engine);

	assert_refused(pair->node, &args, -ENOTRECOVERABLE,
		       DRM_TINYCV_REASON_QUARANTINED, "dst.planes[0].handle");
}

static void assert_quarantined(const struct pair *pair)
{
	struct pair cpu = pair_new(node_open(CPU_DRIVER));
	struct drm_tinycv_submit args = submit_of(&cpu.op, 1, AUTO);
	struct dma_buf_sync begin = { DMA_BUF_SYNC_START | DMA_BUF_SYNC_READ };
	int dmabuf = buffer_export(pair->node, &pair->dst, DRM_RDWR);

	assert_job_quarantined(pair, AUTO);
	assert_int_equal(try_access(pair->node, pair->dst.handle,
				    DRM_TINYCV_ACCESS_READ, 0),
			 -ENOTRECOVERABLE);
	assert_int_equal(try_ioctl(dmabuf, DMA_BUF_IOCTL_SYNC, &begin),
			 -ENOTRECOVERABLE);

	/* Another node is no way around it. */
	cpu.op.src.planes[0].handle = buffer_import(cpu.node, dmabuf).handle;
	assert_int_equal(try_submit(cpu.node, &args), -ENOTRECOVERABLE);
}

static void assert_only_the_cpu_is_left(const struct pair *pair)
{
	struct drm_tinycv_submit args = submit_of(&pair->op, 1, ACCEL);

	assert_int_equal(node_info(pair->node).accel_state,
			 DRM_TINYCV_ACCEL_RETIRED);
	assert_refused(pair->node, &args, -ENODEV, DRM_TINYCV_REASON_NO_ENGINE,
		       "submit.engine");
	assert_pair_runs(pair, AUTO);
}

void assert_retired_by(const char *fault)
{
	struct pair next = pair_new(rig.node);
	int first, second;

	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	control_set(fault, 1);
	first = submit_op(rig.node, &rig.op, ACCEL);
	second = submit_op(rig.node, &next.op, ACCEL);
	/* This one is already waiting for its buffer when the device retires. */
	assert_job_quarantined(&rig, CPU);

	assert_int_equal(fence_wait(first), -ENOTRECOVERABLE);
	assert_int_equal(fence_wait(second), -ENODEV);
	assert_blank(next.dst.map, PAGE);
	assert_quarantined(&rig);
	assert_only_the_cpu_is_left(&next);

	/* The failed job's source was only read, and is still of use. */
	next.op.src = rig.op.src;
	next.src = rig.src;
	assert_pair_runs(&next, AUTO);
	param_set("timeout_ms", CALM_TIMEOUT_MS);
}

void assert_rig_is_never_freed(void)
{
	u32 handle;
	int node;

	rig_close();

	node = node_open(CPU_DRIVER);
	param_set("max_user_mb", 1);
	wait_until(!try_create(node, MIB - 2 * PAGE, &handle));
	sleep_ms(SHORT_TIMEOUT_MS);
	assert_int_equal(try_create(node, PAGE, &handle), -EDQUOT);
}
