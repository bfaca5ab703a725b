/* SPDX-License-Identifier: MIT */
/* The buffers of positions that a context keeps, so that no frame remakes one. */
#ifndef TCVL_MAP_CACHE_H
#define TCVL_MAP_CACHE_H

#include <stdlib.h>

#include "buffer.h"

/*
 * Ties kept buffers to the life of a caller's map, which knows no context.
 * @refs: The map's, and one for each kept buffer.
 * @ended: The map is gone. Each context drops its buffers at its next search.
 */
struct tcvl_lease {
	atomic_uint refs;
	atomic_bool ended;
};

static inline void tcvl_lease_put(struct tcvl_lease *lease)
{
	if (lease && !--lease->refs)
		free(lease);
}

/* What is kept under the @size bytes of @key, with a new reference; or NULL. */
struct tcvl_object *tcvl_cache_find(struct tinycv *ctx, const void *key,
				    size_t size);

/*
 * Keeps @object, if there is memory for that. With no @lease, it stays until
 * those that were used more recently need its room.
 */
void tcvl_cache_keep(struct tcvl_object *object, const void *key, size_t size,
		     struct tcvl_lease *lease);

void tcvl_cache_empty(struct tinycv *ctx);

#endif /* TCVL_MAP_CACHE_H */
