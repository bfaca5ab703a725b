// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Fetching a cell with two loads for each plane. A window is the bytes of a row
 * from the block of the left tap on. Kernels find the windows and sort their bytes;
 * the loads themselves are as fast in general registers.
 */
#include "source.h"

/* Loads in flight, so that a core that runs in order waits for them only once. */
#define GROUP 4U

/* The byte of a window that holds the @right tap of a cell in an @odd column. */
static u32 tap_byte(const struct tcv_warp_component *component,
		    const struct tcv_warp_plane *plane, u32 odd, u32 right)
{
	u32 column = (odd & plane->x_shift) + right;

	return component->offset +
	       (column >> component->x_shift) * component->pitch;
}

/* Wide pixels of four bytes are picked too: each tap is then a row of "quads". */
static bool picks_pixels(const struct tcv_warp_source *source)
{
	return source->size > 1;
}

/* Returns false if no component lies in plane @index. */
static bool describe_plane(struct tcv_warp_windows *windows,
			   const struct tcv_warp_source *source, u32 index)
{
	struct tcv_warp_plane *plane = &windows->plane;
	struct tcv_warp_picks *picks = &windows->picks;
	u32 bytes = 0;

	*windows = (struct tcv_warp_windows){ .index = index };
	for (u32 c = 0; c < source->count; c++) {
		const struct tcv_warp_component *from = &source->components[c];

		if (from->plane != index)
			continue;
		windows->components[picks->count++] = c;
		if (from->x_shift >= plane->x_shift)
			*plane = (struct tcv_warp_plane){
				.stride = from->stride,
				.pitch = from->pitch,
				.x_shift = from->x_shift,
				.y_shift = from->y_shift,
			};
	}
	for (u32 n = 0; n < picks->count; n++)
		bytes = max(bytes, tap_byte(&source->components
						     [windows->components[n]],
					    plane, 1, 1) +
					   1 + source->frame.deep);
	if (bytes && picks_pixels(source))
		bytes = TCV_WARP_WINDOW;
	if (bytes)
		picks->window = BIT(fls64(max(bytes, 2 * picks->count) - 1));
	return bytes;
}

bool tcv_windows_suit(const struct tcv_warp_source *source,
		      const struct drm_tinycv_image *image)
{
	struct tcv_warp_windows windows;

	if (image->width == 1 || image->height == 1)
		return false;
	for (u32 index = 0; index < DRM_TINYCV_MAX_PLANES; index++) {
		struct tcv_region region;

		if (!describe_plane(&windows, source, index))
			continue;
		region = tcv_region(image, index);
		if (windows.picks.window >
			    min(TCV_WARP_WINDOW, region.row_bytes) ||
		    (u64)region.rows * region.stride > U32_MAX)
			return false;
	}
	return true;
}

static void plan_picks(struct tcv_warp_windows *windows,
		       const struct tcv_warp_source *source)
{
	struct tcv_warp_picks *picks = &windows->picks;

	for (u32 n = 0; n < picks->count; n++)
		for (u32 odd = 0; odd < 2; odd++)
			for (u32 t = 0; t < TCV_WARP_TAPS; t++)
				picks->bytes[odd][n][t] =
					tap_byte(&source->components
							  [windows->components
								   [n]],
						 &windows->plane, odd, t % 2) +
					t / 2 * picks->window;
	picks->shift = source->frame.deep ? TCV_DEEP_SHIFT : 0;
	picks->varies = picks->shift || windows->plane.x_shift;
	windows->direct = picks->window == 2 && !picks->varies;
}

static void plan_pixel_picks(struct tcv_warp_picks *picks)
{
	picks->count = TCV_WARP_TAPS;
	for (u32 i = 0; i < 2 * TCV_WARP_WINDOW; i++) {
		picks->bytes[0][i / sizeof(u32)][i % sizeof(u32)] = i;
		picks->bytes[1][i / sizeof(u32)][i % sizeof(u32)] = i;
	}
}

