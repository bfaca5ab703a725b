// SPDX-License-Identifier: MIT
/* The message of each thread's last failure. */
#include <stdarg.h>
#include <stdio.h>

#include "errors.h"

static _Thread_local char message[TCVL_MESSAGE_SIZE];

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

void tcvl_say_instead(const char *name, const char *other)
{
	char whole[TCVL_MESSAGE_SIZE];

	if (strncmp(message, name, strlen(name)))
		return;
	memcpy(whole, message, sizeof(whole));
	tcvl_say("%s%s", other, whole + strlen(name));
}

void tcvl_say_where(const char *noun, size_t index)
{
	char cause[TCVL_MESSAGE_SIZE];

	memcpy(cause, message, sizeof(cause));
	tcvl_say("%s %zu: %s", noun, index, cause);
}
