/* SPDX-License-Identifier: GPL-2.0-only */
/* The node that needs no accelerator. */
#ifndef TINYCV_CPU_NODE_H
#define TINYCV_CPU_NODE_H

int tinycv_cpu_node_add(void);
void tinycv_cpu_node_remove(void);

#endif /* TINYCV_CPU_NODE_H */
