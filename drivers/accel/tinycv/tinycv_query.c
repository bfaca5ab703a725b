// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>
#include <linux/uaccess.h>

#include "core.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_engine.h"
#include "tinycv_limits.h"
#include "tinycv_query.h"
#include "tinycv_user.h"

static void tinycv_query_info(struct tinycv_device *tdev,
			      struct drm_tinycv_info *info)
{
	struct tinycv_engine *engine = tdev->engine;

	info->version_major = TINYCV_VERSION_MAJOR;
	info->version_minor = TINYCV_VERSION_MINOR;
	if (engine) {
		info->accel_state = tinycv_engine_is_up(engine) ?
					    DRM_TINYCV_ACCEL_UP :
					    DRM_TINYCV_ACCEL_RETIRED;
		info->accel_version = engine->caps.version;
		info->accel_ops = tinycv_logic_ops(&engine->caps.logic);
	}
	if (TINYCV_HAS_CPU) {
		info->cpu_ops = tcv_ops_mask();
		strscpy(info->cpu_simd, tinycv_cpu_kernels()->name,
			sizeof(info->cpu_simd));
	}
}

static void tinycv_query_limits(struct drm_tinycv_limits *limits)
{
	tcv_get_limits(limits);
	limits->syncs = TINYCV_MAX_SYNCS;
	limits->array_stride = TINYCV_MAX_ARRAY_STRIDE;
	limits->buffer_bytes = TINYCV_MAX_BUFFER;
	limits->user_bytes = tinycv_user_max_bytes();
	limits->user_jobs = tinycv_user_max_jobs();
}

static void tinycv_query_counters(const struct tinycv_counters *from,
				  struct drm_tinycv_counters *to)
{
	to->accel_jobs = atomic64_read(&from->accel_jobs);
	to->cpu_jobs = atomic64_read(&from->cpu_jobs);
	to->simd_jobs = atomic64_read(&from->simd_jobs);
	to->failed_jobs = atomic64_read(&from->failed_jobs);
	to->fallbacks = atomic64_read(&from->fallbacks);
	to->resets = atomic64_read(&from->resets);
	to->interrupts = atomic64_read(&from->interrupts);
	to->lost_interrupts = atomic64_read(&from->lost_interrupts);
	to->busy_cycles = atomic64_read(&from->busy_cycles);
}

int tinycv_ioctl_query(struct drm_device *drm, void *data,
		       struct drm_file *file)
{
	struct tinycv_device *tdev = to_tinycv_device(drm);
	struct drm_tinycv_query *args = data;
	union {
		struct drm_tinycv_info info;
		struct drm_tinycv_limits limits;
		struct drm_tinycv_counters counters;
	} answer;
	u32 size;

	memset(&answer, 0, sizeof(answer));

	switch (args->type) {
	case DRM_TINYCV_QUERY_INFO:
		tinycv_query_info(tdev, &answer.info);
		size = sizeof(answer.info);
		break;
	case DRM_TINYCV_QUERY_LIMITS:
		tinycv_query_limits(&answer.limits);
		size = sizeof(answer.limits);
		break;
	case DRM_TINYCV_QUERY_COUNTERS:
		tinycv_query_counters(&tdev->counters, &answer.counters);
		size = sizeof(answer.counters);
		break;
	default:
		return -EINVAL;
	}

	if (copy_to_user(u64_to_user_ptr(args->pointer), &answer,
			 min(args->size, size)))
		return -EFAULT;
	args->size = size;
	return 0;
}
