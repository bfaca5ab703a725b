# SPDX-License-Identifier: MIT
# Two ways to give tinycv selftest wrong bytes.

selftest_tests := tools/testing/selftest
cflags-$(selftest_tests) := -Itools/device -Idrivers/accel/tinycv
lying_wraps := -Wl,--wrap=device_serve -Wl,--wrap=firmware_dma_write

.PHONY: selftest-tests
selftest-tests: $(O)/tests/spoiler.so $(O)/tests/lying-device
$(eval $(call program,$(O)/tests/spoiler.so,obj,$(selftest_tests)/spoiler.c,\
	-shared))
$(eval $(call program,$(O)/tests/lying-device,obj,\
	$(selftest_tests)/lying_device.c $(device_srcs) $(core_srcs),\
	$$(lying_wraps)))
