// SPDX-License-Identifier: MIT
#include "frame.h"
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

static bool has_extra_row(const struct tcvg_frame *frame, guint plane)
{
	return plane && frame->image.fields &&
	       tcvg_splits_chroma(frame->format, frame->image.height);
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
		.height = all.height + has_extra_row(frame, plane),
		.channels = block_bytes(frame->format, plane) >> deep,
		.type = deep ? TINYCV_TYPE_U16 : TINYCV_TYPE_U8,
	};
}

void tcvg_label(GstBuffer *buffer, const GstVideoInfo *layout, GstBuffer *model)
{
	const GstVideoCropMeta *seen =
		model ? gst_buffer_get_video_crop_meta(model) : NULL;
	GstVideoInfo copy = *layout;
	GstVideoCropMeta *crop;

	gst_buffer_add_video_meta_full(buffer, 0, copy.finfo->format,
				       copy.width, copy.height,
				       copy.finfo->n_planes, copy.offset,
				       copy.stride);
	if (!seen)
		return;
	crop = gst_buffer_add_video_crop_meta(buffer);
	crop->x = seen->x;
	crop->y = seen->y;
	crop->width = seen->width;
	crop->height = seen->height;
}

/*
 * GStreamer's own elements round a row of Bayer up to four bytes. v4l2src passes on
 * the camera's rows, and tells their length only by the size of its buffer.
 */
static gint bayer_stride(GstBuffer *buffer, const GstVideoInfo *info)
{
	gsize size = gst_buffer_get_size(buffer), stride = size / info->height;

	if (size % info->height || stride < (gsize)info->width ||
	    stride > G_MAXINT)
		return info->stride[0];
	return (gint)stride;
}

/* The video metadata of Bayer may say ENCODED and nothing more, and another DMA_DRM. */
GstBuffer *tcvg_labelled(GstBuffer *buffer, const GstVideoInfo *info)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	bool bayer = tcvg_is_bayer(info->finfo);
	GstVideoInfo layout = *info;
	GstBuffer *other;

	if (meta ? meta->format == info->finfo->format : !bayer)
		return gst_buffer_ref(buffer);

	if (meta && (!bayer || (meta->n_planes && meta->stride[0]))) {
		layout.width = (gint)meta->width;
		layout.height = (gint)meta->height;
		memcpy(layout.offset, meta->offset, sizeof(layout.offset));
		memcpy(layout.stride, meta->stride, sizeof(layout.stride));
	} else {
		layout.stride[0] = bayer_stride(buffer, info);
	}

	other = gst_buffer_new();
	for (guint i = 0; i < gst_buffer_n_memory(buffer); i++)
		gst_buffer_append_memory(other,
					 gst_buffer_get_memory(buffer, i));
	tcvg_label(other, &layout, buffer);
	return other;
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

const char *tcvg_map(GstVideoFrame *mapping, GstBuffer *buffer,
		     const GstVideoInfo *info, GstMapFlags access)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);

	if (meta && (meta->width < (guint)info->width ||
		     meta->height < (guint)info->height))
		return "the video metadata is smaller than the caps";
	if (!gst_video_frame_map(mapping, info, buffer,
				 access | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
		return "a buffer is too small, or cannot be mapped";
	return NULL;
}

/* Gives @frame its memory, in which its planes start at @offsets. */
static const char *attach(struct tcvg_frame *frame, GstAllocator *importer,
			  GstBuffer *buffer, const GstVideoInfo *info,
			  const gsize *offsets, GstMapFlags access)
{
	struct tinycv_plane *planes = frame->image.planes;
	guint count = frame->format->n_planes, imported = 0;
	const char *why;

	while (imported < count && import_plane(&planes[imported], importer,
						buffer, offsets[imported]))
		imported++;
	if (imported == count)
		return NULL;

	why = tcvg_map(&frame->mapping, buffer, info, access);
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
 * The library cannot tell where mapped memory ends. And a buffer that was laid out for
 * progressive frames may have its next plane in the last row of chroma.
 */
static const char *check_room(const struct tcvg_frame *frame, GstBuffer *buffer,
			      const gsize *offsets)
{
	guint planes = frame->format->n_planes;

	for (guint i = 0; i < planes; i++) {
		struct tinycv_image plane = tcvg_frame_plane(frame, i);
		guint64 end =
			offsets[i] +
			(guint64)(plane.height - 1) * plane.planes->stride +
			(guint64)plane.width * block_bytes(frame->format, i);
		bool fits = end <= gst_buffer_get_size(buffer);

		if (!has_extra_row(frame, i) && !fits)
			return "a buffer is too small for its frame";
		for (guint other = 0; other < planes; other++)
			if (offsets[other] > offsets[i] && offsets[other] < end)
				fits = false;
		if (has_extra_row(frame, i) && !fits)
			return TCVG_LACKS_CHROMA;
	}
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
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	const gsize *offsets = meta ? meta->offset : info->offset;
	const gint *strides = meta ? meta->stride : info->stride;
	const char *why;

	*frame = (struct tcvg_frame){
		.image.width = meta ? meta->width : (guint)info->width,
		.image.height = meta ? meta->height : (guint)info->height,
		.image.format = tcvg_format(info->finfo)->format,
		.image.fields = fields,
		.format = info->finfo,
	};
	set_colours(&frame->image, info);
	for (guint i = 0; i < info->finfo->n_planes; i++)
		frame->image.planes[i].stride = strides[i];

	why = check_room(frame, buffer, offsets) ?:
		      attach(frame, importer, buffer, info, offsets, access);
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
