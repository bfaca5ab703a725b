# SPDX-License-Identifier: MIT
# The test of each row kernel. It has no sanitizers, so that it can time them.

cflags-tools/testing/kernels := -Itools/testing/common

$(eval $(call program,$(O)/tests/kernels,obj,\
	$(wildcard tools/testing/kernels/*.c) tools/testing/common/guarded.c \
	lib/core/tests/sample_mapping.c $(core_srcs),))

.PHONY: kernel-tests
kernel-tests: $(O)/tests/kernels
