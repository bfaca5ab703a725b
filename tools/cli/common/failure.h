/* SPDX-License-Identifier: MIT */
/*
 * Functions of the command return a negative number on failure, after they
 * have recorded the cause here. main() prints it, or the selftest's report.
 */
#ifndef CLI_FAILURE_H
#define CLI_FAILURE_H

#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include <tinycv_recipe.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

/* Negated, these are the exit statuses. */
#define FAILED (-1)
#define MISUSED (-2)

void failure_set(const char *format, ...) __attribute__((format(printf, 1, 2)));
void failure_prefix(const char *subject);
const char *failure_message(void);

/* Says at once what the user may not expect. Returns false if warnings are muted. */
bool caution(const char *format, ...) __attribute__((format(printf, 1, 2)));
void mute_warnings(bool mute);

/* Whether the library's failure @err lies in the command line, whatever the job. */
bool is_misuse(int err);

#define fail(...) (failure_set(__VA_ARGS__), FAILED)
#define misuse(...) (failure_set(__VA_ARGS__), MISUSED)
#define fail_errno() fail("%s", strerror(errno))
#define fail_library() fail("%s", tinycv_last_error_as(TINYCV_SPELL_FLAGS))

/* Turns the result of a library call into the command's kind. */
static inline int library(int err)
{
	if (!err)
		return 0;
	return is_misuse(err) ?
		       misuse("%s", tinycv_last_error_as(TINYCV_SPELL_FLAGS)) :
		       fail_library();
}

/* Passes @err on. If it is a failure, its message now starts with @subject. */
static inline int about(const char *subject, int err)
{
	if (err < 0)
		failure_prefix(subject);
	return err;
}

#endif /* CLI_FAILURE_H */
