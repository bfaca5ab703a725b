/* SPDX-License-Identifier: MIT */
/* Choices that the resize, letterbox and warp families share. */
#ifndef SCALE_H
#define SCALE_H

#include "families.h"
#include "shapes.h"

/* Storage for the arrays that letterbox and warp options point to. */
struct values {
	uint8_t fill[3];
	double mean[3];
	double stddev[3];
	double scale;
	uint32_t table[3 * 256];
};

void note_rect(struct job *job, const char *name, struct tinycv_rect rect);
uint32_t choose_coords(struct job *job, uint32_t filter);

/* Sets the fill, and either a table or a mean and a standard deviation. */
void choose_values(struct job *job, struct tinycv_letterbox_opts *opts,
		   struct values *values);

/* Runs a resize. The caller has chosen the pixels of both images. */
int resize(struct job *job, uint32_t filter, struct size from, struct size to);

/* formats.c */
void choose_any_source(struct job *job);
void choose_yuv_source(struct job *job);
uint32_t choose_any_filter(struct dice *dice);

/* letterbox.c: the destination's pixels, and how values map to them. */
void choose_any_tensor(struct job *job, struct tinycv_letterbox_opts *opts,
		       struct values *values);

/* warp.c: returns the flags that go with @transform. */
uint32_t choose_transform(struct job *job, double transform[6]);

#endif /* SCALE_H */
