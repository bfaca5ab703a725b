/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reading the rows of any source. */
#ifndef TCV_SOURCE_READ_H
#define TCV_SOURCE_READ_H

#include "source_yuv.h"

/* Writes a span to &tcv_source.planes planes, and nothing after it. */
void tcv_source_read(struct tcv_reader *reader, const struct tcv_span *span,
		     u8 *const *planes);

/* Writes a span as interleaved pixels, and nothing after it. */
void tcv_source_read_packed(struct tcv_reader *reader,
			    const struct tcv_span *span, u8 *out);

#endif /* TCV_SOURCE_READ_H */
