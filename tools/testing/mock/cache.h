/* SPDX-License-Identifier: GPL-2.0-only */
/* A cache that devices do not see. */
#ifndef CACHE_H
#define CACHE_H

#include <linux/types.h>

#ifdef CACHE_MODEL
/* Starts the model, if the module's parameters ask for it. */
int cache_init(void);
/* What a device finds at @address, or NULL if the model is off. */
void *cache_bypass(dma_addr_t address);
#else
static inline int cache_init(void)
{
	return 0;
}

static inline void *cache_bypass(dma_addr_t address)
{
	return NULL;
}
#endif

#endif /* CACHE_H */
