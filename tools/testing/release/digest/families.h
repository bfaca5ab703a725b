/* SPDX-License-Identifier: MIT */
/*
 * The families of jobs. Each function chooses a valid job, lays it out and runs
 * it, or adds it to the job's batch. It returns 0 or a negative errno.
 */
#ifndef FAMILIES_H
#define FAMILIES_H

#include "job.h"

/**
 * struct family - Jobs of one kind
 * @name: Its name in the record.
 * @run: Chooses and runs one job.
 * @groups: How many groups of jobs it has.
 * @min_accel: How many of its small jobs the release's core in logic takes.
 * @no_context: Its calls always use the user engine.
 */
struct family {
	const char *name;
	int (*run)(struct job *job);
	uint32_t groups;
	uint32_t min_accel;
	bool no_context;
};

/* Each program that is built on main.c has its own. */
extern const struct family families[];
extern const size_t family_count;

/* Calls tinycv_@op(), or tinycv_batch_@op() if the job has a batch. */
#define CALL(job, op, ...)                                             \
	((job)->batch ? tinycv_batch_##op((job)->batch, __VA_ARGS__) : \
			tinycv_##op((job)->ctx, __VA_ARGS__))

/* scale.c */
int linear_job(struct job *job);
int nearest_job(struct job *job);
int area_job(struct job *job);
int antialias_job(struct job *job);
int reduction_job(struct job *job);
int convert_job(struct job *job);
int letterbox_job(struct job *job);
int crops_job(struct job *job);
int frame_job(struct job *job);

/* formats.c */
int bicubic_job(struct job *job);
int float_linear_job(struct job *job);
int yuv_source_job(struct job *job);
int gray_alpha_job(struct job *job);
int yuv_output_job(struct job *job);

/* letterbox.c */
int quantise_job(struct job *job);
int cover_job(struct job *job);
int short_side_job(struct job *job);
int overhang_job(struct job *job);
int top_left_job(struct job *job);
int pad_crop_job(struct job *job);
int scale_first_job(struct job *job);
int turn_job(struct job *job);
int shrink_job(struct job *job);
int large_letterbox_job(struct job *job);
int each_job(struct job *job);

/* warp.c */
int warp_job(struct job *job);
int warp_tensor_job(struct job *job);

/* blur.c */
int blur_job(struct job *job);

/* pool.c */
int integer_pool_job(struct job *job);
int float_pool_job(struct job *job);
int large_pool_job(struct job *job);

/* move.c */
int border_job(struct job *job);
int orient_job(struct job *job);
int rotl_job(struct job *job);

/* megcc.c: these need memory on the heap, and no batch. */
int megcc_job(struct job *job);
int megcc_colour_job(struct job *job);
int megcc_filter_job(struct job *job);

#endif /* FAMILIES_H */
