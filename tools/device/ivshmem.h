/* SPDX-License-Identifier: MIT */
/* An ivshmem server for one QEMU, in which this process is peer 0. */
#ifndef DEVICE_IVSHMEM_H
#define DEVICE_IVSHMEM_H

#include <stdbool.h>

struct ivshmem {
	int listener;
	int connection;
	int page_fd;
	int doorbell_fd;
	int interrupt_fd;
	void *page;
};

/* These exit with a message when they fail. */
void ivshmem_listen(struct ivshmem *link, const char *path);
void ivshmem_accept(struct ivshmem *link);

/* Waits for the doorbell, for ever if @ms is -1. False once QEMU has gone. */
bool ivshmem_wait(const struct ivshmem *link, int ms);
void ivshmem_interrupt(const struct ivshmem *link);

#endif /* DEVICE_IVSHMEM_H */
