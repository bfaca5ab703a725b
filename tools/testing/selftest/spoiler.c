// SPDX-License-Identifier: MIT
/*
 * Preloaded into tinycv selftest on a machine with no driver, this spoils the
 * library in the way that $SPOIL names.
 *
 * No test machine has a cache that can go stale, so it also models one: the
 * program gets a copy of each buffer, which is written back when a write ends
 * and refreshed when a read begins.
 */
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <tinycv.h>

#define MAX_BUFFERS 8

#define real(name) ((typeof(name) *)dlsym(RTLD_NEXT, #name))

static struct cached {
	const struct tinycv_buffer *buffer;
	uint8_t *memory;
	uint8_t *cache;
} buffers[MAX_BUFFERS];

static bool spoil(const char *way)
{
	return !strcmp(getenv("SPOIL") ?: "", way);
}

/* With NULL, finds a free entry. */
static struct cached *find(const struct tinycv_buffer *buffer)
{
	for (int i = 0; i < MAX_BUFFERS; i++)
		if (buffers[i].buffer == buffer)
			return &buffers[i];
	abort();
}

int tinycv_buffer_map(struct tinycv_buffer *buffer, void **data)
{
	int err = real(tinycv_buffer_map)(buffer, data);
	struct cached *entry = find(NULL);

	if (err)
		return err;

	entry->buffer = buffer;
	entry->memory = *data;
	entry->cache = calloc(1, tinycv_buffer_size(buffer));
	*data = entry->cache;
	return entry->cache ? 0 : -ENOMEM;
}

int tinycv_buffer_begin(struct tinycv_buffer *buffer, uint32_t access)
{
	const struct cached *entry = find(buffer);

	if (access & TINYCV_ACCESS_READ && !spoil("no-invalidate"))
		memcpy(entry->cache, entry->memory, tinycv_buffer_size(buffer));
	return 0;
}

int tinycv_buffer_end(struct tinycv_buffer *buffer, uint32_t access)
{
	const struct cached *entry = find(buffer);

	if (access & TINYCV_ACCESS_WRITE && !spoil("no-clean"))
		memcpy(entry->memory, entry->cache, tinycv_buffer_size(buffer));
	return 0;
}

static uint8_t *first_byte(const struct tinycv_image *image)
{
	const struct tinycv_plane *plane = &image->planes[0];
	uint8_t *memory = plane->data ?: find(plane->buffer)->memory;

	return memory + plane->offset;
}

/* As a device with a cache of its own, which keeps the first source it saw. */
static void read_first_source(struct tinycv_image *src)
{
	const struct tinycv_buffer *buffer = src->planes[0].buffer;
	static void *kept;

	if (!kept) {
		kept = malloc(tinycv_buffer_size(buffer));
		if (!kept)
			abort();
		memcpy(kept, find(buffer)->memory, tinycv_buffer_size(buffer));
	}
	src->planes[0].buffer = NULL;
	src->planes[0].data = kept;
}

/* The other faults are in this one operation, and all but one in buffers alone. */
int tinycv_rotl(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst, uint32_t bits)
{
	struct tinycv_image source = *src;
	int err;

	if (!src->planes[0].buffer)
		return real(tinycv_rotl)(ctx, src, dst,
					 bits + spoil("miscompile"));
	if (spoil("decline"))
		return -EOPNOTSUPP;
	if (spoil("unreachable"))
		return -ENXIO;
	if (spoil("stale-source"))
		read_first_source(&source);

	err = real(tinycv_rotl)(ctx, &source, dst, bits + spoil("miscompile"));
	first_byte(dst)[0] ^= spoil("result");
	first_byte(dst)[-1] ^= spoil("margin");
	first_byte(src)[0] ^= spoil("source");
	if (spoil("decline-late"))
		return -EOPNOTSUPP;
	return spoil("error") ? -EIO : err;
}
