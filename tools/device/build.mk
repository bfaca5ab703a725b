# SPDX-License-Identifier: MIT
# The core in logic, as Verilator simulates it, and the QEMU device around it.

VERILATOR ?= verilator

rtl_list := tools/device/rtl/tinycv.f
rtl_shipped := $(addprefix $(dir $(rtl_list)),$(filter %.sv,$(file <$(rtl_list))))
rtl_srcs := $(rtl_shipped) $(wildcard tools/device/sim/*.sv)
verilate = $(VERILATOR) -Wall --assert

# A model is the core with some parameters. "other" changes each that matters to
# blending and resampling.
models := default other smallest largest wide coverage
model-other := -GDataWidth=128 -GAddrWidth=32 -GLineBytes=256 "-GPooling=1'b0" \
	"-GWideMultipliers=1'b0"
model-smallest := -GAddrWidth=32 -GLineBytes=256 "-GPooling=1'b0" \
	"-GResampling=1'b0"
model-largest := -GDataWidth=128 -GAddrWidth=64 -GLineBytes=8192
model-wide := -GDataWidth=128
model-coverage := --coverage-line

device_srcs := $(wildcard tools/device/*.c tools/device/sim/*.c)
cflags-tools/device := -Idrivers/accel/tinycv
cflags-tools/device/sim := -Idrivers/accel/tinycv -Itools/device

# Verilator's makefile finds the wrapper only by a path from its own folder.
$(O)/rtl/%/model.a: $(rtl_list) $(rtl_srcs) \
		$(wildcard tools/device/sim/model.*) tools/device/build.mk
	$(call show,VERILATE)
	@rm -rf $(@D) && mkdir -p $(@D) && cp tools/device/sim/model.* $(@D)
	$(Q)$(verilate) $(model-$*) --cc -O3 --x-initial unique --Mdir $(@D) \
		--top-module tinycv_accel $(rtl_srcs)
	+$(Q)$(MAKE) -s -C $(@D) -f Vtinycv_accel.mk CXX='$(CXX)' OPT_FAST=-O2 \
		OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0 VM_USER_CLASSES=model \
		--eval='.SECONDEXPANSION:' \
		--eval='model.a: $$$$(VK_USER_OBJS) $$$$(VK_GLOBAL_OBJS) $$$$(VK_OBJS)' \
		model.a >/dev/null

# $(call simulation,OUTPUT,MODEL,VARIANT,SOURCES,LIBRARIES)
simulation = $(eval $1: $(O)/rtl/$(strip $2)/model.a)$(eval $(call program,\
	$1,$3,$4,$(O)/rtl/$(strip $2)/model.a -lstdc++ -latomic -lm $5))

$(call simulation,$(O)/bin/tinycv-device,default,obj,$(device_srcs))

.PHONY: device rtl-fields lint-rtl synth
device: $(O)/bin/tinycv-device

rtl-fields: $(python)
	$(call tool,build.hw_package)

lint-rtl: $(python)
	$(call tool,build.hw_package) --check
	$(Q)$(verilate) --lint-only --top-module tinycv_ip -F $(rtl_list)
	$(Q)$(foreach model,other smallest largest,$(verilate) --lint-only \
		--top-module tinycv_accel $(model-$(model)) $(rtl_srcs) &&) :

synth: $(python)
	$(call tool,build.synth) $(if $(SEEDS),--seeds $(SEEDS))
