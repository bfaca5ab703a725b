// SPDX-License-Identifier: MIT
#include <inttypes.h>
#include <math.h>

#include "common/failure.h"
#include "files/format.h"
#include "map.h"

#define SAVE_AS "save np.dstack((map_x, map_y)), which is HxWx2"
#define FIXED_POINT \
	"it is int16, as is half of OpenCV's fixed-point pair, without the fractions; save a map of CV_32FC2"

static int read_array(FILE *file, struct tensor *array)
{
	uint32_t side =
		(uint32_t)tinycv_option_find(TINYCV_ANY_OP, "size")->most;
	/* Wrong shapes pass these, to be refused with advice. */
	const struct tinycv_limits limits = {
		.size = side,
		.channels = side,
		.batch = side,
		.buffer_bytes = UINT64_MAX,
	};
	struct source source = {
		.file = file,
		.limits = &limits,
		.layout = LAYOUT_HWC,
		.integer_size = sizeof(uint32_t),
	};
	const struct format *format;

	if (format_of_content(file, &format))
		return FAILED;
	if (!format || !format->array)
		return fail("it is no array; with np.save(), " SAVE_AS);
	return format->read(&source, array);
}

/* 2xHxW is refused since NumPy, SciPy and scikit-image put y first there. */
static int check_array(const struct shape *shape)
{
	if (shape->channels != 2 || shape->axes & AXIS_BATCH)
		return fail("its shape is %s; " SAVE_AS, dims_text(shape).text);
	return shape->type == TINYCV_TYPE_S16 ? fail(FIXED_POINT) : 0;
}

static float half_value(uint16_t bits)
{
	int exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
	float size = exponent ? ldexpf(fraction + 0x400, exponent - 25) :
				ldexpf(fraction, -24);

	if (exponent == 0x1f)
		size = fraction ? NAN : INFINITY;
	return bits >> 15 ? -size : size;
}

static float element(const struct tensor *array, size_t index)
{
	struct tinycv_type_info type = tinycv_describe_type(array->shape.type);
	uint32_t bits = 0, sign = 1U << (type.size * 8 - 1);

	memcpy(&bits, array->data + index * type.size, type.size);
	if (type.kind == 'f')
		return half_value(bits);
	return (float)(type.kind == 'i' ? (int64_t)(bits ^ sign) - sign : bits);
}

static int convert_to_f32(struct tensor *array)
{
	struct tensor floats = { .shape = array->shape };
	size_t bytes;

	if (array->shape.type == TINYCV_TYPE_F32)
		return 0;

	floats.shape.type = TINYCV_TYPE_F32;
	bytes = shape_bytes(&floats.shape);
	if (tensor_reserve(&floats, bytes))
		return FAILED;
	for (size_t i = 0; i < bytes / sizeof(float); i++)
		((float *)floats.data)[i] = element(array, i);

	tensor_free(array);
	*array = floats;
	return 0;
}

static int set_map(const struct tensor *array, struct tinycv_recipe *recipe)
{
	const struct tinycv_image positions = {
		.planes[0].data = array->data,
		.width = array->shape.width,
		.height = array->shape.height,
		.channels = 2,
		.type = TINYCV_TYPE_F32,
	};
	struct tinycv_map *map;
	int err = tinycv_map_create(&positions, NULL, &map) ?:
			  tinycv_recipe_set_map(recipe, map);

	tinycv_map_destroy(map);
	return err ? fail_library() : 0;
}

int load_map(const char *path, struct tinycv_recipe *recipe)
{
	FILE *file = fopen(path, "rbe");
	struct tensor array = {};
	int err;

	if (!file)
		return about(path, fail_errno());

	/* Rounding float64 to f32 loses far less than the map's 1/32 of a pixel. */
	mute_warnings(true);
	err = read_array(file, &array);
	mute_warnings(false);
	fclose(file);

	if (!err)
		err = check_array(&array.shape) ?: convert_to_f32(&array);
	if (!err)
		err = set_map(&array, recipe);
	tensor_free(&array);
	return about(path, err);
}
