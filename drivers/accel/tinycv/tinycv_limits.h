/* SPDX-License-Identifier: GPL-2.0-only */
/* The limits that lib/core does not have. */
#ifndef TINYCV_LIMITS_H
#define TINYCV_LIMITS_H

#include <linux/sizes.h>

#define TINYCV_MAX_BUFFER SZ_1G
#define TINYCV_MAX_SYNCS 256
#define TINYCV_MAX_ARRAY_STRIDE SZ_4K

#endif /* TINYCV_LIMITS_H */
