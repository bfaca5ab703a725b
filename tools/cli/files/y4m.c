// SPDX-License-Identifier: MIT
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "common/failure.h"
#include "y4m.h"

#define ENDING ".y4m"

/* What FFmpeg gives pictures and raw frames too. */
#define DEFAULT_RATE 25

static const char *colour_space(uint32_t format)
{
	static const char *const names[] = {
		[TINYCV_FORMAT_I420] = "420jpeg",
		[TINYCV_FORMAT_I422] = "422",
		[TINYCV_FORMAT_I444] = "444",
		[TINYCV_FORMAT_I010] = "420p10",
		[TINYCV_FORMAT_I210] = "422p10",
		[TINYCV_FORMAT_I410] = "444p10",
	};

	return format < ARRAY_SIZE(names) ? names[format] : NULL;
}

bool is_y4m_name(const char *path)
{
	const char *dot = strrchr(path, '.');

	return dot && !strcasecmp(dot, ENDING);
}

int y4m_holds(uint32_t format)
{
	if (colour_space(format))
		return 0;
	return misuse("Y4M needs an --out-format of %s",
		      "i420, i422, i444, i010, i210 or i410");
}

static uint64_t gcd(uint64_t a, uint64_t b)
{
	while (b) {
		uint64_t rest = a % b;

		a = b;
		b = rest;
	}
	return a;
}

static bool transposes(const struct request *request)
{
	return (uint32_t)recipe_number(request, "rotate") / QUARTER_TURN % 2 !=
	       (uint32_t)recipe_number(request, "transpose");
}

/*
 * Square pixels stay so, and a letterbox makes them so. Otherwise the picture keeps
 * its shape. Zeros: unknown.
 */
static struct size aspect_of(const struct request *request,
			     const struct tinycv_image *in,
			     const struct tinycv_image *out)
{
	uint64_t across = (uint64_t)in->aspect_x * out->height;
	uint64_t down = (uint64_t)in->aspect_y * out->width, common;
	struct tinycv_value crop;

	if (in->aspect_x == in->aspect_y || request->op == TINYCV_OP_LETTERBOX)
		return (struct size){ 1, 1 };
	if (request->op == TINYCV_OP_ORIENT && transposes(request))
		return (struct size){ in->aspect_y, in->aspect_x };
	if (request->op == TINYCV_OP_ORIENT ||
	    request->op == TINYCV_OP_UNDISTORT)
		return (struct size){ in->aspect_x, in->aspect_y };
	if (request->op != TINYCV_OP_RESIZE ||
	    tinycv_recipe_get(request->recipe, "crop", &crop))
		return (struct size){};

	across *= crop.count ? (uint32_t)crop.at[2] : in->width;
	down *= crop.count ? (uint32_t)crop.at[3] : in->height;
	common = gcd(across, down) ?: 1;
	if (across / common > UINT16_MAX || down / common > UINT16_MAX)
		common = howmany(MAX(across, down), UINT16_MAX);
	return (struct size){ across / common, down / common };
}

int y4m_write_header(FILE *file, const struct request *request,
		     const struct frames *in, const struct tinycv_image *out)
{
	static const char scans[] = { [TINYCV_FIELDS_NONE] = 'p',
				      [TINYCV_FIELDS_TOP_FIRST] = 't',
				      [TINYCV_FIELDS_BOTTOM_FIRST] = 'b' };
	const struct size aspect = aspect_of(request, &in->image, out);
	const bool full = out->range == TINYCV_RANGE_FULL;
	const bool bt709 = out->matrix == TINYCV_MATRIX_BT709;
	struct size rate = in->rate;

	if (!rate.width || !rate.height)
		rate = (struct size){ DEFAULT_RATE, 1 };
	if (fprintf(file,
		    "YUV4MPEG2 W%u H%u F%u:%u I%c A%u:%u C%s XCOLORRANGE=%s%s\n",
		    out->width, out->height, rate.width, rate.height,
		    scans[out->fields], aspect.width, aspect.height,
		    colour_space(out->format), full ? "FULL" : "LIMITED",
		    bt709 ? " " Y4M_BT709_WORD : "") < 0)
		return fail_errno();
	return 0;
}
