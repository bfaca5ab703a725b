/* SPDX-License-Identifier: MIT */
#ifndef CLI_SELFTEST_SYSTEM_H
#define CLI_SELFTEST_SYSTEM_H

#include <tinycv.h>

/* Prints what the reader of a bug report wants to know of the machine. */
void print_system(const struct tinycv_info *info);

#endif /* CLI_SELFTEST_SYSTEM_H */
