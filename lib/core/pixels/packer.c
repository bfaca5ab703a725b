// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "packer.h"

/* Cost of starting a patch, and of starting one of its rows. */
#define PATCH_WORK 48U
#define RUN_WORK 2U

/* The widest move that general registers make in one or two instructions. */
#define MOVE 16U

static u32 channels_of(const struct drm_tinycv_packing *packing)
{
	return tcv_formats[packing->format].channels ?: TCV_COLOURS;
}

static int check_members(const struct drm_tinycv_packing *packing,
			 struct drm_tinycv_refusal *why)
{
	if (tcv_check_enum(why, "format", packing->format,
			   tcv_format_count - 1) ||
	    tcv_check_range(why, "patch_width", packing->patch_width, 1,
			    TCV_MAX_CHANNELS) ||
	    tcv_check_range(why, "patch_height", packing->patch_height, 1,
			    TCV_MAX_CHANNELS) ||
	    tcv_check_range(why, "merge", packing->merge, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(why, "repeat", packing->repeat, 1,
			    TCV_MAX_CHANNELS))
		return tcv_errno(why);
	if (!(tcv_formats[packing->format].uses & TCV_USE_DST) ||
	    tcv_format_is_u8(&tcv_formats[packing->format]))
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, "format",
				  packing->format, 0);
	return 0;
}

/* Whole blocks of a checked packing, whose canvas is no larger than an image. */
static int check_canvas(const struct drm_tinycv_packing *packing,
			const struct drm_tinycv_image *dst,
			struct drm_tinycv_refusal *why)
{
	const u32 merge = max(packing->merge, 1U), block = merge * merge;

	if (tcv_check_equal(why, "dst.width", dst->width,
			    (u64)DIV_ROUND_UP(dst->width, block) * block) ||
	    tcv_check_range(why, "canvas.width",
			    (u64)(dst->width / merge) * packing->patch_width, 1,
			    TCV_MAX_SIZE) ||
	    tcv_check_range(why, "canvas.height",
			    (u64)dst->height * merge * packing->patch_height, 1,
			    TCV_MAX_SIZE))
		return tcv_errno(why);
	return 0;
}

int tcv_check_named_packing(const char *name,
			    const struct drm_tinycv_packing *packing,
			    const struct drm_tinycv_image *dst,
			    struct drm_tinycv_refusal *why)
{
	u64 area = (u64)packing->patch_width * packing->patch_height;

	if (check_members(packing, why))
		return tcv_refuse_within(why, name, tcv_errno(why));
	if (tcv_check_equal(why, "dst.format", dst->format,
			    DRM_TINYCV_FORMAT_NONE) ||
	    tcv_check_range(why, "dst.channels", dst->channels,
			    area * packing->repeat * channels_of(packing),
			    TCV_MAX_CHANNELS))
		return tcv_errno(why);
	return check_canvas(packing, dst, why);
}

void tcv_unpacked(struct drm_tinycv_image *canvas,
		  const struct drm_tinycv_packing *packing,
		  const struct drm_tinycv_image *dst)
{
	*canvas = (struct drm_tinycv_image){
		.width = dst->width / packing->merge * packing->patch_width,
		.height = dst->height * packing->merge * packing->patch_height,
		.channels = channels_of(packing),
		.type = dst->type,
		.format = packing->format,
	};
}

/* Whether the destination is the canvas, with more channels. */
static bool only_pads(const struct tcv_packer *packer)
{
	return packer->planes == 1 &&
	       (packer->patch_width | packer->patch_height | packer->merge |
		packer->repeat) == 1;
}

/* How many patches of @side an axis from @start meets, and how many it begins. */
static u32 met(u32 start, u32 length, u32 side)
{
	return DIV_ROUND_UP(start + length, side) - start / side;
}

static u32 begun(u32 start, u32 length, u32 side)
{
	return DIV_ROUND_UP(start + length, side) - DIV_ROUND_UP(start, side);
}

