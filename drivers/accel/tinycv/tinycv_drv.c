// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/platform_device.h>

#include "tinycv_compat.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_memory.h"
#include "tinycv_node.h"
#include "tinycv_sched.h"
#include "tinycv_sync.h"

#define CREATE_TRACE_POINTS
#include "tinycv_trace.h"

#define HAS_PCI IS_ENABLED(CONFIG_DRM_ACCEL_TINYCV_PCI)
#define HAS_PLATFORM IS_ENABLED(CONFIG_DRM_ACCEL_TINYCV_PLATFORM)

static int tinycv_cpu_probe(struct platform_device *pdev)
{
	struct tinycv_device *tdev = tinycv_node_create(&pdev->dev);

	return IS_ERR(tdev) ? PTR_ERR(tdev) : tinycv_node_register(tdev);
}

static struct platform_driver tinycv_cpu_driver = {
	.probe = tinycv_cpu_probe,
	.driver.name = "tinycv-cpu",
};

static struct platform_device *tinycv_cpu_device;

/* The node that needs no accelerator. */
static int tinycv_cpu_node_add(void)
{
	int err = platform_driver_register(&tinycv_cpu_driver);

	if (err)
		return err;

	tinycv_cpu_device =
		platform_device_register_simple(tinycv_cpu_driver.driver.name,
						PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(tinycv_cpu_device))
		platform_driver_unregister(&tinycv_cpu_driver);
	return PTR_ERR_OR_ZERO(tinycv_cpu_device);
}

static void tinycv_cpu_node_remove(void)
{
	platform_device_unregister(tinycv_cpu_device);
	platform_driver_unregister(&tinycv_cpu_driver);
}

static int __init tinycv_init(void)
{
	int err;

	if (TINYCV_HAS_CPU)
		tinycv_simd_module_init();

	err = tinycv_memory_module_init();
	if (err)
		return err;

	err = tinycv_sched_module_init();
	if (err)
		goto err_memory;

	err = HAS_PCI ? pci_register_driver(&tinycv_pci_driver) : 0;
	if (err)
		goto err_sched;

	err = HAS_PLATFORM ? platform_driver_register(&tinycv_platform_driver) :
			     0;
	if (err)
		goto err_pci;

	/* Last, so that accelerators get the first nodes. */
	err = TINYCV_HAS_CPU ? tinycv_cpu_node_add() : 0;
	if (err)
		goto err_platform;

	tinycv_fence_module_init();
	return 0;

err_platform:
	if (HAS_PLATFORM)
		platform_driver_unregister(&tinycv_platform_driver);
err_pci:
	if (HAS_PCI)
		pci_unregister_driver(&tinycv_pci_driver);
err_sched:
	tinycv_sched_module_exit();
err_memory:
	tinycv_memory_module_exit();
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
	tinycv_sched_module_exit();
	tinycv_memory_module_exit();
	tinycv_fence_module_exit();
}
module_exit(tinycv_exit);

MODULE_DESCRIPTION("tinycv image accelerator");
MODULE_LICENSE("GPL");
TINYCV_IMPORT_DMA_BUF;
