/* SPDX-License-Identifier: MIT */
/* The library's options as properties. */
#ifndef TCVG_PROPERTIES_H
#define TCVG_PROPERTIES_H

#include <gst/gst.h>
#include <tinycv_recipe.h>

#define TCVG_WHILE_PLAYING (G_PARAM_READWRITE | GST_PARAM_MUTABLE_PLAYING)
#define TCVG_AT_START (G_PARAM_READWRITE | GST_PARAM_MUTABLE_READY)

/* The value of a choice's extra word, "auto". */
#define TCVG_AUTO (-1)

/* The class has to know its properties by name: all have one identifier. */
void tcvg_install(GObjectClass *class, GParamSpec *spec);

/* With TCVG_AUTO as @initial, a choice also takes that. */
void tcvg_install_option(GObjectClass *class,
			 const struct tinycv_option *option, gint initial,
			 GParamFlags flags);

/* Sets @option from the value of its property. Returns what the library does. */
int tcvg_set_option(struct tinycv_recipe *recipe,
		    const struct tinycv_option *option, const GValue *value);

#endif /* TCVG_PROPERTIES_H */
