// SPDX-License-Identifier: GPL-2.0-only
/* Imports from an exporter that fails in ways that the usual ones do not. */
#include <drm/drm_gem.h>
#include <kunit/device.h>
#include <kunit/test.h>
#include <linux/dma-buf.h>
#include <linux/fcntl.h>
#include <linux/mm.h>

#include "tinycv_bo.h"
#include "tinycv_client.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_job.h"
#include "tinycv_node.h"
#include "tinycv_prime.h"
#include "tinycv_sched.h"
#include "tinycv_sync.h"

static const struct exporter {
	const char *name;
	int map_err;
	int begin_err;
	int end_err;
	bool iomem;
	int submit_err;
} exporters[] = {
	{ "a sound one" },
	{ "access is refused", .begin_err = -EBUSY, .submit_err = -EBUSY },
	{ "results are not taken back", .end_err = -EINTR, .submit_err = -EIO },
	{ "I/O memory", .iomem = true, .submit_err = -ENXIO },
};

KUNIT_ARRAY_PARAM_DESC(exporter, exporters, name);

static struct sg_table *fake_map(struct dma_buf_attachment *attach,
				 enum dma_data_direction dir)
{
	const struct exporter *exporter = attach->dmabuf->priv;

	return ERR_PTR(exporter->map_err);
}

static void fake_unmap(struct dma_buf_attachment *attach, struct sg_table *sgt,
		       enum dma_data_direction dir)
{
}

static void fake_release(struct dma_buf *dmabuf)
{
}

static int fake_begin(struct dma_buf *dmabuf, enum dma_data_direction dir)
{
	const struct exporter *exporter = dmabuf->priv;

	return exporter->begin_err;
}

static int fake_end(struct dma_buf *dmabuf, enum dma_data_direction dir)
{
	const struct exporter *exporter = dmabuf->priv;

	return exporter->end_err;
}

static int fake_vmap(struct dma_buf *dmabuf, struct iosys_map *map)
{
	const struct exporter *exporter = dmabuf->priv;
	void *memory = page_address(ZERO_PAGE(0));

	if (exporter->iomem)
		iosys_map_set_vaddr_iomem(map, (void __force __iomem *)memory);
	else
		iosys_map_set_vaddr(map, memory);
	return 0;
}

static const struct dma_buf_ops fake_ops = {
	.map_dma_buf = fake_map,
	.unmap_dma_buf = fake_unmap,
	.release = fake_release,
	.begin_cpu_access = fake_begin,
	.end_cpu_access = fake_end,
	.vmap = fake_vmap,
};

static struct drm_gem_object *
import(struct kunit *test, const struct exporter *exporter, size_t size)
{
	struct tinycv_device *tdev = test->priv;
	DEFINE_DMA_BUF_EXPORT_INFO(info);
	struct drm_gem_object *obj;
	struct dma_buf *dmabuf;

	info.ops = &fake_ops;
	info.size = size;
	info.flags = O_RDWR;
	info.priv = (void *)exporter;
	dmabuf = dma_buf_export(&info);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, dmabuf);

	obj = tinycv_prime_import(&tdev->drm, dmabuf);
	dma_buf_put(dmabuf);
	return obj;
}

static int node_init(struct kunit *test)
{
	struct device *dev = kunit_device_register(test, "tinycv-prime");

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, dev);
	test->priv = tinycv_node_create(dev);
	return PTR_ERR_OR_ZERO(test->priv);
}

static void an_import_past_the_size_limit_is_refused(struct kunit *test)
{
	struct drm_gem_object *obj =
		import(test, exporters, TINYCV_MAX_BUFFER + 1);

	KUNIT_EXPECT_EQ(test, PTR_ERR_OR_ZERO(obj), -E2BIG);
}

static void put_buffer(void *obj)
{
	drm_gem_object_put(obj);
}

/* The job has no operations, so all that it does is to reach its buffer. */
static struct tinycv_job *job_on(struct kunit *test,
				 const struct exporter *exporter)
{
	struct tinycv_job *job = kunit_kzalloc(test, sizeof(*job), GFP_KERNEL);
	struct drm_gem_object *obj = import(test, exporter, PAGE_SIZE);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, obj);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, put_buffer, obj),
			0);
	KUNIT_ASSERT_NOT_NULL(test, job);
	job->client = kunit_kzalloc(test, sizeof(*job->client), GFP_KERNEL);
	job->uses = kunit_kzalloc(test, sizeof(*job->uses), GFP_KERNEL);
	KUNIT_ASSERT_TRUE(test, job->client && job->uses);

	job->client->tdev = test->priv;
	job->cost.work = 1;
	job->uses->bo = to_tinycv_bo(obj);
	job->uses->write = true;
	job->uses->plane = tcv_plane_name(true, 0);
	job->num_uses = 1;
	return job;
}

static void a_cpu_job_reports_its_exporter(struct kunit *test)
{
	const struct exporter *exporter = test->param_value;
	struct tinycv_job *job = job_on(test, exporter);
	struct drm_tinycv_submit args = {};
	struct tinycv_outputs out = {};

	KUNIT_EXPECT_EQ(test, tinycv_cpu_submit(job, &out, &args),
			exporter->submit_err);
	KUNIT_EXPECT_EQ(test, args.refusal.reason,
			exporter->iomem ? DRM_TINYCV_REASON_UNMAPPABLE : 0);
}

static void a_failed_mapping_gives_its_cause(struct kunit *test)
{
	static const struct exporter no_memory = { .map_err = -ENOMEM };
	static const struct exporter busy = { .map_err = -EBUSY };
	struct drm_tinycv_refusal why = {};

	KUNIT_EXPECT_EQ(test, tinycv_sched_pin(job_on(test, &no_memory), &why),
			-ENOMEM);
	KUNIT_EXPECT_EQ(test, why.reason, DRM_TINYCV_REASON_NONE);

	KUNIT_EXPECT_EQ(test, tinycv_sched_pin(job_on(test, &busy), &why),
			-ENXIO);
	KUNIT_EXPECT_EQ(test, why.reason, DRM_TINYCV_REASON_UNMAPPABLE);
	KUNIT_EXPECT_EQ(test, why.value, EBUSY);
}

static struct kunit_case tinycv_prime_cases[] = {
	KUNIT_CASE(an_import_past_the_size_limit_is_refused),
	KUNIT_CASE_PARAM(a_cpu_job_reports_its_exporter, exporter_gen_params),
	KUNIT_CASE(a_failed_mapping_gives_its_cause),
	{}
};

static struct kunit_suite tinycv_prime_suite = {
	.name = "tinycv_prime",
	.init = node_init,
	.test_cases = tinycv_prime_cases,
};

kunit_test_suite(tinycv_prime_suite);