void tcv_windows_plan(struct tcv_warp_source *source,
		      const struct drm_tinycv_image *image)
{
	struct tcv_warp_windows *windows = source->windows;

	for (u32 index = 0; windows < source->windows + source->planes;
	     index++) {
		if (!describe_plane(windows, source, index))
			continue;
		windows->plane.last = tcv_region(image, index).row_bytes -
				      windows->picks.window;
		if (picks_pixels(source))
			plan_pixel_picks(&windows->picks);
		else
			plan_picks(windows, source);
		windows++;
	}
}

/* The lower window is at the same offset in @rows[1], or if @halved at its own. */
static __always_inline void load_group(const u8 *const *rows,
				       const u32 *offsets, u8 *out, u32 count,
				       size_t window, bool halved)
{
	u64 loaded[2 * GROUP];

#pragma GCC unroll 8
	for (u32 n = 0; n < 2 * count; n++) {
		u32 i = n / 2 + (halved ? n % 2 * TCV_WARP_PIXELS : 0);

		loaded[n] = tcv_load_sized(rows[n % 2] + offsets[i], window);
	}
#pragma GCC unroll 8
	for (u32 n = 0; n < 2 * count; n++)
		tcv_store_sized(out + n * window, loaded[n], window);
}

static __always_inline void load_as(const u8 *first, size_t stride,
				    const u32 *offsets, u8 *out, size_t count,
				    size_t window, bool halved)
{
	const u8 *rows[] = { first, halved ? first : first + stride };
	size_t i = 0;

	for (; i + GROUP <= count; i += GROUP)
		load_group(rows, offsets + i, out + 2 * i * window, GROUP,
			   window, halved);
	for (; i < count; i++)
		load_group(rows, offsets + i, out + 2 * i * window, 1, window,
			   halved);
}

/* A window that would leave its row was loaded from the end of that. Moves it back. */
static __always_inline void mend_as(const struct tcv_warp_plane plane,
				    const u32 *cells, u8 *out, size_t count,
				    size_t window)
{
	const u32 first_cut = (plane.last / plane.pitch + 1) << plane.x_shift;

	for (size_t i = 0; i < count; i++, out += 2 * window) {
		u32 x = tcv_cell_x(cells[i]), bits;

		if (x < first_cut)
			continue;
		bits = 8 * ((x >> plane.x_shift) * plane.pitch - plane.last);
		tcv_store_sized(out, tcv_load_sized(out, window) >> bits,
				window);
		tcv_store_sized(out + window,
				tcv_load_sized(out + window, window) >> bits,
				window);
	}
}

static __always_inline void fetch_as(const struct tcv_warp_windows *windows,
				     const struct tcv_warp_reader *reader,
				     const struct tcv_warp_spots *spots,
				     u8 *out, u32 count, size_t window)
{
	const struct tcv_warp_plane *plane = &windows->plane;
	const u8 *first = reader->planes[windows->index];

	if (plane->y_shift)
		load_as(first, 0, reader->offsets, out, count, window, true);
	else
		load_as(first, plane->stride, reader->offsets, out, count,
			window, false);
	if ((spots->rightmost >> plane->x_shift) * plane->pitch > plane->last)
		mend_as(*plane, spots->cells, out, count, window);
}

void tcv_fetch_windows(const struct tcv_warp_source *source,
		       struct tcv_warp_reader *reader,
		       const struct tcv_warp_spots *spots, u32 count)
{
	for (u32 p = 0; p < source->planes; p++) {
		const struct tcv_warp_windows *windows = &source->windows[p];
		const struct tcv_warp_picks *picks = &windows->picks;
		u8 *quads[TCV_WARP_CHANNELS], *out;

		for (u32 n = 0; n < TCV_WARP_CHANNELS; n++)
			quads[n] =
				reader->quads[picks_pixels(source) ?
						      n :
						      windows->components[n]];
		out = windows->direct ? quads[0] : reader->windows;

		source->kernels->warp_offsets(&windows->plane, spots->cells,
					      reader->offsets, count);
		if (picks->window == 2)
			fetch_as(windows, reader, spots, out, count, 2);
		else if (picks->window == 4)
			fetch_as(windows, reader, spots, out, count, 4);
		else
			fetch_as(windows, reader, spots, out, count, 8);
		if (!windows->direct)
			source->kernels->warp_pick(picks, spots->cells, out,
						   quads, count);
	}
}
