// SPDX-License-Identifier: MIT
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "node.h"

#define DRIVER_NAME "tinycv"

/* The oldest driver interface that this library works with. */
#define INTERFACE_MAJOR 1
#define INTERFACE_MINOR 2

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

int tcvl_syncobj_create(const struct tcvl_node *node, u32 flags, u32 *handle)
{
	struct drm_syncobj_create create = { .flags = flags };
	int err = tcvl_node_ioctl(node, DRM_IOCTL_SYNCOBJ_CREATE, &create);

	*handle = create.handle;
	return err;
}

void tcvl_syncobj_destroy(const struct tcvl_node *node, u32 handle)
{
	struct drm_syncobj_destroy destroy = { .handle = handle };

	tcvl_node_ioctl(node, DRM_IOCTL_SYNCOBJ_DESTROY, &destroy);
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
	char name[sizeof(DRIVER_NAME)] = "";
	struct drm_version version = { .name = name, .name_len = sizeof(name) };

	return !tcvl_node_ioctl(node, DRM_IOCTL_VERSION, &version) &&
	       !memcmp(name, DRIVER_NAME, sizeof(name));
}

static int check_version(struct tcvl_node *node, const char *path)
{
	struct drm_tinycv_info info = node_info(node);

	if (info.version_major != INTERFACE_MAJOR)
		return -ENODEV;
	if (info.version_minor >= INTERFACE_MINOR)
		return 0;

	snprintf(node->problem, sizeof(node->problem),
		 "%.120s has driver %u.%u; library %s needs %u.%u or later",
		 path, info.version_major, info.version_minor, tinycv_version(),
		 INTERFACE_MAJOR, INTERFACE_MINOR);
	return -ENODEV;
}

/* Records no message, because a search skips unusable nodes. */
static int open_quietly(struct tcvl_node *node, const char *path)
{
	int err;

	*node = (struct tcvl_node){
		.fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY),
	};
	if (node->fd < 0)
		return -errno;

	err = is_ours(node) ? check_version(node, path) : -ENODEV;
	if (!err) {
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

	if (*node->problem)
		return tcvl_fail(err, "%s", node->problem);
	if (err == -ENODEV)
		return tcvl_fail(err, "%s is not a tinycv node", path);
	return err ? tcvl_fail_with(err, path) : 0;
}

void tcvl_node_close(struct tcvl_node *node)
{
	if (node->fd >= 0)
		close(node->fd);
	free(node->path);
	node->fd = -1;
	node->path = NULL;
}

void tcvl_node_leave_to_parent(struct tcvl_node *node)
{
	if (node->fd < 0)
		return;
	close(node->fd);
	node->fd = -1;
	node->inherited = true;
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

static int no_engine(const struct tcvl_node *node, enum tinycv_engine engine,
		     const char *why)
{
	return tcvl_fail(-ENODEV, "no %s engine: %s",
			 tinycv_engine_name(engine),
			 *node->problem ? node->problem : why);
}

int tcvl_node_check_engine(const struct tcvl_node *node,
			   enum tinycv_engine engine)
{
	if (engine == TINYCV_ENGINE_AUTO || engine == TINYCV_ENGINE_USER)
		return 0;
	if (node->inherited)
		return no_engine(node, engine,
				 "open a new context after fork()");
	if (!node->path)
		return no_engine(node, engine, "no node is open");
	if (rank_for(node, engine) == RANK_USELESS)
		return tcvl_fail(-ENODEV, "no %s engine on %s",
				 tinycv_engine_name(engine), node->path);
	return 0;
}

/* Opening another driver's node would wake its GPU, so ask sysfs first. */
static bool is_foreign(const char *path)
{
	char link[64], target[PATH_MAX];
	struct stat file;
	ssize_t length;

	if (stat(path, &file))
		return false;

	snprintf(link, sizeof(link), "/sys/dev/char/%u:%u/device/driver",
		 major(file.st_rdev), minor(file.st_rdev));
	length = readlink(link, target, sizeof(target) - 1);
	if (length < 0)
		return false;

	target[length] = '\0';
	return !strstr(target, "/drivers/" DRIVER_NAME);
}

/*
 * State of the search for a node.
 * @engine: The engine that the node must offer.
 * @best: The best node so far, or else the first problem with one.
 * @shortage: The -errno of running out of memory or descriptors, which must
 *	not be mistaken for a machine with no driver.
 */
struct search {
	enum tinycv_engine engine;
	struct tcvl_node best;
	enum rank rank;
	int shortage;
};

static bool is_over(const struct search *search)
{
	return search->rank == RANK_ACCEL || search->shortage;
}

static void note_failure(struct search *search, int err)
{
	if (err == -ENOMEM || err == -EMFILE || err == -ENFILE)
		search->shortage = err;
}

static void consider(struct search *search, const char *folder,
		     const char *name)
{
	struct tcvl_node node;
	char path[PATH_MAX];
	enum rank rank;
	int err;

	snprintf(path, sizeof(path), "%s/%s", folder, name);
	if (is_foreign(path))
		return;

	err = open_quietly(&node, path);
	if (err == -EACCES)
		snprintf(node.problem, sizeof(node.problem),
			 "no permission to open %.120s", path);
	if (err) {
		if (!search->best.path && !*search->best.problem)
			search->best = node;
		note_failure(search, err);
		return;
	}

	rank = rank_for(&node, search->engine);
	if (rank <= search->rank) {
		tcvl_node_close(&node);
		return;
	}

	tcvl_node_close(&search->best);
	search->best = node;
	search->rank = rank;
}

static void scan(struct search *search, const char *folder, const char *prefix)
{
	struct dirent **entries;
	int count = scandir(folder, &entries, NULL, versionsort);

	if (count < 0) {
		note_failure(search, -errno);
		return;
	}

	for (int i = 0; i < count; i++) {
		const char *name = entries[i]->d_name;

		if (!is_over(search) && !strncmp(name, prefix, strlen(prefix)))
			consider(search, folder, name);
		free(entries[i]);
	}
	free(entries);
}

int tcvl_node_find(struct tcvl_node *node, enum tinycv_engine engine)
{
	struct search search = { .engine = engine, .best.fd = -1 };

	/* On a kernel without the accel subsystem they are render nodes. */
	scan(&search, "/dev/accel", "accel");
	if (!is_over(&search))
		scan(&search, "/dev/dri", "renderD");

	*node = search.best;
	if (search.shortage) {
		tcvl_node_close(node);
		return tcvl_fail_with(search.shortage, "cannot open a node");
	}
	if (node->path || engine == TINYCV_ENGINE_AUTO)
		return 0;
	return no_engine(node, engine, "no node offers it");
}
