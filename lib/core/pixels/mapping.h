/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The formulas that take the place of a table, for a 16-bit source. */
#ifndef TCV_MAPPING_H
#define TCV_MAPPING_H

#include "image.h"
#include "refusal.h"

/* Entry @index of a table, which may have any alignment. */
static inline struct drm_tinycv_mapping tcv_mapping_at(const void *table,
						       size_t index)
{
	struct drm_tinycv_mapping mapping;

	memcpy(&mapping, (const u8 *)table + index * sizeof(mapping),
	       sizeof(mapping));
	return mapping;
}

/* Keeps the value in a float, and its high byte in u8. A signed type centres that. */
struct drm_tinycv_mapping tcv_plain_mapping(u32 type);

/* Checks that an integer @type holds @value, or that a float has 0. */
static inline int tcv_check_zero_point(struct drm_tinycv_refusal *why,
				       const char *field, s32 value, u32 type)
{
	return tcv_check_signed(why, field, value, tcv_small_int_least(type),
				tcv_small_int_most(type));
}

/* Checks a mapping to a tensor of @type. */
int tcv_check_mapping(const struct drm_tinycv_mapping *mapping, u32 type,
		      struct drm_tinycv_refusal *why);

#endif /* TCV_MAPPING_H */
