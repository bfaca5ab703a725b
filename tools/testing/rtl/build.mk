# SPDX-License-Identifier: MIT
# The core's testbench and the tests of its ports, for each model, and its benchmark.

cflags-tools/testing/rtl := -Idrivers/accel/tinycv -Itools/device \
	-Itools/testing/common

rtl_board_srcs = $(addprefix tools/testing/rtl/,board.c memory.c) \
	tools/device/sim/bus.c $(lower_srcs) $(core_srcs) \
	$(common_srcs)

$(foreach model,$(models),$(call simulation,$(O)/tests/rtl/testbench-$(model),\
	$(model),san,tools/testing/rtl/testbench.c $(rtl_board_srcs),-lcmocka))
$(foreach model,$(models),$(call simulation,$(O)/tests/rtl/ports-$(model),\
	$(model),san,tools/testing/rtl/ports.c $(rtl_board_srcs),-lcmocka))
$(call simulation,$(O)/tests/rtl/record-pins,default,san,\
	tools/testing/rtl/record.c $(rtl_board_srcs))
$(foreach model,default wide,$(call simulation,$(O)/bench/bench-rtl-$(model),\
	$(model),obj,tools/testing/rtl/bench.c $(rtl_board_srcs)))
$(eval $(call program,$(O)/bench/bench-rtl-trace,obj,\
	tools/testing/rtl/trace.c $(core_srcs) $(common_srcs)))

rtl_tests := $(models:%=testbench-%) $(models:%=ports-%) record-pins
rtl_benches := $(addprefix bench-rtl-,default wide trace)

.PHONY: $(rtl_tests) $(rtl_benches) rtl-bench
$(rtl_tests): %: $(O)/tests/rtl/%
$(rtl_benches): %: $(O)/bench/%

rtl-bench: $(python)
	$(call tool,testing.rtl.report)
