/* SPDX-License-Identifier: GPL-2.0-only */
/* An accelerator that the device tree describes. */
#ifndef TINYCV_PLATFORM_H
#define TINYCV_PLATFORM_H

extern struct platform_driver tinycv_platform_driver;

#endif /* TINYCV_PLATFORM_H */
