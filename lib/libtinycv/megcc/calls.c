// SPDX-License-Identifier: MIT
/* The calls of tinycv_c.h. */
#include <tinycv_c.h>

#include "../ops/bind.h"
#include "kernels/detect.h"

/* What every call starts from. */
struct call {
	struct tinycv_image src;
	struct tinycv_image dst;
	int errno_before;
};

/* It is not opened, since nothing could be done if that failed. */
static struct tinycv context = {
	.node.fd = -1,
	.threads = 1,
	.engine = TINYCV_ENGINE_USER,
	.refs = 1,
	.lock = PTHREAD_MUTEX_INITIALIZER,
};

static void choose_kernels(void)
{
	context.kernels = tcv_best_kernels();
}

/* A size past 32 bits has to stay too large. */
static u32 narrow(u64 size)
{
	return min_t(u64, size, U32_MAX);
}

static struct tinycv_image image_of(const TinyMat *mat, u32 type)
{
	return (struct tinycv_image){
		.planes[0].data = mat->data,
		.width = narrow(mat->cols),
		.height = narrow(mat->rows),
		.channels = narrow(mat->channels),
		.type = type,
	};
}

static int start(struct call *call, const TinyMat *src, const TinyMat *dst,
		 u32 type)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int err;

	call->errno_before = errno;
	err = tcvl_need(src, "src") ?: tcvl_need(dst, "dst");
	if (err)
		return err;

	pthread_once(&once, choose_kernels);
	call->src = image_of(src, type);
	call->dst = image_of(dst, type);
	return 0;
}

static void finish(const struct call *call, int err)
{
	errno = err ? -err : call->errno_before;
}

static void resize(const TinyMat *src, const TinyMat *dst, u32 type)
{
	struct call call;
	int err = start(&call, src, dst, type);

	if (!err)
		err = tinycv_resize(&context, &call.src, &call.dst, NULL);
	finish(&call, err);
}

void tinycv_resize_linear_ui8(const TinyMat *src, const TinyMat *dst)
{
	resize(src, dst, TINYCV_TYPE_U8);
}

void tinycv_resize_linear_f32(const TinyMat *src, const TinyMat *dst)
{
	resize(src, dst, TINYCV_TYPE_F32);
}

static void orient(const TinyMat *src, const TinyMat *dst, u32 type, u32 turns,
		   u32 flags)
{
	struct call call;
	int err = start(&call, src, dst, type);

	if (!err)
		err = tinycv_orient(&context, &call.src, &call.dst, turns,
				    flags);
	finish(&call, err);
}

void tinycv_transpose_ui8(const TinyMat *src, const TinyMat *dst)
{
	orient(src, dst, TINYCV_TYPE_U8, 0, TINYCV_ORIENT_TRANSPOSE);
}

void tinycv_flip_ui8(const TinyMat *src, const TinyMat *dst, bool vertical,
		     bool horizontal)
{
	orient(src, dst, TINYCV_TYPE_U8, 0,
	       (vertical ? TINYCV_ORIENT_FLIP_V : 0) |
		       (horizontal ? TINYCV_ORIENT_FLIP_H : 0));
}

void tinycv_rotate_ui8(const TinyMat *src, const TinyMat *dst, bool clockwise)
{
	orient(src, dst, TINYCV_TYPE_U8, clockwise ? 1 : 3, 0);
}

void tinycv_rotate_f16(const TinyMat *src, const TinyMat *dst, bool clockwise)
{
	orient(src, dst, TINYCV_TYPE_F16, clockwise ? 1 : 3, 0);
}

static int check_span(struct drm_tinycv_refusal *why, const char *name,
		      size_t from, size_t to, size_t length)
{
	return tcv_check_range(why, name, to, (u64)narrow(from) + 1, length);
}

/* Narrows the source to a rectangle. A rotation by zero turns then copies it. */
static int select_roi(struct tinycv_image *image, size_t row_from,
		      size_t row_to, size_t col_from, size_t col_to)
{
	u32 stride = narrow((u64)image->width * image->channels);
	struct drm_tinycv_refusal why;
	int err = check_span(&why, "row_to", row_from, row_to, image->height);

	if (!err)
		err = check_span(&why, "col_to", col_from, col_to,
				 image->width);
	if (err)
		return tcvl_explain(err, &why);

	image->planes[0].stride = stride;
	image->planes[0].offset =
		(u64)row_from * stride + (u64)col_from * image->channels;
	image->width = col_to - col_from;
	image->height = row_to - row_from;
	return 0;
}

