/* SPDX-License-Identifier: GPL-2.0-only */
/* An exporter of memory that has no kernel mapping. */
#ifndef CARVEOUT_H
#define CARVEOUT_H

#include <linux/device.h>

/* Returns a dma-buf's descriptor. */
int carveout_export(struct device *dev, size_t size);

#endif /* CARVEOUT_H */
