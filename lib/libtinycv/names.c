// SPDX-License-Identifier: MIT
#include "names.h"

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

#define WORD(number, ...)                                 \
	{                                                 \
		.value = (number), TCV_NAMES(__VA_ARGS__) \
	}
#define LIST(...) ((const struct tinycv_choice[]){ __VA_ARGS__, {} })

/* clang-format off */
static const struct tinycv_choice *const lists[] = {
	[TCVL_OPS] = LIST(WORD(TINYCV_OP_RESIZE, "resize"),
			  WORD(TINYCV_OP_POOL, "pool"),
			  WORD(TINYCV_OP_BORDER, "border"),
			  WORD(TINYCV_OP_LETTERBOX, "letterbox"),
			  WORD(TINYCV_OP_ORIENT, "orient"),
			  WORD(TINYCV_OP_ROTL, "rotl"),
			  WORD(TINYCV_OP_WARP, "warp"),
			  WORD(TINYCV_OP_BLUR, "blur"),
			  WORD(TINYCV_OP_REMAP, "remap"),
			  WORD(TINYCV_OP_UNDISTORT, "undistort")),
	[TCVL_ENGINES] = LIST(WORD(TINYCV_ENGINE_AUTO, "auto"),
			      WORD(TINYCV_ENGINE_ACCEL, "accel"),
			      WORD(TINYCV_ENGINE_CPU, "cpu"),
			      WORD(TINYCV_ENGINE_USER, "user")),
	/* The first alias is NumPy's name, whose first letter is the kind. */
	[TCVL_TYPES] = LIST(WORD(TINYCV_TYPE_U8, "u8", "uint8"),
			    WORD(TINYCV_TYPE_S8, "s8", "int8"),
			    WORD(TINYCV_TYPE_U16, "u16", "uint16"),
			    WORD(TINYCV_TYPE_S16, "s16", "int16"),
			    WORD(TINYCV_TYPE_U32, "u32", "uint32"),
			    WORD(TINYCV_TYPE_S32, "s32", "int32"),
			    WORD(TINYCV_TYPE_F16, "f16", "float16"),
			    WORD(TINYCV_TYPE_F32, "f32", "float32"),
			    WORD(TINYCV_TYPE_BF16, "bf16", "bfloat16")),
	[TCVL_COORDS] = LIST(WORD(TINYCV_COORDS_HALF_PIXEL, "half-pixel"),
			     WORD(TINYCV_COORDS_ALIGN_CORNERS, "align-corners"),
			     WORD(TINYCV_COORDS_ASYMMETRIC, "asymmetric")),
	[TCVL_MATRICES] = LIST(WORD(TINYCV_MATRIX_BT601, "bt601"),
			       WORD(TINYCV_MATRIX_BT709, "bt709")),
	[TCVL_RANGES] = LIST(WORD(TINYCV_RANGE_LIMITED, "limited"),
			     WORD(TINYCV_RANGE_FULL, "full")),
	[TCVL_POOL_MODES] = LIST(WORD(TINYCV_POOL_MAX, "max"),
				 WORD(TINYCV_POOL_AVG, "avg", "average"),
				 WORD(TINYCV_POOL_L2, "l2")),
	[TCVL_BORDER_MODES] = LIST(WORD(TINYCV_BORDER_CONSTANT, "constant"),
				   WORD(TINYCV_BORDER_REPLICATE, "replicate"),
				   WORD(TINYCV_BORDER_REFLECT, "reflect"),
				   WORD(TINYCV_BORDER_REFLECT101, "reflect101", "reflect-101"),
				   WORD(TINYCV_BORDER_WRAP, "wrap")),
	[TCVL_FITS] = LIST(WORD(0, "contain"),
			   WORD(TINYCV_LETTERBOX_COVER, "cover"),
			   WORD(TINYCV_LETTERBOX_STRETCH, "stretch")),
	[TCVL_ALIGNMENTS] = LIST(WORD(0, "center", "centre"),
				 WORD(TINYCV_LETTERBOX_TOP_LEFT, "top-left"),
				 WORD(TINYCV_LETTERBOX_CENTER_FLOOR, "center-floor",
				      "centre-floor")),
	[TCVL_OVERVIEWS] = LIST(WORD(TINYCV_OVERVIEW_NONE, "none"),
				WORD(TINYCV_OVERVIEW_FIRST, "first"),
				WORD(TINYCV_OVERVIEW_LAST, "last")),
	[TCVL_ANGLES] = LIST(WORD(0, "0"), WORD(90, "90"), WORD(180, "180"), WORD(270, "270")),
	[TCVL_FLIPS] = LIST(WORD(0, "none"),
			    WORD(TINYCV_ORIENT_FLIP_H, "h"),
			    WORD(TINYCV_ORIENT_FLIP_V, "v"),
			    WORD(TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V, "hv")),
	[TCVL_LAYOUTS] = LIST(WORD(1, "hwc", "nhwc"), WORD(2, "chw", "nchw"), WORD(3, "nhw")),
	[TCVL_FIELD_ORDERS] = LIST(WORD(TINYCV_FIELDS_NONE, "progressive"),
				   WORD(TINYCV_FIELDS_TOP_FIRST, "top-first", "tff"),
				   WORD(TINYCV_FIELDS_BOTTOM_FIRST, "bottom-first", "bff")),
	[TCVL_TRUTHS] = LIST(WORD(false, "false", "no", "off", "0"),
			     WORD(true, "true", "yes", "on", "1")),
};

