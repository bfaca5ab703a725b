// SPDX-License-Identifier: MIT
#include "memory.h"

/* @buffers has the library's buffer for each GstMemory that @ctx has seen. */
typedef struct {
	GstDmaBufAllocator parent;
	GWeakRef element;
	struct tinycv *ctx;
	uint32_t flags;
	GHashTable *buffers;
} TcvgAllocator;

typedef GstDmaBufAllocatorClass TcvgAllocatorClass;

GType tcvg_allocator_get_type(void);
G_DEFINE_TYPE(TcvgAllocator, tcvg_allocator, GST_TYPE_DMABUF_ALLOCATOR)

/*
 * Any thread may free a memory, and several elements may have imported it. The
 * lock covers the list and each allocator's buffers.
 */
static GMutex lock;
static GList *allocators;

static void forget(gpointer memory)
{
	g_mutex_lock(&lock);
	for (GList *at = allocators; at; at = at->next)
		g_hash_table_remove(((TcvgAllocator *)at->data)->buffers,
				    memory);
	g_mutex_unlock(&lock);
}

/* The caller holds the lock. */
static void remember(TcvgAllocator *self, GstMemory *memory,
		     struct tinycv_buffer *buffer)
{
	GQuark watched = g_quark_from_static_string("tinycv-imported");

	g_hash_table_insert(self->buffers, memory, buffer);
	if (!gst_mini_object_get_qdata(GST_MINI_OBJECT(memory), watched))
		gst_mini_object_set_qdata(GST_MINI_OBJECT(memory), watched,
					  memory, forget);
}

struct tinycv_buffer *tcvg_allocator_import(GstAllocator *allocator,
					    GstMemory *memory)
{
	TcvgAllocator *self = (TcvgAllocator *)allocator;
	struct tinycv_buffer *buffer;

	if (!gst_is_dmabuf_memory(memory))
		return NULL;

	/* A part of a memory is often made anew for each frame. */
	memory = memory->parent ?: memory;

	g_mutex_lock(&lock);
	buffer = g_hash_table_lookup(self->buffers, memory);
	if (!buffer &&
	    !tinycv_buffer_import(self->ctx, gst_dmabuf_memory_get_fd(memory),
				  &buffer))
		remember(self, memory, buffer);
	g_mutex_unlock(&lock);
	return buffer;
}

void tcvg_allocator_drop_imports(GstAllocator *allocator)
{
	g_mutex_lock(&lock);
	g_hash_table_remove_all(((TcvgAllocator *)allocator)->buffers);
	g_mutex_unlock(&lock);
}

/* The user engine can do without the driver's memory, but a device cannot. */
static GstMemory *do_without(TcvgAllocator *self, const char *why, gsize size,
			     GstAllocationParams *params)
{
	g_autoptr(GstElement) element = NULL;

	if (!self->flags) {
		GST_WARNING_OBJECT(self, "%s", why);
		return gst_allocator_alloc(NULL, size, params);
	}

	element = g_weak_ref_get(&self->element);
	if (element)
		GST_ELEMENT_ERROR(element, RESOURCE, NO_SPACE_LEFT, ("%s", why),
				  (NULL));
	return NULL;
}

static GstMemory *allocate(GstAllocator *allocator, gsize size,
			   GstAllocationParams *params)
{
	TcvgAllocator *self = (TcvgAllocator *)allocator;
	gsize whole = params->prefix + size + params->padding;
	struct tinycv_buffer *buffer;
	GstMemory *memory;
	int fd;

	if (tinycv_buffer_create_with(self->ctx, whole, self->flags, &buffer) ||
	    tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd)) {
		g_autofree gchar *why = g_strdup(tinycv_last_error());

		tinycv_buffer_destroy(buffer);
		return do_without(self, why, size, params);
	}

	memory = gst_dmabuf_allocator_alloc_with_flags(
		allocator, fd, whole, GST_FD_MEMORY_FLAG_KEEP_MAPPED);
	gst_memory_resize(memory, params->prefix, size);
	g_mutex_lock(&lock);
	remember(self, memory, buffer);
	g_mutex_unlock(&lock);
	return memory;
}

static void finalize(GObject *object)
{
	TcvgAllocator *self = (TcvgAllocator *)object;

	g_mutex_lock(&lock);
	allocators = g_list_remove(allocators, self);
	g_mutex_unlock(&lock);
	g_hash_table_unref(self->buffers);
	g_weak_ref_clear(&self->element);
	tinycv_close(self->ctx);
	G_OBJECT_CLASS(tcvg_allocator_parent_class)->finalize(object);
}

static void tcvg_allocator_class_init(TcvgAllocatorClass *class)
{
	G_OBJECT_CLASS(class)->finalize = finalize;
	GST_ALLOCATOR_CLASS(class)->alloc = allocate;
}

static void destroy_buffer(gpointer buffer)
{
	tinycv_buffer_destroy(buffer);
}

static void tcvg_allocator_init(TcvgAllocator *self)
{
	GST_OBJECT_FLAG_UNSET(self, GST_ALLOCATOR_FLAG_CUSTOM_ALLOC);
	self->buffers = g_hash_table_new_full(NULL, NULL, NULL, destroy_buffer);
	g_mutex_lock(&lock);
	allocators = g_list_prepend(allocators, self);
	g_mutex_unlock(&lock);
}

GstAllocator *tcvg_allocator_new(GstElement *element, struct tinycv *ctx,
				 uint32_t flags)
{
	TcvgAllocator *self = g_object_new(tcvg_allocator_get_type(), NULL);

	g_weak_ref_init(&self->element, element);
	self->ctx = ctx;
	self->flags = flags;
	return gst_object_ref_sink(self);
}
