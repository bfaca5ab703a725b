// SPDX-License-Identifier: MIT
#include "tensor_caps.h"

#define PLACEMENT "TinycvPlacementMeta"

/* How many dimensions releases and models of NNStreamer pad a shape to. */
static const guint ranks[] = { 4, 3, 2, 8, 16 };

/* Its elements compare these strings, innermost dimension first. */
static void set_dimensions(GstStructure *caps,
			   const struct tinycv_tensor_info *info)
{
	GValue list = G_VALUE_INIT;

	g_value_init(&list, GST_TYPE_LIST);
	for (guint i = 0; i < G_N_ELEMENTS(ranks); i++) {
		GValue item = G_VALUE_INIT;
		GString *text;

		if (ranks[i] < info->rank)
			continue;

		text = g_string_new(NULL);
		for (guint axis = 0; axis < ranks[i]; axis++)
			g_string_append_printf(text, axis ? ":%u" : "%u",
					       axis < info->rank ?
						       info->shape[info->rank -
								   1 - axis] :
						       1);
		g_value_init(&item, G_TYPE_STRING);
		g_value_take_string(&item, g_string_free(text, FALSE));
		gst_value_list_append_and_take_value(&list, &item);
	}
	gst_structure_take_value(caps, "dimensions", &list);
}

void tcvg_describe_tensor(GstStructure *caps, const struct tcvg_tensor *tensor,
			  bool sized)
{
	struct tinycv_type_info type = tinycv_describe_type(tensor->image.type);
	/* NNStreamer has no bf16, which therefore passes as its bits. */
	const char *kind = type.kind == 'f' ? "float" :
			   type.kind == 'i' ? "int" :
					      "uint";
	g_autofree gchar *name =
		g_strdup_printf("%s%u", kind, type.size * CHAR_BIT);

	gst_structure_set(caps, "types", G_TYPE_STRING, name, NULL);
	if (sized)
		set_dimensions(caps, &tensor->info);
}

void tcvg_placement_register(void)
{
	static const gchar *tags[] = { NULL };

	gst_meta_register_custom(PLACEMENT, tags, NULL, NULL, NULL);
}

/* @type is that of the array's items. */
static void set_array(GstStructure *fields, const char *name, GType type,
		      const double *numbers, guint count)
{
	GValue array = G_VALUE_INIT, real = G_VALUE_INIT, item = G_VALUE_INIT;

	g_value_init(&array, GST_TYPE_ARRAY);
	g_value_init(&real, G_TYPE_DOUBLE);
	g_value_init(&item, type);
	for (guint i = 0; i < count; i++) {
		g_value_set_double(&real, numbers[i]);
		g_value_transform(&real, &item);
		gst_value_array_append_value(&array, &item);
	}
	gst_structure_take_value(fields, name, &array);
}

/* Its corner may be negative. */
static void set_rect(GstStructure *fields, const char *name,
		     struct tinycv_rect rect)
{
	const double numbers[] = { (gint)rect.x, (gint)rect.y, rect.width,
				   rect.height };

	set_array(fields, name, G_TYPE_INT, numbers, G_N_ELEMENTS(numbers));
}

static void set_pair(GstStructure *fields, const char *name, uint32_t across,
		     uint32_t down)
{
	const double numbers[] = { across, down };

	set_array(fields, name, G_TYPE_INT, numbers, G_N_ELEMENTS(numbers));
}

static void set_grids(GstStructure *fields,
		      const struct tinycv_tensor_info *info)
{
	gint overview = info->overview == TINYCV_OVERVIEW_LAST ?
				(gint)info->shape[0] - 1 :
				0;

	set_pair(fields, "size", info->width, info->height);
	set_rect(fields, "valid", info->valid);
	set_pair(fields, "tiles", info->tiles_x, info->tiles_y);
	set_pair(fields, "patches", info->patches_x, info->patches_y);
	gst_structure_set(fields, "overview", G_TYPE_INT,
			  info->overview ? overview : -1, NULL);
}

/* With a lens there is no "to-source", so that a reader cannot overlook the lens. */
static void set_way_back(GstStructure *fields, const struct tinycv_view *view)
{
	g_autoptr(GBytes) bytes = g_bytes_new(view, sizeof(*view));
	const struct tinycv_lens *lens = &view->lens;
	bool bends = lens->camera[0] > 0;

	gst_structure_set(fields, "view", G_TYPE_BYTES, bytes, NULL);
	set_array(fields, bends ? "to-undistorted" : "to-source", G_TYPE_DOUBLE,
		  view->geometry.to_source,
		  G_N_ELEMENTS(view->geometry.to_source));
	if (!bends)
		return;

	set_array(fields, "camera", G_TYPE_DOUBLE, lens->camera,
		  G_N_ELEMENTS(lens->camera));
	set_array(fields, "distortion", G_TYPE_DOUBLE, lens->distortion,
		  G_N_ELEMENTS(lens->distortion));
	gst_structure_set(fields, "fisheye", G_TYPE_BOOLEAN,
			  lens->model == TINYCV_LENS_FISHEYE, NULL);
}

void tcvg_placement_attach(GstBuffer *buffer,
			   const struct tinycv_tensor_info *info,
			   const struct tinycv_view *view)
{
	GstStructure *fields = gst_custom_meta_get_structure(
		gst_buffer_get_custom_meta(buffer, PLACEMENT) ?:
			gst_buffer_add_custom_meta(buffer, PLACEMENT));

	gst_structure_remove_all_fields(fields);
	set_rect(fields, "crop", view->geometry.placement.crop);
	set_rect(fields, "content", view->geometry.placement.content);
	set_grids(fields, info);
	set_way_back(fields, view);
}
