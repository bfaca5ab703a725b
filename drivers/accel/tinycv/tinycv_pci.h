/* SPDX-License-Identifier: GPL-2.0-only */
/* The accelerator behind QEMU's ivshmem-doorbell device. */
#ifndef TINYCV_PCI_H
#define TINYCV_PCI_H

extern struct pci_driver tinycv_pci_driver;

#endif /* TINYCV_PCI_H */
