// SPDX-License-Identifier: GPL-2.0-only
/* The accelerator behind QEMU's ivshmem-doorbell device. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/pm.h>

#include "tinycv_compat.h"
#include "tinycv_engine.h"
#include "tinycv_node.h"

#define IVSHMEM_DEVICE_ID 0x1110
#define IVSHMEM_CONTROL_BAR 0
#define IVSHMEM_MEMORY_BAR 2
#define IVSHMEM_DOORBELL 12

static int tinycv_pci_probe(struct pci_dev *pdev,
			    const struct pci_device_id *id)
{
	struct tinycv_engine *engine;
	struct tinycv_device *tdev;
	void __iomem *regs, *control;
	int err;

	if (pci_resource_len(pdev, IVSHMEM_MEMORY_BAR) < TINYCV_HW_PAGE_SIZE)
		return -ENODEV;

	err = pcim_enable_device(pdev);
	if (err)
		return err;

	/* Every ivshmem device has this ID, so look before touching it. */
	regs = pcim_iomap(pdev, IVSHMEM_MEMORY_BAR, TINYCV_HW_PAGE_SIZE);
	if (!regs)
		return -ENOMEM;
	err = tinycv_ring_identify(&pdev->dev, regs);
	if (err)
		return err;

	err = pcim_request_region(pdev, IVSHMEM_MEMORY_BAR, "tinycv");
	if (err)
		return err;
	control = pcim_iomap_region(pdev, IVSHMEM_CONTROL_BAR, "tinycv");
	if (IS_ERR(control))
		return PTR_ERR(control);

	pci_set_master(pdev);
	err = pci_alloc_irq_vectors(pdev, 1, 1, PCI_IRQ_MSIX);
	if (err < 0)
		return dev_err_probe(&pdev->dev, err, "no MSI-X vector\n");

	tdev = tinycv_node_create(&pdev->dev);
	if (IS_ERR(tdev))
		return PTR_ERR(tdev);

	engine = tinycv_engine_probe(tdev, regs, control + IVSHMEM_DOORBELL,
				     pci_irq_vector(pdev, 0));
	if (IS_ERR(engine))
		return PTR_ERR(engine);

	pci_set_drvdata(pdev, engine);
	return tinycv_node_register(tdev);
}

static int tinycv_pci_suspend(struct device *dev)
{
	struct tinycv_engine *engine = dev_get_drvdata(dev);

	tinycv_engine_pause(engine);
	tinycv_engine_sleep(engine);
	return 0;
}

static int tinycv_pci_resume(struct device *dev)
{
	struct tinycv_engine *engine = dev_get_drvdata(dev);

	tinycv_engine_wake(engine);
	tinycv_engine_unpause(engine);
	return 0;
}

/* So that the next kernel does not meet DMA from this one. */
static void tinycv_pci_shutdown(struct pci_dev *pdev)
{
	tinycv_pci_suspend(&pdev->dev);
}

static DEFINE_SIMPLE_DEV_PM_OPS(tinycv_pci_pm, tinycv_pci_suspend,
				tinycv_pci_resume);

static const struct pci_device_id tinycv_pci_ids[] = {
	{ PCI_DEVICE(PCI_VENDOR_ID_REDHAT_QUMRANET, IVSHMEM_DEVICE_ID) },
	{}
};
MODULE_DEVICE_TABLE(pci, tinycv_pci_ids);

struct pci_driver tinycv_pci_driver = {
	.name = "tinycv",
	.id_table = tinycv_pci_ids,
	.probe = tinycv_pci_probe,
	.shutdown = tinycv_pci_shutdown,
	.driver.pm = pm_sleep_ptr(&tinycv_pci_pm),
};
