/* SPDX-License-Identifier: MIT */
/* A function that fails records why, and returns a negative errno. */
#ifndef TCVL_ERRORS_H
#define TCVL_ERRORS_H

#include <tinycv_recipe.h>

#include "core.h"

#define TCVL_MESSAGE_SIZE 256

#define __printf(format_at, first) \
	__attribute__((__format__(__printf__, format_at, first)))

/**
 * struct tcvl_failure - A thread's last failure, from which messages are made
 * @refusal: Its data. The reason is 0 if it is no refusal.
 * @spelling: That of tinycv_last_error().
 * @placed: The line or the step of a recipe has been named.
 * @noun: What to call the subject, to those who know no member, if it is no option.
 * @where: What comes first, such as "crop 3: ".
 * @text: What follows the subject. In a refusal, {name} is an option and $ is the
 *	value, so that a user's text is never taken for either.
 */
struct tcvl_failure {
	struct tinycv_refusal refusal;
	enum tinycv_spelling spelling;
	bool placed;
	char noun[40];
	char where[TCVL_MESSAGE_SIZE];
	char text[TCVL_MESSAGE_SIZE];
};

struct tcvl_failure *tcvl_last_failure(void);

/* Records a failure that is no refusal. */
void tcvl_say(const char *format, ...) __printf(1, 2);

#define tcvl_fail(err, ...) (tcvl_say(__VA_ARGS__), (err))

/* The message is "@what: " and the text of @err. */
void tcvl_say_errno(int err, const char *what);

static inline int tcvl_fail_with(int err, const char *what)
{
	tcvl_say_errno(err, what);
	return err;
}

/* As tcvl_fail_with(), for the errno of a system call that failed. */
static inline int tcvl_fail_errno(const char *what)
{
	int err = -errno;

	return tcvl_fail_with(err < 0 ? err : -EIO, what);
}

static inline int tcvl_no_memory(void)
{
	return tcvl_fail(-ENOMEM, "out of memory");
}

/* The data of a refusal. Any text may be NULL. A member implies its option. */
struct tcvl_fault {
	enum tinycv_reason reason;
	const char *member;
	const char *option;
	const char *value;
	const char *limit;
};

/* @format gives &tcvl_failure.text, so its arguments may not be a user's text. */
void tcvl_say_fault(struct tcvl_fault fault, const char *format, ...)
	__printf(2, 3);

#define TCVL_FAULT(why, ...) \
	((struct tcvl_fault){ .reason = TINYCV_REASON_##why, __VA_ARGS__ })
#define tcvl_refuse(...) (tcvl_say_fault(__VA_ARGS__), -EINVAL)

/* Refuses a member for the number that it holds, which is the $ of @complaint. */
int tcvl_refuse_real(const char *member, double value, const char *complaint);

/* Records a refusal of lib/core or of the driver. */
void tcvl_say_refusal(const struct drm_tinycv_refusal *why);

/* Passes on the result of one of lib/core's checks, which may be 0. */
static inline int tcvl_explain(int err, const struct drm_tinycv_refusal *why)
{
	if (err)
		tcvl_say_refusal(why);
	return err;
}

/* If the member at fault starts with @name, puts @other in its place. */
void tcvl_rename_member(const char *name, const char *other);

/* Puts "@place: " before the message. */
void tcvl_say_in(const char *place);

/* Puts "@noun @index: " before the message. */
void tcvl_say_where(const char *noun, size_t index);

#endif /* TCVL_ERRORS_H */
