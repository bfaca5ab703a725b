# SPDX-License-Identifier: MIT
# Programs that see the headers of release 1.0.0 and none of today's.

release := tools/testing/release
includes-$(release)/digest := -I$(release)/1.0.0/include

digest_srcs := $(wildcard $(release)/digest/*.c)
$(eval $(call client,$(O)/tests/digest,$(digest_srcs)))

.PHONY: digest
digest: $(O)/tests/digest
