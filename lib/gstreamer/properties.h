/* SPDX-License-Identifier: MIT */
/*
 * Properties that are members of a plain structure. Each is described once, and
 * the description does the getting and the setting.
 */
#ifndef TCVG_PROPERTIES_H
#define TCVG_PROPERTIES_H

#include <gst/gst.h>

#define TCVG_MAX_TEXT 256

enum tcvg_kind {
	TCVG_BOOLEAN,
	TCVG_INT,
	TCVG_DOUBLE,
	TCVG_CHOICE,
	TCVG_TEXT,
};

/**
 * struct tcvg_property - A property
 * @name: As the command's option.
 * @about: One line.
 * @kind: The member is a gdouble, a char[TCVG_MAX_TEXT], or else a gint.
 * @offset: Of the member.
 * @initial: The default of a gint. Other members start as zeros.
 * @least: The smallest TCVG_INT.
 * @most: The largest.
 * @choices: Those of a TCVG_CHOICE, up to an entry of zeros.
 * @at_start: Whether it is read only when the element starts.
 */
struct tcvg_property {
	const char *name;
	const char *about;
	enum tcvg_kind kind;
	gsize offset;
	gint initial;
	gint least;
	gint most;
	const GEnumValue *choices;
	gboolean at_start;
};

/* A table ends with an entry that has no name. Identifiers count from 1. */
void tcvg_properties_install(GObjectClass *class,
			     const struct tcvg_property *table);
void tcvg_properties_init(const struct tcvg_property *table, void *settings);

void tcvg_property_set(const struct tcvg_property *property, void *settings,
		       const GValue *value);
/* Takes the lock of @object, which holds @settings. */
void tcvg_property_get(GObject *object, const struct tcvg_property *property,
		       const void *settings, GValue *value);

#endif /* TCVG_PROPERTIES_H */
