/* SPDX-License-Identifier: MIT */
/* Interlaced frames, as jobs on their fields. */
#ifndef TCVL_FIELDS_H
#define TCVL_FIELDS_H

#include "bind.h"

#define TCVL_FIELDS 2

static inline bool tcvl_is_interlaced(const struct tinycv_image *src,
				      const struct tinycv_image *dst)
{
	return dst->fields || (src && src->fields);
}

/*
 * Checks a bound task on whole frames, and gives the tasks that do its work on
 * their fields. These share its references. Returns how many, or an errno.
 */
int tcvl_split_fields(struct tcv_task parts[TCVL_FIELDS],
		      const struct tcv_task *task,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst);

#endif /* TCVL_FIELDS_H */
