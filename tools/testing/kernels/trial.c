// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "trial.h"

#define BUFFER_BYTES (16U << 20)

/* Bytes on each side of a buffer that are compared too, unless they fault. */
#define MARGIN 128
#define MARGIN_BYTE 0xa5

u64 pick_up_to(struct trial *t, u64 high)
{
	if (one_in(t, 4))
		return one_in(t, 2) ? high : 0;
	return tcv_random_bits(&t->random) % (high + 1);
}

static size_t margin_before(const struct buffer *buffer)
{
	return min_t(size_t, buffer->start - buffer->memory.start, MARGIN);
}

static size_t margin_after(const struct buffer *buffer)
{
	const u8 *end = buffer->memory.start + buffer->memory.size;

	return min_t(size_t, end - buffer->start - buffer->size, MARGIN);
}

/* Overflows need many values at the ends of a range, which chance would not give. */
static void fill(struct trial *t, u8 *bytes, size_t size)
{
	static const u8 ends[] = { 0x00, 0x7f, 0x80, 0xff };

	tcv_random_bytes(&t->random, bytes, size);
	if (one_in(t, 4))
		for (size_t i = 0; i < size; i++)
			bytes[i] = ends[bytes[i] % ARRAY_SIZE(ends)];
	else if (one_in(t, 8))
		memset(bytes, tcv_random_of(&t->random, ends), size);
}

void *take_aligned(struct trial *t, size_t size, size_t align)
{
	struct buffer *buffer = &t->buffers[t->taken];
	size_t offset = 0;

	if (t->taken++ == TRIAL_BUFFERS || size > BUFFER_BYTES / 2)
		errx(EXIT_FAILURE, "%s takes too much memory", t->entry);
	if (!buffer->memory.size)
		buffer->memory = guarded_map(BUFFER_BYTES);

	if (t->placement == BEFORE_A_GUARD)
		offset = BUFFER_BYTES - size;
	else if (t->placement == AT_ANY_ADDRESS)
		offset = MARGIN + pick(t, 0, TCV_ALIGN - 1);
	buffer->start = buffer->memory.start + offset - offset % align;
	buffer->size = size;

	memset(buffer->start - margin_before(buffer), MARGIN_BYTE,
	       margin_before(buffer));
	memset(buffer->start + size, MARGIN_BYTE, margin_after(buffer));
	fill(t, buffer->start, size);
	return buffer->start;
}

static u64 now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

u32 begin_calls(struct trial *t, const char *entry)
{
	if (strcmp(entry, t->entry) != 0)
		return 1;
	t->calls++;
	if (t->repeats > 1)
		t->nanoseconds -= now();
	return t->repeats;
}

void end_calls(struct trial *t, const char *entry)
{
	if (t->repeats > 1 && !strcmp(entry, t->entry))
		t->nanoseconds += now();
}

bool trials_agree(const struct trial *scalar, const struct trial *simd)
{
	for (u32 n = 0; n < scalar->taken; n++) {
		const struct buffer *want = &scalar->buffers[n];
		const u8 *got = simd->buffers[n].start;
		ptrdiff_t at = -(ptrdiff_t)margin_before(want);
		ptrdiff_t end = want->size + margin_after(want);

		if (!memcmp(want->start + at, got + at, end - at))
			continue;
		while (want->start[at] == got[at])
			at++;
		printf("# byte %td of buffer %u, which has %zu, is %#x and not %#x\n",
		       at, n, want->size, got[at], want->start[at]);
		return false;
	}
	return true;
}
