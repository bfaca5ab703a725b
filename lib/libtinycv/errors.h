/* SPDX-License-Identifier: MIT */
/* A function that fails records a message and returns a negative errno. */
#ifndef TCVL_ERRORS_H
#define TCVL_ERRORS_H

#include <tinycv.h>

#include "core.h"

#define TCVL_MESSAGE_SIZE 256

void tcvl_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define tcvl_fail(err, ...) (tcvl_say(__VA_ARGS__), (err))

/* The message is "@what: " and the text of @err. */
void tcvl_say_errno(int err, const char *what);

static inline int tcvl_fail_with(int err, const char *what)
{
	tcvl_say_errno(err, what);
	return err;
}

/* The same after a system call that failed. */
static inline int tcvl_fail_errno(const char *what)
{
	int err = -errno;

	return tcvl_fail_with(err < 0 ? err : -EIO, what);
}

static inline int tcvl_no_memory(void)
{
	return tcvl_fail(-ENOMEM, "out of memory");
}

void tcvl_say_refusal(const struct drm_tinycv_refusal *why);

/* Passes on the result of one of lib/core's checks, which may be 0. */
static inline int tcvl_explain(int err, const struct drm_tinycv_refusal *why)
{
	if (err)
		tcvl_say_refusal(why);
	return err;
}

/* If the message starts with @name, puts @other in its place. */
void tcvl_say_instead(const char *name, const char *other);

/* Puts "@noun @index: " before the message. */
void tcvl_say_where(const char *noun, size_t index);

#endif /* TCVL_ERRORS_H */
