/* SPDX-License-Identifier: MIT */
/* Taking a buffer for the CPU, and handing it back to jobs and devices. */
#ifndef TCVL_ACCESS_H
#define TCVL_ACCESS_H

#include "buffer.h"

/* @access is of TINYCV_ACCESS_READ and TINYCV_ACCESS_WRITE. */
int tcvl_object_begin(struct tcvl_object *object, u32 access);
int tcvl_object_end(struct tcvl_object *object, u32 access);

#endif /* TCVL_ACCESS_H */
