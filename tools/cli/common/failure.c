// SPDX-License-Identifier: MIT
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "failure.h"

static char message[PATH_MAX + 512];
static bool muted;

void failure_set(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);

	/* Text from a file must not steer the terminal. */
	for (char *c = message; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = '?';
}

void failure_prefix(const char *subject)
{
	char cause[sizeof(message)];

	memcpy(cause, message, sizeof(cause));
	failure_set("%.*s: %s", PATH_MAX, subject, cause);
}

const char *failure_message(void)
{
	return message;
}

bool is_misuse(int err)
{
	const struct tinycv_refusal *refusal = tinycv_last_refusal();

	return err == -EINVAL && refusal && *refusal->option &&
	       !*refusal->member &&
	       refusal->reason != TINYCV_REASON_UNSUPPORTED;
}

bool caution(const char *format, ...)
{
	va_list args;

	if (muted)
		return false;
	va_start(args, format);
	fputs("tinycv: warning: ", stderr);
	vfprintf(stderr, format, args);
	fputc('\n', stderr);
	va_end(args);
	return true;
}

void mute_warnings(bool mute)
{
	muted = mute;
}
