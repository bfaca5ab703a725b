// SPDX-License-Identifier: MIT
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

#include "node.h"

#define NODE_FOLDER "/dev/accel"
#define NODE_PREFIX "accel"
#define DRIVER_NAME "tinycv"
#define INTERFACE_MAJOR 1

enum rank {
	RANK_USELESS,
	RANK_CPU,
	RANK_ACCEL
};

int tcvl_node_ioctl(const struct tcvl_node *node, unsigned long request,
		    void *arg)
{
	if (node->fd < 0)
		return -ENODEV;

	while (ioctl(node->fd, request, arg))
		if (errno != EINTR)
			return -errno;
	return 0;
}

int tcvl_node_query(const struct tcvl_node *node,
		    enum drm_tinycv_query_type type, void *answer, size_t size)
{
	struct drm_tinycv_query query = {
		.type = type,
		.size = size,
		.pointer = (uintptr_t)answer,
	};

	memset(answer, 0, size);
	return tcvl_node_ioctl(node, DRM_IOCTL_TINYCV_QUERY, &query);
}

/* All zero if the node does not answer. */
static struct drm_tinycv_info node_info(const struct tcvl_node *node)
{
	struct drm_tinycv_info info;

	tcvl_node_query(node, DRM_TINYCV_QUERY_INFO, &info, sizeof(info));
	return info;
}

static bool is_ours(const struct tcvl_node *node)
{
	drmVersionPtr version = drmGetVersion(node->fd);
	bool ours = version && !strcmp(version->name, DRIVER_NAME);

	drmFreeVersion(version);
	return ours && node_info(node).version_major == INTERFACE_MAJOR;
}

/* Records no message: a search passes over nodes without failing. */
static int open_quietly(struct tcvl_node *node, const char *path)
{
	int err = -ENODEV;

	node->path = NULL;
	node->fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (node->fd < 0)
		return -errno;

	if (is_ours(node)) {
		node->path = strdup(path);
		err = node->path ? 0 : -ENOMEM;
	}
	if (err)
		tcvl_node_close(node);
	return err;
}

int tcvl_node_open(struct tcvl_node *node, const char *path)
{
	int err = open_quietly(node, path);

	if (err == -ENODEV)
		return tcvl_fail(err, "%s is not a tinycv node", path);
	return err ? tcvl_fail_with(err, path) : 0;
}

void tcvl_node_close(struct tcvl_node *node)
{
	if (node->fd >= 0)
		close(node->fd);
	free(node->path);
	*node = (struct tcvl_node){ .fd = -1 };
}

static enum rank rank_for(const struct tcvl_node *node,
			  enum tinycv_engine engine)
{
	struct drm_tinycv_info info = node_info(node);

	if (engine == TINYCV_ENGINE_CPU && !info.cpu_ops)
		return RANK_USELESS;
	if (info.accel_state == DRM_TINYCV_ACCEL_UP)
		return RANK_ACCEL;
	if (engine == TINYCV_ENGINE_ACCEL || !info.cpu_ops)
		return RANK_USELESS;
	return RANK_CPU;
}

int tcvl_node_check_engine(const struct tcvl_node *node,
			   enum tinycv_engine engine)
{
	const char *name = tinycv_engine_name(engine);

	if (engine == TINYCV_ENGINE_AUTO || engine == TINYCV_ENGINE_USER)
		return 0;
	if (!node->path)
		return tcvl_fail(-ENODEV, "no %s engine: no node is open",
				 name);
	if (rank_for(node, engine) == RANK_USELESS)
		return tcvl_fail(-ENODEV, "no %s engine on %s", name,
				 node->path);
	return 0;
}

/* Moves the node called @name to @best if it is the better one. */
static int consider(struct tcvl_node *best, const char *name,
		    enum tinycv_engine engine)
{
	char path[sizeof(NODE_FOLDER) + NAME_MAX + 1];
	struct tcvl_node node;
	int err;

	snprintf(path, sizeof(path), NODE_FOLDER "/%s", name);
	err = open_quietly(&node, path);
	if (err)
		return err;

	if (rank_for(&node, engine) > rank_for(best, engine)) {
		tcvl_node_close(best);
		*best = node;
	} else {
		tcvl_node_close(&node);
	}
	return 0;
}

static int is_node(const struct dirent *entry)
{
	return !strncmp(entry->d_name, NODE_PREFIX, strlen(NODE_PREFIX));
}

/* Running short must not pass for a machine with no driver. */
static bool is_shortage(int err)
{
	return err == -ENOMEM || err == -EMFILE || err == -ENFILE;
}

int tcvl_node_find(struct tcvl_node *node, enum tinycv_engine engine)
{
	struct dirent **entries = NULL;
	int count = scandir(NODE_FOLDER, &entries, is_node, versionsort);
	int err = count < 0 ? -errno : 0;
	bool denied = false;

	*node = (struct tcvl_node){ .fd = -1 };
	for (int i = 0; i < count; i++) {
		if (!is_shortage(err) && rank_for(node, engine) != RANK_ACCEL)
			err = consider(node, entries[i]->d_name, engine);
		denied |= err == -EACCES;
		free(entries[i]);
	}
	free(entries);

	if (is_shortage(err)) {
		tcvl_node_close(node);
		return tcvl_fail_with(err, NODE_FOLDER);
	}
	if (node->path || engine == TINYCV_ENGINE_AUTO)
		return 0;
	return tcvl_fail(-ENODEV, "no %s engine: %s in " NODE_FOLDER,
			 tinycv_engine_name(engine),
			 denied ? "no permission to open a node" :
				  "no tinycv node offers it");
}
