// SPDX-License-Identifier: MIT
#include <math.h>

#include "frame.h"
#include "recipe.h"

#define HALF_TURN 180

static const char *const sides[] = { "width", "height" };

/* The size has two properties, the view has rotate, and the rest are for pictures. */
static bool is_property(const struct tinycv_option *option)
{
	static const char *const others[] = { "size",	     "rotate",
					      "background",  "indices",
					      "fast-decode", NULL };

	return option->ops & 1U << TINYCV_OP_LETTERBOX &&
	       !g_strv_contains(others, option->name);
}

/* The default type depends on the other options. */
static gint initial(const struct tcvg_recipe *defaults, const char *name)
{
	if (!strcmp(name, "type"))
		return TCVG_AUTO;
	return (gint)tcvg_option(defaults->options, name).at[0];
}

void tcvg_recipe_install(GObjectClass *class)
{
	struct tcvg_recipe *defaults = tcvg_recipe_load(NULL);
	const struct tinycv_option *option;

	tcvg_install(
		class,
		g_param_spec_string(
			"recipe", "recipe",
			"A recipe file, for the properties that are not set",
			"", TCVG_WHILE_PLAYING));
	for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
		tcvg_install(
			class,
			g_param_spec_int(
				sides[i], sides[i],
				"Of the tensor; 0 for that of the formulas, or of the picture",
				0, tcvg_max_size(), 0, TCVG_WHILE_PLAYING));

	for (guint i = 0; (option = tinycv_option_at(i)); i++)
		if (is_property(option))
			tcvg_install_option(class, option,
					    initial(defaults, option->name),
					    TCVG_WHILE_PLAYING);
	tcvg_recipe_release(defaults);
}

struct tcvg_recipe *tcvg_recipe_load(const char *path)
{
	struct tcvg_recipe *recipe = g_atomic_rc_box_new0(struct tcvg_recipe);
	int err = path && *path ? tinycv_recipe_load(path, TINYCV_OP_LETTERBOX,
						     &recipe->options) :
				  tinycv_recipe_create(TINYCV_OP_LETTERBOX,
						       &recipe->options);

	recipe->error = g_strdup(tcvg_explain(err));
	for (guint i = 0; !err && i < G_N_ELEMENTS(sides); i++)
		recipe->size[i] =
			(guint)tcvg_option(recipe->options, "size").at[i];
	return recipe;
}

struct tcvg_recipe *tcvg_recipe_new(const struct tcvg_recipe *file,
				    GHashTable *given)
{
	struct tcvg_recipe *recipe = g_atomic_rc_box_new0(struct tcvg_recipe);
	const struct tinycv_option *option;
	const char *why =
		file->error ?:
			      tcvg_explain(tinycv_recipe_copy(file->options,
							      &recipe->options));

	for (guint i = 0; !why && (option = tinycv_option_at(i)); i++) {
		const GValue *value = g_hash_table_lookup(given, option->name);

		if (value && is_property(option))
			why = tcvg_explain(tcvg_set_option(recipe->options,
							   option, value));
	}
	for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
		const GValue *side = g_hash_table_lookup(given, sides[i]);

		recipe->size[i] = side ? (guint)g_value_get_int(side) :
					 file->size[i];
	}
	recipe->error = g_strdup(why);
	return recipe;
}

static void clear(gpointer data)
{
	struct tcvg_recipe *recipe = data;

	tinycv_recipe_destroy(recipe->options);
	g_free(recipe->error);
}

void tcvg_recipe_release(struct tcvg_recipe *recipe)
{
	if (recipe)
		g_atomic_rc_box_release_full(recipe, clear);
}

bool tcvg_recipe_needs_size(const struct tcvg_recipe *recipe)
{
	return !recipe->size[0] || !recipe->size[1] ||
	       tcvg_option(recipe->options, "multiple").count ||
	       tcvg_option(recipe->options, "let").count;
}

