// SPDX-License-Identifier: MIT
/* A refusal of lib/core or of the driver, in words. */
#include <stdio.h>

#include "errors.h"

#define WORD_SIZE 24
#define COMPLAINT_SIZE 128
#define MAX_NAMES (TCV_LAST_FORMAT + 1)

/* What follows the name of the field. Each may take the value and limit. */
static const char *const complaints[] = {
	[DRM_TINYCV_REASON_TOO_SMALL] = "is %s; the least is %s",
	[DRM_TINYCV_REASON_TOO_LARGE] = "is %s; the most is %s",
	[DRM_TINYCV_REASON_MISMATCH] = "is %s; it has to be %s",
	[DRM_TINYCV_REASON_UNKNOWN] = "is %s, which has no meaning",
	[DRM_TINYCV_REASON_NOT_ZERO] = "is not used, and has to be zero",
	[DRM_TINYCV_REASON_UNSUPPORTED] =
		"is %s, which this operation or engine does not support",
	[DRM_TINYCV_REASON_OUT_OF_BOUNDS] = "needs %s bytes; its buffer has %s",
	[DRM_TINYCV_REASON_OVERLAP] = "overlaps another plane of the operation",
	[DRM_TINYCV_REASON_EMPTY_WINDOW] =
		"leaves window %s with nothing but padding",
	[DRM_TINYCV_REASON_OVER_LIMIT] = "is %s; the limit is %s",
	[DRM_TINYCV_REASON_NOT_FOUND] = "names nothing that the driver knows",
	[DRM_TINYCV_REASON_READ_ONLY] = "is a read-only dma-buf",
	[DRM_TINYCV_REASON_UNMAPPABLE] = "is out of this engine's reach",
	[DRM_TINYCV_REASON_QUARANTINED] =
		"is quarantined: a retired accelerator might still write it",
	[DRM_TINYCV_REASON_NO_ENGINE] =
		"names an engine that is absent or retired",
};

/* The enumerators, in order, of the fields whose names end in @field. */
static const struct {
	const char *field;
	const char *names[MAX_NAMES];
} enums[] = {
	{ ".type", { "u8", "s8", "u16", "s16", "u32", "s32", "f16", "f32" } },
	{ ".format",
	  { "none", "gray", "rgb", "bgr", "rgba", "bgra", "nv12", "nv21",
	    "i420", "yuyv", "uyvy", "planar rgb", "planar bgr", "nv16", "nv24",
	    "yv12", "p010" } },
	{ ".filter", { "linear", "nearest", "area", "antialias", "bicubic" } },
	{ ".coords", { "half-pixel", "align-corners", "asymmetric" } },
	{ "kind",
	  { "resize", "pool", "border", "letterbox", "orient", "rotl", "warp",
	    "blur" } },
	{ "pool.mode", { "max", "avg", "l2" } },
	{ "orient.turns",
	  { "none", "a quarter turn", "a half turn", "three quarter turns" } },
	{ "warp.mode",
	  { "constant", "replicate", "reflect", "reflect101", "wrap" } },
	{ "feature",
	  { "src.format", "dst.format", "dst.format gray",
	    "dst.format with alpha", "opts.filter bicubic",
	    "opts.filter linear on floats", "opts.crop outside src",
	    "opts.content outside dst", "opts.flags with scale-first",
	    "opts.turns or opts.flips" } },
};

/* How the fields of an operation start, and what the caller knows them as. */
static const char *const members[][2] = {
	{ "letterbox.resize.", "opts." },
	{ "letterbox.", "opts." },
	{ "resize.", "opts." },
	{ "pool.", "opts." },
	{ "border.", "opts." },
	{ "blur.", "opts." },
	{ "warp.map", "opts.transform's reach" },
	{ "warp.", "opts." },
	{ "orient.", "" },
	{ "rotl.", "" },
	{ "kind", "the operation" },
	{ "work", "the job's work" },
	{ "scratch_bytes", "the job's scratch memory" },
	{ "submit.engine", "the context" },
};

static bool ends_with(const char *text, const char *end)
{
	size_t length = strlen(text), end_length = strlen(end);

	return length >= end_length && !strcmp(text + length - end_length, end);
}

static bool is_position(const char *field)
{
	return ends_with(field, ".x") || ends_with(field, ".y");
}

/* Returns the name of @value in @field, or else its digits in @word. */
static const char *spell(char word[WORD_SIZE], const char *field, u64 value)
{
	for (size_t i = 0; i < ARRAY_SIZE(enums) && value < MAX_NAMES; i++)
		if (ends_with(field, enums[i].field) && enums[i].names[value])
			return enums[i].names[value];

	if (is_position(field) || ends_with(field, "zero_point"))
		snprintf(word, WORD_SIZE, "%lld", (long long)value);
	else
		snprintf(word, WORD_SIZE, "%llu", (unsigned long long)value);
	return word;
}

/* A position that has to lie inside an image is checked as unsigned. */
static struct drm_tinycv_refusal with_sign(struct drm_tinycv_refusal why)
{
	if (is_position(why.field) && (s32)why.value < 0 &&
	    why.reason == DRM_TINYCV_REASON_TOO_LARGE) {
		why.reason = DRM_TINYCV_REASON_TOO_SMALL;
		why.value = (s32)why.value;
		why.limit = 0;
	}
	return why;
}

void tcvl_say_refusal(const struct drm_tinycv_refusal *refusal)
{
	const struct drm_tinycv_refusal copy = with_sign(*refusal),
					*why = &copy;
	char complaint[COMPLAINT_SIZE], value[WORD_SIZE], limit[WORD_SIZE];
	const char *format = "is %s, which was refused";

	if (!strcmp(why->field, "feature")) {
		tcvl_say("%s is more than this engine supports",
			 spell(value, why->field, why->value));
		return;
	}

	if (why->reason < ARRAY_SIZE(complaints) && complaints[why->reason])
		format = complaints[why->reason];
	if (why->reason == DRM_TINYCV_REASON_UNSUPPORTED && why->limit)
		format = "is %s; this engine supports at most %s";
	snprintf(complaint, sizeof(complaint), format,
		 spell(value, why->field, why->value),
		 spell(limit, why->field, why->limit));
	tcvl_say("%s %s", why->field, complaint);
	for (size_t i = 0; i < ARRAY_SIZE(members); i++)
		tcvl_say_instead(members[i][0], members[i][1]);
}
