// SPDX-License-Identifier: GPL-2.0-only
/* An accelerator that the device tree describes. */
#include <linux/clk.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/of_reserved_mem.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>
#include <linux/property.h>
#include <linux/reset.h>

#include "tinycv_compat.h"
#include "tinycv_engine.h"
#include "tinycv_node.h"

/* Longer than a frame at video rates, so that a stream keeps the power on. */
#define AUTOSUSPEND_MS 200

struct tinycv_platform {
	struct tinycv_engine *engine;
	struct clk *clk;
	struct reset_control *reset;
	bool powered;
};

static int tinycv_platform_power_on(struct tinycv_platform *plat)
{
	int err = clk_prepare_enable(plat->clk);

	if (err)
		return err;

	err = reset_control_deassert(plat->reset);
	if (err)
		clk_disable_unprepare(plat->clk);
	plat->powered = !err;
	return err;
}

static void tinycv_platform_power_off(void *data)
{
	struct tinycv_platform *plat = data;

	if (!plat->powered)
		return;
	reset_control_assert(plat->reset);
	clk_disable_unprepare(plat->clk);
	plat->powered = false;
}

static int tinycv_platform_get_power(struct device *dev,
				     struct tinycv_platform *plat)
{
	int err;

	plat->clk = devm_clk_get_optional(dev, NULL);
	if (IS_ERR(plat->clk))
		return dev_err_probe(dev, PTR_ERR(plat->clk), "no clock\n");

	plat->reset = devm_reset_control_get_optional_exclusive(dev, NULL);
	if (IS_ERR(plat->reset))
		return dev_err_probe(dev, PTR_ERR(plat->reset), "no reset\n");

	err = tinycv_platform_power_on(plat);
	if (err)
		return err;
	return devm_add_action_or_reset(dev, tinycv_platform_power_off, plat);
}

static void tinycv_platform_put_region(void *dev)
{
	of_reserved_mem_device_release(dev);
}

/* A memory-region, if there is one, holds the ring. */
static int tinycv_platform_get_region(struct device *dev)
{
	int err;

	if (!device_property_present(dev, "memory-region"))
		return 0;

	err = of_reserved_mem_device_init(dev);
	if (err)
		return dev_err_probe(dev, err,
				     "cannot use its memory-region\n");
	return devm_add_action_or_reset(dev, tinycv_platform_put_region, dev);
}

static struct tinycv_engine *
tinycv_platform_engine(struct platform_device *pdev)
{
	void __iomem *regs, *doorbell = NULL;
	struct tinycv_device *tdev;
	struct resource *page;
	int irq;

	regs = devm_platform_get_and_ioremap_resource(pdev, 0, &page);
	if (IS_ERR(regs))
		return ERR_CAST(regs);
	if (resource_size(page) < TINYCV_HW_PAGE_SIZE)
		return ERR_PTR(-EINVAL);

	if (platform_get_resource(pdev, IORESOURCE_MEM, 1))
		doorbell = devm_platform_ioremap_resource(pdev, 1);
	if (IS_ERR(doorbell))
		return ERR_CAST(doorbell);

	irq = platform_get_irq(pdev, 0);
	if (irq < 0)
		return ERR_PTR(irq);

	tdev = tinycv_node_create(&pdev->dev);
	if (IS_ERR(tdev))
		return ERR_CAST(tdev);

	return tinycv_engine_probe(tdev, regs, doorbell, irq);
}

static int tinycv_platform_start(struct platform_device *pdev,
				 struct tinycv_platform *plat)
{
	struct device *dev = &pdev->dev;
	int err;

	err = tinycv_platform_get_region(dev);
	if (!err)
		err = tinycv_platform_get_power(dev, plat);
	if (err)
		return err;

	plat->engine = tinycv_platform_engine(pdev);
	if (IS_ERR(plat->engine))
		return dev_err_probe(dev, PTR_ERR(plat->engine),
				     "no working accelerator\n");
	return tinycv_node_register(plat->engine->tdev);
}

/*
 * Managed resources stop the device, and so need its power domain. The bus detaches
 * that before it would release them, so they are a group that goes earlier.
 */
static int tinycv_platform_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct tinycv_platform *plat;
	int err;

	plat = devm_kzalloc(dev, sizeof(*plat), GFP_KERNEL);
	if (!plat || !devres_open_group(dev, plat, GFP_KERNEL))
		return -ENOMEM;
	platform_set_drvdata(pdev, plat);

	err = tinycv_platform_start(pdev, plat);
	if (err) {
		devres_release_group(dev, plat);
		return err;
	}

	pm_runtime_set_active(dev);
	pm_runtime_set_autosuspend_delay(dev, AUTOSUSPEND_MS);
	pm_runtime_use_autosuspend(dev);
	pm_runtime_enable(dev);
	return 0;
}

static TINYCV_REMOVE_TYPE tinycv_platform_remove(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;

	pm_runtime_get_sync(dev);
	pm_runtime_disable(dev);
	devres_release_group(dev, platform_get_drvdata(pdev));

	pm_runtime_dont_use_autosuspend(dev);
	pm_runtime_put_noidle(dev);
	pm_runtime_set_suspended(dev);
	return TINYCV_REMOVED;
}

static int tinycv_platform_runtime_suspend(struct device *dev)
{
	struct tinycv_platform *plat = dev_get_drvdata(dev);

	tinycv_engine_sleep(plat->engine);
	tinycv_platform_power_off(plat);
	return 0;
}

static int tinycv_platform_runtime_resume(struct device *dev)
{
	struct tinycv_platform *plat = dev_get_drvdata(dev);
	int err = tinycv_platform_power_on(plat);

	if (!err)
		tinycv_engine_wake(plat->engine);
	return err;
}

static int tinycv_platform_suspend(struct device *dev)
{
	struct tinycv_platform *plat = dev_get_drvdata(dev);
	int err;

	tinycv_engine_pause(plat->engine);
	err = pm_runtime_force_suspend(dev);
	if (err)
		tinycv_engine_unpause(plat->engine);
	return err;
}

static int tinycv_platform_resume(struct device *dev)
{
	struct tinycv_platform *plat = dev_get_drvdata(dev);
	int err = pm_runtime_force_resume(dev);

	tinycv_engine_unpause(plat->engine);
	return err;
}

/* So that the next kernel does not meet DMA from this one. */
static void tinycv_platform_shutdown(struct platform_device *pdev)
{
	struct tinycv_platform *plat = platform_get_drvdata(pdev);

	tinycv_engine_pause(plat->engine);
	pm_runtime_disable(&pdev->dev);
	if (plat->powered)
		tinycv_engine_sleep(plat->engine);
}

static const struct dev_pm_ops tinycv_platform_pm = {
	SYSTEM_SLEEP_PM_OPS(tinycv_platform_suspend, tinycv_platform_resume)
		RUNTIME_PM_OPS(tinycv_platform_runtime_suspend,
			       tinycv_platform_runtime_resume, NULL)
};

static const struct of_device_id tinycv_platform_ids[] = {
	{ .compatible = "tinycv,accel-v2" },
	{}
};
MODULE_DEVICE_TABLE(of, tinycv_platform_ids);

struct platform_driver tinycv_platform_driver = {
	.probe = tinycv_platform_probe,
	.remove = tinycv_platform_remove,
	.shutdown = tinycv_platform_shutdown,
	.driver = {
		.name = "tinycv",
		.of_match_table = tinycv_platform_ids,
		.pm = pm_ptr(&tinycv_platform_pm),
	},
};
