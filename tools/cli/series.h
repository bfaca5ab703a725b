/* SPDX-License-Identifier: MIT */
/* The pictures of a file or pipe, or its array, as frames of one shape. */
#ifndef CLI_SERIES_H
#define CLI_SERIES_H

#include "format.h"
#include "request.h"

/*
 * Starts as zeros, apart from @skip_broken and the file and limits in @source.
 * @skip_broken: Pass over a damaged picture of a stream, instead of failing.
 * @done: How many frames series_next() has given.
 * @skipped: How many pictures were passed over.
 */
struct series {
	struct source source;
	bool skip_broken;
	const struct format *format;
	const struct request *request;
	uint64_t done;
	uint64_t skipped;
};

/* Reads the first frame into @pixels, in the form that @request works on. */
int series_open(struct series *series, const struct format *format,
		const struct request *request, struct tensor *pixels);

/* Makes @pixels the next frame, from the first on. Returns 1, or 0 at the end. */
int series_next(struct series *series, struct tensor *pixels);

/* Waits until it is known whether there is another frame. */
bool series_has_ended(struct series *series);

/* Safe on zeros. The file stays open. */
void series_close(struct series *series);

#endif /* CLI_SERIES_H */
