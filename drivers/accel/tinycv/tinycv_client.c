// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_drv.h>
#include <drm/drm_file.h>
#include <drm/drm_print.h>
#include <linux/cred.h>
#include <linux/dma-fence.h>
#include <linux/slab.h>

#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_user.h"

int tinycv_client_open(struct drm_device *drm, struct drm_file *file)
{
	struct tinycv_device *tdev = to_tinycv_device(drm);
	struct tinycv_client *client;

	client = kzalloc(sizeof(*client), GFP_KERNEL_ACCOUNT);
	if (!client)
		return -ENOMEM;

	client->user = tinycv_user_lookup(current_uid());
	if (!client->user) {
		kfree(client);
		return -ENOMEM;
	}

	kref_init(&client->ref);
	drm_dev_get(drm);
	client->tdev = tdev;
	client->context = dma_fence_context_alloc(1);
	client->id = tinycv_file_id(file, client->context);
	mutex_init(&client->submit_lock);
	spin_lock_init(&client->queue_lock);
	INIT_LIST_HEAD(&client->queue);
	spin_lock_init(&client->park_lock);
	INIT_LIST_HEAD(&client->parked);
	mutex_init(&client->syncobj_lock);
	INIT_LIST_HEAD(&client->points);
	file->driver_priv = client;
	return 0;
}

static void tinycv_client_release(struct kref *ref)
{
	struct tinycv_client *client =
		container_of(ref, struct tinycv_client, ref);

	mutex_destroy(&client->syncobj_lock);
	mutex_destroy(&client->submit_lock);
	tinycv_user_put(client->user);
	drm_dev_put(&client->tdev->drm);
	kfree(client);
}

struct tinycv_client *tinycv_client_get(struct tinycv_client *client)
{
	kref_get(&client->ref);
	return client;
}

void tinycv_client_put(struct tinycv_client *client)
{
	kref_put(&client->ref, tinycv_client_release);
}

void tinycv_client_show_fdinfo(struct drm_printer *p, struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;

	if (client->tdev->engine)
		drm_printf(p, "drm-engine-accel:\t%lld ns\n",
			   atomic64_read(&client->accel_ns));
	if (TINYCV_HAS_CPU)
		drm_printf(p, "drm-engine-cpu:\t%lld ns\n",
			   atomic64_read(&client->cpu_ns));
	drm_show_memory_stats(p, file);
}
