/* SPDX-License-Identifier: MIT */
/* Jobs, and the contenders that do them. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tinycv.h>

#include "util.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

/* The colour of a letterbox's bars, and what its f32 values are divided by. */
#define BAR_VALUE 114
#define F32_RANGE 255

#define MOST_CROPS 64

enum kind {
	LINEAR,
	NEAREST,
	AREA,
	ANTIALIAS,
	BICUBIC,
	PILLOW_BILINEAR,
	LANCZOS,
	TURN,
	WARP,
	BLUR,
	MAX_POOL,
	AVG_POOL,
	BORDER,
	BORDER_IN_PLACE,
	LETTERBOX,
	LETTERBOX_F32,
};

struct size {
	uint32_t width;
	uint32_t height;
};

/**
 * struct bench_case - A job on packed pixels
 * @group: The set of cases that it is reported with.
 * @kind: What to do. Borders replicate; letterboxes take YUV to planar RGB.
 * @filter: That of a letterbox, as the kind of a resize.
 * @channels: Of the source.
 * @format: Its &enum tinycv_format, for a letterbox.
 * @type: Its &enum tinycv_type: u8, or f32 for bilinear and blur.
 * @src: Its size.
 * @dst: The size to scale to.
 * @window: The side of a pooling window, or of a blur.
 * @stride: The step between windows.
 * @pad: Padding or border on every side.
 * @pool_flags: As &tinycv_pool_opts.flags.
 * @turns: Clockwise quarter turns, alone or in a letterbox.
 * @crops: If not 0, it takes that many parts of the frame, each to an image.
 * @degrees: How far a warp rotates, as it scales the source to its own width.
 * @hinted: The source is said to be uncached, though it is not.
 * @alone: Peers sit it out.
 * @warm_only: It is compared with another case, and not timed on cold frames.
 * @threads: Also time the library on two threads.
 * @swept: It is one of many seeded cases, which only OpenCV races, briefly.
 */
struct bench_case {
	const char *group;
	enum kind kind;
	enum kind filter;
	uint32_t channels;
	uint32_t format;
	uint32_t type;
	struct size src;
	struct size dst;
	uint32_t window;
	uint32_t stride;
	uint32_t pad;
	uint32_t pool_flags;
	uint32_t turns;
	uint32_t crops;
	uint32_t degrees;
	bool hinted;
	bool alone;
	bool warm_only;
	bool threads;
	bool swept;
};

extern const struct bench_case bench_cases[];
extern const size_t bench_case_count;

#define SWEPT_CASES 1200

/* The same case for the same @number, on every machine. */
struct bench_case swept_case(uint32_t number);

/**
 * struct job - A case with its memory
 * @what: The case.
 * @name: Its description, which is unique in its group.
 * @src: The source, as the library takes it.
 * @dst: The destination.
 * @in: The source's bytes.
 * @out: The destination's bytes.
 * @in_size: How many there are at @in.
 * @out_size: How many there are at @out.
 * @content: The part of a letterbox that is not bars.
 * @transform: That of a warp.
 * @scale_first: A letterbox scales before it converts.
 */
struct job {
	const struct bench_case *what;
	char name[80];
	struct tinycv_image src;
	struct tinycv_image dst;
	uint8_t *in;
	uint8_t *out;
	size_t in_size;
	size_t out_size;
	struct tinycv_rect content;
	double transform[6];
	bool scale_first;
};

/* Ends the program if a call of the library failed. */
void must(int result);

/* Fills in the name, the images and the sizes, and allocates nothing. */
void job_describe(struct job *job, const struct bench_case *what);

/* Whether "group: name" holds one of @words, a list that may be empty. */
bool job_is_chosen(const struct job *job, char **words);

/* Gives the job memory of its own, and takes that back. */
void job_allocate(struct job *job);
void job_free(struct job *job);

/* Makes the job read @pixels, which stay the caller's. */
void job_set_source(struct job *job, uint8_t *pixels);

static inline bool is_letterbox(const struct job *job)
{
	return job->what->kind == LETTERBOX || job->what->kind == LETTERBOX_F32;
}

/* Draws the source at @job->in. */
void job_draw(const struct job *job);

/* One blocking call of the library. */
void job_run(struct job *job, struct tinycv *ctx);

/* A peer that does much the same job, but is no reference for this one. */
#define ROUGHLY (-1)

/**
 * struct contender - Something that can do a job, one job at a time
 * @name: Its column in the report.
 * @prepare: Does what its user could do once for many frames, which is not
 *	timed. Returns false if it has no such operation.
 * @run: Fills @job->out from @job->in, which may have moved if it is timed.
 * @release: Undoes @prepare. May be NULL.
 * @tolerance: The most by which a byte may differ from the library's, or
 *	ROUGHLY. NULL means ROUGHLY.
 */
struct contender {
	const char *name;
	bool (*prepare)(const struct job *job);
	void (*run)(struct job *job);
	void (*release)(void);
	int (*tolerance)(const struct job *job);
};

/* A program has those that it is linked with, which may be none. */
extern const struct contender opencv_peer __attribute__((weak));
extern const struct contender opencv_exact_peer __attribute__((weak));
extern const struct contender libyuv_peer __attribute__((weak));
extern const struct contender xnnpack_peer __attribute__((weak));
extern const struct contender acl_peer __attribute__((weak));

#define MAX_CONTENDERS 10

/* A context of the user engine. */
struct tinycv *open_context(uint32_t threads, uint32_t flags);

/*
 * Fills @list with those that can do the job, prepared, and counts them. The
 * library comes first.
 */
size_t contenders_prepare(const struct job *job, const struct contender **list);
void contenders_release(const struct contender *const *list, size_t count);

#endif /* BENCH_H */
