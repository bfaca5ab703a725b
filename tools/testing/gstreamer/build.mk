# SPDX-License-Identifier: MIT
# Tests in GStreamer's harness. They are linked with the plugin, and so need no
# registry.

gst_test_packages := $(gst_packages) gstreamer-check-1.0
cflags-tools/testing/gstreamer = $(call pkg_cflags,$(gst_test_packages))
gst_tests := $(wildcard tools/testing/gstreamer/*_test.c)

.PHONY: gstreamer-tests
gstreamer-tests: gstreamer-plugin $(gst_tests:tools/testing/%.c=$(O)/tests/%)

gst_test_flags := -Wl,--wrap=tinycv_buffer_import
$(foreach test,$(gst_tests),$(eval $(call program,\
	$(test:tools/testing/%.c=$(O)/tests/%),san,\
	$(test) tools/testing/gstreamer/rig.c $(gst_srcs) $(lib_srcs),\
	$$(gst_test_flags) $$(call pkg_libs,$(gst_test_packages)) $$(lib_libs) \
	-lcmocka)))

# The plugin and those tests again, for a GStreamer that is newer than Debian's.
gst_newer := $(O)/ports/gstreamer
.PHONY: gstreamer-newer
gstreamer-newer: $(python)
	$(Q)mkdir -p $(gst_newer)
	$(Q)prefix=$$($(PYTHON) -m tools.testing.gstreamer.newer) && \
		ln -sfn "$$prefix" $(gst_newer)/prefix
	+$(Q)prefix=$$(readlink $(gst_newer)/prefix) && \
		PKG_CONFIG_PATH="$$prefix/lib/pkgconfig" $(MAKE) O=$(gst_newer) \
		LDFLAGS="-Wl,-rpath,$$prefix/lib" gstreamer-tests
