// SPDX-License-Identifier: MIT
#include "layout.h"
#include "map.h"

#define AXES 2

#define MAP_FAULT(reason) TCVL_FAULT(reason, .member = "map", .option = "map")

/* Leaves the first row's address in the plane's offset. */
static int check_image(struct drm_tinycv_image *laid,
		       const struct tinycv_image *image, u32 channels)
{
	struct drm_tinycv_refusal why;
	uint64_t size;
	int err;

	if (image->format || image->type != TINYCV_TYPE_F32 ||
	    image->channels != channels || image->batch > 1)
		return tcvl_refuse(MAP_FAULT(INVALID),
				   "has to be f32: HxWx2, or two of HxW");
	if (!image->planes[0].data)
		return tcvl_refuse(MAP_FAULT(MEMORY),
				   "has to be behind a pointer");
	if (tcv_check_range(&why, "map.width", image->width, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(&why, "map.height", image->height, 1, TCV_MAX_SIZE))
		return tcvl_explain(-EINVAL, &why);

	err = tinycv_image_size(image, &size);
	if (err)
		return err;

	tcvl_lay_out(laid, image);
	laid->planes[0].offset += (uintptr_t)image->planes[0].data;
	return 0;
}

static int refuse_number(float number, u32 x, u32 y)
{
	return tcvl_refuse(MAP_FAULT(INVALID),
			   "has %s in row %u, column %u; %s",
			   isnan(number) ? "NaN" : "an infinity", y, x,
			   "use -1 for no pixel");
}

static int copy_axis(struct tinycv_map *map, u32 axis,
		     const struct drm_tinycv_image *from)
{
	const struct drm_tinycv_plane *plane = &from->planes[0];
	const size_t pixel = from->channels * sizeof(float);
	float *out = map->at + axis;

	for (u32 y = 0; y < map->height; y++) {
		const u8 *in = (const u8 *)(uintptr_t)plane->offset +
			       (size_t)y * plane->stride +
			       (from->channels > 1 ? axis * sizeof(float) : 0);

		for (u32 x = 0; x < map->width; x++, in += pixel, out += AXES) {
			memcpy(out, in, sizeof(*out));
			if (!isfinite(*out))
				return refuse_number(*out, x, y);
		}
	}
	return 0;
}

static struct tinycv_map *new_map(u32 width, u32 height)
{
	u64 size = sizeof(struct tinycv_map) +
		   (u64)width * height * AXES * sizeof(float);
	struct tinycv_map *map = size < PTRDIFF_MAX ? malloc(size) : NULL;
	struct tcvl_lease *lease = malloc(sizeof(*lease));

	if (!map || !lease) {
		free(lease);
		free(map);
		return NULL;
	}

	*lease = (struct tcvl_lease){ .refs = 1 };
	*map = (struct tinycv_map){ 1, lease, width, height };
	return map;
}

int tinycv_map_create(const struct tinycv_image *positions,
		      const struct tinycv_image *y, struct tinycv_map **map)
{
	struct drm_tinycv_image axes[AXES] = {};
	struct tinycv_map *made;
	int err = tcvl_need(map, "map");

	if (err)
		return err;

	*map = NULL;
	err = tcvl_need(positions, "positions") ?:
		      check_image(&axes[0], positions, y ? 1 : AXES);
	if (!err)
		err = check_image(&axes[1], y ?: positions, y ? 1 : AXES);
	if (err)
		return err;
	if (axes[0].width != axes[1].width || axes[0].height != axes[1].height)
		return tcvl_refuse(MAP_FAULT(MISMATCH),
				   "has x and y of different sizes");

	made = new_map(positions->width, positions->height);
	if (!made)
		return tcvl_no_memory();

	err = copy_axis(made, 0, &axes[0]) ?: copy_axis(made, 1, &axes[1]);
	if (err) {
		free(made->lease);
		free(made);
		return err;
	}
	*map = made;
	return 0;
}

struct tinycv_image tinycv_map_positions(const struct tinycv_map *map)
{
	return (struct tinycv_image){ .planes[0].data = (void *)map->at,
				      .width = map->width,
				      .height = map->height,
				      .channels = AXES,
				      .type = TINYCV_TYPE_F32 };
}

void tinycv_map_destroy(struct tinycv_map *map)
{
	if (!map || --map->refs)
		return;
	map->lease->ended = true;
	tcvl_lease_put(map->lease);
	free(map);
}

static void map_row(const struct tcvl_positions *positions, u32 y,
		    struct tcvl_xy *out)
{
	const float *in =
		positions->map->at + (size_t)y * positions->width * AXES;

	for (u32 x = 0; x < positions->width; x++, in += AXES)
		out[x] = (struct tcvl_xy){ in[0], in[1] };
}

void tcvl_map_positions(struct tcvl_positions *positions,
			const struct tinycv_map *map)
{
	tcvl_positions_init(positions, map->width, map->height);
	positions->row = map_row;
	positions->lease = map->lease;
	positions->map = map;
}
