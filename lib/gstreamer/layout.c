// SPDX-License-Identifier: MIT
#include "layout.h"

#define LACKS_CHROMA \
	"a field lacks a row of chroma; make the height a multiple of "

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

static void take_meta(GstVideoInfo *layout, const GstVideoMeta *meta)
{
	layout->width = (gint)meta->width;
	layout->height = (gint)meta->height;
	memcpy(layout->offset, meta->offset, sizeof(layout->offset));
	memcpy(layout->stride, meta->stride, sizeof(layout->stride));
}

/* The video metadata of Bayer may say only ENCODED, and that of a dma-buf DMA_DRM. */
GstBuffer *tcvg_labelled(GstBuffer *buffer, const GstVideoInfo *info)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	bool bayer = tcvg_is_bayer(info->finfo);
	GstVideoInfo layout = *info;
	GstBuffer *other;

	if (meta ? meta->format == info->finfo->format : !bayer)
		return gst_buffer_ref(buffer);

	if (meta && (!bayer || (meta->n_planes && meta->stride[0])))
		take_meta(&layout, meta);
	else
		layout.stride[0] = bayer_stride(buffer, info);

	other = gst_buffer_new();
	for (guint i = 0; i < gst_buffer_n_memory(buffer); i++)
		gst_buffer_append_memory(other,
					 gst_buffer_get_memory(buffer, i));
	tcvg_label(other, &layout, buffer);
	return other;
}

/* The byte after the last sample of a @component, with @extra rows. */
static guint64 end_of(const GstVideoInfo *layout, guint component, guint extra)
{
	guint plane = GST_VIDEO_INFO_COMP_PLANE(layout, component);
	guint64 rows = GST_VIDEO_INFO_COMP_HEIGHT(layout, component) + extra;
	guint64 columns = GST_VIDEO_INFO_COMP_WIDTH(layout, component);

	return GST_VIDEO_INFO_COMP_OFFSET(layout, component) +
	       (rows - 1) * (guint)layout->stride[plane] +
	       (columns - 1) * GST_VIDEO_INFO_COMP_PSTRIDE(layout, component) +
	       1 + tcvg_is_deep(layout->finfo);
}

/* A layout for progressive frames, or GStreamer's own for P010, has no room for that row. */
static bool lacks_chroma(const GstVideoInfo *layout, gsize size,
			 guint component)
{
	gsize start = GST_VIDEO_INFO_COMP_OFFSET(layout, component);
	guint64 end = end_of(layout, component, 1);

	for (guint i = 0; i < layout->finfo->n_planes; i++)
		if (layout->offset[i] > start && layout->offset[i] < end)
			return true;
	return end > size;
}

const char *tcvg_read_layout(GstVideoInfo *layout, GstBuffer *buffer,
			     const GstVideoInfo *info, bool interlaced)
{
	const GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
	const GstVideoFormatInfo *format = info->finfo;
	gsize size = gst_buffer_get_size(buffer);

	*layout = *info;
	if (meta)
		take_meta(layout, meta);
	if (layout->width < info->width || layout->height < info->height)
		return "the video metadata is smaller than the caps";
	if (GST_VIDEO_FORMAT_INFO_IS_TILED(format) ||
	    GST_VIDEO_FORMAT_INFO_HAS_PALETTE(format))
		return NULL;

	for (guint c = 0; c < format->n_components; c++)
		if (end_of(layout, c, 0) > size)
			return "a buffer is too small for its frame";
	if (interlaced && tcvg_splits_chroma(format, layout->height) &&
	    (lacks_chroma(layout, size, GST_VIDEO_COMP_U) ||
	     lacks_chroma(layout, size, GST_VIDEO_COMP_V)))
		return format->h_sub[1] > 1 ? LACKS_CHROMA "8" :
					      LACKS_CHROMA "4";
	return NULL;
}

const char *tcvg_map(GstVideoFrame *mapping, GstBuffer *buffer,
		     const GstVideoInfo *layout, GstMapFlags access)
{
	if (!gst_video_frame_map(mapping, layout, buffer,
				 access | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
		return "a buffer is too small, or cannot be mapped";
	return NULL;
}
