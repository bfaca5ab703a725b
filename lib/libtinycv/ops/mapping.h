/* SPDX-License-Identifier: MIT */
/* Numbers as elements, and what a source's values become in a tensor. */
#ifndef TCVL_MAPPING_H
#define TCVL_MAPPING_H

#include "../argument.h"

/*
 * The members of the same names in those operations' options.
 * @unitless: The caller's structure ends before @rescale, so it cannot state its
 *	units, and its numbers are taken as they are.
 */
struct tcvl_mapping {
	const double *mean;
	const double *stddev;
	const double *scale;
	const void *table;
	s32 zero_point;
	double rescale;
	bool unitless;
};

#define TCVL_MAPPING(opts)                                                  \
	(&(struct tcvl_mapping){                                            \
		(opts)->mean, (opts)->stddev, (opts)->scale, (opts)->table, \
		(opts)->zero_point, (opts)->rescale,                        \
		(opts)->sz <= offsetof(typeof(*(opts)), rescale) })

static inline bool tcvl_quantises(const struct tcvl_mapping *mapping)
{
	return mapping->scale || mapping->zero_point;
}

static inline bool tcvl_is_quantisable(u32 type)
{
	return type == TINYCV_TYPE_U8 || type == TINYCV_TYPE_S8 ||
	       type == TINYCV_TYPE_S16;
}

static inline bool tcvl_has_formula(const struct tcvl_mapping *mapping)
{
	return mapping->mean || mapping->stddev || mapping->rescale ||
	       tcvl_quantises(mapping);
}

/* How many numbers a mean has. */
static inline u32 tcvl_colours(const struct tinycv_image *dst)
{
	const struct tcv_format *format = tcv_format(dst->format);

	return format && format->kind == TCV_KIND_GRAY ? 1 : 3;
}

/* The mean that is in force for a destination of @type. */
static inline double tcvl_mean(const struct tcvl_mapping *mapping, u32 src_type,
			       u32 type, u32 colour)
{
	if (mapping->mean)
		return mapping->mean[colour];
	if (!tcv_small_int_sign(type) || tcvl_quantises(mapping))
		return 0;
	if (src_type == TINYCV_TYPE_U16)
		return 32768 * (mapping->rescale ?: 1);
	return type == TINYCV_TYPE_S8 ? 128 : 0;
}

/*
 * Refuses a formula of finite numbers that is unlikely to be what was meant, and
 * 16-bit values that would overflow f16.
 */
int tcvl_check_sense(const struct tcvl_mapping *mapping, u32 src_type,
		     const struct tinycv_image *dst);

/*
 * Checks @mapping, and sets @table to the caller's, to NULL if none is needed,
 * or to the %TCV_MAX_TABLE bytes at @room. What is wrong with @dst is left for
 * the task's check to name.
 */
int tcvl_choose_table(const struct tcvl_mapping *mapping,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst, u8 *room,
		      const void **table);

/* The bits of @number in a known @type. False if the type cannot hold it. */
bool tcvl_element_bits(double number, u32 type, u32 *bits);

#endif /* TCVL_MAPPING_H */
