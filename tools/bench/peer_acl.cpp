// SPDX-License-Identifier: MIT
/* Arm Compute Library. Its function is configured beforehand, on one thread. */
#include <memory>

#include <arm_compute/runtime/NEON/functions/NEPoolingLayer.h>
#include <arm_compute/runtime/NEON/functions/NEScale.h>
#include <arm_compute/runtime/Scheduler.h>
#include <arm_compute/runtime/SingleThreadScheduler.h>
#include <arm_compute/runtime/Tensor.h>

extern "C" {
#include "bench.h"
}

namespace acl = arm_compute;

static std::unique_ptr<acl::Tensor> src, dst;
static std::unique_ptr<acl::IFunction> function;

static std::unique_ptr<acl::Tensor> describe(const tinycv_image &image,
					     acl::DataType type)
{
	acl::TensorInfo info(acl::TensorShape(image.channels, image.width,
					      image.height),
			     1, type, acl::QuantizationInfo(1, 0));
	auto tensor = std::make_unique<acl::Tensor>();

	info.set_data_layout(acl::DataLayout::NHWC);
	tensor->allocator()->init(info);
	return tensor;
}

static void prepare_scale()
{
	auto scale = std::make_unique<acl::NEScale>();

	scale->configure(src.get(), dst.get(),
			 acl::ScaleKernelInfo(acl::InterpolationPolicy::
						      BILINEAR,
					      acl::BorderMode::REPLICATE,
					      acl::PixelValue(),
					      acl::SamplingPolicy::CENTER,
					      false));
	function = std::move(scale);
}

static void prepare_pool(const bench_case *what)
{
	auto type = what->kind == MAX_POOL ? acl::PoolingType::MAX :
					     acl::PoolingType::AVG;
	acl::PoolingLayerInfo info(type, acl::DataLayout::NHWC);
	auto pool = std::make_unique<acl::NEPoolingLayer>();

	if (what->window)
		info = acl::PoolingLayerInfo(type, what->window,
					     acl::DataLayout::NHWC,
					     acl::PadStrideInfo(what->stride,
								what->stride,
								what->pad,
								what->pad),
					     true);
	pool->configure(src.get(), dst.get(), info);
	function = std::move(pool);
}

static bool prepare(const job *job)
{
	kind what = job->what->kind;
	auto type = what == LINEAR ? acl::DataType::U8 : acl::DataType::QASYMM8;

	if (what != LINEAR && what != MAX_POOL && what != AVG_POOL)
		return false;

	/* Choosing one by type would start the threads of all the others. */
	acl::Scheduler::set(std::make_shared<acl::SingleThreadScheduler>());
	src = describe(job->src, type);
	dst = describe(job->dst, type);
	if (what == LINEAR)
		prepare_scale();
	else
		prepare_pool(job->what);
	src->allocator()->import_memory(job->in);
	dst->allocator()->import_memory(job->out);
	return true;
}

static void run(job *)
{
	function->run();
}

static void release()
{
	function.reset();
}

const contender acl_peer = { "ACL", prepare, run, release, NULL };
