// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/platform_device.h>
#include <linux/workqueue.h>

#include "tinycv_compat.h"
#include "tinycv_cpu.h"
#include "tinycv_drv.h"

#define CREATE_TRACE_POINTS
#include "tinycv_trace.h"

#define HAS_PCI IS_ENABLED(CONFIG_DRM_ACCEL_TINYCV_PCI)
#define HAS_PLATFORM IS_ENABLED(CONFIG_DRM_ACCEL_TINYCV_PLATFORM)

struct workqueue_struct *tinycv_cleanup_wq;

static int __init tinycv_init(void)
{
	int err;

	tinycv_cleanup_wq = alloc_workqueue("tinycv-cleanup", WQ_UNBOUND, 0);
	if (!tinycv_cleanup_wq)
		return -ENOMEM;

	err = HAS_PCI ? pci_register_driver(&tinycv_pci_driver) : 0;
	if (err)
		goto err_wq;

	err = HAS_PLATFORM ? platform_driver_register(&tinycv_platform_driver) :
			     0;
	if (err)
		goto err_pci;

	/* Last, so that accelerators get the first nodes. */
	err = TINYCV_HAS_CPU ? tinycv_cpu_node_add() : 0;
	if (err)
		goto err_platform;
	return 0;

err_platform:
	if (HAS_PLATFORM)
		platform_driver_unregister(&tinycv_platform_driver);
err_pci:
	if (HAS_PCI)
		pci_unregister_driver(&tinycv_pci_driver);
err_wq:
	destroy_workqueue(tinycv_cleanup_wq);
	return err;
}
module_init(tinycv_init);

static void __exit tinycv_exit(void)
{
	if (TINYCV_HAS_CPU)
		tinycv_cpu_node_remove();
	if (HAS_PLATFORM)
		platform_driver_unregister(&tinycv_platform_driver);
	if (HAS_PCI)
		pci_unregister_driver(&tinycv_pci_driver);
	destroy_workqueue(tinycv_cleanup_wq);
}
module_exit(tinycv_exit);

MODULE_DESCRIPTION("tinycv image accelerator");
MODULE_LICENSE("GPL");
TINYCV_IMPORT_DMA_BUF;
