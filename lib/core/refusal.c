// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "refusal.h"

int tcv_errno(const struct drm_tinycv_refusal *why)
{
	switch (why->reason) {
	case DRM_TINYCV_REASON_UNSUPPORTED:
		return -EOPNOTSUPP;
	case DRM_TINYCV_REASON_OVER_LIMIT:
		return -E2BIG;
	case DRM_TINYCV_REASON_NOT_FOUND:
		return -ENOENT;
	case DRM_TINYCV_REASON_READ_ONLY:
		return -EACCES;
	case DRM_TINYCV_REASON_UNMAPPABLE:
		return -ENXIO;
	case DRM_TINYCV_REASON_QUARANTINED:
		return -ENOTRECOVERABLE;
	case DRM_TINYCV_REASON_NO_ENGINE:
		return -ENODEV;
	default:
		return -EINVAL;
	}
}

static size_t append(struct drm_tinycv_refusal *why, size_t at,
		     const char *text)
{
	while (*text && at < sizeof(why->field) - 1)
		why->field[at++] = *text++;
	memset(why->field + at, 0, sizeof(why->field) - at);
	return at;
}

int tcv_refuse(struct drm_tinycv_refusal *why, enum drm_tinycv_reason reason,
	       const char *field, u64 value, u64 limit)
{
	why->reason = reason;
	why->value = value;
	why->limit = limit;
	append(why, 0, field);
	return tcv_errno(why);
}

int tcv_refuse_within(struct drm_tinycv_refusal *why, const char *parent,
		      int err)
{
	char child[sizeof(why->field)];

	if (!err)
		return 0;

	memcpy(child, why->field, sizeof(child));
	append(why, append(why, append(why, 0, parent), "."), child);
	return err;
}
