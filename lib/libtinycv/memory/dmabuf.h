/* SPDX-License-Identifier: MIT */
/* Importing and exporting buffers. */
#ifndef TCVL_DMABUF_H
#define TCVL_DMABUF_H

#include "buffer.h"

/*
 * As tinycv_buffer_import(). With @may_borrow the buffer uses @fd itself if no
 * descriptor is left, so it has to be gone before the public call returns.
 */
int tcvl_dmabuf_import(struct tinycv *ctx, int fd, bool may_borrow,
		       struct tinycv_buffer **buffer);

/* False if the object has no dma-buf, or one that another driver exports. */
bool tcvl_dmabuf_may_be_tinycvs(struct tcvl_object *object);

#endif /* TCVL_DMABUF_H */
