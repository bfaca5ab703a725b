// SPDX-License-Identifier: MIT
#include "frame.h"
#include "layout.h"
#include "memory.h"

/* The last component in @plane, which is subsampled no less than the others. */
static guint component_in(const GstVideoFormatInfo *format, guint plane)
{
	guint component = format->n_components - 1;

	while (component && format->plane[component] != plane)
		component--;
	return component;
}

struct tinycv_rect tcvg_plane_rect(const struct tcvg_frame *frame, guint plane,
				   struct tinycv_rect rect)
{
	guint component = component_in(frame->format, plane);
	guint across = frame->format->w_sub[component];
	guint down = frame->format->h_sub[component];
	guint x = rect.x >> across, y = rect.y >> down;

	return (struct tinycv_rect){
		x, y, ((rect.x + rect.width - 1) >> across) + 1 - x,
		((rect.y + rect.height - 1) >> down) + 1 - y
	};
}

static guint block_bytes(const GstVideoFormatInfo *format, guint plane)
{
	return format->pixel_stride[component_in(format, plane)];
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
		struct tinycv_rect at = tcvg_plane_rect(frame, i, rect);

		plane->offset += (guint64)at.y * plane->stride +
				 (guint64)at.x * block_bytes(format, i);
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
	struct tinycv_rect all = { 0, 0, frame->image.width,
				   frame->image.height };
	bool deep = tcvg_is_deep(frame->format);

	all = tcvg_plane_rect(frame, plane, all);
	return (struct tinycv_image){
		.planes[0] = frame->image.planes[plane],
		.width = all.width,
		.height =
			all.height + (plane && frame->image.fields &&
				      tcvg_splits_chroma(frame->format,
							 frame->image.height)),
		.channels = block_bytes(frame->format, plane) >> deep,
		.type = deep ? TINYCV_TYPE_U16 : TINYCV_TYPE_U8,
	};
}

static bool import_plane(struct tinycv_plane *plane, GstAllocator *importer,
			 GstBuffer *buffer, gsize offset)
{
	GstMemory *memory;
	guint index, count;
	gsize skip;

	if (!gst_buffer_find_memory(buffer, offset, 1, &index, &count, &skip))
		return false;

	memory = gst_buffer_peek_memory(buffer, index);
	plane->offset = memory->offset + skip;
	plane->buffer = tcvg_allocator_import(importer, memory);
	return plane->buffer;
}

static const char *attach(struct tcvg_frame *frame, GstAllocator *importer,
			  GstBuffer *buffer, const GstVideoInfo *layout,
			  GstMapFlags access)
{
	struct tinycv_plane *planes = frame->image.planes;
	guint count = frame->format->n_planes, imported = 0;
	const char *why;

	while (imported < count &&
	       import_plane(&planes[imported], importer, buffer,
			    layout->offset[imported])) {
		planes[imported].stride = layout->stride[imported];
		imported++;
	}
	if (imported == count)
		return NULL;

	why = tcvg_map(&frame->mapping, buffer, layout, access);
	for (guint i = 0; !why && i < count; i++)
		planes[i] = (struct tinycv_plane){
			.data = frame->mapping.data[i],
			.stride = frame->mapping.info.stride[i],
		};
	return why;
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
		return "the crop metadata is empty or leaves the frame";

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

static void set_colours(struct tinycv_image *image, const GstVideoInfo *info)
{
	if (!GST_VIDEO_INFO_IS_YUV(info))
		return;
	if (info->colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255)
		image->range = TINYCV_RANGE_FULL;
	if (info->colorimetry.matrix == GST_VIDEO_COLOR_MATRIX_BT709)
		image->matrix = TINYCV_MATRIX_BT709;
}

const char *tcvg_frame_open(struct tcvg_frame *frame, GstAllocator *importer,
			    GstBuffer *buffer, const GstVideoInfo *info,
			    enum tinycv_fields fields, GstMapFlags access)
{
	GstVideoInfo layout;
	const char *why = tcvg_read_layout(&layout, buffer, info, fields);

	if (why)
		return why;

	*frame = (struct tcvg_frame){
		.image.width = layout.width,
		.image.height = layout.height,
		.image.format = tcvg_format(info->finfo)->format,
		.image.fields = fields,
		.format = info->finfo,
	};
	set_colours(&frame->image, info);
	why = attach(frame, importer, buffer, &layout, access);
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
