# SPDX-License-Identifier: MIT
# The GStreamer plugin.

gst_packages := gstreamer-video-1.0 gstreamer-allocators-1.0
gst_srcs := $(wildcard lib/gstreamer/*.c)
gst_libs = -ltinycv $(call pkg_libs,$(gst_packages)) -lm
gst_plugin := $(O)/lib/gstreamer-1.0/libgsttinycv.so
cflags-lib/gstreamer = $(call pkg_cflags,$(gst_packages)) -fvisibility=hidden
includes-lib/gstreamer := -Ilib/libtinycv/include
gst_link := -shared -Wl,--no-undefined

$(eval $(call program,$(gst_plugin),obj,$(gst_srcs),\
	$$(gst_link) -L$(O)/lib $$(gst_libs) $$(gst_rpath)))
$(gst_plugin): $(O)/lib/libtinycv.so
gst_rpath := -Wl,-rpath,'$$ORIGIN/..'

# As it is installed: see installed_cli.
installed_gst_plugin := $(O)/obj/libgsttinycv.so
$(eval $(call program,$(installed_gst_plugin),obj,$(gst_srcs),\
	$$(gst_link) $(if $(SYSTEM_LIB),,-L$(O)/lib) $$(gst_libs)))
$(installed_gst_plugin): $(if $(SYSTEM_LIB),,$(O)/lib/libtinycv.so)

.PHONY: gstreamer gstreamer-plugin installable-gstreamer
gstreamer-plugin: $(gst_plugin)
installable-gstreamer: $(installed_gst_plugin)
gstreamer:
	@$(PKG_CONFIG) --exists $(gst_packages) || \
		O=$(O) $(PYTHON) -m tools.build.setup gstreamer
	+$(Q)$(MAKE) gstreamer-plugin installable-gstreamer
