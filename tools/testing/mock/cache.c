// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel's RAM plays a write-back cache that holds every line. Above it lie two
 * areas of the same size that the kernel does not use: the memory that devices
 * see, and each line as it was when last clean. A line that differs from that is
 * dirty. Bus addresses are physical ones, as on a board with no IOMMU.
 */
#include <linux/dma-map-ops.h>
#include <linux/fs.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/moduleparam.h>
#include <linux/pci.h>
#include <linux/platform_device.h>
#include <linux/prandom.h>
#include <linux/vmalloc.h>
#include <linux/workqueue.h>

#include "cache.h"

#define LINE 64
#define WORDS (LINE / sizeof(u64))
#define EVICT_MS 100
#define EVICT_PAGES 1024
#define IVSHMEM_DEVICE_ID 0x1110

static unsigned long ram, spare, area, seed = 1;
module_param(ram, ulong, 0444);
MODULE_PARM_DESC(ram, "Where the kernel's RAM starts");
module_param(spare, ulong, 0444);
MODULE_PARM_DESC(spare, "Where the two spare areas start; 0 for no model");
module_param(area, ulong, 0444);
MODULE_PARM_DESC(area, "The size of each");
module_param(seed, ulong, 0444);
MODULE_PARM_DESC(seed, "Chooses the lines that are evicted");

static bool evict = true;
module_param(evict, bool, 0644);
MODULE_PARM_DESC(evict, "Evict lines as time passes");

static void *memory, *clean;

static DEFINE_SPINLOCK(lock); /* the lines, and the variables below */
static struct rnd_state dice;
/* For each page, how often it is mapped, and a bit for those that are. */
static u32 *mappings;
static unsigned long *mapped;

void *cache_bypass(dma_addr_t address)
{
	return memory ? memory + (address - ram) : NULL;
}

static bool toss(void)
{
	return prandom_u32_state(&dice) & 1;
}

/* Addresses in the line_ functions are offsets from the start of RAM. */
static u64 *line_cached(size_t at)
{
	return phys_to_virt(ram + at);
}

static void line_clean(size_t at)
{
	u64 line[WORDS];

	/* A copy, since a program may be writing the line. */
	memcpy(line, line_cached(at), LINE);
	barrier();
	if (!memcmp(line, clean + at, LINE))
		return;
	memcpy(clean + at, line, LINE);
	memcpy(memory + at, line, LINE);
}

/*
 * A dirty line is lost, or else was evicted a moment earlier, over what the device
 * wrote. Arm cleans a line that is only partly in the range.
 */
static void line_invalidate(size_t at, bool whole)
{
	if (!whole || toss())
		line_clean(at);
	memcpy(clean + at, memory + at, LINE);
	if (memcmp(line_cached(at), clean + at, LINE))
		memcpy(line_cached(at), clean + at, LINE);
}

/* Cleans and reloads a line, and keeps what a program writes meanwhile. */
static void line_evict(size_t at)
{
	u64 *cached = line_cached(at), *was = clean + at, *now = memory + at;

	line_clean(at);
	for (size_t i = 0; i < WORDS; i++) {
		u64 word = READ_ONCE(now[i]);

		if (word != was[i] &&
		    cmpxchg64(&cached[i], was[i], word) == was[i])
			was[i] = word;
	}
}

static void evict_some(struct work_struct *work)
{
	static unsigned long page;
	unsigned long pages = PHYS_PFN(area), flags;

	for (u32 i = 0; i < EVICT_PAGES && READ_ONCE(evict); i++, page++) {
		page = find_next_bit(mapped, pages, page);
		if (page == pages) {
			page = 0;
			break;
		}

		spin_lock_irqsave(&lock, flags);
		for (size_t at = 0; at < PAGE_SIZE && mappings[page];
		     at += LINE) {
			if (toss())
				line_evict(PFN_PHYS(page) + at);
		}
		spin_unlock_irqrestore(&lock, flags);
	}
	schedule_delayed_work(to_delayed_work(work),
			      msecs_to_jiffies(EVICT_MS));
}

static DECLARE_DELAYED_WORK(evictor, evict_some);

