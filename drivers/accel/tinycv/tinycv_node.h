/* SPDX-License-Identifier: GPL-2.0-only */
/* A node as programs see it: its file operations and its ioctls. */
#ifndef TINYCV_NODE_H
#define TINYCV_NODE_H

struct device;
struct tinycv_device;

/* Both are managed: unbinding @dev unplugs the node. */
struct tinycv_device *tinycv_node_create(struct device *dev);
int tinycv_node_register(struct tinycv_device *tdev);

/* The buses whose probes make a node for each accelerator. */
extern struct pci_driver tinycv_pci_driver;
extern struct platform_driver tinycv_platform_driver;

#endif /* TINYCV_NODE_H */
