/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Everything that is known of a pixel format, in one row of one table. */
#ifndef TCV_FORMAT_H
#define TCV_FORMAT_H

#include "base.h"

enum tcv_format_kind {
	TCV_KIND_NONE,
	TCV_KIND_GRAY,
	TCV_KIND_RGB,
	TCV_KIND_YUV,
	TCV_KIND_BAYER,
};

/*
 * Whole pixels in one plane, with any alpha last. Operations that do not convert
 * take these formats alone, with any element type.
 */
#define TCV_USE_INTERLEAVED BIT(0)
/* The source of a resize, a letterbox or a warp. */
#define TCV_USE_SOURCE BIT(1)
/* The destination of a resize, a letterbox or a warp. */
#define TCV_USE_DST BIT(2)

/**
 * struct tcv_plane_layout - The size of a plane
 * @elements: Elements in a block of pixels, which for YUV are bytes. 0 stands for
 *	the image's channel count.
 * @x_shift: 1 if a block is two pixels wide, else 0.
 * @y_shift: 1 if a block is two pixels high, else 0.
 */
struct tcv_plane_layout {
	u8 elements;
	u8 x_shift;
	u8 y_shift;
};

/**
 * struct tcv_component_layout - Where the samples of one component lie
 * @plane: Their plane.
 * @offset: Elements before the first sample of a row.
 * @pitch: Elements from one sample to the next.
 */
struct tcv_component_layout {
	u8 plane;
	u8 offset;
	u8 pitch;
};

/**
 * struct tcv_format - A pixel format
 * @name: What the front ends call it.
 * @aliases: What other tools call it, in lower case. Ends with NULL.
 * @fourcc: DRM's code for it with elements of @type, or 0.
 * @type: u8, or the only type that the format can have.
 * @kind: One of &enum tcv_format_kind.
 * @uses: TCV_USE_* flags.
 * @channels: Components, alpha included; 0 if the image states the count.
 * @planes: Entries of @layout.
 * @alpha: It has an alpha component.
 * @deep: Its samples are 16-bit words, with ten bits at the low end.
 * @red_row: In a mosaic, the first row that has red.
 * @layout: The size of each plane. Chroma is subsampled as its plane is.
 * @components: Gray; or R, G, B and alpha; or Y, U and V. A mosaic has only
 *	its red, in the rows that have it.
 */
struct tcv_format {
	const char *name;
	const char *const *aliases;
	u32 fourcc;
	u8 type;
	u8 kind;
	u8 uses;
	u8 channels;
	u8 planes;
	bool alpha;
	bool deep;
	u8 red_row;
	struct tcv_plane_layout layout[DRM_TINYCV_MAX_PLANES];
	struct tcv_component_layout components[4];
};

/* Initialises a row's name and aliases. The skipped NULL allows for no aliases. */
#define TCV_NAMES(first, ...) \
	.name = first,        \
	.aliases = &((const char *const[]){ NULL, ##__VA_ARGS__, NULL })[1]

extern const struct tcv_format tcv_formats[];
extern const u32 tcv_format_count;

/* The row of an &enum drm_tinycv_format, or NULL past the last. */
static inline const struct tcv_format *tcv_format(u32 format)
{
	return format < tcv_format_count ? &tcv_formats[format] : NULL;
}

static inline bool tcv_format_is_alpha_first(const struct tcv_format *format)
{
	return format->alpha && !format->components[3].offset;
}

/* Whether it comes with the type u8 alone. */
static inline bool tcv_format_is_u8(const struct tcv_format *format)
{
	return format->kind == TCV_KIND_YUV || format->kind == TCV_KIND_BAYER ||
	       tcv_format_is_alpha_first(format);
}

/* Whether two known formats have other pixels. Gray16 is gray with a type. */
static inline bool tcv_formats_differ(u32 a, u32 b)
{
	return a != b && (tcv_formats[a].kind != TCV_KIND_GRAY ||
			  tcv_formats[b].kind != TCV_KIND_GRAY);
}

#endif /* TCV_FORMAT_H */
