/* SPDX-License-Identifier: MIT */
/* Checks that the arguments of many calls share. A failure has a message. */
#ifndef TCVL_ARGUMENT_H
#define TCVL_ARGUMENT_H

#include "errors.h"

static inline int tcvl_need(const void *pointer, const char *name)
{
	return pointer ? 0 : tcvl_fail(-EINVAL, "%s is NULL", name);
}

static inline int tcvl_check_flags(const char *name, u32 flags, u32 known)
{
	struct drm_tinycv_refusal why;

	return tcvl_explain(tcv_check_flags(&why, name, flags, known), &why);
}

/* @bits are those of the structure @name's reserved members. */
static inline int tcvl_check_reserved(const char *name, u64 bits)
{
	if (bits)
		return tcvl_fail(-EINVAL, "%s.reserved has to be zero", name);
	return 0;
}

/* Checks the size that a structure starts with. */
int tcvl_check_struct_size(const char *name, u64 size, size_t known);

/* Checks the size of options, and that their members past @known bytes are zero. */
int tcvl_check_tail(const void *opts, u64 size, size_t known);

static inline int tcvl_check_opts(const void *opts, u64 size, size_t known)
{
	return size == known ? 0 : tcvl_check_tail(opts, size, known);
}

/* As tcvl_check_opts(), for options that have grown from @least bytes. */
static inline int tcvl_copy_opts(void *copy, const void *opts, u64 size,
				 size_t least, size_t known)
{
	int err = tcvl_check_opts(opts, size, clamp_t(u64, size, least, known));

	memset(copy, 0, known);
	if (!err)
		memcpy(copy, opts, min_t(u64, size, known));
	return err;
}

#endif /* TCVL_ARGUMENT_H */
