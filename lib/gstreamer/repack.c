// SPDX-License-Identifier: MIT
#include "repack.h"
#include "layout.h"
#include "route.h"

/* With exactly 1, the converter writes no alpha, and padding takes its place. */
#define OPAQUE 1.001

void tcvg_repacker_clear(struct tcvg_repacker *repacker)
{
	for (guint i = 0; i < G_N_ELEMENTS(repacker->stages); i++)
		g_clear_pointer(&repacker->stages[i].converter,
				gst_video_converter_free);
	gst_clear_buffer(&repacker->middle);
	gst_clear_buffer(&repacker->spare);
}

/* Replaces @buffer with one that is labelled anew, and has its memory if that fits. */
static GstBuffer *renew(GstBuffer **buffer, const GstVideoInfo *layout,
			GstBuffer *model)
{
	g_autoptr(GstBuffer) last = *buffer;

	*buffer = gst_buffer_new();
	gst_buffer_append_memory(*buffer,
				 last && gst_buffer_get_size(last) ==
							 layout->size ?
					 gst_buffer_get_memory(last, 0) :
					 gst_allocator_alloc(NULL, layout->size,
							     NULL));
	tcvg_label(*buffer, layout, model);
	return *buffer;
}

GstBuffer *tcvg_repacker_spare(struct tcvg_repacker *repacker,
			       const GstVideoInfo *info, GstBuffer *model)
{
	const GstVideoMeta *meta = model ? gst_buffer_get_video_meta(model) :
					   NULL;
	gint width = meta ? (gint)meta->width : info->width;
	gint height = meta ? (gint)meta->height : info->height;
	GstVideoInfo layout;

	/* Each field needs rows of chroma of its own. */
	gst_video_info_set_format(&layout, GST_VIDEO_INFO_FORMAT(info), width,
				  GST_ROUND_UP_8(height));
	layout.height = height;
	return renew(&repacker->spare, &layout, model);
}

/* Gray is the library's: BT.601's luma, with the full range. */
static const char *map(GstVideoFrame *frame, GstBuffer *buffer,
		       const GstVideoInfo *info, GstMapFlags access,
		       bool interlaced)
{
	GstVideoInfo layout;
	const char *why = tcvg_read_layout(&layout, buffer, info, interlaced) ?:
				  tcvg_map(frame, buffer, &layout, access);

	if (why)
		return why;

	frame->info.interlace_mode =
		interlaced ? GST_VIDEO_INTERLACE_MODE_INTERLEAVED :
			     GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
	frame->flags = interlaced ? GST_VIDEO_FRAME_FLAG_INTERLACED : 0;
	if (GST_VIDEO_INFO_IS_GRAY(info)) {
		frame->info.colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_BT601;
		frame->info.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
	}
	return NULL;
}

static GstStructure *options(const GstVideoInfo *from)
{
	return gst_structure_new("tinycv",
				 GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
				 GST_TYPE_VIDEO_DITHER_METHOD,
				 GST_VIDEO_DITHER_NONE,
				 GST_VIDEO_CONVERTER_OPT_ALPHA_VALUE,
				 G_TYPE_DOUBLE,
				 GST_VIDEO_INFO_HAS_ALPHA(from) ? 1 : OPAQUE,
				 NULL);
}

static const char *run_stage(struct tcvg_stage *stage, const GstVideoFrame *in,
			     GstVideoFrame *out)
{
	GstVideoInfo from = in->info, to = out->info;

	/* Either may have padding, and the converter insists on one frame rate. */
	from.width = MIN(from.width, to.width);
	from.height = MIN(from.height, to.height);
	to.width = from.width;
	to.height = from.height;
	to.fps_n = from.fps_n;
	to.fps_d = from.fps_d;

	if (!stage->converter ||
	    !gst_video_info_is_equal(&from, &stage->from) ||
	    !gst_video_info_is_equal(&to, &stage->to)) {
		g_clear_pointer(&stage->converter, gst_video_converter_free);
		stage->converter =
			gst_video_converter_new(&from, &to, options(&from));
		stage->from = from;
		stage->to = to;
	}
	if (!stage->converter)
		return "GStreamer cannot convert this format";
	gst_video_converter_frame(stage->converter, in, out);
	return NULL;
}

/*
 * Whether a conversion needs a frame of 16 bits in between, which @middle then
 * describes. GStreamer ignores a change of range alone, so that goes by way of another
 * matrix. And in 8 bits, it drops alpha on the way to YUV from all but full RGB.
 */
static bool find_middle(const GstVideoInfo *from, const GstVideoInfo *to,
			GstVideoInfo *middle)
{
	bool rgb = GST_VIDEO_INFO_IS_RGB(from);

	if (from->colorimetry.matrix == to->colorimetry.matrix) {
		gst_video_info_set_format(middle,
					  rgb ? GST_VIDEO_FORMAT_AYUV64 :
						GST_VIDEO_FORMAT_ARGB64,
					  from->width, from->height);
		return tcvg_is_limited(from) != tcvg_is_limited(to);
	}

	gst_video_info_set_format(middle, GST_VIDEO_FORMAT_AYUV64, from->width,
				  from->height);
	middle->colorimetry = to->colorimetry;
	return GST_VIDEO_INFO_HAS_ALPHA(from) && GST_VIDEO_INFO_HAS_ALPHA(to) &&
	       GST_VIDEO_INFO_IS_YUV(to) && (!rgb || tcvg_is_limited(from));
}

static const char *convert(struct tcvg_repacker *repacker,
			   const GstVideoFrame *in, GstVideoFrame *out)
{
	GstVideoFrame middle;
	GstVideoInfo info;
	const char *why;

	if (!find_middle(&in->info, &out->info, &info))
		return run_stage(&repacker->stages[0], in, out);

	why = map(&middle, renew(&repacker->middle, &info, NULL), &info,
		  GST_MAP_READWRITE, GST_VIDEO_FRAME_IS_INTERLACED(in));
	if (why)
		return why;

	why = run_stage(&repacker->stages[0], in, &middle) ?:
		      run_stage(&repacker->stages[1], &middle, out);
	gst_video_frame_unmap(&middle);
	return why;
}

const char *tcvg_repack(struct tcvg_repacker *repacker, GstBuffer *in,
			const GstVideoInfo *from, GstBuffer *out,
			const GstVideoInfo *to, bool interlaced)
{
	GstVideoFrame src, dst;
	const char *why;

	why = map(&src, in, from, GST_MAP_READ, interlaced);
	if (why)
		return why;

	why = map(&dst, out, to, GST_MAP_WRITE, interlaced);
	if (!why) {
		why = convert(repacker, &src, &dst);
		gst_video_frame_unmap(&dst);
	}
	gst_video_frame_unmap(&src);
	return why;
}
