// SPDX-License-Identifier: MIT
#include "formats.h"

#define BAYER "bayer-"

/* The costs of a change of format, which rank formats as videoconvert does. */
enum {
	ANY_CHANGE = 1,
	OTHER_MODEL = 2,
	LESS_DEPTH = 4,
	NO_ALPHA = 8,
	NARROWER_CHROMA = 16,
	SHORTER_CHROMA = 32,
	PALETTE = 64,
	NO_COLOUR = 128,
};

static bool has_name(const struct tinycv_format_info *info, const char *name)
{
	for (const char *const *alias = info->aliases; *alias; alias++)
		if (!g_ascii_strcasecmp(name, *alias))
			return true;
	return !g_ascii_strcasecmp(name, info->name);
}

static struct tcvg_format entry_of(const GstVideoFormatInfo *video)
{
	g_autofree gchar *name = g_strdelimit(g_strdup(video->name), "x", 'A');
	struct tcvg_format entry = { .video = video };
	struct tinycv_format_info info;

	for (guint i = 0; (info = tinycv_describe_format(i)).name; i++) {
		guint32 fourcc = GUINT32_TO_LE(info.fourcc);

		if (!has_name(&info, name))
			continue;
		entry.format = i;
		entry.flags = info.flags;
		memcpy(entry.drm, &fourcc, sizeof(fourcc));
		if (strchr(video->name, 'x'))
			g_strdelimit(entry.drm, "A", 'X');
	}
	return entry;
}

/* Like the table, its description is never freed. */
static struct tcvg_format bayer_entry(enum tinycv_format format)
{
	struct tinycv_format_info info = tinycv_describe_format(format);
	GstVideoFormatInfo *video = g_new(GstVideoFormatInfo, 1);

	*video = *gst_video_format_get_info(GST_VIDEO_FORMAT_GRAY8);
	video->name = info.name + strlen(BAYER);
	video->flags = GST_VIDEO_FORMAT_FLAG_RGB;
	video->w_sub[1] = 1;
	video->h_sub[1] = 1;
	return (struct tcvg_format){ .video = video,
				     .format = format,
				     .flags = info.flags };
}

/* Of the library's, colour comes first, then gray, then YUV, then planar colour. */
static gint rank_of(const struct tcvg_format *entry)
{
	const GstVideoFormatInfo *video = entry->video;

	if (!entry->format)
		return 5;
	if (GST_VIDEO_FORMAT_INFO_IS_RGB(video))
		return video->n_planes > 1 ? 4 : !!strchr(video->name, 'x');
	return GST_VIDEO_FORMAT_INFO_IS_GRAY(video) ? 2 : 3;
}

static gint compare(gconstpointer first, gconstpointer second)
{
	const struct tcvg_format *a = first, *b = second;

	return rank_of(a) - rank_of(b) ?: (gint)a->format - (gint)b->format;
}

static gpointer list_formats(gpointer unused)
{
	GArray *found = g_array_new(TRUE, TRUE, sizeof(struct tcvg_format));
	guint count;
	const GstVideoFormat *all = gst_video_formats_raw(&count);
	struct tcvg_format entry;
	const char *name;

	for (guint i = 0; i < count; i++) {
		entry = entry_of(gst_video_format_get_info(all[i]));
		if (entry.video->unpack_func && entry.video->pack_func)
			g_array_append_val(found, entry);
	}
	g_array_sort(found, compare);

	for (guint i = 0; (name = tinycv_describe_format(i).name); i++) {
		if (!g_str_has_prefix(name, BAYER))
			continue;
		entry = bayer_entry(i);
		g_array_append_val(found, entry);
	}
	return g_array_free(found, FALSE);
}

const struct tcvg_format *tcvg_formats(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, list_formats, NULL);
}

const struct tcvg_format *tcvg_format(const GstVideoFormatInfo *video)
{
	const struct tcvg_format *entry = tcvg_formats();

	while (entry->video && entry->video != video)
		entry++;
	return entry;
}

/* The cost of a quality going from @before to @after, where more is better. */
static guint change(gint before, gint after, guint if_worse)
{
	return (before != after) * ANY_CHANGE + (after < before) * if_worse;
}

static gint has(const GstVideoFormatInfo *video, GstVideoFormatFlags flag)
{
	return !!(video->flags & flag);
}

guint tcvg_loss(const GstVideoFormatInfo *from, const GstVideoFormatInfo *to)
{
	guint loss = ANY_CHANGE;

	if (from == to)
		return 0;
	if (tcvg_is_bayer(from))
		from = gst_video_format_get_info(GST_VIDEO_FORMAT_RGB);
	if ((from->flags ^ to->flags) & TCVG_MODELS)
		loss += OTHER_MODEL +
			has(to, GST_VIDEO_FORMAT_FLAG_GRAY) * NO_COLOUR;

	return loss +
	       change((gint)from->depth[0], (gint)to->depth[0], LESS_DEPTH) +
	       change(has(from, GST_VIDEO_FORMAT_FLAG_ALPHA),
		      has(to, GST_VIDEO_FORMAT_FLAG_ALPHA), NO_ALPHA) +
	       change(-(gint)from->w_sub[1], -(gint)to->w_sub[1],
		      NARROWER_CHROMA) +
	       change(-(gint)from->h_sub[1], -(gint)to->h_sub[1],
		      SHORTER_CHROMA) +
	       change(-has(from, GST_VIDEO_FORMAT_FLAG_PALETTE),
		      -has(to, GST_VIDEO_FORMAT_FLAG_PALETTE), PALETTE);
}
