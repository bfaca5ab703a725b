/* SPDX-License-Identifier: MIT */
/* The bytes that every engine has to give. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "tests/sample.h"

/*
 * Runs @sample with the scalar kernels. @dst has to start as a copy of the
 * buffer that it will be compared with. Ends the program if the sample is
 * refused.
 */
void reference_run(const struct tcv_sample *sample, const void *src, void *dst);

#endif /* REFERENCE_H */
