// SPDX-License-Identifier: MIT
/* A refusal of lib/core or of the driver, in the terms of the library's caller. */
#include <stdio.h>

#include "errors.h"
#include "names.h"

#define WORD_SIZE 24

#define ROW(theirs, ours, text) \
	[DRM_TINYCV_REASON_##theirs] = { TINYCV_REASON_##ours, text }

/* The text follows the name of the field. $ is the value, and %s the limit. */
static const struct complaint {
	enum tinycv_reason reason;
	const char *text;
} complaints[] = {
	ROW(NONE, INVALID, "is $, which was refused"),
	ROW(TOO_SMALL, TOO_SMALL, "is $; the least is %s"),
	ROW(TOO_LARGE, TOO_LARGE, "is $; the most is %s"),
	ROW(MISMATCH, MISMATCH, "is $; it has to be %s"),
	ROW(UNKNOWN, INVALID, "is $, which has no meaning"),
	ROW(NOT_ZERO, INVALID, "is not used, and has to be zero"),
	ROW(UNSUPPORTED, UNSUPPORTED,
	    "is $, which this operation or engine does not support"),
	ROW(OUT_OF_BOUNDS, MEMORY, "needs $ bytes; its buffer has %s"),
	ROW(OVERLAP, MEMORY, "overlaps another plane of the operation"),
	ROW(EMPTY_WINDOW, INVALID, "leaves window $ with nothing but padding"),
	ROW(OVER_LIMIT, TOO_LARGE, "is $; the limit is %s"),
	ROW(NOT_FOUND, MEMORY, "names nothing that the driver knows"),
	ROW(READ_ONLY, MEMORY, "is a read-only dma-buf"),
	ROW(UNMAPPABLE, MEMORY, "is out of this engine's reach"),
	ROW(QUARANTINED, MEMORY,
	    "is quarantined: a retired accelerator might still write it"),
	ROW(NO_ENGINE, UNSUPPORTED,
	    "names an engine that is absent or retired"),
};

/* The names of the values of the fields that end in @field. */
static const struct {
	const char *field;
	enum tcvl_list list;
} enums[] = {
	{ "type", TCVL_TYPES },
	{ "format", TCVL_FORMATS },
	{ "filter", TCVL_FILTERS },
	{ "coords", TCVL_COORDS },
	{ "matrix", TCVL_MATRICES },
	{ "range", TCVL_RANGES },
	{ "kind", TCVL_OPS },
	{ "pool.mode", TCVL_POOL_MODES },
	{ "border.mode", TCVL_BORDER_MODES },
	{ "warp.mode", TCVL_BORDER_MODES },
	{ "blur.mode", TCVL_BORDER_MODES },
	{ "orient.turns", TCVL_ANGLES },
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
	{ "canvas.", "the canvas's " },
	{ "kind", "the operation" },
	{ "work", "the job's work" },
	{ "scratch_bytes", "the job's scratch memory" },
	{ "submit.engine", "the context" },
	{ "", "" },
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
	for (size_t i = 0; i < ARRAY_SIZE(enums); i++)
		if (ends_with(field, enums[i].field) &&
		    tcvl_choice(enums[i].list, value).name)
			return tcvl_choice(enums[i].list, value).name;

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

/* An engine that declines a set of flags gives them all. This is what it lacks. */
static const struct {
	const char *field;
	u32 flag;
	const char *member;
	const char *option;
	const char *deed;
} flags[] = {
	{ "letterbox.flags", DRM_TINYCV_LETTERBOX_SCALE_FIRST, "opts.flags",
	  "scale-first", "scale first" },
	{ "letterbox.flags", DRM_TINYCV_LETTERBOX_ZERO_FILL, "opts.flags",
	  "zero-fill", "fill with zeros" },
	{ "letterbox.packing", 1, "opts.packing", NULL,
	  "write patches or padded channels" },
	{ "letterbox.orient", DRM_TINYCV_ORIENT_TRANSPOSE, "opts.turns",
	  "rotate", "transpose" },
	{ "orient.flags", DRM_TINYCV_ORIENT_TRANSPOSE, "flags", "transpose",
	  "transpose" },
};

static bool say_flag(const struct drm_tinycv_refusal *why)
{
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
		if (why->reason != DRM_TINYCV_REASON_UNSUPPORTED ||
		    strcmp(why->field, flags[i].field) ||
		    !(why->value & flags[i].flag))
			continue;
		tcvl_say_fault(TCVL_FAULT(UNSUPPORTED,
					  .member = flags[i].member,
					  .option = flags[i].option),
			       "asks to %s, which this engine does not support",
			       flags[i].deed);
		return true;
	}
	return false;
}

void tcvl_say_refusal(const struct drm_tinycv_refusal *refusal)
{
	const struct drm_tinycv_refusal why = with_sign(*refusal);
	struct complaint complaint =
		complaints[why.reason < ARRAY_SIZE(complaints) ? why.reason :
								 0];
	char member[2 * sizeof(why.field)], value[WORD_SIZE], limit[WORD_SIZE];
	struct tcvl_fault fault = {
		.reason = complaint.reason,
		.member = member,
		.option = strcmp(why.field, "pool.mode") ? NULL : "op",
		.value = spell(value, why.field, why.value),
	};
	size_t i = 0;

	if (say_flag(&why))
		return;

	while (strncmp(why.field, members[i][0], strlen(members[i][0])))
		i++;
	snprintf(member, sizeof(member), "%s%s", members[i][1],
		 why.field + strlen(members[i][0]));

	if (why.reason == DRM_TINYCV_REASON_UNSUPPORTED && why.limit)
		complaint.text = "is $; this engine supports at most %s";
	if (strchr(complaint.text, '%'))
		fault.limit = spell(limit, why.field, why.limit);
	tcvl_say_fault(fault, complaint.text, fault.limit);
}