static u64 work_of(const struct tcv_packer *packer,
		   const struct drm_tinycv_rect *rect, u32 across, u32 down)
{
	u32 read = rect->width * (packer->pixel / packer->size);
	u32 zeroed = begun(rect->x, rect->width, packer->patch_width) *
		     begun(rect->y, rect->height, packer->patch_height);
	u64 work = (u64)zeroed * (packer->spare / packer->size);

	if (only_pads(packer))
		return work + (u64)rect->height * 2 * read;
	return work + (u64)across * down * PATCH_WORK +
	       (u64)rect->height * packer->planes * packer->repeat *
		       (across * RUN_WORK + 2 * read);
}

u64 tcv_pack_work(const struct tcv_packer *packer,
		  const struct drm_tinycv_rect *rect)
{
	u32 across = met(rect->x, rect->width, packer->patch_width);
	u32 down = met(rect->y, rect->height, packer->patch_height);

	if (!rect->width || !rect->height)
		return 0;
	return tcv_work((u64)DIV_ROUND_UP(across, packer->step) * down,
			work_of(packer, rect, across, down));
}

void tcv_packer_describe(struct tcv_packer *packer,
			 const struct drm_tinycv_op *op,
			 const struct tcv_target *canvas)
{
	const struct drm_tinycv_packing *packing = tcv_packing_of(op);
	const struct drm_tinycv_rect patch = { 0, 0, packing->patch_width,
					       packing->patch_height };
	const u32 size = tcv_type_size(canvas->type);

	*packer = (struct tcv_packer){
		.patch_width = patch.width,
		.patch_height = patch.height,
		.merge = packing->merge,
		.repeat = packing->repeat,
		.planes = canvas->planes,
		.size = size,
		.pixel = tcv_target_pixel(canvas),
		.patch = op->dst.channels * size,
		.stride = op->dst.planes[0].stride,
	};
	packer->spare = packer->patch - patch.width * patch.height *
						packing->repeat *
						canvas->channels * size;
	packer->step = TCV_STEP / (u32)work_of(packer, &patch, 1, 1) ?: 1;
}

/*
 * What some neighbouring patches share.
 * @patches: How many.
 * @patch: Bytes from one to the next.
 * @rows: Rows of each patch that are written.
 * @from_stride: Bytes between those in the parcel.
 * @to_stride: Bytes between them in a patch.
 */
struct runs {
	u32 patches;
	size_t patch;
	u32 rows;
	size_t from_stride;
	size_t to_stride;
};

/* Copies @bytes of each row in @moves of @move bytes. The last two may overlap. */
static __always_inline void copy_as(u8 *to, const u8 *from, struct runs runs,
				    size_t bytes, size_t move, size_t moves)
{
	const size_t last = bytes - move;

	for (; runs.patches; runs.patches--, to += runs.patch, from += bytes) {
		const u8 *in = from;
		u8 *out = to;

		for (u32 left = runs.rows; left; left--) {
#pragma GCC unroll 4
			for (size_t i = 0; i + 1 < moves; i++)
				__builtin_memcpy(out + i * move, in + i * move,
						 move);
			__builtin_memcpy(out + last, in + last, move);
			out += runs.to_stride;
			in += runs.from_stride;
		}
	}
}

/* Rows of patches are too short for a call of memcpy() each. */
static void copy_runs(u8 *to, const u8 *from, const struct runs *runs,
		      size_t bytes)
{
	if (bytes > (size_t)4 * MOVE)
		copy_as(to, from, *runs, bytes, MOVE,
			DIV_ROUND_UP(bytes, MOVE));
	else if (bytes > (size_t)3 * MOVE)
		copy_as(to, from, *runs, bytes, MOVE, 4);
	else if (bytes > (size_t)2 * MOVE)
		copy_as(to, from, *runs, bytes, MOVE, 3);
	else if (bytes > MOVE)
		copy_as(to, from, *runs, bytes, MOVE, 2);
	else if (bytes == MOVE)
		copy_as(to, from, *runs, MOVE, MOVE, 1);
	else if (bytes > sizeof(u64))
		copy_as(to, from, *runs, bytes, sizeof(u64), 2);
	else if (bytes >= sizeof(u32))
		copy_as(to, from, *runs, bytes, sizeof(u32), 2);
	else if (bytes >= sizeof(u16))
		copy_as(to, from, *runs, bytes, sizeof(u16), 2);
	else
		copy_as(to, from, *runs, bytes, 1, 1);
}

