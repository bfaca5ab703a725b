/* SPDX-License-Identifier: MIT */
/* The operation that a fuzzer's input stands for. */
#ifndef MUTANT_H
#define MUTANT_H

#include "tests/sample.h"

extern struct tcv_sample sample;

/*
 * An input first changes some words of an operation or of its table's start, and
 * with its next bytes makes the choices of the valid operation that they are
 * changed in. Returns how many words of @sample were changed.
 */
u32 make_mutant(struct tcv_random *random);

/* Ends the program, naming @sample, unless it @holds. */
void require(bool holds, const char *what);

/* At least a byte, and no more, so that ASan guards both ends. */
u8 *allocate(size_t size);

#endif /* MUTANT_H */
