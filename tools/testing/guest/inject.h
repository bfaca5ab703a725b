/* SPDX-License-Identifier: MIT */
/* Makes one chosen allocation or user copy of this thread fail. */
#ifndef INJECT_H
#define INJECT_H

#include "harness.h"

/* Sets the kernel up for it. False if the kernel cannot inject faults. */
bool inject_prepare(void);

/* Whether whole pages count too. They do not after inject_prepare(). */
void inject_include_pages(bool include);

/*
 * No allocation fails below this function of the kernel. False if the kernel
 * cannot tell where it is called from.
 */
bool inject_spare(const char *function);

/* Returns the file that the next two take. */
int inject_open(void);
/* The first chance is 1. */
void inject_arm(int injector, unsigned int chance);
/* Returns whether something was made to fail. */
bool inject_disarm(int injector);

#endif /* INJECT_H */