/* Writes @part of the canvas, which lies within one row of patches. */
static void write_patches(const struct tcv_packer *packer, u8 *dst,
			  const struct tcv_parcel *parcel,
			  const struct drm_tinycv_rect *part)
{
	const u32 width = packer->patch_width, merge = packer->merge;
	const u32 top = part->y % packer->patch_height;
	const size_t down = part->y / packer->patch_height;
	const size_t pixel = packer->pixel, across = part->x / width;
	struct runs runs = { 1, packer->patch, part->height, parcel->stride,
			     width * pixel };
	const size_t frame = runs.to_stride * packer->patch_height;
	size_t from = parcel->y * parcel->stride + parcel->x * pixel;
	size_t at = (across / merge * merge + down % merge) * merge;
	u32 left = part->x % width, in_block = across % merge;

	dst += down / merge * packer->stride;
	for (u32 rest = part->width; rest; left = 0) {
		u32 count = min(width - left, rest);
		u8 *patch = dst + (at + in_block) * packer->patch;
		u8 *to = patch + top * runs.to_stride + left * pixel;

		/* Whole patches lie in a row up to the end of their block. */
		runs.patches = count < width ? 1 : rest / width;
		if (merge > 1)
			runs.patches = min(runs.patches, merge - in_block);

		for (u32 p = 0; p < packer->planes; p++)
			for (u32 t = 0; t < packer->repeat; t++, to += frame)
				copy_runs(to, parcel->planes[p] + from, &runs,
					  count * pixel);
		for (size_t n = 0;
		     packer->spare && !top && !left && n < runs.patches; n++)
			memset(to + n * runs.patch, 0, packer->spare);

		from += (size_t)runs.patches * count * pixel;
		rest -= runs.patches * count;
		in_block += runs.patches;
		if (in_block >= merge) {
			at += (size_t)in_block * merge;
			in_block = 0;
		}
	}
}

/* Returns the work. */
static s32 write_step(const struct tcv_packer *packer, u8 *dst,
		      struct tcv_parcel *parcel)
{
	const struct drm_tinycv_rect *rect = &parcel->rect;
	struct drm_tinycv_rect part = { .x = rect->x + parcel->x,
					.y = rect->y + parcel->y };

	part.width = min(packer->step * packer->patch_width -
				 part.x % packer->patch_width,
			 rect->width - parcel->x);
	part.height = min(packer->patch_height - part.y % packer->patch_height,
			  rect->height - parcel->y);

	if (only_pads(packer))
		packer->kernels->pad(parcel->planes[0] +
					     parcel->y * parcel->stride +
					     (size_t)parcel->x * packer->pixel,
				     packer->pixel,
				     dst + part.y * packer->stride +
					     (size_t)part.x * packer->patch,
				     packer->patch, part.width);
	else
		write_patches(packer, dst, parcel, &part);

	parcel->x += part.width;
	if (parcel->x == rect->width) {
		parcel->x = 0;
		parcel->y += part.height;
	}
	return tcv_pack_work(packer, &part);
}

static bool is_done(const struct tcv_parcel *parcel)
{
	return !parcel->rect.width || parcel->y == parcel->rect.height;
}

bool tcv_pack(const struct tcv_packer *packer, u8 *dst,
	      struct tcv_parcel *parcel, s32 *budget)
{
	while (*budget > 0 && !is_done(parcel))
		*budget -= write_step(packer, dst, parcel);
	return is_done(parcel);
}
