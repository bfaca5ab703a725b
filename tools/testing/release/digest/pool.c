// SPDX-License-Identifier: MIT
/* Jobs of pooling. */
#include "families.h"
#include "shapes.h"

struct windows {
	uint32_t kernel;
	uint32_t stride;
	uint32_t dilation;
	uint32_t before;
	uint32_t after;
};

/* Windows along @length pixels, each of which has a tap among them. */
static struct windows choose_windows(struct dice dice, uint32_t length)
{
	uint32_t padding, reach;
	struct windows w;

	w.kernel = ONE_OF(&dice, 1, 2, 2, 2, 3, 3, 3, 4, 5, 7, 9, 13, 17, 40,
			  300, 5000);
	w.dilation = ONE_OF(&dice, 1, 1, 1, 1, 1, 2, 3, 9);
	w.dilation = smaller(w.dilation, length);
	w.kernel = smaller(w.kernel, (length + 1) / w.dilation + 1);
	reach = (w.kernel - 1) * w.dilation;

	/* Large windows take large steps, to bound the work. */
	w.stride = ONE_OF(&dice, 1, 1, 2, 2, 3, 5) + w.kernel / 16;
	if (one_in(&dice, 4))
		w.stride = w.kernel;

	padding = one_in(&dice, 2) ? reach : 0;
	w.before = between(&dice, 0, padding);
	w.after = between(&dice, 0, padding);
	if (w.before + length + w.after <= reach) {
		w.before = reach / 2;
		w.after = reach - w.before;
	}
	return w;
}

static void choose_options(struct job *job, struct tinycv_pool_opts *opts)
{
	struct dice *dice = &job->dice, kind = { roll(dice) };
	struct windows x, y;

	/* Fast paths tend to need the same windows on both axes. */
	x = choose_windows(kind, job->src.image.width);
	if (one_in(dice, 2))
		kind.state = roll(dice);
	y = choose_windows(kind, job->src.image.height);

	opts->flags =
		between(dice, 0, TINYCV_POOL_CEIL | TINYCV_POOL_COUNT_PAD);
	opts->kernel_x = x.kernel;
	opts->kernel_y = y.kernel;
	opts->stride_x = x.stride;
	opts->stride_y = y.stride;
	opts->dilation_x = x.dilation;
	opts->dilation_y = y.dilation;
	opts->padding =
		(struct tinycv_edges){ y.before, x.after, y.after, x.before };
	job_note(job, ", kernel %ux%u, stride %ux%u, dilation %ux%u", x.kernel,
		 y.kernel, x.stride, y.stride, x.dilation, y.dilation);
	job_note(job, ", pad %u,%u,%u,%u", y.before, x.after, y.after,
		 x.before);
}

static int pool(struct job *job, struct size size, uint32_t global_odds)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .flags = TINYCV_POOL_GLOBAL);
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	int err;

	*dst = *src;
	/* With padding, the output may be the longer one. */
	src->width = smaller(size.width, MAX_SIZE / 2);
	src->height = size.height;

	opts.mode = between(&job->dice, 0, TINYCV_POOL_L2);
	if (!one_in(&job->dice, global_odds))
		choose_options(job, &opts);
	job_note(job, ", mode %u, flags %u", opts.mode, opts.flags);

	err = tinycv_pool_size(src, &opts, &dst->width, &dst->height);
	if (err)
		return err;
	return job_lay_out(job, false) ?: CALL(job, pool, src, dst, &opts);
}

static int any_pool(struct job *job, uint32_t first_type, uint32_t last_type)
{
	struct tinycv_image *src = &job->src.image;
	struct dice *dice = &job->dice;

	choose_pixels(dice, src, between(dice, first_type, last_type));
	return pool(job, choose_size(dice, 2 * src->channels), 8);
}

int integer_pool_job(struct job *job)
{
	return any_pool(job, TINYCV_TYPE_U8, TINYCV_TYPE_S16);
}

int float_pool_job(struct job *job)
{
	return any_pool(job, TINYCV_TYPE_F16, TINYCV_TYPE_F32);
}

/* Sums that outgrow 32 bits, or rows that outgrow a cache. */
int large_pool_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image;
	struct dice *dice = &job->dice;

	src->type = ONE_OF(dice, TINYCV_TYPE_U8, TINYCV_TYPE_U8, TINYCV_TYPE_S8,
			   TINYCV_TYPE_U16, TINYCV_TYPE_S16, TINYCV_TYPE_F16);
	src->channels = ONE_OF(dice, 1, 2, 701);
	if (src->channels <= 2)
		return pool(job, (struct size){ 301, 299 }, 1);
	return pool(job, (struct size){ between(dice, 800, 1000), 2 }, 8);
}
