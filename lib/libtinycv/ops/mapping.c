// SPDX-License-Identifier: MIT
#include <math.h>

#include "mapping.h"
#include "value.h"

static u32 colours_of(const struct tinycv_image *dst)
{
	const struct tcv_format *format = tcv_format(dst->format);

	return format && format->kind == TCV_KIND_GRAY ? 1 : 3;
}

static bool quantises(const struct tcvl_mapping *mapping)
{
	return mapping->scale || mapping->zero_point;
}

static bool has_formula(const struct tcvl_mapping *mapping)
{
	return mapping->mean || mapping->stddev || quantises(mapping);
}

static int check_quantising(const struct tcvl_mapping *mapping, u32 type)
{
	const char *member = mapping->scale ? "opts.scale" : "opts.zero_point";
	s32 least = type == TINYCV_TYPE_S8 ? INT8_MIN : 0;
	struct drm_tinycv_refusal why;

	if (type != TINYCV_TYPE_U8 && type != TINYCV_TYPE_S8)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = member),
				   "needs dst.type u8 or s8");
	if (mapping->scale &&
	    !(isfinite(*mapping->scale) && *mapping->scale > 0))
		return tcvl_refuse_real("opts.scale", *mapping->scale,
					"is $; it has to be above 0");
	return tcvl_explain(tcv_check_signed(&why, "opts.zero_point",
					     mapping->zero_point, least,
					     least + UINT8_MAX),
			    &why);
}

static int check(const struct tcvl_mapping *mapping,
		 const struct tinycv_image *dst)
{
	const double *mean = mapping->mean, *stddev = mapping->stddev;

	if (mapping->table && has_formula(mapping))
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.table"),
				   "excludes mean, stddev and quantising");

	for (u32 i = 0; i < colours_of(dst); i++) {
		if (mean && !isfinite(mean[i]))
			return tcvl_refuse_element("opts.mean", i, mean[i],
						   "is not finite");
		if (stddev && (!isfinite(stddev[i]) || stddev[i] == 0))
			return tcvl_refuse_element("opts.stddev", i, stddev[i],
						   "is 0 or not finite");
	}
	return quantises(mapping) ? check_quantising(mapping, dst->type) : 0;
}

static void fill_table(u8 *table, const struct tcvl_mapping *mapping,
		       const struct tinycv_image *dst)
{
	bool centred = dst->type == TINYCV_TYPE_S8 && !quantises(mapping);
	double centre = centred ? 128 : 0;
	size_t index = 0;

	for (u32 c = 0; c < colours_of(dst); c++) {
		double mean = mapping->mean ? mapping->mean[c] : centre;
		double stddev = mapping->stddev ? mapping->stddev[c] : 1;

		for (int v = 0; v < DRM_TINYCV_TABLE_ENTRIES; v++) {
			double number = (v - mean) / stddev;

			if (mapping->scale)
				number /= *mapping->scale;
			if (mapping->zero_point)
				number = rint(number) + mapping->zero_point;
			tcvl_store_entry(table, dst->type, index++, number);
		}
	}
}

int tcvl_choose_table(const struct tcvl_mapping *mapping,
		      const struct tinycv_image *dst, u8 *room,
		      const void **table)
{
	int err = check(mapping, dst);

	*table = mapping->table;
	if (err || *table ||
	    (dst->type == TINYCV_TYPE_U8 && !has_formula(mapping)))
		return err;

	fill_table(room, mapping, dst);
	*table = room;
	return 0;
}
