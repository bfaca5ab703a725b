# SPDX-License-Identifier: MIT
# Programs that see the headers of release 1.1.0 and none of today's.

release := tools/testing/release
includes-$(release) := -I$(release)/1.1.0/include
includes-$(release)/digest := $(includes-$(release))

# The tests leave most members of a structure to be zero.
cflags-$(release) := -Wno-missing-field-initializers

$(eval $(call client,$(O)/tests/digest,$(wildcard $(release)/digest/*.c)))
$(eval $(call client,$(O)/tests/release_library,$(release)/library_test.c,\
	-lcmocka))
$(eval $(call program,$(O)/tests/release_ioctl,obj,$(release)/ioctl_test.c,\
	-lcmocka))

.PHONY: digest release-tests
digest: $(O)/tests/digest
release-tests: digest $(O)/tests/release_library $(O)/tests/release_ioctl
