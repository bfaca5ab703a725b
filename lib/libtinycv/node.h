/* SPDX-License-Identifier: MIT */
/* Finding, opening and querying a device node of the driver. */
#ifndef TCVL_NODE_H
#define TCVL_NODE_H

#include "errors.h"

/*
 * An open node, or none.
 * @inherited: It was open in the process that forked this one. @fd is -1.
 * @problem: With no node, why one was passed over; otherwise empty.
 */
struct tcvl_node {
	int fd;
	char *path;
	bool inherited;
	char problem[TCVL_MESSAGE_SIZE];
};

int tcvl_node_open(struct tcvl_node *node, const char *path);

/* Opens the best node for @engine. On auto, finding none is a success. */
int tcvl_node_find(struct tcvl_node *node, enum tinycv_engine engine);

void tcvl_node_close(struct tcvl_node *node);

/* For the child of a fork(), which shares the open file and all its handles. */
void tcvl_node_leave_to_parent(struct tcvl_node *node);

/*
 * Returns 0 or -errno, and records no message. With no node, as with one that
 * was unbound, that is -ENODEV. Unlike drmIoctl() it passes -EAGAIN on.
 * The library calls nothing of libdrm, so that it loads where that is absent.
 */
int tcvl_node_ioctl(const struct tcvl_node *node, unsigned long request,
		    void *arg);

/* Returns as tcvl_node_ioctl(). Bytes that the driver leaves out are zero. */
int tcvl_node_query(const struct tcvl_node *node,
		    enum drm_tinycv_query_type type, void *answer, size_t size);

/* Returns as tcvl_node_ioctl(). */
int tcvl_syncobj_create(const struct tcvl_node *node, u32 flags, u32 *handle);
void tcvl_syncobj_destroy(const struct tcvl_node *node, u32 handle);

/* Fails unless @engine needs no node, or is up on this one. */
int tcvl_node_check_engine(const struct tcvl_node *node,
			   enum tinycv_engine engine);

#endif /* TCVL_NODE_H */