void tinycv_roi_copy_ui8(const TinyMat *src, const TinyMat *dst,
			 size_t row_from, size_t row_to, size_t col_from,
			 size_t col_to)
{
	struct call call;
	int err = start(&call, src, dst, TINYCV_TYPE_U8);

	if (!err)
		err = select_roi(&call.src, row_from, row_to, col_from, col_to);
	if (!err)
		err = tinycv_orient(&context, &call.src, &call.dst, 0, 0);
	finish(&call, err);
}

static int set_formats(struct call *call, u32 from, u32 to)
{
	struct drm_tinycv_refusal why;
	int err = tcv_check_equal(&why, "dst.cols", call->dst.width,
				  call->src.width);

	if (!err)
		err = tcv_check_equal(&why, "dst.rows", call->dst.height,
				      call->src.height);
	call->src.format = from;
	call->dst.format = to;
	return tcvl_explain(err, &why);
}

/* A conversion is a resize to the same size, between two formats. */
static void convert(const TinyMat *src, const TinyMat *dst, u32 from, u32 to)
{
	static const struct tinycv_resize_opts nearest = {
		.sz = sizeof(nearest),
		.filter = TINYCV_FILTER_NEAREST,
	};
	struct call call;
	int err = start(&call, src, dst, TINYCV_TYPE_U8);

	if (!err)
		err = set_formats(&call, from, to);
	if (!err)
		err = tinycv_resize(&context, &call.src, &call.dst, &nearest);
	finish(&call, err);
}

void tinycv_cvt_rgb2bgr_ui8(const TinyMat *src, const TinyMat *dst)
{
	convert(src, dst, TINYCV_FORMAT_RGB, TINYCV_FORMAT_BGR);
}

void tinycv_cvt_gray2rgb_ui8(const TinyMat *src, const TinyMat *dst)
{
	convert(src, dst, TINYCV_FORMAT_GRAY, TINYCV_FORMAT_RGB);
}

/*
 * MegCC's own colour formulas, which are not the library's. Each converts a packed
 * image of a checked size, and saturates.
 */
typedef void formula_fn(const u8 *restrict src, u8 *restrict dst, size_t width,
			size_t height);

#define BITS 14
#define HALF_RANGE (TCV_CHROMA_ZERO << BITS)

static s32 descale(s32 sum)
{
	return (sum + (1 << (BITS - 1))) >> BITS;
}

static u8 saturate(s32 value)
{
	return clamp(value, 0, UINT8_MAX);
}

static s32 luma(s32 red, s32 green, s32 blue)
{
	return descale(4899 * red + 9617 * green + 1868 * blue);
}

static void gray_to_rgb_f32(const u8 *restrict src, u8 *restrict dst,
			    size_t width, size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += sizeof(u32))
		for (int c = 0; c < 3; c++, dst += sizeof(u32))
			tcv_store32(dst, tcv_load32(src));
}

static void rgb_to_gray(const u8 *restrict src, u8 *restrict dst, size_t width,
			size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += 3)
		dst[i] = luma(src[0], src[1], src[2]);
}

/* Whatever its name says, MegCC takes the first channel for blue here. */
static void rgb_to_yuv(const u8 *restrict src, u8 *restrict dst, size_t width,
		       size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += 3, dst += 3) {
		s32 y = luma(src[2], src[1], src[0]);

		dst[0] = y;
		dst[1] = saturate(descale(8061 * (src[0] - y) + HALF_RANGE));
		dst[2] = saturate(descale(14369 * (src[2] - y) + HALF_RANGE));
	}
}

static void nv21_to_bgr(const u8 *restrict src, u8 *restrict dst, size_t width,
			size_t height)
{
	const u8 *chroma = src + width * height;

	for (size_t row = 0; row < height; row++) {
		const u8 *pairs = chroma + row / 2 * ALIGN(width, 2);

		for (size_t x = 0; x < width; x++, dst += 3) {
			s32 v = pairs[x / 2 * 2] - TCV_CHROMA_ZERO;
			s32 u = pairs[x / 2 * 2 + 1] - TCV_CHROMA_ZERO;
			s32 y = *src++;

			dst[0] = saturate(y + (454 * u >> 8));
			dst[1] = saturate(y - ((88 * u + 183 * v) >> 8));
			dst[2] = saturate(y + (359 * v >> 8));
		}
	}
}

static int check_images(const struct call *call)
{
	struct tcv_task task = { .op.kind = DRM_TINYCV_OP_RESIZE };
	const struct tcvl_job job = { .ctx = &context };
	struct drm_tinycv_refusal why;
	int err = tcvl_task_bind(&task, &job, &call->src, &call->dst);

	return err ?: tcvl_explain(tcv_check_memory(&task, &why), &why);
}

