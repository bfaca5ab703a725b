// SPDX-License-Identifier: MIT
/* Jobs of border, orient and rotl. */
#include "families.h"
#include "shapes.h"

static void choose_images(struct job *job)
{
	struct tinycv_image *src = &job->src.image;
	struct dice *dice = &job->dice;
	struct size size;

	choose_pixels(dice, src, between(dice, 0, TINYCV_TYPE_F32));
	size = choose_size(dice, src->channels * element_size(src->type));
	src->width = size.width;
	src->height = size.height;
	job->dst.image = *src;
}

/* A number that @type holds, or for floats one that it has to round. */
static double choose_value(struct dice *dice, uint32_t type)
{
	uint32_t bits = roll(dice);

	switch (type) {
	case TINYCV_TYPE_U8:
		return (uint8_t)bits;
	case TINYCV_TYPE_S8:
		return (int8_t)bits;
	case TINYCV_TYPE_U16:
		return (uint16_t)bits;
	case TINYCV_TYPE_S16:
		return (int16_t)bits;
	case TINYCV_TYPE_U32:
		return bits;
	case TINYCV_TYPE_S32:
		return (int32_t)bits;
	default:
		return (int32_t)bits / (double)(1ULL << between(dice, 16, 56));
	}
}

/* Often wider than a small image, so that its pattern has to repeat. */
static uint32_t choose_edge(struct dice *dice, uint32_t *length,
			    uint32_t across)
{
	uint32_t most = ONE_OF(dice, 0, 1, 3, 3, 9, 40, 700);
	uint32_t edge;

	most = smaller(most, 1 + 16384 / across);
	edge = between(dice, 0, smaller(most, MAX_SIZE - *length));
	*length += edge;
	return edge;
}

int border_job(struct job *job)
{
	TINYCV_OPTS(tinycv_border_opts, opts);
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct tinycv_edges *size = &opts.size;
	struct dice *dice = &job->dice;
	uint32_t across;

	choose_images(job);
	opts.mode = between(dice, 0, TINYCV_BORDER_WRAP);
	for (size_t i = 0; i < ARRAY_SIZE(opts.value); i++)
		opts.value[i] = choose_value(dice, dst->type);

	across = dst->height * dst->channels;
	size->left = choose_edge(dice, &dst->width, across);
	size->right = choose_edge(dice, &dst->width, across);
	across = dst->width * dst->channels;
	size->top = choose_edge(dice, &dst->height, across);
	size->bottom = choose_edge(dice, &dst->height, across);
	job_note(job, ", mode %u, border %u,%u,%u,%u", opts.mode, size->top,
		 size->right, size->bottom, size->left);

	if (one_in(dice, 3)) {
		job_note(job, ", in place");
		src->width = 0;
		src = NULL;
	}
	return job_lay_out(job, false) ?: CALL(job, border, src, dst, &opts);
}

int orient_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	uint32_t turns = between(&job->dice, 0, 3);
	uint32_t flags = between(&job->dice, 0, 7);

	choose_images(job);
	if (turns % 2 == !(flags & TINYCV_ORIENT_TRANSPOSE)) {
		dst->width = src->height;
		dst->height = src->width;
	}
	job_note(job, ", turns %u, flags %u", turns, flags);
	return job_lay_out(job, false) ?:
		       CALL(job, orient, src, dst, turns, flags);
}

int rotl_job(struct job *job)
{
	uint32_t bits = between(&job->dice, 0, 40);

	choose_images(job);
	job_note(job, ", bits %u", bits);
	return job_lay_out(job, false) ?:
		       CALL(job, rotl, &job->src.image, &job->dst.image, bits);
}