/* clang-format on */

struct tinycv_choice tcvl_choice(enum tcvl_list list, u64 index)
{
	const struct tinycv_choice *row = lists[list];
	u32 value = min_t(u64, index, U32_MAX);
	const struct tcv_format *format = tcv_format(value);
	const struct tcv_filter *filter = tcv_filter(value);

	if (list == TCVL_FORMATS && format)
		return (struct tinycv_choice){ format->name, format->aliases,
					       value };
	if (list == TCVL_FILTERS && filter)
		return (struct tinycv_choice){ filter->name, filter->aliases,
					       value };

	for (; row && row->name && index; index--)
		row++;
	return row ? *row : (struct tinycv_choice){};
}

const char *tinycv_version(void)
{
	return VERSION(TINYCV_VERSION_MAJOR, TINYCV_VERSION_MINOR,
		       TINYCV_VERSION_PATCH);
}

const char *tinycv_engine_name(enum tinycv_engine engine)
{
	return tcvl_choice(TCVL_ENGINES, (u32)engine).name;
}

const char *tinycv_op_name(enum tinycv_op op)
{
	return tcvl_choice(TCVL_OPS, (u32)op).name;
}

struct tinycv_type_info tinycv_describe_type(uint32_t type)
{
	struct tinycv_choice choice = tcvl_choice(TCVL_TYPES, type);

	if (type == TINYCV_TYPE_BF16)
		return (struct tinycv_type_info){ choice.name, sizeof(u16),
						  'V' };
	return (struct tinycv_type_info){
		.name = choice.name,
		.size = tcv_type_size(type),
		.kind = choice.name ? choice.aliases[0][0] : '\0',
	};
}

u32 tcvl_planar_format(u32 format)
{
	const struct tcv_format *given = tcv_format(format), *row;

	if (!given || given->planes == given->channels)
		return given && given->kind != TCV_KIND_YUV ? format : 0;

	for (u32 i = 0; (row = tcv_format(i)); i++)
		if (row->kind == TCV_KIND_RGB && given->kind == row->kind &&
		    row->planes == given->channels &&
		    row->components[0].plane == given->components[0].offset)
			return i;
	return TINYCV_FORMAT_NONE;
}

static u32 format_flags(const struct tcv_format *row)
{
	return (row->kind == TCV_KIND_YUV ? TINYCV_FORMAT_IS_YUV : 0) |
	       (row->alpha ? TINYCV_FORMAT_HAS_ALPHA : 0) |
	       (row->uses & TCV_USE_SOURCE ? TINYCV_FORMAT_IS_SOURCE : 0) |
	       (row->uses & TCV_USE_DST ? TINYCV_FORMAT_IS_RESIZE_DST : 0);
}

struct tinycv_format_info tinycv_describe_format(uint32_t format)
{
	const struct tcv_format *row = tcv_format(format);
	struct tinycv_format_info info = {};

	if (!row)
		return info;

	info.name = row->name;
	info.aliases = row->aliases;
	info.fourcc = row->fourcc;
	info.flags = format_flags(row);
	info.channels = row->channels;
	info.planes = row->planes;
	info.type = row->type;
	info.planar = tcvl_planar_format(format);
	for (u32 i = 0; i < row->planes; i++) {
		info.bytes[i] =
			row->layout[i].elements * tcv_type_size(row->type);
		info.x_shift[i] = row->layout[i].x_shift;
		info.y_shift[i] = row->layout[i].y_shift;
	}
	return info;
}
