// SPDX-License-Identifier: GPL-2.0-only
/* The syncs that a device which is not coherent needs, as its DMA operations see them. */
#include <kunit/device.h>
#include <kunit/test.h>
#include <linux/dma-buf.h>
#include <linux/dma-map-ops.h>
#include <linux/fcntl.h>
#include <linux/workqueue.h>

#include "tinycv_bo.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_node.h"
#include "tinycv_prime.h"

#define BYTES (3 * PAGE_SIZE)
#define BUS_BASE 0x10000000

/**
 * struct spy - A device that counts the bytes of its syncs
 * @dev: The device.
 * @for_cpu: Those for the CPU.
 * @for_device: Those for itself.
 * @first: Where the first of either began, from the start of the buffer.
 */
struct spy {
	struct device *dev;
	size_t for_cpu;
	size_t for_device;
	size_t first;
};

/**
 * struct scene - A buffer that another device has mapped
 * @camera: The other device.
 * @tdev: The accelerator's node.
 * @bo: The buffer.
 * @attach: The other device's attachment to its export.
 * @sgt: Its mapping.
 * @other_thread: Begins to write.
 */
struct scene {
	struct spy camera;
	struct tinycv_device *tdev;
	struct tinycv_bo *bo;
	struct dma_buf_attachment *attach;
	struct sg_table *sgt;
	struct work_struct other_thread;
};

static struct spy *spy_on_sync(struct device *dev, dma_addr_t address)
{
	struct spy *spy = dev_get_drvdata(dev);

	if (!spy->for_cpu && !spy->for_device)
		spy->first = address - BUS_BASE;
	return spy;
}

static void spy_for_cpu(struct device *dev, dma_addr_t address, size_t bytes,
			enum dma_data_direction dir)
{
	spy_on_sync(dev, address)->for_cpu += bytes;
}

static void spy_for_device(struct device *dev, dma_addr_t address, size_t bytes,
			   enum dma_data_direction dir)
{
	spy_on_sync(dev, address)->for_device += bytes;
}

static int spy_map(struct device *dev, struct scatterlist *list, int count,
		   enum dma_data_direction dir, unsigned long attrs)
{
	dma_addr_t address = BUS_BASE;
	struct scatterlist *sg;
	int i;

	for_each_sg(list, sg, count, i) {
		sg_dma_address(sg) = address;
		sg_dma_len(sg) = sg->length;
		address += sg->length;
	}
	return count;
}

static const struct dma_map_ops spy_ops = {
	.map_sg = spy_map,
	.sync_single_for_cpu = spy_for_cpu,
	.sync_single_for_device = spy_for_device,
};

static void spy_init(struct kunit *test, struct spy *spy, const char *name)
{
	spy->dev = kunit_device_register(test, name);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, spy->dev);
	dev_set_drvdata(spy->dev, spy);
	set_dma_ops(spy->dev, &spy_ops);
	if (get_dma_ops(spy->dev) != &spy_ops)
		kunit_skip(test,
			   "this kernel has no DMA operations to replace");
	dma_coerce_mask_and_coherent(spy->dev, DMA_BIT_MASK(32));
}

static void scene_free(void *data)
{
	struct scene *scene = data;
	struct dma_buf *dmabuf = scene->attach->dmabuf;

	dma_buf_unmap_attachment_unlocked(scene->attach, scene->sgt,
					  DMA_BIDIRECTIONAL);
	dma_buf_detach(dmabuf, scene->attach);
	dma_buf_put(dmabuf);
	tinycv_dma_unmap_all(scene->tdev, true);
	drm_gem_object_put(tinycv_bo_gem(scene->bo));
}

