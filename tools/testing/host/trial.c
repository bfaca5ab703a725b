// SPDX-License-Identifier: MIT
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "op.h"
#include "trial.h"

enum {
	SRC,
	DST,
	PLAN,
	CURSOR
};

static u8 *place(struct trial *trial, u32 which, size_t size)
{
	trial->memory[which] = guarded_map(size);
	return guarded_place(&trial->memory[which], size,
			     !tcv_random_chance(&trial->random, 3));
}

/* The room to align scratch memory is counted with the cursor. */
static size_t plan_size(const struct trial *trial)
{
	return trial->cost.scratch - trial->cost.cursor + TCV_ALIGN;
}

void trial_begin(struct trial *trial)
{
	const struct tcv_sample *sample = &trial->sample;
	struct drm_tinycv_refusal why;

	trial->src = place(trial, SRC, sample->src_size);
	trial->dst = place(trial, DST, sample->dst_size);
	trial->want = malloc(2 * sample->dst_size);
	assert_non_null(trial->want);
	trial->before = trial->want + sample->dst_size;

	tcv_sample_fill(sample, &trial->random, trial->src);
	tcv_random_bytes(&trial->random, trial->dst, sample->dst_size);
	memcpy(trial->want, trial->dst, sample->dst_size);
	memcpy(trial->before, trial->dst, sample->dst_size);

	trial->cost = (struct tcv_cost){};
	tcv_sample_bind(sample, trial->src, trial->dst, &trial->task);
	if (tcv_check(&trial->task, &trial->cost, &why))
		fail_msg("%s refused for reason %u: " TCV_OP_FORMAT, why.field,
			 why.reason, TCV_OP_ARGS(&sample->op));
	trial->memory[PLAN] = guarded_map(plan_size(trial) + TCV_ALIGN);
	trial->memory[CURSOR] = guarded_map(trial->cost.cursor + TCV_ALIGN);
}

void trial_begin_random(struct trial *trial, u32 kind, u32 seed, u32 elements)
{
	trial->random = (struct tcv_random){ .seed = (u64)seed << 8 | kind };
	tcv_sample_make(&trial->sample, &trial->random, kind, elements);
	assert_true(trial->sample.src_size <= TCV_SAMPLE_BYTES(elements));
	assert_true(trial->sample.dst_size <= TCV_SAMPLE_BYTES(elements));
	trial_begin(trial);
}

static void unpoison(const struct guarded *memory)
{
	ASAN_UNPOISON_MEMORY_REGION(memory->start, memory->size);
}

void trial_end(struct trial *trial)
{
	free(trial->want);
	for (size_t i = 0; i < ARRAY_SIZE(trial->memory); i++) {
		unpoison(&trial->memory[i]);
		guarded_unmap(&trial->memory[i]);
	}
}

static u8 *dirty_memory(struct trial *trial, u32 which, size_t size)
{
	const struct guarded *memory = &trial->memory[which];
	u8 *bytes = guarded_place(memory, size, true) -
		    tcv_random_in(&trial->random, 0, TCV_ALIGN - 1);

	ASAN_POISON_MEMORY_REGION(memory->start, memory->size);
	ASAN_UNPOISON_MEMORY_REGION(bytes, size);
	if (tcv_random_chance(&trial->random, 4))
		memset(bytes, 0xff, size);
	else
		tcv_random_bytes(&trial->random, bytes, size);
	return bytes;
}

static void protect(const struct guarded *memory, int access)
{
	assert_return_code(mprotect(memory->start, memory->size, access),
			   errno);
}

const struct tcv_plan *trial_plan(struct trial *trial,
				  const struct tcv_kernels *kernels)
{
	const struct tcv_plan *plan;

	protect(&trial->memory[PLAN], PROT_READ | PROT_WRITE);
	plan = tcv_plan(&trial->task, kernels,
			dirty_memory(trial, PLAN, plan_size(trial)));
	protect(&trial->memory[PLAN], PROT_READ);
	return plan;
}

struct tcv_cursor *trial_open(struct trial *trial,
			      const struct tcv_kernels *kernels, u32 part,
			      u32 parts)
{
	const struct tcv_plan *plan = trial_plan(trial, kernels);

	return tcv_open_share(plan, &trial->task, part, parts,
			      dirty_memory(trial, CURSOR, trial->cost.cursor));
}

static int unpoison_span(void *buffer, u64 offset, u64 bytes)
{
	ASAN_UNPOISON_MEMORY_REGION((u8 *)buffer + offset, bytes);
	return 0;
}

static void poison_gaps(const struct guarded *memory, u8 *buffer,
			const struct drm_tinycv_image *image, u32 planes)
{
	ASAN_POISON_MEMORY_REGION(memory->start, memory->size);
	for (u32 i = 0; i < planes; i++) {
		struct tcv_region region = tcv_region(image, i);

		tcv_walk_spans(&region, unpoison_span, buffer);
	}
}

void trial_run(struct trial *trial, const struct tcv_kernels *kernels,
	       s32 budget, u32 part, u32 parts)
{
	const struct drm_tinycv_op *op = &trial->sample.op;
	struct tcv_cursor *cursor = trial_open(trial, kernels, part, parts);

	poison_gaps(&trial->memory[SRC], trial->src, &op->src,
		    tcv_src_planes(op));
	if (tcv_has_positions(op)) {
		struct tcv_region region = tcv_positions_region(op);

		tcv_walk_spans(&region, unpoison_span, trial->src);
	}
	poison_gaps(&trial->memory[DST], trial->dst, &op->dst,
		    tcv_planes(&op->dst));

	while (!tcv_run(cursor, budget))
		;

	unpoison(&trial->memory[SRC]);
	unpoison(&trial->memory[DST]);
}

void trial_compare(struct trial *trial)
{
	const struct tcv_sample *sample = &trial->sample;
	size_t at = 0;

	if (memcmp(trial->dst, trial->want, sample->dst_size) != 0) {
		while (trial->dst[at] == trial->want[at])
			at++;
		fail_msg("byte %zu is %u, not %u: " TCV_OP_FORMAT, at,
			 trial->dst[at], trial->want[at],
			 TCV_OP_ARGS(&sample->op));
	}
	memcpy(trial->dst, trial->before, sample->dst_size);
}

const struct tcv_kernels *trial_simd_kernels(void)
{
	if (tcv_best_kernels() == &tcv_scalar_kernels) {
		print_message("this CPU has neither AVX2 nor NEON\n");
		skip();
	}
	return tcv_best_kernels();
}

u32 trial_count(u32 usual)
{
	const char *rounds = getenv("TINYCV_TEST_ROUNDS");

	return max((u32)(usual * (rounds ? strtod(rounds, NULL) : 1)), 1U);
}

u8 *element_at(const struct drm_tinycv_image *image, u8 *buffer, u32 index,
	       u32 x, u32 y, u32 channel)
{
	return buffer + image->planes[0].offset + index * image->batch_stride +
	       (size_t)y * image->planes[0].stride +
	       (size_t)x * tcv_pixel_size(image) +
	       (size_t)channel * tcv_type_size(image->type);
}
