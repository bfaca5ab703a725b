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
