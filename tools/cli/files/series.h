/* SPDX-License-Identifier: MIT */
/* The pictures of a file or pipe, or its array, as frames of one shape. */
#ifndef CLI_SERIES_H
#define CLI_SERIES_H

#include "format.h"
#include "options/request.h"

/*
 * Starts as zeros, apart from @skip_broken and the file and limits in @source.
 * @skip_broken: Pass over a damaged picture of a stream, instead of failing.
 * @skipped: How many pictures were passed over.
 * @in_parts: It is multipart MJPEG.
 * @read: How many pictures were decoded.
 * @shape: Of the first frame.
 * @is_photograph: That frame is a JPEG with EXIF data.
 * @started: series_next() has given it.
 * @ahead: What series_next() is to return, if @looked_ahead.
 * @next: The frame that it is to give then.
 */
struct series {
	struct source source;
	bool skip_broken;
	uint64_t skipped;

	/* private: */
	const struct format *format;
	const struct request *request;
	bool in_parts;
	uint64_t read;
	struct shape shape;
	bool is_photograph;
	bool started;
	bool looked_ahead;
	int ahead;
	struct tensor next;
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
