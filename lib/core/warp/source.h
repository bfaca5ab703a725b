/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A warp reads wherever its positions lead, not row by row, so it has a source of
 * its own. That fetches the taps of some cells, converts them, and blends them.
 */
#ifndef TCV_WARP_SOURCE_H
#define TCV_WARP_SOURCE_H

#include "pixels/sink.h"
#include "resize/stages/stage.h"

/* The most bytes in a window, and in a row of quads. */
#define TCV_WARP_WINDOW 8U
#define TCV_QUAD_ROW (TCV_WARP_PIXELS * TCV_WARP_TAPS)

/**
 * enum tcv_warp_method - How a cell is fetched
 * @TCV_WARP_COPY: It is one pixel, which becomes the output.
 * @TCV_WARP_WINDOWS: Bytes, or wide pixels of four bytes, with a load from each of
 *	its rows in each plane.
 * @TCV_WARP_SAMPLES: Bytes that lie in any other way, one at a time.
 * @TCV_WARP_MOSAIC: The colours of a Bayer frame.
 * @TCV_WARP_WIDE: Other pixels of u16 or f32.
 */
enum tcv_warp_method {
	TCV_WARP_COPY,
	TCV_WARP_WINDOWS,
	TCV_WARP_SAMPLES,
	TCV_WARP_MOSAIC,
	TCV_WARP_WIDE,
};

/* The samples of a channel, or of whole pixels. Unlike a frame's, it counts bytes. */
struct tcv_warp_component {
	size_t stride;
	u32 plane;
	u32 offset;
	u32 pitch;
	u32 x_shift;
	u32 y_shift;
};

/*
 * How windows are loaded from one plane.
 * @index: Which plane of the source it is.
 * @components: The source's number for each component of @picks.
 * @direct: The windows are quads as they are.
 */
struct tcv_warp_windows {
	struct tcv_warp_plane plane;
	struct tcv_warp_picks picks;
	u32 index;
	u8 components[TCV_WARP_CHANNELS];
	bool direct;
};

/*
 * The plan of a source.
 * @conversion: What is done to the taps of a u8 frame.
 * @count: Entries of @components. Channels beyond them are gray, or opaque.
 * @planes: How many planes they lie in; and so the entries of @windows.
 * @size: Bytes in an element.
 * @channels: Elements in an output.
 * @whole: The first component stands for whole pixels.
 * @to_gray16: Three wide components become one channel.
 * @border: In the order of the output's channels.
 * @outside: For a copy, the border as a pixel.
 * @opaque: A row of quads for alpha, if the frame has none.
 */
struct tcv_warp_source {
	struct tcv_frame frame;
	struct tcv_conversion conversion;
	const struct tcv_kernels *kernels;
	enum tcv_warp_method method;
	struct tcv_warp_component components[TCV_WARP_CHANNELS];
	struct tcv_warp_windows *windows;
	u32 count;
	u32 planes;
	u32 size;
	u32 channels;
	bool whole;
	bool to_gray16;
	u32 border[TCV_WARP_CHANNELS];
	u8 *outside;
	u8 *opaque;
};

/*
 * The cursor of a source.
 * @offsets: Where the windows lie.
 * @windows: Those of one plane.
 * @mosaic: Those of a Bayer frame.
 * @quads: The taps of each component.
 * @converted: The taps of each colour, if they have to be converted.
 * @pixels: For wide elements, a row of pixels for each tap.
 * @planes: Those of the bound image.
 */
struct tcv_warp_reader {
	union {
		struct {
			u32 offsets[2 * TCV_WARP_PIXELS];
			union {
				u8 windows[2 * TCV_WARP_WINDOW *
					   TCV_WARP_PIXELS];
				u32 mosaic[TCV_WARP_SQUARE * TCV_WARP_PIXELS];
			};
			u8 quads[TCV_WARP_CHANNELS][TCV_QUAD_ROW];
			u8 converted[TCV_COLOURS][TCV_QUAD_ROW];
		};
		/* The spare line keeps the rows out of one set of the cache. */
		u8 pixels[TCV_WARP_TAPS]
			 [TCV_WARP_PIXELS * TCV_WARP_CHANNELS * sizeof(u32) +
			  TCV_ALIGN];
	};
	const u8 *planes[DRM_TINYCV_MAX_PLANES];
};

/* Also sets the members of @sink that say what the source gives. */
void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_stage_job *job,
			      struct tcv_sink *sink, u64 *arena);
void tcv_warp_source_plan(struct tcv_warp_source *source,
			  const struct drm_tinycv_image *image,
			  const struct tcv_kernels *kernels);

/* Cost of an output whose taps are in the cache. */
u32 tcv_warp_source_work(const struct tcv_warp_source *source);

/* Makes @count outputs, in the planes that the sink was told of. Spoils @spots. */
void tcv_warp_sample(const struct tcv_warp_source *source,
		     struct tcv_warp_reader *reader,
		     struct tcv_warp_spots *spots, u8 *const *out, u32 count);

/* The rest are the methods. */

/* Whether windows can fetch the cells of @image. They are planned only if so. */
bool tcv_windows_suit(const struct tcv_warp_source *source,
		      const struct drm_tinycv_image *image);
void tcv_windows_plan(struct tcv_warp_source *source,
		      const struct drm_tinycv_image *image);

/* These three fill the reader's quads, and the fourth its pixels. */
void tcv_fetch_windows(const struct tcv_warp_source *source,
		       struct tcv_warp_reader *reader,
		       const struct tcv_warp_spots *spots, u32 count);
void tcv_fetch_samples(const struct tcv_warp_source *source,
		       struct tcv_warp_reader *reader, const u32 *cells,
		       u32 count);
void tcv_fetch_mosaic(const struct tcv_warp_source *source,
		      struct tcv_warp_reader *reader,
		      struct tcv_warp_spots *spots, u32 count);
void tcv_fetch_wide(const struct tcv_warp_source *source,
		    struct tcv_warp_reader *reader, const u32 *cells,
		    u32 count);

void tcv_copy_nearest(const struct tcv_warp_source *source,
		      struct tcv_warp_reader *reader,
		      const struct tcv_warp_spots *spots, u8 *out, u32 count);

#endif /* TCV_WARP_SOURCE_H */