static void maintain(dma_addr_t address, size_t size, bool invalidate)
{
	size_t start = address - ram, end = start + size;
	unsigned long flags;

	for (size_t at = ALIGN_DOWN(start, LINE); at < end;) {
		size_t stop = min_t(size_t, end, PAGE_ALIGN(at + 1));

		if (WARN_ONCE(at >= area || !mappings[PHYS_PFN(at)],
			      "sync of memory that is not mapped\n") ||
		    WARN_ONCE(PageReserved(virt_to_page(line_cached(at))),
			      "sync of memory that has no kernel address\n"))
			return;

		spin_lock_irqsave(&lock, flags);
		for (; at < stop; at += LINE) {
			bool whole = at >= start && at + LINE <= end;

			if (invalidate)
				line_invalidate(at, whole);
			else
				line_clean(at);
		}
		spin_unlock_irqrestore(&lock, flags);
	}
}

/* 32-bit Arm invalidates for a device that only writes, where arm64 cleans. */
static void sync_for_device(struct device *dev, dma_addr_t address, size_t size,
			    enum dma_data_direction dir)
{
	maintain(address, size, dir == DMA_FROM_DEVICE);
}

static void sync_for_cpu(struct device *dev, dma_addr_t address, size_t size,
			 enum dma_data_direction dir)
{
	if (dir != DMA_TO_DEVICE)
		maintain(address, size, true);
}

/* The worst that can be true of a page that no device has had: all is dirty. */
static void page_soil(size_t start)
{
	u64 *cached = line_cached(start), *was = clean + start;

	for (size_t i = 0; i < PAGE_SIZE / sizeof(u64); i++)
		was[i] = ~READ_ONCE(cached[i]);
	memcpy(memory + start, was, PAGE_SIZE);
}

static void count_mapping(dma_addr_t address, size_t size, int change)
{
	unsigned long flags, end = PFN_UP(address - ram + size);

	for (unsigned long page = PFN_DOWN(address - ram); page < end; page++) {
		spin_lock_irqsave(&lock, flags);
		if (!mappings[page])
			page_soil(PFN_PHYS(page));
		mappings[page] += change;
		assign_bit(page, mapped, mappings[page]);
		spin_unlock_irqrestore(&lock, flags);
	}
}

static dma_addr_t map_page(struct device *dev, struct page *page,
			   unsigned long offset, size_t size,
			   enum dma_data_direction dir, unsigned long attrs)
{
	dma_addr_t address = page_to_phys(page) + offset;

	count_mapping(address, size, 1);
	if (!(attrs & DMA_ATTR_SKIP_CPU_SYNC))
		sync_for_device(dev, address, size, dir);
	return address;
}

static void unmap_page(struct device *dev, dma_addr_t address, size_t size,
		       enum dma_data_direction dir, unsigned long attrs)
{
	if (!(attrs & DMA_ATTR_SKIP_CPU_SYNC))
		sync_for_cpu(dev, address, size, dir);
	count_mapping(address, size, -1);
}

static int map_sg(struct device *dev, struct scatterlist *list, int count,
		  enum dma_data_direction dir, unsigned long attrs)
{
	struct scatterlist *sg;
	int i;

	for_each_sg(list, sg, count, i) {
		sg_dma_address(sg) = map_page(dev, sg_page(sg), sg->offset,
					      sg->length, dir, attrs);
		sg_dma_len(sg) = sg->length;
	}
	return count;
}

static void unmap_sg(struct device *dev, struct scatterlist *list, int count,
		     enum dma_data_direction dir, unsigned long attrs)
{
	struct scatterlist *sg;
	int i;

	for_each_sg(list, sg, count, i)
		unmap_page(dev, sg_dma_address(sg), sg->length, dir, attrs);
}

static void sync_sg_for_cpu(struct device *dev, struct scatterlist *list,
			    int count, enum dma_data_direction dir)
{
	struct scatterlist *sg;
	int i;

	for_each_sg(list, sg, count, i)
		sync_for_cpu(dev, sg_dma_address(sg), sg->length, dir);
}

static void sync_sg_for_device(struct device *dev, struct scatterlist *list,
			       int count, enum dma_data_direction dir)
{
	struct scatterlist *sg;
	int i;

	for_each_sg(list, sg, count, i)
		sync_for_device(dev, sg_dma_address(sg), sg->length, dir);
}

