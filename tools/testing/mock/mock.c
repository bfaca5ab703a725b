// SPDX-License-Identifier: GPL-2.0-only
/* The mock device as an importer. The module stays until the guest ends. */
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/highmem.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "cache.h"
#include "carveout.h"
#include "mock.h"

#ifndef HAVE_UNLOCKED
#define dma_buf_map_attachment_unlocked dma_buf_map_attachment
#define dma_buf_unmap_attachment_unlocked dma_buf_unmap_attachment
#define dma_buf_vmap_unlocked dma_buf_vmap
#define dma_buf_vunmap_unlocked dma_buf_vunmap
#endif

/* An open file. Only one thread may use it. */
struct import {
	struct device *dev;
	struct dma_buf *dmabuf;
	struct dma_buf_attachment *attach;
	struct sg_table *sgt;
	enum dma_data_direction dir;
	struct iosys_map map;
};

/* Files take turns, since DMA debugging cannot follow one device's two mappings. */
static struct device *devices[2];

static int mock_open(struct inode *inode, struct file *file)
{
	struct import *import = kzalloc(sizeof(*import), GFP_KERNEL);
	static atomic_t opened;

	if (!import)
		return -ENOMEM;

	import->dev = devices[atomic_inc_return(&opened) & 1];
	file->private_data = import;
	return 0;
}

static void import_clear(struct import *import)
{
	if (iosys_map_is_set(&import->map))
		dma_buf_vunmap_unlocked(import->dmabuf, &import->map);
	if (!IS_ERR_OR_NULL(import->sgt))
		dma_buf_unmap_attachment_unlocked(import->attach, import->sgt,
						  import->dir);
	if (!IS_ERR_OR_NULL(import->attach))
		dma_buf_detach(import->dmabuf, import->attach);
	if (!IS_ERR_OR_NULL(import->dmabuf))
		dma_buf_put(import->dmabuf);
	*import = (struct import){ .dev = import->dev };
}

static int mock_release(struct inode *inode, struct file *file)
{
	import_clear(file->private_data);
	kfree(file->private_data);
	return 0;
}

static int import_map(struct import *import, const struct mock_import *args)
{
	u32 ways = args->flags & (MOCK_READS | MOCK_WRITES);

	import->dir = ways == MOCK_READS  ? DMA_TO_DEVICE :
		      ways == MOCK_WRITES ? DMA_FROM_DEVICE :
					    DMA_BIDIRECTIONAL;
	import->dmabuf = dma_buf_get(args->dmabuf);
	if (IS_ERR(import->dmabuf))
		return PTR_ERR(import->dmabuf);

	import->attach = dma_buf_attach(import->dmabuf, import->dev);
	if (IS_ERR(import->attach))
		return PTR_ERR(import->attach);

	import->sgt =
		dma_buf_map_attachment_unlocked(import->attach, import->dir);
	if (IS_ERR(import->sgt))
		return PTR_ERR(import->sgt);

	if ((args->flags & MOCK_CONTIGUOUS) && import->sgt->nents != 1)
		return -EINVAL;
	if (args->flags & MOCK_BY_CPU)
		return dma_buf_vmap_unlocked(import->dmabuf, &import->map);
	return 0;
}

static long mock_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	struct import *import = file->private_data;
	struct mock_import args;
	int err;

	if (cmd == MOCK_CARVE_OUT)
		return carveout_export(import->dev, arg);
	if (cmd != MOCK_IMPORT)
		return -ENOTTY;
	if (import->dmabuf)
		return -EBUSY;
	if (copy_from_user(&args, (void __user *)arg, sizeof(args)))
		return -EFAULT;

	err = import_map(import, &args);
	if (err)
		import_clear(import);
	return err;
}

static dma_addr_t import_address(struct import *import, size_t offset)
{
	struct scatterlist *sg = import->sgt->sgl;

	for (; offset >= sg_dma_len(sg); sg = sg_next(sg))
		offset -= sg_dma_len(sg);
	return sg_dma_address(sg) + offset;
}

/* Within a page. No guest has an IOMMU, so a bus address is a physical one. */
static bool import_copy(struct import *import, size_t offset, size_t bytes,
			struct iov_iter *user)
{
	dma_addr_t address = import_address(import, offset);
	void *page = kmap_local_pfn(PHYS_PFN(address));
	void *memory = cache_bypass(address) ?: page + offset_in_page(address);
	size_t done;

	if (iosys_map_is_set(&import->map))
		memory = import->map.vaddr + offset;
	done = iov_iter_rw(user) == WRITE ?
		       copy_from_iter(memory, bytes, user) :
		       copy_to_iter(memory, bytes, user);
	kunmap_local(page);
	return done == bytes;
}

static ssize_t mock_transfer(struct kiocb *io, struct iov_iter *user)
{
	struct import *import = io->ki_filp->private_data;
	size_t size = iov_iter_count(user);

	if (!import->dmabuf || io->ki_pos + size > import->dmabuf->size)
		return -EINVAL;

	while (iov_iter_count(user)) {
		size_t bytes = min_t(size_t, iov_iter_count(user),
				     PAGE_SIZE - offset_in_page(io->ki_pos));

		if (!import_copy(import, io->ki_pos, bytes, user))
			return -EFAULT;
		io->ki_pos += bytes;
	}
	return size;
}

static const struct file_operations mock_fops = {
	.owner = THIS_MODULE,
	.open = mock_open,
	.release = mock_release,
	.unlocked_ioctl = mock_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.read_iter = mock_transfer,
	.write_iter = mock_transfer,
};

static struct miscdevice mock_node = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = MOCK_NAME,
	.fops = &mock_fops,
};

static int __init mock_add_device(int index)
{
	struct platform_device *pdev =
		platform_device_register_simple(MOCK_NAME, index, NULL, 0);

	if (IS_ERR(pdev))
		return PTR_ERR(pdev);

	devices[index] = &pdev->dev;
	dma_set_max_seg_size(&pdev->dev, UINT_MAX);
	return dma_set_mask_and_coherent(&pdev->dev, DMA_BIT_MASK(32));
}

static int __init mock_init(void)
{
	int err = cache_init();

	for (int i = 0; i < ARRAY_SIZE(devices) && !err; i++)
		err = mock_add_device(i);
	return err ?: misc_register(&mock_node);
}
module_init(mock_init);

MODULE_DESCRIPTION("A mock device and a model of a cache, for tinycv's tests");
MODULE_LICENSE("GPL");
MODULE_INFO(import_ns, "DMA_BUF");
