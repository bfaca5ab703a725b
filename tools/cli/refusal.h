/* SPDX-License-Identifier: MIT */
/* The library names members of its structures. The user wrote options. */
#ifndef CLI_REFUSAL_H
#define CLI_REFUSAL_H

#include "request.h"

/* As library(), with each member replaced by what the user knows it as. */
int refusal(const struct value *options, int err);

/* Fails likewise, for a call whose only image is a raw frame of the input. */
int refusal_of_frame(const struct value *options);

#endif /* CLI_REFUSAL_H */
