// SPDX-License-Identifier: MIT
#include <stdbool.h>

#include "properties.h"

#define ONE_NUMBER (1U << 1)

/* GStreamer takes an entry's name or its nick, and shows a value by its nick. */
static void add_word(GArray *words, gint value, const char *nick,
		     const char *name)
{
	GEnumValue entry = { value, name, nick };

	g_array_append_val(words, entry);
}

/* Formats are also taken in upper case, as caps have them. */
static void add_choice(GArray *words, struct tinycv_choice choice, bool format)
{
	for (const char *word = choice.name; word; word = *choice.aliases++) {
		add_word(words, choice.value, choice.name,
			 g_strdelimit(g_strdup(word),
				      word == choice.name ? "-" : "", '_'));
		if (format)
			add_word(words, choice.value, choice.name,
				 g_ascii_strup(word, -1));
	}
}

/* Like the type itself, its words are never freed. */
static GType enum_type(GObjectClass *class, const struct tinycv_option *option,
		       bool has_auto)
{
	g_autofree gchar *name = g_strdup_printf("%s-%s",
						 G_OBJECT_CLASS_NAME(class),
						 option->name);
	GArray *words = g_array_new(TRUE, TRUE, sizeof(GEnumValue));

	if (has_auto)
		add_word(words, TCVG_AUTO, "auto",
			 "By the stream and the other properties");
	for (guint i = 0; tinycv_option_choice(option, i).name; i++)
		add_choice(words, tinycv_option_choice(option, i),
			   g_str_has_suffix(option->name, "format"));
	return g_enum_register_static(g_intern_string(name),
				      (void *)g_array_free(words, FALSE));
}

/* The value of an integer property that stands for none. */
static gint no_integer(const struct tinycv_option *option)
{
	return option->least > 0 ? 0 : G_MININT;
}

static GParamSpec *specify(GObjectClass *class,
			   const struct tinycv_option *option, gint initial,
			   GParamFlags flags)
{
	const char *name = option->name, *help = option->help;
	bool single = option->counts == ONE_NUMBER;
	g_autofree gchar *with_form = NULL;

	if (option->kind == TINYCV_OPTION_FLAG)
		return g_param_spec_boolean(name, name, help, initial, flags);
	if (option->kind == TINYCV_OPTION_CHOICE)
		return g_param_spec_enum(name, name, help,
					 enum_type(class, option,
						   initial == TCVG_AUTO),
					 initial, flags);
	if (option->kind == TINYCV_OPTION_INTEGERS && single)
		return g_param_spec_int(name, name, help,
					initial ? (gint)option->least :
						  no_integer(option),
					(gint)MIN(option->most, G_MAXINT),
					initial ?: no_integer(option), flags);
	/* That one is usually a fraction, such as 1/255, so it is text. */
	if (option->kind == TINYCV_OPTION_REALS && single &&
	    strcmp(name, "rescale"))
		return g_param_spec_double(name, name, help, option->least,
					   option->most, 0, flags);

	with_form = g_strdup_printf("%s: %s", tinycv_option_form(option), help);
	return g_param_spec_string(name, name, with_form, "", flags);
}

void tcvg_install(GObjectClass *class, GParamSpec *spec)
{
	g_object_class_install_property(class, 1, spec);
}

void tcvg_install_option(GObjectClass *class,
			 const struct tinycv_option *option, gint initial,
			 GParamFlags flags)
{
	tcvg_install(class, specify(class, option, initial, flags));
}

int tcvg_set_option(struct tinycv_recipe *recipe,
		    const struct tinycv_option *option, const GValue *value)
{
	struct tinycv_value number = { .count = 1 };
	const char *text;

	if (G_VALUE_HOLDS_STRING(value)) {
		text = g_value_get_string(value);
		return tinycv_recipe_set(recipe, option->name,
					 text && *text ? text : NULL);
	}

	if (G_VALUE_HOLDS_BOOLEAN(value)) {
		number.at[0] = !!g_value_get_boolean(value);
	} else if (G_VALUE_HOLDS_ENUM(value)) {
		number.at[0] = g_value_get_enum(value);
		number.count = number.at[0] != TCVG_AUTO;
	} else if (G_VALUE_HOLDS_INT(value)) {
		number.at[0] = g_value_get_int(value);
		number.count = number.at[0] != no_integer(option);
	} else {
		number.at[0] = g_value_get_double(value);
		number.count = number.at[0] != 0;
	}
	return tinycv_recipe_set_value(recipe, option->name, &number);
}
