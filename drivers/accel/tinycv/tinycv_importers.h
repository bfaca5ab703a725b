/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Other devices' mappings of a buffer that this driver exports, and keeping them
 * current. None of this allocates, so it is safe on a fence-signalling path.
 */
#ifndef TINYCV_IMPORTERS_H
#define TINYCV_IMPORTERS_H

#include <linux/dma-direction.h>
#include <linux/mutex.h>
#include <linux/types.h>

struct tinycv_importer {
	struct list_head node;
	struct device *dev;
	struct sg_table *sgt;
	enum dma_data_direction dir;
};

/**
 * struct tinycv_importers - All those of a buffer
 * @lock: Protects the other members.
 * @list: The mappings.
 * @writers: Accesses of the CPU for writing that have begun and not ended.
 * @writer: The thread that began the last of them; 0 once it has ended that.
 */
struct tinycv_importers {
	struct mutex lock; /* the members below */
	struct list_head list;
	u32 writers;
	pid_t writer;
};

void tinycv_importers_init(struct tinycv_importers *all);
void tinycv_importers_add(struct tinycv_importers *all,
			  struct tinycv_importer *importer);
/* Returns the one that was added with @sgt. */
struct tinycv_importer *tinycv_importers_remove(struct tinycv_importers *all,
						const struct sg_table *sgt);

void tinycv_importers_begin_cpu(struct tinycv_importers *all, bool write);
void tinycv_importers_end_cpu(struct tinycv_importers *all, bool write);

/*
 * Around an accel job: brings what they wrote to memory, and shows them what it
 * wrote. The first says whether there was anything to do.
 */
bool tinycv_importers_fetch(struct tinycv_importers *all, u64 start, u64 end);
void tinycv_importers_publish(struct tinycv_importers *all, u64 start, u64 end);

#endif /* TINYCV_IMPORTERS_H */
