// SPDX-License-Identifier: MIT
#include "frame.h"
#include "memory.h"

/* Of these formats, plane n is subsampled as component n is. */
static guint columns_of(const GstVideoFormatInfo *format, guint plane,
			guint width)
{
	return GST_VIDEO_FORMAT_INFO_SCALE_WIDTH(format, plane, (gint)width);
}

static guint rows_of(const GstVideoFormatInfo *format, guint plane,
		     guint height)
{
	return GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT(format, plane, (gint)height);
}

struct tinycv_image tcvg_frame_part(const struct tcvg_frame *frame,
				    struct tinycv_rect part)
{
	const GstVideoFormatInfo *format = frame->format;
	struct tinycv_image image = frame->image;

	for (guint i = 0; i < format->n_planes; i++) {
		struct tinycv_plane *plane = &image.planes[i];

		plane->offset +=
			(guint64)rows_of(format, i, part.y) * plane->stride +
			(guint64)columns_of(format, i, part.x) *
				format->pixel_stride[i];
	}
	image.width = part.width;
	image.height = part.height;
	return image;
}

struct tinycv_image tcvg_frame_plane(const struct tcvg_frame *frame,
				     guint plane)
{
	return (struct tinycv_image){
		.planes[0] = frame->image.planes[plane],
		.width = columns_of(frame->format, plane, frame->image.width),
		.height = rows_of(frame->format, plane, frame->image.height),
		.channels = frame->format->pixel_stride[plane],
	};
}

static bool is_all_dmabufs(GstBuffer *buffer)
{
	for (guint i = 0; i < gst_buffer_n_memory(buffer); i++)
		if (!gst_is_dmabuf_memory(gst_buffer_peek_memory(buffer, i)))
			return false;
	return true;
}

static const char *import_plane(struct tinycv_plane *plane,
				GstAllocator *importer, GstBuffer *buffer,
				gsize offset)
{
	GstMemory *memory;
	guint index, count;
	gsize skip;

	if (!gst_buffer_find_memory(buffer, offset, 1, &index, &count, &skip))
		return "a plane lies outside its buffer";

	memory = gst_buffer_peek_memory(buffer, index);
	plane->offset = memory->offset + skip;
	return tcvg_explain(tcvg_allocator_import(importer, memory,
						  &plane->buffer));
}

static const char *import(struct tcvg_frame *frame, GstAllocator *importer,
			  GstBuffer *buffer, const GstVideoInfo *info)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	const gsize *offsets = meta ? meta->offset : info->offset;
	const gint *strides = meta ? meta->stride : info->stride;
	const char *why = NULL;

	frame->image.width = meta ? meta->width : (guint)info->width;
	frame->image.height = meta ? meta->height : (guint)info->height;
	for (guint i = 0; i < frame->format->n_planes && !why; i++) {
		frame->image.planes[i].stride = strides[i];
		why = import_plane(&frame->image.planes[i], importer, buffer,
				   offsets[i]);
	}
	return why;
}

static const char *map(struct tcvg_frame *frame, GstBuffer *buffer,
		       const GstVideoInfo *info, GstMapFlags access)
{
	GstVideoFrame *mapping = &frame->mapping;

	if (!gst_video_frame_map(mapping, info, buffer,
				 access | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
		return "a buffer is too small, or cannot be mapped";

	frame->image.width = mapping->info.width;
	frame->image.height = mapping->info.height;
	for (guint i = 0; i < frame->format->n_planes; i++) {
		frame->image.planes[i].data = mapping->data[i];
		frame->image.planes[i].stride = mapping->info.stride[i];
	}
	return NULL;
}

/* Without crop metadata, the caps tell how much of the frame is picture. */
static const char *narrow(struct tcvg_frame *frame, GstBuffer *buffer,
			  const GstVideoInfo *info)
{
	const GstVideoCropMeta *meta = gst_buffer_get_video_crop_meta(buffer);
	struct tinycv_rect seen = { 0, 0, info->width, info->height };
	struct tinycv_rect *crop = &frame->crop;

	if (meta)
		seen = (struct tinycv_rect){ meta->x, meta->y, meta->width,
					     meta->height };
	if (!seen.width || (guint64)seen.x + seen.width > frame->image.width ||
	    !seen.height || (guint64)seen.y + seen.height > frame->image.height)
		return meta ? "the crop metadata is empty or leaves the frame" :
			      "the video metadata is smaller than the caps";

	*crop = seen;
	crop->x %= 1U << frame->format->w_sub[1];
	crop->y %= 1U << frame->format->h_sub[1];
	frame->image = tcvg_frame_part(frame, (struct tinycv_rect){
						      seen.x - crop->x,
						      seen.y - crop->y,
						      seen.width + crop->x,
						      seen.height + crop->y });
	return NULL;
}

const char *tcvg_frame_open(struct tcvg_frame *frame, GstAllocator *importer,
			    GstBuffer *buffer, const GstVideoInfo *info,
			    GstMapFlags access)
{
	const char *why;

	*frame = (struct tcvg_frame){
		.image.format = tcvg_format_of(GST_VIDEO_INFO_FORMAT(info)),
		.format = info->finfo,
	};
	why = is_all_dmabufs(buffer) ? import(frame, importer, buffer, info) :
				       map(frame, buffer, info, access);
	if (why)
		return why;

	why = narrow(frame, buffer, info);
	if (why)
		tcvg_frame_close(frame);
	return why;
}

void tcvg_frame_close(struct tcvg_frame *frame)
{
	if (frame->image.planes[0].data)
		gst_video_frame_unmap(&frame->mapping);
}
