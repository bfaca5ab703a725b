/* SPDX-License-Identifier: GPL-2.0-only */
/* Keeping other devices' mappings of an export in step with the CPU's view. */
#ifndef TINYCV_IMPORTERS_H
#define TINYCV_IMPORTERS_H

#include <linux/dma-direction.h>
#include <linux/mutex.h>
#include <linux/types.h>

struct sg_table;

/*
 * One mapping of a whole buffer.
 * @size: The buffer's bytes.
 * @pages: The buffer's pages.
 * @bounces: The device works on a copy.
 * @given: If it also writes, the bytes that it was last given, and then a page of
 *	scratch memory. Else NULL.
 */
struct tinycv_importer {
	struct list_head node;
	struct device *dev;
	struct sg_table *sgt;
	enum dma_data_direction dir;
	size_t size;
	struct page **pages;
	bool bounces;
	u8 *given;
};

/*
 * @lock: Protects the other members.
 * @writers: Accesses of the CPU for writing that have begun and not ended.
 * @writer: The thread that began the last of them; 0 once it has ended that.
 */
struct tinycv_importers {
	struct mutex lock; /* the members below */
	struct list_head list;
	u32 writers;
	pid_t writer;
};

/* Keeps a copy of @mapping, whose members up to &tinycv_importer.pages are set. */
int tinycv_importers_add(struct tinycv_importers *all,
			 const struct tinycv_importer *mapping);
/* Takes in what the device wrote, before @sgt is unmapped. */
void tinycv_importers_remove(struct tinycv_importers *all,
			     const struct sg_table *sgt);

/* The rest allocate nothing, and so are safe on a fence-signalling path. */

void tinycv_importers_begin_cpu(struct tinycv_importers *all, bool write);
void tinycv_importers_end_cpu(struct tinycv_importers *all, bool write);

/* Around an accel job: takes in what importers wrote, and shows them what it wrote. */
void tinycv_importers_fetch(struct tinycv_importers *all, u64 start, u64 end);
void tinycv_importers_publish(struct tinycv_importers *all, u64 start, u64 end);

#endif /* TINYCV_IMPORTERS_H */
