/* SPDX-License-Identifier: (GPL-2.0-only WITH Linux-syscall-note) OR MIT */
#ifndef _UAPI_TINYCV_ACCEL_H_
#define _UAPI_TINYCV_ACCEL_H_

#include "drm.h"

#if defined(__cplusplus)
extern "C" {
#endif

/**
 * DOC: Extension rules
 *
 * - Every structure has one layout on 32 and 64 bits, with no implicit
 *   padding. Pointers are carried as __u64.
 * - Padding, unknown flags and members that a request does not use must be
 *   zero, so that a later version can give them a meaning.
 * - Structures grow at the end only, and zero in a new member means the old
 *   behaviour. An ioctl's own structure grows together with a flag.
 * - Arrays carry their element size (&struct drm_tinycv_array). It is at least
 *   the size that the element first had, DRM_TINYCV_OP_MIN_STRIDE or
 *   DRM_TINYCV_SYNC_MIN_STRIDE, which never change; less gives -EINVAL. The
 *   driver extends an element that is shorter than its own with zeros, and
 *   refuses a longer one with -E2BIG unless the part that it does not know is
 *   zero.
 * - Members marked "out" are ignored on input, so a call that was interrupted
 *   can be repeated with the same structure. &struct drm_tinycv_submit has one
 *   exception, for a signal handler that does not return.
 * - Enumerators and flags are never renumbered. Limits may rise: query them.
 */

#define DRM_TINYCV_QUERY 0x00
#define DRM_TINYCV_BO_CREATE 0x01
#define DRM_TINYCV_BO_MMAP_OFFSET 0x02
#define DRM_TINYCV_BO_ACCESS 0x03
#define DRM_TINYCV_SUBMIT 0x04

/**
 * enum drm_tinycv_engine - Where a job runs
 * @DRM_TINYCV_ENGINE_AUTO: The accelerator if it is up, takes every
 *	operation of the job as it is, can map its buffers, and is predicted to
 *	cost no more than the CPU; else the CPU. With DRM_TINYCV_SUBMIT_NONBLOCK
 *	alone the CPU is no choice, so the cost does not count.
 * @DRM_TINYCV_ENGINE_ACCEL: The accelerator. Submit queues the job.
 * @DRM_TINYCV_ENGINE_CPU: The submitting thread. Submit returns when the job
 *	has ended.
 */
enum drm_tinycv_engine {
	DRM_TINYCV_ENGINE_AUTO = 0,
	DRM_TINYCV_ENGINE_ACCEL = 1,
	DRM_TINYCV_ENGINE_CPU = 2,
};

/**
 * struct drm_tinycv_array - An array in user memory
 * @pointer: Address of the first element.
 * @count: Number of elements. With 0, the other members are not looked at.
 * @stride: Size of one element in bytes.
 */
struct drm_tinycv_array {
	__u64 pointer;
	__u32 count;
	__u32 stride;
};

/**
 * enum drm_tinycv_type - Element types, all little-endian
 * @DRM_TINYCV_TYPE_U8: Unsigned 8 bits.
 * @DRM_TINYCV_TYPE_S8: Signed 8 bits, Q7 included.
 * @DRM_TINYCV_TYPE_U16: Unsigned 16 bits.
 * @DRM_TINYCV_TYPE_S16: Signed 16 bits, Q15 included.
 * @DRM_TINYCV_TYPE_U32: Unsigned 32 bits.
 * @DRM_TINYCV_TYPE_S32: Signed 32 bits.
 * @DRM_TINYCV_TYPE_F16: IEEE 754 binary16.
 * @DRM_TINYCV_TYPE_F32: IEEE 754 binary32.
 * @DRM_TINYCV_TYPE_BF16: The high half of an f32. Letterbox and warp write it, and
 *	what only moves elements takes it. Since 1.2.
 */
enum drm_tinycv_type {
	DRM_TINYCV_TYPE_U8 = 0,
	DRM_TINYCV_TYPE_S8 = 1,
	DRM_TINYCV_TYPE_U16 = 2,
	DRM_TINYCV_TYPE_S16 = 3,
	DRM_TINYCV_TYPE_U32 = 4,
	DRM_TINYCV_TYPE_S32 = 5,
	DRM_TINYCV_TYPE_F16 = 6,
	DRM_TINYCV_TYPE_F32 = 7,
	DRM_TINYCV_TYPE_BF16 = 8,
};

/**
 * enum drm_tinycv_format - Pixel formats, named in memory order
 * @DRM_TINYCV_FORMAT_NONE: Interleaved channels with no colour meaning.
 * @DRM_TINYCV_FORMAT_GRAY: One channel.
 * @DRM_TINYCV_FORMAT_RGB: Three interleaved channels.
 * @DRM_TINYCV_FORMAT_BGR: Three interleaved channels.
 * @DRM_TINYCV_FORMAT_RGBA: Four interleaved channels.
 * @DRM_TINYCV_FORMAT_BGRA: Four interleaved channels.
 * @DRM_TINYCV_FORMAT_NV12: A Y plane, and a plane of U, V pairs at half the
 *	width and height.
 * @DRM_TINYCV_FORMAT_NV21: As NV12, with V, U pairs.
 * @DRM_TINYCV_FORMAT_I420: A Y plane, then U and V planes at half the width
 *	and height.
 * @DRM_TINYCV_FORMAT_YUYV: Y0, U, Y1, V for each two pixels.
 * @DRM_TINYCV_FORMAT_UYVY: U, Y0, V, Y1 for each two pixels.
 * @DRM_TINYCV_FORMAT_RGB_PLANAR: R, G and B planes.
 * @DRM_TINYCV_FORMAT_BGR_PLANAR: B, G and R planes.
 * @DRM_TINYCV_FORMAT_NV16: As NV12, with the pairs at half the width alone.
 * @DRM_TINYCV_FORMAT_NV24: As NV12, with a pair for every pixel.
 * @DRM_TINYCV_FORMAT_YV12: As I420, with V before U.
 * @DRM_TINYCV_FORMAT_P010: As NV12, with two bytes for each sample. Only the
 *	second, which is the high one, is read, unless the destination has 10 bits too.
 * @DRM_TINYCV_FORMAT_GRAY16: As gray, with the type u16 alone. Since 1.2.
 * @DRM_TINYCV_FORMAT_I422: As I420, with U and V at half the width alone.
 * @DRM_TINYCV_FORMAT_I444: As I420, with U and V for every pixel.
 * @DRM_TINYCV_FORMAT_I440: As I420, with U and V at half the height alone.
 * @DRM_TINYCV_FORMAT_I010: As I420, with 10 bits in the low end of two bytes for
 *	each sample. Only bits 2 to 9 are used.
 * @DRM_TINYCV_FORMAT_I210: As I422, with the samples of I010.
 * @DRM_TINYCV_FORMAT_I410: As I444, with the samples of I010.
 * @DRM_TINYCV_FORMAT_NV61: As NV16, with V, U pairs.
 * @DRM_TINYCV_FORMAT_NV42: As NV24, with V, U pairs.
 * @DRM_TINYCV_FORMAT_YVYU: Y0, V, Y1, U for each two pixels.
 * @DRM_TINYCV_FORMAT_VYUY: V, Y0, U, Y1 for each two pixels.
 * @DRM_TINYCV_FORMAT_Y210: As YUYV, with the samples of P010.
 * @DRM_TINYCV_FORMAT_AYUV: An unused byte, Y, U and V for each pixel.
 * @DRM_TINYCV_FORMAT_VUYA: V, U, Y and an unused byte for each pixel.
 * @DRM_TINYCV_FORMAT_ARGB: Four interleaved channels of u8.
 * @DRM_TINYCV_FORMAT_ABGR: Four interleaved channels of u8.
 * @DRM_TINYCV_FORMAT_BAYER_RGGB: A mosaic of u8: R, G in even rows, G, B in odd ones.
 * @DRM_TINYCV_FORMAT_BAYER_BGGR: A mosaic of u8: B, G in even rows, G, R in odd ones.
 * @DRM_TINYCV_FORMAT_BAYER_GRBG: A mosaic of u8: G, R in even rows, B, G in odd ones.
 * @DRM_TINYCV_FORMAT_BAYER_GBRG: A mosaic of u8: G, B in even rows, R, G in odd ones.
 *
 * Halved sizes round up. The YUV formats have the type u8, and are for
 * resize, letterbox and warp only, as the planar RGB formats are. The latter are
 * sources, and destinations of a resize, since 1.2. A source's planes may overlap.
 * I422 and the formats after it are for those operations only, since 1.2. A mosaic
 * is only a source.
 */
enum drm_tinycv_format {
	DRM_TINYCV_FORMAT_NONE = 0,
	DRM_TINYCV_FORMAT_GRAY = 1,
	DRM_TINYCV_FORMAT_RGB = 2,
	DRM_TINYCV_FORMAT_BGR = 3,
	DRM_TINYCV_FORMAT_RGBA = 4,
	DRM_TINYCV_FORMAT_BGRA = 5,
	DRM_TINYCV_FORMAT_NV12 = 6,
	DRM_TINYCV_FORMAT_NV21 = 7,
	DRM_TINYCV_FORMAT_I420 = 8,
	DRM_TINYCV_FORMAT_YUYV = 9,
	DRM_TINYCV_FORMAT_UYVY = 10,
	DRM_TINYCV_FORMAT_RGB_PLANAR = 11,
	DRM_TINYCV_FORMAT_BGR_PLANAR = 12,
	DRM_TINYCV_FORMAT_NV16 = 13,
	DRM_TINYCV_FORMAT_NV24 = 14,
	DRM_TINYCV_FORMAT_YV12 = 15,
	DRM_TINYCV_FORMAT_P010 = 16,
	DRM_TINYCV_FORMAT_GRAY16 = 17,
	DRM_TINYCV_FORMAT_I422 = 18,
	DRM_TINYCV_FORMAT_I444 = 19,
	DRM_TINYCV_FORMAT_I440 = 20,
	DRM_TINYCV_FORMAT_I010 = 21,
	DRM_TINYCV_FORMAT_I210 = 22,
	DRM_TINYCV_FORMAT_I410 = 23,
	DRM_TINYCV_FORMAT_NV61 = 24,
	DRM_TINYCV_FORMAT_NV42 = 25,
	DRM_TINYCV_FORMAT_YVYU = 26,
	DRM_TINYCV_FORMAT_VYUY = 27,
	DRM_TINYCV_FORMAT_Y210 = 28,
	DRM_TINYCV_FORMAT_AYUV = 29,
	DRM_TINYCV_FORMAT_VUYA = 30,
	DRM_TINYCV_FORMAT_ARGB = 31,
	DRM_TINYCV_FORMAT_ABGR = 32,
	DRM_TINYCV_FORMAT_BAYER_RGGB = 33,
	DRM_TINYCV_FORMAT_BAYER_BGGR = 34,
	DRM_TINYCV_FORMAT_BAYER_GRBG = 35,
	DRM_TINYCV_FORMAT_BAYER_GBRG = 36,
};

/**
 * enum drm_tinycv_matrix - How YUV and RGB relate
 * @DRM_TINYCV_MATRIX_BT601: ITU-R BT.601.
 * @DRM_TINYCV_MATRIX_BT709: ITU-R BT.709.
 */
enum drm_tinycv_matrix {
	DRM_TINYCV_MATRIX_BT601 = 0,
	DRM_TINYCV_MATRIX_BT709 = 1,
};

/**
 * enum drm_tinycv_range - The span of YUV values
 * @DRM_TINYCV_RANGE_LIMITED: Luma 16 to 235, chroma 16 to 240.
 * @DRM_TINYCV_RANGE_FULL: 0 to 255.
 */
enum drm_tinycv_range {
	DRM_TINYCV_RANGE_LIMITED = 0,
	DRM_TINYCV_RANGE_FULL = 1,
};

#define DRM_TINYCV_MAX_PLANES 3

/**
 * struct drm_tinycv_plane - Rows of an image in a buffer
 * @handle: GEM handle. The planes of an image may share a buffer or not.
 * @stride: Bytes from one row to the next, at least the length of a row.
 * @offset: Byte position of the first row.
 *
 * Nothing has to be aligned. Bytes between rows are neither read nor written,
 * and the last row needs none after it.
 */
struct drm_tinycv_plane {
	__u32 handle;
	__u32 stride;
	__u64 offset;
};

/**
 * struct drm_tinycv_image - An image, or a batch of images of one shape
 * @planes: As many as @format has. The rest are zero.
 * @batch_stride: Bytes from one image to the next, in every plane.
 * @batch: Number of images, at least 1, and equal in source and destination.
 * @width: Pixels in a row.
 * @height: Rows.
 * @channels: Elements in a pixel. With a @format, 0 or what it implies.
 * @type: One of &enum drm_tinycv_type.
 * @format: One of &enum drm_tinycv_format.
 * @matrix: One of &enum drm_tinycv_matrix; 0 unless @format is YUV.
 * @range: One of &enum drm_tinycv_range; 0 unless @format is YUV.
 * @pad: Zero.
 */
struct drm_tinycv_image {
	struct drm_tinycv_plane planes[DRM_TINYCV_MAX_PLANES];
	__u64 batch_stride;
	__u32 batch;
	__u32 width;
	__u32 height;
	__u32 channels;
	__u32 type;
	__u32 format;
	__u32 matrix;
	__u32 range;
	__u64 pad;
};

/**
 * struct drm_tinycv_rect - A rectangle in an image; all zero means all of it
 * @x: Left column.
 * @y: Top row.
 * @width: Columns.
 * @height: Rows.
 */
struct drm_tinycv_rect {
	__u32 x;
	__u32 y;
	__u32 width;
	__u32 height;
};

/**
 * struct drm_tinycv_edges - A size in pixels for each side of an image
 * @top: Rows above.
 * @right: Columns after.
 * @bottom: Rows below.
 * @left: Columns before.
 */
struct drm_tinycv_edges {
	__u32 top;
	__u32 right;
	__u32 bottom;
	__u32 left;
};

/**
 * enum drm_tinycv_filter - Resize filters
 * @DRM_TINYCV_FILTER_LINEAR: Bilinear; every type but u32, s32 and bf16.
 * @DRM_TINYCV_FILTER_NEAREST: Nearest pixel; every type.
 * @DRM_TINYCV_FILTER_AREA: Mean weighted by coverage; 8-bit and 16-bit
 *	integers, half-pixel coordinates.
 * @DRM_TINYCV_FILTER_ANTIALIAS: A triangle as wide as the reduction; 8-bit and
 *	16-bit integers, half-pixel coordinates.
 * @DRM_TINYCV_FILTER_BICUBIC: Keys' cubic, widened by the reduction; 8-bit and
 *	16-bit integers, up to four channels, half-pixel coordinates.
 * @DRM_TINYCV_FILTER_PILLOW_BILINEAR: Pillow's bilinear, which widens with the
 *	reduction. It takes what bicubic takes. Since 1.2.
 * @DRM_TINYCV_FILTER_LANCZOS: Pillow's Lanczos, with three lobes. It takes what
 *	bicubic takes. Since 1.2.
 */
enum drm_tinycv_filter {
	DRM_TINYCV_FILTER_LINEAR = 0,
	DRM_TINYCV_FILTER_NEAREST = 1,
	DRM_TINYCV_FILTER_AREA = 2,
	DRM_TINYCV_FILTER_ANTIALIAS = 3,
	DRM_TINYCV_FILTER_BICUBIC = 4,
	DRM_TINYCV_FILTER_PILLOW_BILINEAR = 5,
	DRM_TINYCV_FILTER_LANCZOS = 6,
};

/**
 * enum drm_tinycv_coords - Where output x of D lies among S source pixels
 * @DRM_TINYCV_COORDS_HALF_PIXEL: At (x + 0.5) S / D - 0.5.
 * @DRM_TINYCV_COORDS_ALIGN_CORNERS: At x (S - 1) / (D - 1).
 * @DRM_TINYCV_COORDS_ASYMMETRIC: At x S / D.
 */
enum drm_tinycv_coords {
	DRM_TINYCV_COORDS_HALF_PIXEL = 0,
	DRM_TINYCV_COORDS_ALIGN_CORNERS = 1,
	DRM_TINYCV_COORDS_ASYMMETRIC = 2,
};

/**
 * struct drm_tinycv_resize - Scale a part of the source to the destination
 * @crop: The part. Sampling clamps to its edges.
 * @filter: One of &enum drm_tinycv_filter.
 * @coords: One of &enum drm_tinycv_coords.
 *
 * Colours are converted if the source is YUV or planar, or if both images have a
 * format and the two differ. Both are then u8, and the destination has any format
 * but a mosaic; three channels with no format stand for RGB. Otherwise the images are
 * interleaved, and have the same type and channels. Gray and gray16 count as one format.
 *
 * Between YUV of one matrix and range, each plane is scaled alone, and 10 bits stay 10.
 * Any other way to YUV passes through 8 bits, so from more than 8 into 10 it is refused.
 * Before 1.2, YUV was written only as NV12 or I420, by scaling the planes of 4:2:0.
 */
struct drm_tinycv_resize {
	struct drm_tinycv_rect crop;
	__u32 filter;
	__u32 coords;
};

/* Entries for each channel in a letterbox table. */
#define DRM_TINYCV_TABLE_ENTRIES 256

/* The most that a mapping's centre may lie from 0. */
#define DRM_TINYCV_MAPPING_REACH (1 << 23)
/* A mapping's gain and offset have magnitudes from 2^-this to 2^this. */
#define DRM_TINYCV_MAPPING_EXPONENT 60

/**
 * struct drm_tinycv_mapping - What one colour of a u16 source becomes; since 1.2
 * @centre: An integer to subtract. That is exact, so values near it lose nothing.
 * @offset: The bits of an f32, which may also be +0.
 * @gain: The bits of an f32.
 * @zero_point: For an integer destination, a value of that type. Else zero.
 *
 * A value v becomes ((v - @centre) + @offset) * @gain. The sum and the product
 * are each rounded to f32, to nearest with ties to even. For f16 and bf16 that is
 * rounded again; for an integer type it is rounded to an integer, and @zero_point
 * is added. All saturate at their largest finite values.
 */
struct drm_tinycv_mapping {
	__s32 centre;
	__u32 offset;
	__u32 gain;
	__s32 zero_point;
};

/* The crop may leave the source, which the fill surrounds. Its x and y are signed. */
#define DRM_TINYCV_LETTERBOX_PAD_CROP (1U << 0)
/* The content may leave the destination. Its x and y are signed. */
#define DRM_TINYCV_LETTERBOX_OVERHANG (1U << 1)
/* Scale each plane of a YUV source alone, and then convert. */
#define DRM_TINYCV_LETTERBOX_SCALE_FIRST (1U << 2)
/* Each element of the bars is the letterbox's zero point. Since 1.2. */
#define DRM_TINYCV_LETTERBOX_ZERO_FILL (1U << 3)

/**
 * struct drm_tinycv_packing - A tensor of patches, or of padded pixels; since 1.2
 * @format: The channels of a patch: any format that a letterbox writes. A planar
 *	patch is C x @repeat x H x W, and another @repeat x H x W x C.
 * @patch_width: Pixels across a patch. This and the next three are at least 1.
 * @patch_height: Pixels down.
 * @merge: Each block of this many patches across and down lies together, row by
 *	row.
 * @repeat: How often a patch is repeated.
 *
 * The destination has no format. Each of its pixels is a patch, with zeros in any
 * channels that are left over, and each of its rows is a row of whole blocks. So
 * content is placed on a canvas of width / @merge * @patch_width by height * @merge *
 * @patch_height pixels. That is limited as an image's size is, and a refusal
 * calls it "canvas".
 */
struct drm_tinycv_packing {
	__u32 format;
	__u32 patch_width;
	__u32 patch_height;
	__u32 merge;
	__u32 repeat;
};

/**
 * struct drm_tinycv_letterbox - Turn a frame into a tensor
 * @resize: What to take from the source, and how to scale it.
 * @content: The part of the destination, or of its canvas, that receives it.
 * @table: Address of 3 x 256 elements of the destination's type, or 256 for
 *	gray: for each output channel in turn, what the values 0 to 255 become.
 *	0 leaves the values as they are, for a u8 destination only. For a u16
 *	source, it is the address of a &struct drm_tinycv_mapping for each of
 *	those channels, or 0 to treat them as alpha is treated.
 * @fill: R, G and B of the bars around @content, before @table.
 * @fill_high: For a u16 source, the high bytes of @fill. Else zero. Since 1.2.
 * @pad: Zero.
 * @flags: DRM_TINYCV_LETTERBOX_PAD_CROP, DRM_TINYCV_LETTERBOX_OVERHANG,
 *	DRM_TINYCV_LETTERBOX_SCALE_FIRST, DRM_TINYCV_LETTERBOX_ZERO_FILL. The third
 *	has no effect on other sources than YUV, or on a crop that leaves the
 *	source. The last excludes the first, and leaves the fill unused.
 * @orient: The flags of &struct drm_tinycv_orient, which apply to the crop
 *	before it is scaled.
 * @packing: How the destination holds patches, or all zero. Since 1.2.
 * @zero_point: With DRM_TINYCV_LETTERBOX_ZERO_FILL and an integer destination, a
 *	value of that type. Else zero. Since 1.2.
 *
 * The source is u8 or, since 1.2, u16; with no format, 1, 3 or 4 channels stand
 * for gray, RGB or RGBA. The destination is u8, s8, f16 or f32, or since 1.2 s16 or
 * bf16, in any format but a mosaic; three channels with no format stand for RGB. YUV,
 * ARGB and ABGR are u8 with no packing, since 1.2. YUV is made as a resize makes it, and
 * takes neither a table nor DRM_TINYCV_LETTERBOX_ZERO_FILL.
 *
 * Alpha is the source's or else opaque, and has no table. In a float it keeps its
 * value, up to 65504 in f16. In u8 it is its highest byte, and in s8 that less 128.
 * In s16 it keeps its value, less 32768 if the source is u16.
 */
struct drm_tinycv_letterbox {
	struct drm_tinycv_resize resize;
	struct drm_tinycv_rect content;
	__u64 table;
	__u8 fill[3];
	__u8 fill_high[3];
	__u8 pad[2];
	__u32 flags;
	__u32 orient;
	struct drm_tinycv_packing packing;
	__s32 zero_point;
};

/**
 * enum drm_tinycv_pool_mode - What a pooling window yields
 * @DRM_TINYCV_POOL_MAX: Its largest element.
 * @DRM_TINYCV_POOL_AVG: Its mean.
 * @DRM_TINYCV_POOL_L2: The root of its mean square.
 */
enum drm_tinycv_pool_mode {
	DRM_TINYCV_POOL_MAX = 0,
	DRM_TINYCV_POOL_AVG = 1,
	DRM_TINYCV_POOL_L2 = 2,
};

/* Round the output size up. */
#define DRM_TINYCV_POOL_CEIL (1U << 0)
/* Padding counts towards the divisor of avg and l2. */
#define DRM_TINYCV_POOL_COUNT_PAD (1U << 1)

/**
 * struct drm_tinycv_pool - Reduce windows of each channel
 * @mode: One of &enum drm_tinycv_pool_mode.
 * @flags: DRM_TINYCV_POOL_CEIL, DRM_TINYCV_POOL_COUNT_PAD.
 * @kernel_x: Horizontal taps. A global pool gives the source's width.
 * @kernel_y: Vertical taps. A global pool gives the source's height.
 * @stride_x: Columns between windows, at least 1.
 * @stride_y: Rows between windows, at least 1.
 * @dilation_x: Columns between taps, at least 1.
 * @dilation_y: Rows between taps, at least 1.
 * @padding: Room around the source that windows may cover.
 *
 * The destination has exactly one pixel for each window. Every type but u32,
 * s32 and bf16 is taken.
 */
struct drm_tinycv_pool {
	__u32 mode;
	__u32 flags;
	__u32 kernel_x;
	__u32 kernel_y;
	__u32 stride_x;
	__u32 stride_y;
	__u32 dilation_x;
	__u32 dilation_y;
	struct drm_tinycv_edges padding;
};

/**
 * enum drm_tinycv_border_mode - What surrounds the pixels abcd
 * @DRM_TINYCV_BORDER_CONSTANT: vv abcd vv
 * @DRM_TINYCV_BORDER_REPLICATE: aa abcd dd
 * @DRM_TINYCV_BORDER_REFLECT: ba abcd dc
 * @DRM_TINYCV_BORDER_REFLECT101: cb abcd cb
 * @DRM_TINYCV_BORDER_WRAP: cd abcd ab
 */
enum drm_tinycv_border_mode {
	DRM_TINYCV_BORDER_CONSTANT = 0,
	DRM_TINYCV_BORDER_REPLICATE = 1,
	DRM_TINYCV_BORDER_REFLECT = 2,
	DRM_TINYCV_BORDER_REFLECT101 = 3,
	DRM_TINYCV_BORDER_WRAP = 4,
};

/* The inner pixels are in the destination already; the source is all zero. */
#define DRM_TINYCV_BORDER_IN_PLACE (1U << 0)

/**
 * struct drm_tinycv_border - Surround an image
 * @mode: One of &enum drm_tinycv_border_mode.
 * @flags: DRM_TINYCV_BORDER_IN_PLACE.
 * @size: The border. The destination's size always includes it.
 * @value: For the constant mode, the bits of an element, zero-extended: one
 *	for each channel, or with more than four channels the first for all.
 *	Entries that are not used are zero.
 */
struct drm_tinycv_border {
	__u32 mode;
	__u32 flags;
	struct drm_tinycv_edges size;
	__u32 value[4];
};

/* Mirror left and right. */
#define DRM_TINYCV_ORIENT_FLIP_H (1U << 0)
/* Mirror top and bottom. */
#define DRM_TINYCV_ORIENT_FLIP_V (1U << 1)
/* Swap rows and columns. */
#define DRM_TINYCV_ORIENT_TRANSPOSE (1U << 2)

/**
 * struct drm_tinycv_orient - Rotate, then flip, then transpose
 * @turns: Clockwise quarter turns, 0 to 3.
 * @flags: DRM_TINYCV_ORIENT_FLIP_H, DRM_TINYCV_ORIENT_FLIP_V,
 *	DRM_TINYCV_ORIENT_TRANSPOSE.
 */
struct drm_tinycv_orient {
	__u32 turns;
	__u32 flags;
};

/**
 * struct drm_tinycv_rotl - Rotate the bits of each element to the left
 * @bits: By how many, modulo the element's width.
 */
struct drm_tinycv_rotl {
	__u32 bits;
};

/**
 * enum drm_tinycv_geometry - Where pixel (x, y) of a warp's content lies in the source
 * @DRM_TINYCV_GEOMETRY_AFFINE: At (m0 x + m1 y + m2, m3 x + m4 y + m5).
 * @DRM_TINYCV_GEOMETRY_PERSPECTIVE: At that, divided by d0 x + d1 y + d2. Where the
 *	divisor is not positive, it lies far above and to the left. A matrix whose
 *	determinant is 0 is refused, as "warp.determinant". Since 1.2.
 * @DRM_TINYCV_GEOMETRY_REMAP: Where its &struct drm_tinycv_position says. Since 1.2.
 */
enum drm_tinycv_geometry {
	DRM_TINYCV_GEOMETRY_AFFINE = 0,
	DRM_TINYCV_GEOMETRY_PERSPECTIVE = 1,
	DRM_TINYCV_GEOMETRY_REMAP = 2,
};

/**
 * struct drm_tinycv_position - A place in the source of a remap; since 1.2
 * @x: Twice the column in 32nds of a pixel. Halfway between two pixels the nearest
 *	filter takes the first, unless 1 is added. So one map can be rounded
 *	correctly for both filters.
 * @y: The row, in the same form.
 *
 * Every value is valid.
 */
struct drm_tinycv_position {
	__s32 x;
	__s32 y;
};

/* An affine map keeps every pixel of the content this close to (0, 0). */
#define DRM_TINYCV_WARP_REACH (1U << 20)

/* Each element of the bars is the warp's zero point. Since 1.2. */
#define DRM_TINYCV_WARP_ZERO_FILL (1U << 0)

/**
 * struct drm_tinycv_warp - Sample the source at a position for each pixel
 * @map: The bits of six IEEE 754 doubles, m0 to m5. Zero for a remap.
 * @table: As in &struct drm_tinycv_letterbox.
 * @value: For the constant mode and a u8 source, what lies outside it: a value for
 *	each channel of the destination, before @table, or with more than four
 *	channels the first for all. The rest are zero.
 * @mode: DRM_TINYCV_BORDER_CONSTANT or DRM_TINYCV_BORDER_REPLICATE.
 * @geometry: One of &enum drm_tinycv_geometry. This and the rest are since 1.2.
 * @filter: DRM_TINYCV_FILTER_LINEAR or DRM_TINYCV_FILTER_NEAREST.
 * @divisor: For a perspective, the bits of the doubles d0 to d2. Else zero.
 * @positions: For a remap, a &struct drm_tinycv_position for each pixel of @content,
 *	which all images of the batch share. Else zero. It is a source of the job.
 * @wide_value: Takes the place of @value for a source of any other type. Each is the
 *	bits of an element of that type, zero-extended.
 * @content: The part of the destination, or of its canvas, that is sampled. A remap
 *	has to state it, since it is the size of @positions.
 * @fill: The bars around @content: a value of the source's type for each channel
 *	of the destination, before @table. The rest are zero.
 * @flags: DRM_TINYCV_WARP_ZERO_FILL, with which @fill is zero.
 * @zero_point: As in &struct drm_tinycv_letterbox.
 * @packing: As in &struct drm_tinycv_letterbox.
 * @pad: Zero.
 *
 * Either the images are as for a letterbox, or the pixels are kept: there is no
 * table or packing, and both images are interleaved, with the same type and
 * channels and no two formats that differ. With u8, a destination that has a format
 * or three channels is always a letterbox's. Linear keeps up to four channels of
 * u8, u16 or f32, and nearest any pixels. Kept pixels can have bars only if they
 * are up to four channels of u8.
 *
 * For a YUV destination, @value and @fill are R, G and B. Alpha is the last of each,
 * wherever it lies in a pixel.
 */
struct drm_tinycv_warp {
	__u64 map[6];
	__u64 table;
	__u8 value[4];
	__u32 mode;
	__u32 geometry;
	__u32 filter;
	__u64 divisor[3];
	struct drm_tinycv_plane positions;
	__u32 wide_value[4];
	struct drm_tinycv_rect content;
	__u16 fill[4];
	__u32 flags;
	__s32 zero_point;
	struct drm_tinycv_packing packing;
	__u32 pad;
};

#define DRM_TINYCV_BLUR_MAX_KERNEL 511
/* What the weights of a blur add up to, on each axis. */
#define DRM_TINYCV_BLUR_UNIT (1U << 30)

/**
 * struct drm_tinycv_blur - Apply a symmetric, separable filter to u8 or f32
 * @weights: Address of a __u32 for the middle tap and for each one after it:
 *	first @kernel_x / 2 + 1 horizontal, then @kernel_y / 2 + 1 vertical.
 * @kernel_x: Horizontal taps; odd.
 * @kernel_y: Vertical taps; odd.
 * @mode: One of &enum drm_tinycv_border_mode. The constant is zero.
 * @pad: Zero.
 */
struct drm_tinycv_blur {
	__u64 weights;
	__u32 kernel_x;
	__u32 kernel_y;
	__u32 mode;
	__u32 pad;
};

/**
 * enum drm_tinycv_op_kind - Operations
 * @DRM_TINYCV_OP_RESIZE: &struct drm_tinycv_resize.
 * @DRM_TINYCV_OP_POOL: &struct drm_tinycv_pool.
 * @DRM_TINYCV_OP_BORDER: &struct drm_tinycv_border.
 * @DRM_TINYCV_OP_LETTERBOX: &struct drm_tinycv_letterbox.
 * @DRM_TINYCV_OP_ORIENT: &struct drm_tinycv_orient.
 * @DRM_TINYCV_OP_ROTL: &struct drm_tinycv_rotl.
 * @DRM_TINYCV_OP_WARP: &struct drm_tinycv_warp.
 * @DRM_TINYCV_OP_BLUR: &struct drm_tinycv_blur.
 */
enum drm_tinycv_op_kind {
	DRM_TINYCV_OP_RESIZE = 0,
	DRM_TINYCV_OP_POOL = 1,
	DRM_TINYCV_OP_BORDER = 2,
	DRM_TINYCV_OP_LETTERBOX = 3,
	DRM_TINYCV_OP_ORIENT = 4,
	DRM_TINYCV_OP_ROTL = 5,
	DRM_TINYCV_OP_WARP = 6,
	DRM_TINYCV_OP_BLUR = 7,
};

/* The CPU's mapping of the source is uncached, as those of many cameras are. */
#define DRM_TINYCV_HINT_UNCACHED (1U << 0)

/**
 * struct drm_tinycv_op - One operation of a job
 * @kind: One of &enum drm_tinycv_op_kind. It selects a member of the union.
 * @hints: DRM_TINYCV_HINT_UNCACHED. A hint changes the time, and never a byte.
 * @src: What is read.
 * @dst: What is written. It overlaps neither what is read nor itself.
 * @resize: Parameters of a resize.
 * @pool: Parameters of a pooling.
 * @border: Parameters of a border fill.
 * @letterbox: Parameters of a letterbox.
 * @orient: Parameters of a rotation or mirror.
 * @rotl: Parameters of a bit rotation.
 * @warp: Parameters of a warp.
 * @blur: Parameters of a blur.
 * @params: The whole union. What lies past the selected member is zero. It had
 *	64 bytes before 1.2.
 */
struct drm_tinycv_op {
	__u32 kind;
	__u32 hints;
	struct drm_tinycv_image src;
	struct drm_tinycv_image dst;
	union {
		struct drm_tinycv_resize resize;
		struct drm_tinycv_pool pool;
		struct drm_tinycv_border border;
		struct drm_tinycv_letterbox letterbox;
		struct drm_tinycv_orient orient;
		struct drm_tinycv_rotl rotl;
		struct drm_tinycv_warp warp;
		struct drm_tinycv_blur blur;
		__u8 params[184];
	};
};

/* The smallest stride of an array of &struct drm_tinycv_op. */
#define DRM_TINYCV_OP_MIN_STRIDE 264

/**
 * enum drm_tinycv_reason - What was wrong with a field
 * @DRM_TINYCV_REASON_NONE: Nothing was refused.
 * @DRM_TINYCV_REASON_TOO_SMALL: The value is below the limit. -EINVAL.
 * @DRM_TINYCV_REASON_TOO_LARGE: The value is above the limit. -EINVAL.
 * @DRM_TINYCV_REASON_MISMATCH: The value has to equal the limit. -EINVAL.
 * @DRM_TINYCV_REASON_UNKNOWN: An enumerator or flag with no meaning. -EINVAL.
 * @DRM_TINYCV_REASON_NOT_ZERO: Padding or an unused member is set. -EINVAL.
 * @DRM_TINYCV_REASON_UNSUPPORTED: The operation or the engine does not take
 *	this value. A limit other than 0 is the most that it takes. -EOPNOTSUPP.
 * @DRM_TINYCV_REASON_OUT_OF_BOUNDS: A plane needs as many bytes as the value,
 *	and its buffer has as many as the limit. -EINVAL.
 * @DRM_TINYCV_REASON_OVERLAP: A destination plane may share bytes with
 *	another plane of the operation. -EINVAL.
 * @DRM_TINYCV_REASON_EMPTY_WINDOW: The pooling window whose index is the
 *	value holds padding alone. -EINVAL.
 * @DRM_TINYCV_REASON_OVER_LIMIT: The job needs more than one of
 *	&struct drm_tinycv_limits allows, or an array element is longer than
 *	the driver knows. -E2BIG.
 * @DRM_TINYCV_REASON_NOT_FOUND: No such handle, or no fence in the syncobj.
 *	-ENOENT.
 * @DRM_TINYCV_REASON_READ_ONLY: The destination is a read-only dma-buf.
 *	-EACCES.
 * @DRM_TINYCV_REASON_UNMAPPABLE: The engine cannot reach the buffer. -ENXIO.
 *	The value is the cause, as a positive errno: ENOSPC if bounce buffers have
 *	run out, EOPNOTSUPP for an import that might bounce, or what the exporter
 *	said. Lack of memory is no refusal, but -ENOMEM.
 * @DRM_TINYCV_REASON_QUARANTINED: A retired accelerator might still write the
 *	buffer. -ENOTRECOVERABLE.
 * @DRM_TINYCV_REASON_NO_ENGINE: The engine is absent or retired. -ENODEV.
 */
enum drm_tinycv_reason {
	DRM_TINYCV_REASON_NONE = 0,
	DRM_TINYCV_REASON_TOO_SMALL = 1,
	DRM_TINYCV_REASON_TOO_LARGE = 2,
	DRM_TINYCV_REASON_MISMATCH = 3,
	DRM_TINYCV_REASON_UNKNOWN = 4,
	DRM_TINYCV_REASON_NOT_ZERO = 5,
	DRM_TINYCV_REASON_UNSUPPORTED = 6,
	DRM_TINYCV_REASON_OUT_OF_BOUNDS = 7,
	DRM_TINYCV_REASON_OVERLAP = 8,
	DRM_TINYCV_REASON_EMPTY_WINDOW = 9,
	DRM_TINYCV_REASON_OVER_LIMIT = 10,
	DRM_TINYCV_REASON_NOT_FOUND = 11,
	DRM_TINYCV_REASON_READ_ONLY = 12,
	DRM_TINYCV_REASON_UNMAPPABLE = 13,
	DRM_TINYCV_REASON_QUARANTINED = 14,
	DRM_TINYCV_REASON_NO_ENGINE = 15,
};

/**
 * struct drm_tinycv_refusal - Why a submit was refused
 * @reason: One of &enum drm_tinycv_reason.
 * @index: Which element of the array, for a field of an operation or a
 *	syncobj; else 0.
 * @value: What the field held, or what followed from it. That of a signed
 *	field is in two's complement, as is @limit.
 * @limit: The bound that it broke, where the reason has one.
 * @field: Its name as C spells it, such as "src.planes[1].stride" within an
 *	operation, or "submit.waits.count". Ends with a NUL.
 */
struct drm_tinycv_refusal {
	__u32 reason;
	__u32 index;
	__u64 value;
	__u64 limit;
	char field[40];
};

/**
 * struct drm_tinycv_sync - A syncobj to wait for or to signal
 * @handle: The syncobj.
 * @flags: Zero.
 * @point: A point on its timeline, or 0 for a binary syncobj.
 *
 * A wait needs a fence to be there already. If a binary syncobj's fence
 * carries an error, the job does not run and ends with -ECANCELED. Timelines
 * give order alone.
 */
struct drm_tinycv_sync {
	__u32 handle;
	__u32 flags;
	__u64 point;
};

/* The smallest stride of an array of &struct drm_tinycv_sync. */
#define DRM_TINYCV_SYNC_MIN_STRIDE 16

/* Return -EWOULDBLOCK rather than wait for room in the queue, or compute. */
#define DRM_TINYCV_SUBMIT_NONBLOCK (1U << 0)
/* Return a sync_file for the job. */
#define DRM_TINYCV_SUBMIT_FENCE (1U << 1)
/* Return a sync_file, unless the job has already succeeded when submit returns. */
#define DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED (1U << 2)
/*
 * With none of the flags above: return when the job has ended, with its status
 * as the call's result. It needs no descriptor. If the call fails and
 * engine_used is set, an engine took the job and it failed there.
 */
#define DRM_TINYCV_SUBMIT_WAIT (1U << 3)
/*
 * On auto only, for a caller that can compute the job itself: refuse it with
 * -EOPNOTSUPP unless the choice is the accelerator. Since version 1.2.
 */
#define DRM_TINYCV_SUBMIT_NO_CPU (1U << 4)

/**
 * struct drm_tinycv_submit - Argument of DRM_IOCTL_TINYCV_SUBMIT
 * @ops: At least one &struct drm_tinycv_op. All are checked before any runs;
 *	they then run in order, and each sees the results of those before.
 * @waits: &struct drm_tinycv_sync to wait for.
 * @signals: &struct drm_tinycv_sync that receive the job's fence.
 * @flags: DRM_TINYCV_SUBMIT_NONBLOCK, DRM_TINYCV_SUBMIT_FENCE,
 *	DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED; or DRM_TINYCV_SUBMIT_WAIT. With
 *	either, DRM_TINYCV_SUBMIT_NO_CPU.
 * @engine: One of &enum drm_tinycv_engine. A named engine never falls back.
 * @engine_used: Out: the engine that took the job.
 * @fence_fd: Out: a close-on-exec sync_file, or -1.
 * @refusal: Out: the field at fault, if that is why the call failed.
 *
 * A job also waits for the writers of its sources, and for the readers and
 * writers of its destinations.
 *
 * The status of the job's fence is its result. After -ETIMEDOUT (no progress)
 * and -EIO (a fault) the accelerator has stopped and the destinations are
 * partly written. After -ENODEV it is gone or retired, and does not touch
 * them any more. -ECANCELED means that the job did not run, because a
 * dependency failed or its process was killed. After -EOWNERDEAD its process
 * was killed while it ran, and the destinations are partly written.
 * -ENOTRECOVERABLE means that the accelerator would not stop, and the
 * destinations are quarantined.
 *
 * -EINTR means that no engine has taken the job. Once one has, a signal's
 * handler runs and the call then goes on, with or without SA_RESTART. For that
 * time the driver keeps a mark in @refusal. A handler that does not return
 * abandons the call: clear @refusal before the structure is used again. A call
 * that cannot go on, as in a child that the handler forked, gives -ESTALE.
 *
 * drmIoctl() repeats a call on -EWOULDBLOCK, so use ioctl() with NONBLOCK.
 */
struct drm_tinycv_submit {
	struct drm_tinycv_array ops;
	struct drm_tinycv_array waits;
	struct drm_tinycv_array signals;
	__u32 flags;
	__u32 engine;
	__u32 engine_used;
	__s32 fence_fd;
	struct drm_tinycv_refusal refusal;
};

/* One run of physical memory, for importers that have no IOMMU. */
#define DRM_TINYCV_BO_CONTIGUOUS (1U << 0)

/**
 * struct drm_tinycv_bo_create - Argument of DRM_IOCTL_TINYCV_BO_CREATE
 * @size: Bytes, rounded up to whole pages on return. They start as zeros.
 * @flags: DRM_TINYCV_BO_CONTIGUOUS, or zero.
 * @handle: Out: the GEM handle.
 *
 * Fails with -E2BIG past the size limit, and with -EDQUOT when the user's
 * buffers would exceed their allowance. A contiguous buffer counts as the next
 * power of two, and gives -ENOMEM if no free run is long enough.
 */
struct drm_tinycv_bo_create {
	__u64 size;
	__u32 flags;
	__u32 handle;
};

/**
 * struct drm_tinycv_bo_mmap_offset - Argument of DRM_IOCTL_TINYCV_BO_MMAP_OFFSET
 * @handle: A buffer that the driver created. An imported one is mapped through
 *	its dma-buf, and gives -EINVAL here.
 * @flags: Zero.
 * @offset: Out: the offset for a shared mmap() of the node.
 */
struct drm_tinycv_bo_mmap_offset {
	__u32 handle;
	__u32 flags;
	__u64 offset;
};

/* The CPU reads: wait for writers. */
#define DRM_TINYCV_ACCESS_READ (1U << 0)
/* The CPU writes: wait for readers too. */
#define DRM_TINYCV_ACCESS_WRITE (1U << 1)
/* After the wait, make the CPU's view current. */
#define DRM_TINYCV_ACCESS_BEGIN (1U << 2)
/* Do not wait; hand what the CPU wrote back to devices. */
#define DRM_TINYCV_ACCESS_END (1U << 3)

/**
 * struct drm_tinycv_bo_access - Argument of DRM_IOCTL_TINYCV_BO_ACCESS
 * @handle: The buffer.
 * @flags: DRM_TINYCV_ACCESS_READ, DRM_TINYCV_ACCESS_WRITE or both, with at
 *	most one of DRM_TINYCV_ACCESS_BEGIN and DRM_TINYCV_ACCESS_END. With
 *	neither of those, the call only waits.
 * @deadline_ns: CLOCK_MONOTONIC time at which to give up with -ETIME. A time
 *	in the past polls, and INT64_MAX waits for ever.
 *
 * Writing to a read-only dma-buf gives -EACCES, and a quarantined buffer
 * -ENOTRECOVERABLE.
 */
struct drm_tinycv_bo_access {
	__u32 handle;
	__u32 flags;
	__s64 deadline_ns;
};

/**
 * enum drm_tinycv_query_type - What to query
 * @DRM_TINYCV_QUERY_INFO: &struct drm_tinycv_info.
 * @DRM_TINYCV_QUERY_LIMITS: &struct drm_tinycv_limits.
 * @DRM_TINYCV_QUERY_COUNTERS: &struct drm_tinycv_counters.
 */
enum drm_tinycv_query_type {
	DRM_TINYCV_QUERY_INFO = 0,
	DRM_TINYCV_QUERY_LIMITS = 1,
	DRM_TINYCV_QUERY_COUNTERS = 2,
};

/**
 * enum drm_tinycv_accel_state - The accelerator behind a node
 * @DRM_TINYCV_ACCEL_ABSENT: This is the CPU-only node.
 * @DRM_TINYCV_ACCEL_UP: It takes jobs.
 * @DRM_TINYCV_ACCEL_RETIRED: It would not reset, and takes no more.
 */
enum drm_tinycv_accel_state {
	DRM_TINYCV_ACCEL_ABSENT = 0,
	DRM_TINYCV_ACCEL_UP = 1,
	DRM_TINYCV_ACCEL_RETIRED = 2,
};

/**
 * struct drm_tinycv_info - What a node offers
 * @version_major: Of this interface: 1.
 * @version_minor: Rises with each addition.
 * @accel_state: One of &enum drm_tinycv_accel_state.
 * @accel_version: Of the hardware interface: major << 16 | minor, or 0.
 * @accel_ops: Bit n is set if the accel engine runs operation n. It may still
 *	decline a job for its parameters.
 * @cpu_ops: Bit n is set if the cpu engine runs operation n. 0 if that engine
 *	was configured out.
 * @cpu_simd: The cpu engine's row kernels: "scalar", "avx2", "neon", "dotprod",
 *	or "".
 * @pad: Reserved, and zero.
 */
struct drm_tinycv_info {
	__u32 version_major;
	__u32 version_minor;
	__u32 accel_state;
	__u32 accel_version;
	__u64 accel_ops;
	__u64 cpu_ops;
	char cpu_simd[16];
	__u32 pad[2];
};

/**
 * struct drm_tinycv_limits - The largest values that are accepted
 * @size: Width and height.
 * @channels: Channels.
 * @batch: Images in a batch.
 * @stride: Bytes between rows.
 * @window: Pooling's kernel, stride, dilation and padding.
 * @ops: Operations in a submit.
 * @syncs: Waits in a submit, and signals in a submit.
 * @array_stride: Element size of a &struct drm_tinycv_array.
 * @batch_stride: Bytes between images.
 * @buffer_bytes: Size of one buffer.
 * @scratch_bytes: Working memory of one operation.
 * @work: Cost of a submit. A unit is about one element read or written.
 * @user_bytes: Size of all of one user's buffers, on all nodes. With many
 *	buffers, the kernel's own memory for each counts too.
 * @user_jobs: One user's unfinished accel jobs. Past it, submit waits.
 */
struct drm_tinycv_limits {
	__u32 size;
	__u32 channels;
	__u32 batch;
	__u32 stride;
	__u32 window;
	__u32 ops;
	__u32 syncs;
	__u32 array_stride;
	__u64 batch_stride;
	__u64 buffer_bytes;
	__u64 scratch_bytes;
	__u64 work;
	__u64 user_bytes;
	__u64 user_jobs;
};

/**
 * struct drm_tinycv_counters - Events on a node, over all its users
 * @accel_jobs: Jobs that the accelerator finished well.
 * @cpu_jobs: Jobs that the cpu engine finished well.
 * @simd_jobs: Those of @cpu_jobs that ran with SIMD row kernels.
 * @failed_jobs: Jobs that ended with an error.
 * @fallbacks: Jobs on auto that took the CPU on a node with an accelerator.
 * @resets: Resets after a timeout or a fault.
 * @interrupts: Interrupts from the accelerator.
 * @lost_interrupts: Completions that only the watchdog found.
 * @busy_cycles: Clock cycles that the accelerator spent on jobs.
 */
struct drm_tinycv_counters {
	__u64 accel_jobs;
	__u64 cpu_jobs;
	__u64 simd_jobs;
	__u64 failed_jobs;
	__u64 fallbacks;
	__u64 resets;
	__u64 interrupts;
	__u64 lost_interrupts;
	__u64 busy_cycles;
};

/**
 * struct drm_tinycv_query - Argument of DRM_IOCTL_TINYCV_QUERY
 * @type: One of &enum drm_tinycv_query_type.
 * @size: Room at @pointer, which may be 0. On return, the size of the driver's
 *	own structure; the smaller of the two is written.
 * @pointer: Where to write.
 */
struct drm_tinycv_query {
	__u32 type;
	__u32 size;
	__u64 pointer;
};

#define DRM_IOCTL_TINYCV_QUERY \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_TINYCV_QUERY, struct drm_tinycv_query)
#define DRM_IOCTL_TINYCV_BO_CREATE                        \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_TINYCV_BO_CREATE, \
		 struct drm_tinycv_bo_create)
#define DRM_IOCTL_TINYCV_BO_MMAP_OFFSET                        \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_TINYCV_BO_MMAP_OFFSET, \
		 struct drm_tinycv_bo_mmap_offset)
#define DRM_IOCTL_TINYCV_BO_ACCESS                       \
	DRM_IOW(DRM_COMMAND_BASE + DRM_TINYCV_BO_ACCESS, \
		struct drm_tinycv_bo_access)
#define DRM_IOCTL_TINYCV_SUBMIT \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_TINYCV_SUBMIT, struct drm_tinycv_submit)

#if defined(__cplusplus)
}
#endif

#endif /* _UAPI_TINYCV_ACCEL_H_ */