static int scene_init(struct kunit *test)
{
	struct scene *scene = kunit_kzalloc(test, sizeof(*scene), GFP_KERNEL);
	struct device *accel = kunit_device_register(test, "tinycv-sync");
	struct drm_gem_shmem_object *shmem;
	struct dma_buf *dmabuf;

	KUNIT_ASSERT_NOT_NULL(test, scene);
	test->priv = scene;
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, accel);
	dma_coerce_mask_and_coherent(accel, DMA_BIT_MASK(64));
	spy_init(test, &scene->camera, "tinycv-camera");
	scene->tdev = tinycv_node_create(accel);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, scene->tdev);

	shmem = drm_gem_shmem_create(&scene->tdev->drm, BYTES);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, shmem);
	KUNIT_ASSERT_EQ(test, drm_gem_shmem_pin(shmem), 0);
	scene->bo = to_tinycv_bo(&shmem->base);

	dmabuf = tinycv_prime_export(&shmem->base, O_RDWR);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, dmabuf);
	scene->attach = dma_buf_attach(dmabuf, scene->camera.dev);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, scene->attach);
	scene->sgt = dma_buf_map_attachment_unlocked(scene->attach,
						     DMA_BIDIRECTIONAL);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, scene->sgt);
	return kunit_add_action_or_reset(test, scene_free, scene);
}

static void an_accel_job_syncs_its_range_for_others(struct kunit *test)
{
	const size_t start = PAGE_SIZE + 5, bytes = PAGE_SIZE + 70;
	struct scene *scene = test->priv;

	KUNIT_ASSERT_EQ(test, tinycv_dma_pin(scene->bo), 0);
	tinycv_dma_sync_for_device(scene->bo, start, bytes);
	KUNIT_EXPECT_EQ(test, scene->camera.first, start);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, bytes);

	scene->camera.for_device = 0;
	tinycv_importers_publish(&scene->bo->importers, start, start + bytes);
	KUNIT_EXPECT_EQ(test, scene->camera.for_device, bytes);
}

static void begin_writing(struct work_struct *work)
{
	tinycv_prime_begin_cpu(container_of(work, struct scene, other_thread)
				       ->bo,
			       true);
}

static void nothing_is_dropped_while_another_thread_writes(struct kunit *test)
{
	struct scene *scene = test->priv;

	INIT_WORK(&scene->other_thread, begin_writing);
	schedule_work(&scene->other_thread);
	flush_work(&scene->other_thread);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, BYTES);

	tinycv_prime_begin_cpu(scene->bo, false);
	tinycv_prime_begin_cpu(scene->bo, true);
	tinycv_prime_end_cpu(scene->bo, true);
	tinycv_prime_begin_cpu(scene->bo, false);
	tinycv_importers_fetch(&scene->bo->importers, 0, BYTES);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, BYTES);

	tinycv_prime_end_cpu(scene->bo, true);
	tinycv_prime_begin_cpu(scene->bo, false);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, 2 * BYTES);
}

static void a_thread_that_never_ends_still_sees_each_frame(struct kunit *test)
{
	struct scene *scene = test->priv;

	for (u32 frame = 1; frame <= 3; frame++) {
		tinycv_prime_begin_cpu(scene->bo, true);
		KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, frame * BYTES);
	}
}

static void a_dead_writer_hides_nothing_from_the_accel(struct kunit *test)
{
	struct scene *scene = test->priv;

	tinycv_prime_begin_cpu(scene->bo, true);
	tinycv_importers_fetch(&scene->bo->importers, 0, BYTES);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, BYTES);

	/* No thread has this number. */
	scene->bo->importers.writer = PID_MAX_LIMIT;
	tinycv_importers_fetch(&scene->bo->importers, 0, BYTES);
	KUNIT_EXPECT_EQ(test, scene->camera.for_cpu, 2 * BYTES);
}

static struct kunit_case tinycv_cache_cases[] = {
	KUNIT_CASE(an_accel_job_syncs_its_range_for_others),
	KUNIT_CASE(nothing_is_dropped_while_another_thread_writes),
	KUNIT_CASE(a_thread_that_never_ends_still_sees_each_frame),
	KUNIT_CASE(a_dead_writer_hides_nothing_from_the_accel),
	{}
};

static struct kunit_suite tinycv_cache_suite = {
	.name = "tinycv_cache",
	.init = scene_init,
	.test_cases = tinycv_cache_cases,
};

kunit_test_suite(tinycv_cache_suite);
