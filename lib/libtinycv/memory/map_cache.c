// SPDX-License-Identifier: MIT
/* The list is under the context's lock, with the most recently used first. */
#include "map_cache.h"

/* Limits of what has no lease. The count serves a recipe with the most tiles. */
#define MAX_BYTES (128ULL << 20)
#define MAX_COUNT TCV_MAX_OPS

struct tcvl_kept_map {
	struct tcvl_kept_map *next;
	struct tcvl_object *object;
	struct tcvl_lease *lease;
	size_t size;
	u8 key[];
};

/* Putting an object takes the context's lock. */
static void free_list(struct tcvl_kept_map *list)
{
	while (list) {
		struct tcvl_kept_map *next = list->next;

		tcvl_object_put(list->object);
		tcvl_lease_put(list->lease);
		free(list);
		list = next;
	}
}

static void move_to(struct tcvl_kept_map **list, struct tcvl_kept_map **link)
{
	struct tcvl_kept_map *entry = *link;

	*link = entry->next;
	entry->next = *list;
	*list = entry;
}

static bool is_dead(const struct tcvl_kept_map *entry)
{
	return (entry->lease && entry->lease->ended) ||
	       tcvl_object_is_parents(entry->object);
}

/* Unlinks and returns what is dead or has no room. The newest always has room. */
static struct tcvl_kept_map *prune(struct tinycv *ctx)
{
	struct tcvl_kept_map **link = &ctx->maps, *dropped = NULL;
	u64 bytes = 0;
	u32 count = 0;

	while (*link) {
		const struct tcvl_kept_map *entry = *link;
		bool full = false;

		if (!entry->lease) {
			bytes += entry->object->size;
			full = ++count > MAX_COUNT ||
			       (count > 1 && bytes > MAX_BYTES);
		}
		if (full || is_dead(entry))
			move_to(&dropped, link);
		else
			link = &(*link)->next;
	}
	return dropped;
}

static struct tcvl_kept_map **search(struct tinycv *ctx, const void *key,
				     size_t size)
{
	struct tcvl_kept_map **link = &ctx->maps;

	while (*link &&
	       ((*link)->size != size || memcmp((*link)->key, key, size)))
		link = &(*link)->next;
	return link;
}

struct tcvl_object *tcvl_cache_find(struct tinycv *ctx, const void *key,
				    size_t size)
{
	struct tcvl_kept_map **link, *dropped;
	struct tcvl_object *object = NULL;

	pthread_mutex_lock(&ctx->lock);
	dropped = prune(ctx);
	link = search(ctx, key, size);
	if (*link) {
		object = (*link)->object;
		object->refs++;
		move_to(&ctx->maps, link);
	}
	pthread_mutex_unlock(&ctx->lock);
	free_list(dropped);
	return object;
}

void tcvl_cache_keep(struct tcvl_object *object, const void *key, size_t size,
		     struct tcvl_lease *lease)
{
	struct tcvl_kept_map *entry = malloc(sizeof(*entry) + size);
	struct tinycv *ctx = object->ctx;

	if (!entry)
		return;

	*entry = (struct tcvl_kept_map){ NULL, object, lease, size };
	memcpy(entry->key, key, size);
	tcvl_object_get(object);
	if (lease)
		lease->refs++;

	/* Another thread may have made the same map meanwhile. */
	pthread_mutex_lock(&ctx->lock);
	if (!ctx->closed && !*search(ctx, key, size)) {
		move_to(&ctx->maps, &entry);
		ctx->drop_maps = tcvl_cache_empty;
		entry = prune(ctx);
	}
	pthread_mutex_unlock(&ctx->lock);
	free_list(entry);
}

void tcvl_cache_empty(struct tinycv *ctx)
{
	struct tcvl_kept_map *list;

	pthread_mutex_lock(&ctx->lock);
	list = ctx->maps;
	ctx->maps = NULL;
	pthread_mutex_unlock(&ctx->lock);
	free_list(list);
}
