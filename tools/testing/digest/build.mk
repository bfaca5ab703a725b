# SPDX-License-Identifier: MIT
# The digest of what release 1.1.0 lacks. It borrows that digest's runner and choices,
# which see only the start of today's structures.

cflags-tools/testing/digest := -Itools/testing/release/digest

digest_parts := $(addprefix tools/testing/release/digest/,\
	main.c job.c shapes.c scale.c formats.c letterbox.c warp.c)

$(eval $(call client,$(O)/tests/digest_geometry,\
	tools/testing/digest/geometry.c $(digest_parts)))

digest: $(O)/tests/digest_geometry
