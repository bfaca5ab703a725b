// SPDX-License-Identifier: MIT
#include "memory.h"

/* One for each context that has seen a memory, in a list that hangs on it. */
struct import {
	struct import *next;
	/* The buffer keeps it alive, so no other can take its address. */
	struct tinycv *ctx;
	struct tinycv_buffer *buffer;
};

/* The branches of a tee meet the same memory at the same time. */
static GMutex imports_lock;

static GQuark imports_quark(void)
{
	return g_quark_from_static_string("tinycv-imports");
}

static void free_imports(gpointer list)
{
	for (struct import *import = list, *next; import; import = next) {
		next = import->next;
		tinycv_buffer_destroy(import->buffer);
		g_free(import);
	}
}

static void remember(GstMemory *memory, struct tinycv *ctx,
		     struct tinycv_buffer *buffer)
{
	GstMiniObject *owner = GST_MINI_OBJECT(memory);
	struct import *import = g_new(struct import, 1);

	import->next = gst_mini_object_steal_qdata(owner, imports_quark());
	import->ctx = ctx;
	import->buffer = buffer;
	gst_mini_object_set_qdata(owner, imports_quark(), import, free_imports);
}

int tcvg_memory_buffer(GstMemory *memory, struct tinycv *ctx,
		       struct tinycv_buffer **buffer)
{
	struct import *import;
	int err = 0;

	/* A part of a memory is often made anew for each frame. */
	memory = memory->parent ?: memory;

	g_mutex_lock(&imports_lock);
	import = gst_mini_object_get_qdata(GST_MINI_OBJECT(memory),
					   imports_quark());
	while (import && import->ctx != ctx)
		import = import->next;
	if (import) {
		*buffer = import->buffer;
	} else {
		err = tinycv_buffer_import(ctx,
					   gst_dmabuf_memory_get_fd(memory),
					   buffer);
		if (!err)
			remember(memory, ctx, *buffer);
	}
	g_mutex_unlock(&imports_lock);
	return err;
}

typedef struct {
	GstDmaBufAllocator parent;
	struct tinycv *ctx;
} TcvgAllocator;

typedef GstDmaBufAllocatorClass TcvgAllocatorClass;

GType tcvg_allocator_get_type(void);
G_DEFINE_TYPE(TcvgAllocator, tcvg_allocator, GST_TYPE_DMABUF_ALLOCATOR)

/* If the driver has no buffer to give, the user engine can do without. */
static GstMemory *allocate(GstAllocator *allocator, gsize size,
			   GstAllocationParams *params)
{
	struct tinycv *ctx = ((TcvgAllocator *)allocator)->ctx;
	gsize whole = params->prefix + size + params->padding;
	struct tinycv_buffer *buffer;
	GstMemory *memory;
	int fd;

	if (tinycv_buffer_create(ctx, whole, &buffer) ||
	    tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd)) {
		GST_WARNING_OBJECT(allocator, "%s", tinycv_last_error());
		tinycv_buffer_destroy(buffer);
		return gst_allocator_alloc(NULL, size, params);
	}

	memory = gst_dmabuf_allocator_alloc_with_flags(
		allocator, fd, whole, GST_FD_MEMORY_FLAG_KEEP_MAPPED);
	gst_memory_resize(memory, params->prefix, size);
	remember(memory, ctx, buffer);
	return memory;
}

static void finalize(GObject *object)
{
	tinycv_close(((TcvgAllocator *)object)->ctx);
	G_OBJECT_CLASS(tcvg_allocator_parent_class)->finalize(object);
}

static void tcvg_allocator_class_init(TcvgAllocatorClass *class)
{
	G_OBJECT_CLASS(class)->finalize = finalize;
	GST_ALLOCATOR_CLASS(class)->alloc = allocate;
}

static void tcvg_allocator_init(TcvgAllocator *self)
{
	GST_OBJECT_FLAG_UNSET(self, GST_ALLOCATOR_FLAG_CUSTOM_ALLOC);
}

GstAllocator *tcvg_allocator_new(struct tinycv *ctx)
{
	TcvgAllocator *self = g_object_new(tcvg_allocator_get_type(), NULL);

	self->ctx = ctx;
	return gst_object_ref_sink(self);
}
