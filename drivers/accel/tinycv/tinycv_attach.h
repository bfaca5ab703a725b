/* SPDX-License-Identifier: GPL-2.0-only */
/* A mapping of a dma-buf, through an attachment of its own. */
#ifndef TINYCV_ATTACH_H
#define TINYCV_ATTACH_H

#include <linux/dma-buf.h>

#include "tinycv_compat.h"

/* Sets @attach only if it succeeds. */
static inline struct sg_table *tinycv_attach(struct dma_buf *dmabuf,
					     struct device *dev,
					     enum dma_data_direction dir,
					     struct dma_buf_attachment **attach)
{
	struct dma_buf_attachment *made = dma_buf_attach(dmabuf, dev);
	struct sg_table *sgt;

	if (IS_ERR(made))
		return ERR_CAST(made);

	sgt = dma_buf_map_attachment_unlocked(made, dir);
	if (IS_ERR(sgt))
		dma_buf_detach(dmabuf, made);
	else
		*attach = made;
	return sgt;
}

static inline void tinycv_detach(struct dma_buf_attachment *attach,
				 struct sg_table *sgt,
				 enum dma_data_direction dir)
{
	dma_buf_unmap_attachment_unlocked(attach, sgt, dir);
	dma_buf_detach(attach->dmabuf, attach);
}

#endif /* TINYCV_ATTACH_H */
