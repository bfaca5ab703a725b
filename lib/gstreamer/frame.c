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

/* Each field is a whole image, so interlaced chroma has an even number of rows. */
static guint rows_in_plane(const struct tcvg_frame *frame, guint plane)
{
	guint rows = rows_of(frame->format, plane, frame->image.height);

	if (frame->image.fields && frame->format->h_sub[plane] &&
	    frame->image.height % 4 == 2)
		return rows + 1;
	return rows;
}

struct tcvg_frame tcvg_frame_part(const struct tcvg_frame *frame,
				  struct tinycv_rect rect)
{
	const GstVideoFormatInfo *format = frame->format;
	struct tcvg_frame part = {
		.image = frame->image,
		.crop = { 0, 0, rect.width, rect.height },
		.format = format,
	};

	for (guint i = 0; i < format->n_planes; i++) {
		struct tinycv_plane *plane = &part.image.planes[i];

		plane->offset +=
			(guint64)rows_of(format, i, rect.y) * plane->stride +
			(guint64)columns_of(format, i, rect.x) *
				format->pixel_stride[i];
	}
	part.image.width = rect.width;
	part.image.height = rect.height;
	return part;
}

struct tcvg_frame tcvg_frame_field(const struct tcvg_frame *frame, guint parity)
{
	struct tcvg_frame field = *frame;

	field.image.fields = TINYCV_FIELDS_NONE;
	if (!frame->image.fields || frame->crop.height == 1)
		return field;

	for (guint i = 0; i < frame->format->n_planes; i++) {
		struct tinycv_plane *plane = &field.image.planes[i];

		plane->offset += (guint64)parity * plane->stride;
		plane->stride *= 2;
	}
	field.image.height = (frame->image.height + 1 - parity) / 2;
	field.crop.y = (frame->crop.y + 1 - parity) / 2;
	field.crop.height = field.image.height - field.crop.y;
	return field;
}

struct tinycv_image tcvg_frame_plane(const struct tcvg_frame *frame,
				     guint plane)
{
	return (struct tinycv_image){
		.planes[0] = frame->image.planes[plane],
		.width = columns_of(frame->format, plane, frame->image.width),
		.height = rows_in_plane(frame, plane),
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

	/* The image starts at a whole sample of chroma, and in the top field. */
	*crop = seen;
	crop->x %= 1U << frame->format->w_sub[1];
	crop->y %= (frame->image.fields ? 2U : 1U) << frame->format->h_sub[1];
	frame->image =
		tcvg_frame_part(frame,
				(struct tinycv_rect){ seen.x - crop->x,
						      seen.y - crop->y,
						      seen.width + crop->x,
						      seen.height + crop->y })
			.image;
	return NULL;
}

/*
 * A buffer that was laid out for progressive frames may lack the last row of
 * chroma. The library cannot tell: it would read the next plane, or past the end.
 */
static const char *check_room(const struct tcvg_frame *frame, GstBuffer *buffer,
			      const GstVideoInfo *info)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	const gsize *offsets = meta ? meta->offset : info->offset;
	guint planes = frame->format->n_planes;

	for (guint i = 1; frame->image.fields && i < planes; i++) {
		struct tinycv_image plane = tcvg_frame_plane(frame, i);
		guint64 end =
			offsets[i] +
			(guint64)(plane.height - 1) * plane.planes->stride +
			(guint64)plane.width * plane.channels;
		bool fits = end <= gst_buffer_get_size(buffer);

		for (guint other = 0; other < planes; other++)
			if (offsets[other] > offsets[i] && offsets[other] < end)
				fits = false;
		if (!fits && plane.height > rows_of(frame->format, i,
						    frame->image.height))
			return "a field lacks a row of chroma; make the height a multiple of 4";
	}
	return NULL;
}

const char *tcvg_frame_open(struct tcvg_frame *frame, GstAllocator *importer,
			    GstBuffer *buffer, const GstVideoInfo *info,
			    enum tinycv_fields fields, GstMapFlags access)
{
	const char *why;

	*frame = (struct tcvg_frame){
		.image.format = tcvg_format_of(GST_VIDEO_INFO_FORMAT(info)),
		.image.fields = fields,
		.format = info->finfo,
	};
	why = is_all_dmabufs(buffer) ? import(frame, importer, buffer, info) :
				       map(frame, buffer, info, access);
	if (why)
		return why;

	why = check_room(frame, buffer, info) ?: narrow(frame, buffer, info);
	if (why)
		tcvg_frame_close(frame);
	return why;
}

void tcvg_frame_close(struct tcvg_frame *frame)
{
	if (frame->image.planes[0].data)
		gst_video_frame_unmap(&frame->mapping);
}
