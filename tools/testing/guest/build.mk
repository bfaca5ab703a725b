# SPDX-License-Identifier: MIT
# A test in fatal/ ruins its guest, so a suite names one of them, as its last.

cflags-tools/testing/guest/recovery_test.c := -Idrivers/accel/tinycv
cflags-tools/testing/guest/fatal := -Itools/testing/common -Itools/testing/guest

guest_helpers := $(filter-out %_test.c %_rig.c,$(wildcard tools/testing/guest/*.c))

guest_libs = $(lib_libs) $(call pkg_libs,libdrm) -lcmocka

# $(call guest_program,OUTPUT,SOURCES)
guest_program = $(eval $(call program,$(O)/tests/$1,obj,\
	$2 $(guest_helpers) $(common_srcs) $(lib_srcs),$$(guest_libs)))

$(foreach name,death_test suspend_test vmap_test,\
	$(call guest_program,guest/$(name),tools/testing/guest/fatal/$(name).c)\
	$(eval guest-tests: $(O)/tests/guest/$(name)))
