# SPDX-License-Identifier: MIT
# Two ways to give tinycv selftest wrong bytes.

selftest_tests := tools/testing/selftest
cflags-$(selftest_tests) := -Itools/device
lying_wraps := -Wl,--wrap=device_serve -Wl,--wrap=model_clock

.PHONY: selftest-tests
selftest-tests: $(O)/tests/spoiler.so $(O)/tests/lying-device
$(eval $(call program,$(O)/tests/spoiler.so,obj,$(selftest_tests)/spoiler.c,\
	-shared))
$(call simulation,$(O)/tests/lying-device,default,obj,\
	$(selftest_tests)/lying_device.c $(device_srcs),$$(lying_wraps))