/* Coherent memory is uncached: the CPU gets the devices' view of it. */
static void *alloc_coherent(struct device *dev, size_t size,
			    dma_addr_t *address, gfp_t gfp, unsigned long attrs)
{
	struct page *page = alloc_pages(gfp | __GFP_ZERO, get_order(size));

	if (!page)
		return NULL;

	*address = page_to_phys(page);
	if (attrs & DMA_ATTR_NO_KERNEL_MAPPING)
		return page;
	map_page(dev, page, 0, PAGE_ALIGN(size), DMA_TO_DEVICE, 0);
	return cache_bypass(*address);
}

static void free_coherent(struct device *dev, size_t size, void *cpu,
			  dma_addr_t address, unsigned long attrs)
{
	if (!(attrs & DMA_ATTR_NO_KERNEL_MAPPING))
		count_mapping(address, PAGE_ALIGN(size), -1);
	__free_pages(pfn_to_page(PHYS_PFN(address)), get_order(size));
}

static int mmap_coherent(struct device *dev, struct vm_area_struct *vma,
			 void *cpu, dma_addr_t address, size_t size,
			 unsigned long attrs)
{
	if (vma->vm_pgoff + vma_pages(vma) > PFN_UP(size))
		return -ENXIO;
	return remap_pfn_range(vma, vma->vm_start,
			       PHYS_PFN(address - ram + spare) + vma->vm_pgoff,
			       vma->vm_end - vma->vm_start, vma->vm_page_prot);
}

static int get_sgtable(struct device *dev, struct sg_table *sgt, void *cpu,
		       dma_addr_t address, size_t size, unsigned long attrs)
{
	int err = sg_alloc_table(sgt, 1, GFP_KERNEL);

	if (!err)
		sg_set_page(sgt->sgl, pfn_to_page(PHYS_PFN(address)),
			    PAGE_ALIGN(size), 0);
	return err;
}

static const struct dma_map_ops cache_ops = {
	.alloc = alloc_coherent,
	.free = free_coherent,
	.mmap = mmap_coherent,
	.get_sgtable = get_sgtable,
	.map_page = map_page,
	.unmap_page = unmap_page,
	.map_sg = map_sg,
	.unmap_sg = unmap_sg,
	.sync_single_for_cpu = sync_for_cpu,
	.sync_single_for_device = sync_for_device,
	.sync_sg_for_cpu = sync_sg_for_cpu,
	.sync_sg_for_device = sync_sg_for_device,
};

/* QEMU's own devices go on using the kernel's RAM. */
static bool is_behind_cache(struct device *dev)
{
	if (dev_is_pci(dev))
		return to_pci_dev(dev)->device == IVSHMEM_DEVICE_ID;
	return strstarts(dev_name(dev), "tinycv") ||
	       strstarts(dev_name(dev), "vivid");
}

static int on_device(struct notifier_block *block, unsigned long event,
		     void *dev)
{
	if ((event == BUS_NOTIFY_ADD_DEVICE ||
	     event == BUS_NOTIFY_BIND_DRIVER) &&
	    is_behind_cache(dev))
		set_dma_ops(dev, &cache_ops);
	return NOTIFY_DONE;
}

/* udmabuf maintains the cache for the CPU through a device of its own. */
static void adopt_udmabuf(void)
{
	struct file *file = filp_open("/dev/udmabuf", O_RDWR, 0);
	struct miscdevice *misc;

	if (IS_ERR(file))
		return;

	misc = file->private_data;
	set_dma_ops(misc->this_device, &cache_ops);
	/* This makes the DMA API look again at whether the device needs syncs. */
	dma_set_mask(misc->this_device, DMA_BIT_MASK(64));
	filp_close(file, NULL);
}

int cache_init(void)
{
	static struct notifier_block pci = { .notifier_call = on_device };
	static struct notifier_block platform = { .notifier_call = on_device };

	if (!spare)
		return 0;

	memory = memremap(spare, 2 * area, MEMREMAP_WB);
	mappings = vcalloc(PHYS_PFN(area), sizeof(*mappings));
	mapped = bitmap_zalloc(PHYS_PFN(area), GFP_KERNEL);
	if (!memory || !mappings || !mapped)
		return -ENOMEM;

	clean = memory + area;
	prandom_seed_state(&dice, seed);
	adopt_udmabuf();
	schedule_delayed_work(&evictor, 0);
	return bus_register_notifier(&pci_bus_type, &pci) ?:
		       bus_register_notifier(&platform_bus_type, &platform);
}