bool tcvg_recipe_is_choosy(const struct tcvg_recipe *recipe)
{
	const struct tinycv_recipe *options = recipe->options;

	/* A step that is not there has no filter, not even the default. */
	return !recipe->error &&
	       (tcvg_option(options, "let").count ||
		tcvg_option(options, "step1.filter").count ||
		(tinycv_describe_recipe(options).flags & TINYCV_RECIPE_SHAPES &&
		 tcvg_recipe_needs_size(recipe)));
}

static int set_number(struct tinycv_recipe *options, const char *name,
		      guint number)
{
	struct tinycv_value value = { .count = 1, .at = { number } };

	return tinycv_recipe_set_value(options, name, &value);
}

/*
 * The property replaces a file's rotation, which unless it is 0 replaces the tag.
 * The option flip mirrors the upright picture.
 */
static int orient(struct tinycv_recipe *options, const struct tcvg_view *view)
{
	guint flips = (guint)tcvg_option(options, "flip").at[0] ^ view->flips;

	if (view->rotate == TCVG_AUTO && tcvg_option(options, "rotate").at[0])
		return 0;
	return set_number(options, "rotate", view->turns * TCVG_QUARTER_TURN) ?:
		       set_number(options, "flip", flips);
}

/* Without formulas, a side of 0 is that of the crop: its rows, with square pixels. */
static int set_size(struct tinycv_recipe *options, const guint *own,
		    const guint *fixed, const struct tinycv_value *crop,
		    const struct tinycv_image *picture)
{
	double wide = rint(crop->at[2] * picture->aspect_x / picture->aspect_y);
	double shown[] = { MAX(wide, 1), crop->at[3] };
	bool rotated = (guint)tcvg_option(options, "rotate").at[0] % HALF_TURN;
	struct tinycv_value sized = { .count = 2 };
	const guint *size = fixed ?: own;

	if (!own[0] && !own[1] && !tinycv_recipe_set(options, "size", NULL) &&
	    tinycv_describe_recipe(options).flags & TINYCV_RECIPE_SIZES)
		return 0;

	for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
		sized.at[i] = size[i] ?: shown[i != rotated];
	return tinycv_recipe_set_value(options, "size", &sized);
}

static struct tinycv_value crop_of(const struct tinycv_recipe *options,
				   guint width, guint height)
{
	struct tinycv_value crop = tcvg_option(options, "crop");

	return crop.count ?
		       crop :
		       (struct tinycv_value){ 4, 0, { 0, 0, width, height } };
}

const char *tcvg_recipe_bind(const struct tcvg_recipe *recipe,
			     const guint *size,
			     const struct tcvg_source *source,
			     struct tinycv_recipe **options,
			     struct tcvg_tensor *tensor)
{
	struct tinycv_value crop;

	*options = NULL;
	if (recipe->error)
		return recipe->error;

	crop = crop_of(recipe->options, source->picture.width,
		       source->picture.height);
	if (tinycv_recipe_copy(recipe->options, options) ||
	    orient(*options, source->view) ||
	    set_size(*options, recipe->size, size, &crop, &source->picture) ||
	    tinycv_recipe_output(*options, &source->picture, &tensor->image) ||
	    tinycv_recipe_tensor(*options, &source->picture, &tensor->info))
		return tinycv_last_error();
	return NULL;
}

/* Adds the corner of @seen to two numbers of an option, from @index on. */
static int shift(struct tinycv_recipe *options, const char *name,
		 struct tinycv_value value, guint index,
		 struct tinycv_rect seen)
{
	value.at[index] += seen.x;
	value.at[index + 1] += seen.y;
	return value.count ? tinycv_recipe_set_value(options, name, &value) : 0;
}

const char *tcvg_recipe_shift(struct tinycv_recipe *options,
			      struct tinycv_rect seen)
{
	if (!seen.x && !seen.y)
		return NULL;
	return tcvg_explain(
		shift(options, "crop", crop_of(options, seen.width, seen.height), 0, seen) ?:
			shift(options, "camera", tcvg_option(options, "camera"), 2, seen) ?:
			shift(options, "camera-size",
			      tcvg_option(options, "camera-size"), 0, seen));
}
