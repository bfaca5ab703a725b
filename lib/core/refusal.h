/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Checks that name the field at fault. Each function returns 0, or fills in
 * @why and returns the -errno that goes with the reason.
 */
#ifndef TCV_REFUSAL_H
#define TCV_REFUSAL_H

#include "base.h"

/* The -errno of a refusal, for the end of a chain of checks. */
int tcv_errno(const struct drm_tinycv_refusal *why);

/* Always refuses. */
int tcv_refuse(struct drm_tinycv_refusal *why, enum drm_tinycv_reason reason,
	       const char *field, u64 value, u64 limit);

/* Puts "@parent." before the name of the field, and returns @err. */
int tcv_refuse_within(struct drm_tinycv_refusal *why, const char *parent,
		      int err);

/* The name of a plane, such as "src.planes[1]". */
static inline const char *tcv_plane_name(bool dst, u32 plane)
{
	static const char *const names[2][DRM_TINYCV_MAX_PLANES] = {
		{ "src.planes[0]", "src.planes[1]", "src.planes[2]" },
		{ "dst.planes[0]", "dst.planes[1]", "dst.planes[2]" },
	};

	return names[dst][plane];
}

static inline int tcv_check_zero(struct drm_tinycv_refusal *why,
				 const char *field, const void *bytes,
				 size_t size)
{
	const u8 *byte = bytes;
	u32 any = 0;
	size_t at;

	for (at = 0; at + sizeof(any) <= size; at += sizeof(any))
		any |= tcv_load32(byte + at);
	for (; at < size; at++)
		any |= byte[at];

	if (any)
		return tcv_refuse(why, DRM_TINYCV_REASON_NOT_ZERO, field, any,
				  0);
	return 0;
}

static inline int tcv_check_range(struct drm_tinycv_refusal *why,
				  const char *field, u64 value, u64 low,
				  u64 high)
{
	if (value < low)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL, field,
				  value, low);
	if (value > high)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_LARGE, field,
				  value, high);
	return 0;
}

static inline int tcv_check_signed(struct drm_tinycv_refusal *why,
				   const char *field, s64 value, s64 low,
				   s64 high)
{
	if (value < low)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL, field,
				  value, low);
	if (value > high)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_LARGE, field,
				  value, high);
	return 0;
}

static inline int tcv_check_equal(struct drm_tinycv_refusal *why,
				  const char *field, u64 value, u64 expected)
{
	if (value != expected)
		return tcv_refuse(why, DRM_TINYCV_REASON_MISMATCH, field, value,
				  expected);
	return 0;
}

static inline int tcv_check_enum(struct drm_tinycv_refusal *why,
				 const char *field, u32 value, u32 last)
{
	if (value > last)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNKNOWN, field, value,
				  last);
	return 0;
}

static inline int tcv_check_flags(struct drm_tinycv_refusal *why,
				  const char *field, u32 value, u32 known)
{
	if (value & ~known)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNKNOWN, field, value,
				  known);
	return 0;
}

static inline int tcv_check_limit(struct drm_tinycv_refusal *why,
				  const char *field, u64 value, u64 limit)
{
	if (value > limit)
		return tcv_refuse(why, DRM_TINYCV_REASON_OVER_LIMIT, field,
				  value, limit);
	return 0;
}

/* Bit n of @taken is set if the known enumerator n is supported here. */
static inline int tcv_check_supported(struct drm_tinycv_refusal *why,
				      const char *field, u32 value, u64 taken)
{
	if (!(taken & BIT_ULL(value)))
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, field,
				  value, 0);
	return 0;
}

#endif /* TCV_REFUSAL_H */
