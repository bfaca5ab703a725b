// SPDX-License-Identifier: MIT
#include "properties.h"

static GType enum_type(GObjectClass *class,
		       const struct tcvg_property *property)
{
	g_autofree gchar *name = g_strdup_printf("%s-%s",
						 G_OBJECT_CLASS_NAME(class),
						 property->name);

	return g_enum_register_static(g_intern_string(name), property->choices);
}

static GParamSpec *specify(GObjectClass *class,
			   const struct tcvg_property *property)
{
	const char *name = property->name, *about = property->about;
	GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
			    (property->at_start ? GST_PARAM_MUTABLE_READY :
						  GST_PARAM_MUTABLE_PLAYING);

	switch (property->kind) {
	case TCVG_BOOLEAN:
		return g_param_spec_boolean(name, name, about,
					    property->initial, flags);
	case TCVG_INT:
		return g_param_spec_int(name, name, about, property->least,
					property->most, property->initial,
					flags);
	case TCVG_DOUBLE:
		return g_param_spec_double(name, name, about, 0, G_MAXDOUBLE, 0,
					   flags);
	case TCVG_CHOICE:
		return g_param_spec_enum(name, name, about,
					 enum_type(class, property),
					 property->initial, flags);
	default:
		return g_param_spec_string(name, name, about, "", flags);
	}
}

void tcvg_properties_install(GObjectClass *class,
			     const struct tcvg_property *table)
{
	for (guint i = 0; table[i].name; i++)
		g_object_class_install_property(class, i + 1,
						specify(class, &table[i]));
}

void tcvg_properties_init(const struct tcvg_property *table, void *settings)
{
	for (; table->name; table++)
		if (table->initial)
			G_STRUCT_MEMBER(gint, settings, table->offset) =
				table->initial;
}

void tcvg_property_set(const struct tcvg_property *property, void *settings,
		       const GValue *value)
{
	void *member = G_STRUCT_MEMBER_P(settings, property->offset);

	switch (property->kind) {
	case TCVG_BOOLEAN:
		*(gint *)member = g_value_get_boolean(value);
		break;
	case TCVG_INT:
		*(gint *)member = g_value_get_int(value);
		break;
	case TCVG_DOUBLE:
		*(gdouble *)member = g_value_get_double(value);
		break;
	case TCVG_CHOICE:
		*(gint *)member = g_value_get_enum(value);
		break;
	default:
		/* What is left of a text that is too long might be valid. */
		if (g_strlcpy(member, g_value_get_string(value) ?: "",
			      TCVG_MAX_TEXT) >= TCVG_MAX_TEXT)
			g_strlcpy(member, "(too long)", TCVG_MAX_TEXT);
	}
}

void tcvg_property_get(GObject *object, const struct tcvg_property *property,
		       const void *settings, GValue *value)
{
	const void *member = G_STRUCT_MEMBER_P(settings, property->offset);

	GST_OBJECT_LOCK(object);
	switch (property->kind) {
	case TCVG_BOOLEAN:
		g_value_set_boolean(value, *(const gint *)member);
		break;
	case TCVG_INT:
		g_value_set_int(value, *(const gint *)member);
		break;
	case TCVG_DOUBLE:
		g_value_set_double(value, *(const gdouble *)member);
		break;
	case TCVG_CHOICE:
		g_value_set_enum(value, *(const gint *)member);
		break;
	default:
		g_value_set_string(value, member);
	}
	GST_OBJECT_UNLOCK(object);
}
