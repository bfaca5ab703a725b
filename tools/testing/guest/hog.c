// SPDX-License-Identifier: MIT
#include <linux/dma-buf.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "exporter.h"
#include "hog.h"

const struct window largest_window = { 512, 1, 255, 255 };
const struct window widest_window = { 128, 512, 128, 128 };

size_t window_src_bytes(const struct window *window)
{
	return (size_t)window->side * window->side * window->channels;
}

static struct drm_tinycv_image packed(u32 handle, u32 width, u32 height,
				      u32 channels)
{
	return (struct drm_tinycv_image){
		.planes[0] = { .handle = handle, .stride = width * channels },
		.batch = 1,
		.width = width,
		.height = height,
		.channels = channels,
	};
}

struct drm_tinycv_op window_op(const struct window *window, u32 src, u32 dst)
{
	u32 side = window->side;

	return (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_POOL,
		.src = packed(src, side, side, window->channels),
		.dst = packed(dst, side - window->kernel_x + 1,
			      side - window->kernel_y + 1, window->channels),
		.pool = { .mode = DRM_TINYCV_POOL_MAX,
			  .kernel_x = window->kernel_x,
			  .kernel_y = window->kernel_y,
			  .stride_x = 1,
			  .stride_y = 1,
			  .dilation_x = 1,
			  .dilation_y = 1 },
	};
}

struct order {
	const struct window *window;
	uid_t uid;
	int marker;
};

/* The first operation writes zeros over the marker. */
static void submit_and_sleep(void *argument)
{
	const struct order *order = argument;
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, ACCEL);
	int node = node_open_as(ACCEL_DRIVER, order->uid);
	size_t bytes = window_src_bytes(order->window);
	u32 src, dst;

	must(prctl(PR_SET_PDEATHSIG, SIGKILL));
	assert_int_equal(try_create(node, bytes, &src), 0);
	assert_int_equal(try_create(node, min(bytes, MIB), &dst), 0);
	ops[0] = rotation(src, buffer_import(node, order->marker).handle, SIDE);
	for (u32 i = 1; i < TCV_MAX_OPS; i++)
		ops[i] = window_op(order->window, src, dst);
	submit(node, &args);
	pause();
}

struct hog hog_start(const struct window *window, uid_t uid)
{
	struct buffer marker = blank_new(rig.node, PAGE);
	struct order order = { window, uid,
			       buffer_export(rig.node, &marker, DRM_RDWR) };
	pid_t pid = child_start(submit_and_sleep, &order);

	wait_until(marker.map[0] != BLANK);
	return (struct hog){ pid,
			     dmabuf_fence(order.marker, DMA_BUF_SYNC_READ) };
}
