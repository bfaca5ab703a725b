/* SPDX-License-Identifier: MIT */
/* What libFuzzer calls for each input. It ships no header for that. */
#ifndef FUZZER_H
#define FUZZER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif /* FUZZER_H */
