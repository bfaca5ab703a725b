// SPDX-License-Identifier: GPL-2.0-only
#include <linux/platform_device.h>

#include "tinycv_cpu_node.h"
#include "tinycv_node.h"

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

int tinycv_cpu_node_add(void)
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

void tinycv_cpu_node_remove(void)
{
	platform_device_unregister(tinycv_cpu_device);
	platform_driver_unregister(&tinycv_cpu_driver);
}