static void apply(const TinyMat *src, const TinyMat *dst, u32 type, u32 from,
		  u32 to, formula_fn *formula)
{
	struct call call;
	int err = start(&call, src, dst, type);

	/* Callers describe the two planes of NV21 in more than one way. */
	if (!err && from == TINYCV_FORMAT_NV21) {
		call.src.width = call.dst.width;
		call.src.height = call.dst.height;
		call.src.channels = 0;
	}
	if (!err)
		err = set_formats(&call, from, to) ?: check_images(&call);
	if (!err)
		formula(src->data, dst->data, dst->cols, dst->rows);
	finish(&call, err);
}

void tinycv_cvt_gray2rgb_f32(const TinyMat *src, const TinyMat *dst)
{
	apply(src, dst, TINYCV_TYPE_F32, TINYCV_FORMAT_GRAY, TINYCV_FORMAT_RGB,
	      gray_to_rgb_f32);
}

void tinycv_cvt_rgb2gray_ui8(const TinyMat *src, const TinyMat *dst)
{
	apply(src, dst, TINYCV_TYPE_U8, TINYCV_FORMAT_RGB, TINYCV_FORMAT_GRAY,
	      rgb_to_gray);
}

void tinycv_cvt_rgb2yuv_ui8(const TinyMat *src, const TinyMat *dst)
{
	apply(src, dst, TINYCV_TYPE_U8, TINYCV_FORMAT_RGB, TINYCV_FORMAT_RGB,
	      rgb_to_yuv);
}

void tinycv_cvt_yuv2bgr_nv21_ui8(const TinyMat *src, const TinyMat *dst)
{
	apply(src, dst, TINYCV_TYPE_U8, TINYCV_FORMAT_NV21, TINYCV_FORMAT_BGR,
	      nv21_to_bgr);
}

static void warp(const TinyMat *src, const TinyMat *dst, const double *trans,
		 u32 mode, u8 value)
{
	struct tinycv_warp_opts opts = {
		.sz = sizeof(opts),
		.flags = TINYCV_WARP_INVERSE,
		.mode = mode,
		.value = { value, value, value, value },
	};
	struct call call;
	int err = start(&call, src, dst, TINYCV_TYPE_U8) ?:
			  tcvl_need(trans, "trans");

	if (!err) {
		memcpy(opts.transform, trans, sizeof(opts.transform));
		err = tinycv_warp(&context, &call.src, &call.dst, &opts);
	}
	if (err)
		tcvl_rename_member("opts.transform", "trans");
	finish(&call, err);
}

void tinycv_warp_affine_replicate_linear_ui8(const TinyMat *src,
					     const TinyMat *dst,
					     const double *trans)
{
	warp(src, dst, trans, TINYCV_BORDER_REPLICATE, 0);
}

void tinycv_warp_affine_constant_linear_ui8(const TinyMat *src,
					    const TinyMat *dst,
					    const double *trans, uint8_t board)
{
	warp(src, dst, trans, TINYCV_BORDER_CONSTANT, board);
}

static void blur(const TinyMat *src, const TinyMat *dst, u32 type,
		 const struct tinycv_blur_opts *opts)
{
	struct call call;
	int err = start(&call, src, dst, type);

	if (!err)
		err = tinycv_blur(&context, &call.src, &call.dst, opts);
	if (err) {
		tcvl_rename_member("opts.kernel_x", "kernel_w");
		tcvl_rename_member("opts.kernel_y", "kernel_h");
		tcvl_rename_member("opts.", "");
	}
	finish(&call, err);
}

#define DEFINE_BLUR(name, border, type)                                    \
	void tinycv_gaussian_blur_##name(const TinyMat *src,               \
					 const TinyMat *dst, int kernel_h, \
					 int kernel_w, double sigma_x,     \
					 double sigma_y)                   \
	{                                                                  \
		const struct tinycv_blur_opts opts = {                     \
			.sz = sizeof(opts),                                \
			.sigma_x = sigma_x,                                \
			.sigma_y = sigma_y,                                \
			.kernel_x = max(kernel_w, 0),                      \
			.kernel_y = max(kernel_h, 0),                      \
			.mode = TINYCV_BORDER_##border,                    \
		};                                                         \
		blur(src, dst, TINYCV_TYPE_##type, &opts);                 \
	}

DEFINE_BLUR(constant_ui8, CONSTANT, U8)
DEFINE_BLUR(constant_f32, CONSTANT, F32)
DEFINE_BLUR(reflect_ui8, REFLECT, U8)
DEFINE_BLUR(reflect_f32, REFLECT, F32)
DEFINE_BLUR(reflect_101_ui8, REFLECT101, U8)
DEFINE_BLUR(reflect_101_f32, REFLECT101, F32)
DEFINE_BLUR(replicate_ui8, REPLICATE, U8)
DEFINE_BLUR(replicate_f32, REPLICATE, F32)
