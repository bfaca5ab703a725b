// SPDX-License-Identifier: MIT
#include "filter.h"

#define PACKAGE "tinycv"
#define DOTTED(a, b, c) G_STRINGIFY(a) "." G_STRINGIFY(b) "." G_STRINGIFY(c)
#define VERSION \
	DOTTED(TINYCV_VERSION_MAJOR, TINYCV_VERSION_MINOR, TINYCV_VERSION_PATCH)

static gboolean register_elements(GstPlugin *plugin)
{
	return gst_element_register(plugin, "tinycvscale", GST_RANK_NONE,
				    tcvg_scale_get_type()) &&
	       gst_element_register(plugin, "tinycvtensor", GST_RANK_NONE,
				    tcvg_tensor_get_type());
}

#pragma GCC visibility push(default)
GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, tinycv,
		  "Scaling and tensors, with the same bytes on every engine",
		  register_elements, VERSION, "MIT/X11", PACKAGE, PACKAGE)
#pragma GCC visibility pop
