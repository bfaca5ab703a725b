// SPDX-License-Identifier: MIT
/* The message of each thread's last failure. */
#include <stdarg.h>
#include <stdio.h>

#include "message.h"

#define MESSAGE_SIZE 256

/* Far above any structure's future, and below most uninitialised numbers. */
#define MAX_STRUCT_SIZE 4096

static _Thread_local char message[MESSAGE_SIZE];

const char *tinycv_last_error(void)
{
	return message;
}

void tcvl_say(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);

	/* Paths and environment variables can hold anything. */
	for (char *at = message; *at; at++)
		if ((unsigned char)*at < ' ')
			*at = '?';
}

void tcvl_say_errno(int err, const char *what)
{
	errno = -err;
	tcvl_say("%.180s: %m", what);
}

void tcvl_say_where(const char *noun, size_t index)
{
	char cause[MESSAGE_SIZE];

	memcpy(cause, message, sizeof(cause));
	tcvl_say("%s %zu: %s", noun, index, cause);
}

/* What follows the name of the field. Each may take the value and limit. */
static const char *const complaints[] = {
	[DRM_TINYCV_REASON_TOO_SMALL] = "is %llu; the least is %llu",
	[DRM_TINYCV_REASON_TOO_LARGE] = "is %llu; the most is %llu",
	[DRM_TINYCV_REASON_MISMATCH] = "is %llu; it has to be %llu",
	[DRM_TINYCV_REASON_UNKNOWN] = "is %llu, which has no meaning",
	[DRM_TINYCV_REASON_NOT_ZERO] = "is not used, and has to be zero",
	[DRM_TINYCV_REASON_UNSUPPORTED] =
		"is %llu, which this operation or engine does not support",
	[DRM_TINYCV_REASON_OUT_OF_BOUNDS] =
		"needs %llu bytes; its buffer has %llu",
	[DRM_TINYCV_REASON_OVERLAP] = "overlaps another plane of the operation",
	[DRM_TINYCV_REASON_EMPTY_WINDOW] =
		"leaves window %llu with nothing but padding",
	[DRM_TINYCV_REASON_OVER_LIMIT] = "is %llu; the limit is %llu",
	[DRM_TINYCV_REASON_NOT_FOUND] = "names nothing that the driver knows",
	[DRM_TINYCV_REASON_READ_ONLY] = "is a read-only dma-buf",
	[DRM_TINYCV_REASON_UNMAPPABLE] = "is out of this engine's reach",
	[DRM_TINYCV_REASON_QUARANTINED] =
		"is quarantined: a retired accelerator might still write it",
	[DRM_TINYCV_REASON_NO_ENGINE] =
		"names an engine that is absent or retired",
};

void tcvl_say_refusal(const struct drm_tinycv_refusal *why)
{
	const char *format = "is %llu, which was refused";
	char complaint[MESSAGE_SIZE];

	if (why->reason < ARRAY_SIZE(complaints) && complaints[why->reason])
		format = complaints[why->reason];
	snprintf(complaint, sizeof(complaint), format,
		 (unsigned long long)why->value,
		 (unsigned long long)why->limit);
	tcvl_say("%.*s %s", (int)sizeof(why->field), why->field, complaint);
}

int tcvl_check_struct_size(const char *name, u64 size, size_t known)
{
	if (size < known || size > MAX_STRUCT_SIZE)
		return tcvl_fail(-EINVAL,
				 "%s.sz is %llu; set it to the sizeof, %zu",
				 name, (unsigned long long)size, known);
	return 0;
}

int tcvl_check_tail(const void *opts, u64 size, size_t known)
{
	int err = tcvl_check_struct_size("opts", size, known);
	const u8 *bytes = opts;

	for (size_t at = known; !err && at < size; at++)
		if (bytes[at])
			err = tcvl_fail(-E2BIG, "opts needs a newer libtinycv");
	return err;
}
