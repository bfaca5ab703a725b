# SPDX-License-Identifier: MIT
# The helpers of the tests of libtinycv, which are named lib_*_test.c.

library_tests := tools/testing/library
cflags-$(library_tests) := $(addprefix -Itools/testing/,common guest host)

$(foreach kind,host guest,\
	$(foreach test,$(wildcard tools/testing/$(kind)/lib_*_test.c),\
	$(eval cflags-$(test) := -I$(library_tests) -Itools/testing/$(kind))\
	$(eval srcs-$(test) := $(addprefix $(library_tests)/,\
		calls.c $(kind)_rig.c))))
