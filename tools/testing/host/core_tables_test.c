// SPDX-License-Identifier: MIT
/* Each row of the tables of formats and filters is complete and consistent. */
#include <ctype.h>
#include <drm_fourcc.h>

#include "trial.h"

#define MAX_NAMES 256

struct names {
	const char *seen[MAX_NAMES];
	u32 count;
};

static void add_name(struct names *names, const char *name)
{
	assert_non_null(name);
	for (const char *at = name; *at; at++)
		assert_false(isupper(*at));
	for (u32 i = 0; i < names->count; i++)
		assert_string_not_equal(names->seen[i], name);
	assert_true(names->count < MAX_NAMES);
	names->seen[names->count++] = name;
}

static void add_row(struct names *names, const char *name,
		    const char *const *aliases)
{
	add_name(names, name);
	for (; *aliases; aliases++)
		add_name(names, *aliases);
}

static void names_are_unique_and_in_lower_case(void **state)
{
	struct names formats = {}, filters = {};

	for (u32 i = 0; tcv_format(i); i++)
		add_row(&formats, tcv_format(i)->name, tcv_format(i)->aliases);
	for (u32 i = 0; tcv_filter(i); i++)
		add_row(&filters, tcv_filter(i)->name, tcv_filter(i)->aliases);
	assert_true(formats.count > tcv_format_count);
	assert_true(filters.count > tcv_filter_count);
}

/* In a row of two pixels, each sample has an element of its own. */
static void components_fit_their_planes(void **state)
{
	for (u32 i = 0; tcv_format(i); i++) {
		const struct drm_tinycv_image image = { .format = i,
							.width = 2 };
		const struct tcv_format *format = tcv_format(i);
		u64 used[DRM_TINYCV_MAX_PLANES] = {};

		assert_int_equal(format->alpha, format->channels == 4);
		if (format->kind == TCV_KIND_BAYER)
			continue;
		for (u32 c = 0; c < format->channels; c++) {
			struct tcv_component_layout at = format->components[c];
			u32 shift = c ? format->layout[at.plane].x_shift : 0;

			assert_true(at.plane < format->planes);
			for (u32 x = 0; x < 2U >> shift; x++) {
				u32 element = at.offset + x * at.pitch;

				assert_true(element <
					    tcv_region(&image, at.plane)
						    .row_bytes);
				assert_false(used[at.plane] & BIT_ULL(element));
				used[at.plane] |= BIT_ULL(element);
			}
		}
	}
}

/* DRM names RGB by a little-endian word, which reverses the order in memory. */
static void fourccs_are_those_of_drm(void **state)
{
	static const u32 fourccs[] = {
		[DRM_TINYCV_FORMAT_GRAY] = DRM_FORMAT_R8,
		[DRM_TINYCV_FORMAT_RGB] = DRM_FORMAT_BGR888,
		[DRM_TINYCV_FORMAT_BGR] = DRM_FORMAT_RGB888,
		[DRM_TINYCV_FORMAT_RGBA] = DRM_FORMAT_ABGR8888,
		[DRM_TINYCV_FORMAT_BGRA] = DRM_FORMAT_ARGB8888,
		[DRM_TINYCV_FORMAT_NV12] = DRM_FORMAT_NV12,
		[DRM_TINYCV_FORMAT_NV21] = DRM_FORMAT_NV21,
		[DRM_TINYCV_FORMAT_I420] = DRM_FORMAT_YUV420,
		[DRM_TINYCV_FORMAT_YUYV] = DRM_FORMAT_YUYV,
		[DRM_TINYCV_FORMAT_UYVY] = DRM_FORMAT_UYVY,
		[DRM_TINYCV_FORMAT_NV16] = DRM_FORMAT_NV16,
		[DRM_TINYCV_FORMAT_NV24] = DRM_FORMAT_NV24,
		[DRM_TINYCV_FORMAT_YV12] = DRM_FORMAT_YVU420,
		[DRM_TINYCV_FORMAT_P010] = DRM_FORMAT_P010,
		[DRM_TINYCV_FORMAT_GRAY16] = DRM_FORMAT_R16,
		[DRM_TINYCV_FORMAT_I422] = DRM_FORMAT_YUV422,
		[DRM_TINYCV_FORMAT_I444] = DRM_FORMAT_YUV444,
		[DRM_TINYCV_FORMAT_I010] = fourcc_code('S', '0', '1', '0'),
		[DRM_TINYCV_FORMAT_I210] = fourcc_code('S', '2', '1', '0'),
		[DRM_TINYCV_FORMAT_I410] = fourcc_code('S', '4', '1', '0'),
		[DRM_TINYCV_FORMAT_NV61] = DRM_FORMAT_NV61,
		[DRM_TINYCV_FORMAT_NV42] = DRM_FORMAT_NV42,
		[DRM_TINYCV_FORMAT_YVYU] = DRM_FORMAT_YVYU,
		[DRM_TINYCV_FORMAT_VYUY] = DRM_FORMAT_VYUY,
		[DRM_TINYCV_FORMAT_Y210] = DRM_FORMAT_Y210,
		[DRM_TINYCV_FORMAT_VUYA] = DRM_FORMAT_AYUV,
		[DRM_TINYCV_FORMAT_ARGB] = DRM_FORMAT_BGRA8888,
		[DRM_TINYCV_FORMAT_ABGR] = DRM_FORMAT_RGBA8888,
	};

	for (u32 i = 0; i < ARRAY_SIZE(fourccs); i++)
		assert_int_equal(tcv_format(i)->fourcc, fourccs[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_are_unique_and_in_lower_case),
		cmocka_unit_test(components_fit_their_planes),
		cmocka_unit_test(fourccs_are_those_of_drm),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
