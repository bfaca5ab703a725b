/* SPDX-License-Identifier: MIT */
/* The library names members of its structures. The user wrote options. */
#ifndef CLI_REFUSAL_H
#define CLI_REFUSAL_H

#include "request.h"

/* As library(), with each member replaced by what the user knows it as. */
int refusal(const struct value *options, int err);

#endif /* CLI_REFUSAL_H */
