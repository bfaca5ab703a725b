# SPDX-License-Identifier: MIT
# The helpers of the tests of libtinycv, which are named lib_*_test.c.

library_tests := tools/testing/library
cflags-$(library_tests) := -Itools/testing/common

$(foreach kind,host guest,\
	$(foreach test,$(wildcard tools/testing/$(kind)/lib_*_test.c),\
	$(eval srcs-$(test) := $(library_tests)/calls.c \
		tools/testing/$(kind)/$(kind)_rig.c)))
$(foreach source,$(wildcard $(addprefix tools/testing/,\
	*/lib_*_test.c */*_rig.c guest/fatal/lib_*_test.c)),\
	$(eval cflags-$(source) := -I$(library_tests)))

# It ruins its guest, so it is not among the programs that share a boot.
quarantine_test := tools/testing/guest/fatal/lib_quarantine_test.c
$(call guest_program,guest/lib_quarantine_test,$(quarantine_test) \
	$(library_tests)/calls.c tools/testing/guest/guest_rig.c)
guest-tests: $(O)/tests/guest/lib_quarantine_test

.PHONY: example-tests
example-tests: examples $(O)/tests/vivid
$(eval $(call program,$(O)/tests/vivid,obj,$(library_tests)/vivid.c))
