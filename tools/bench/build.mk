# SPDX-License-Identifier: MIT
# The benchmarks. tools/bench/main.py builds and runs what it needs of these.

bench_srcs = $(1:%=tools/bench/%.c)
contenders := contenders cases job util
c_peers := peer_libyuv
cxx_peers := peer_opencv
peer_libs := -lopencv_imgproc -lopencv_core -lstdc++ -lyuv -lXNNPACK -lm

ifdef PEERS
# Debian 13's libraries for arm64, unpacked there. They need its C library too,
# which the emulator finds when the program starts.
peer_dir := $(PEERS)/usr/lib/aarch64-linux-gnu
peer_flags := -isystem $(PEERS)/usr/include \
	-isystem $(PEERS)/usr/include/aarch64-linux-gnu
cflags-tools/bench/peer_libyuv.c := $(peer_flags)
cxx_peers += peer_xnnpack_2024 peer_acl
peer_libs := $(patsubst %,$(peer_dir)/lib%.so,opencv_imgproc opencv_core yuv \
	XNNPACK arm_compute) $(peer_dir)/libstdc++.so.6 -lm \
	-Wl,--allow-shlib-undefined,--no-warnings
else
c_peers += peer_xnnpack
endif

$(O)/obj/tools/bench/%.o: tools/bench/%.cpp $(settings)
	$(call show,CXX)
	@mkdir -p $(@D)
	$(Q)$(CXX) -fPIC -Wall -Wextra $(WERROR) $(CPPFLAGS) $(CFLAGS) \
		-Ilib/libtinycv/include -isystem $(PEERS)/usr/include/opencv4 \
		$(peer_flags) -MMD -MP -c -o $@ $<

$(O)/bench/bench-race $(O)/bench/bench-trace-peers: \
	$(cxx_peers:%=$(O)/obj/tools/bench/%.o)
$(eval $(call client,$(O)/bench/bench-race,\
	$(call bench_srcs,race sweep $(contenders) $(c_peers)),$(peer_libs)))
$(eval $(call client,$(O)/bench/bench-trace-peers,\
	$(call bench_srcs,trace $(contenders) $(c_peers)),$(peer_libs)))
# QEMU names the functions of a program, but not those of its shared libraries.
$(O)/bench/bench-trace: $(O)/obj/libtinycv.o
$(eval $(call program,$(O)/bench/bench-trace,obj,\
	$(call bench_srcs,trace $(contenders)),$$(call pkg_libs,libdrm) -lm))
$(eval $(call client,$(O)/bench/bench-driver,$(call bench_srcs,driver job util),\
	-lm))
$(eval $(call program,$(O)/bench/bench-pieces,obj,\
	$(call bench_srcs,pieces util) $(core_srcs)))

cflags-tools/bench/elements.c = $(call pkg_cflags,$(gst_test_packages))
$(eval $(call program,$(O)/bench/bench-elements,obj,\
	$(call bench_srcs,elements util),$$(call pkg_libs,$$(gst_test_packages))))

bench_programs := bench-race bench-trace bench-trace-peers bench-pieces \
	bench-driver bench-elements
bench_tasks := bench bench-filters bench-arm bench-profile bench-icount \
	bench-bindings
.PHONY: $(bench_programs) $(bench_tasks)
$(bench_programs): %: $(O)/bench/%

# CASES is a list with commas, since names have spaces.
unexport CASES
$(bench_tasks): export TINYCV_BENCH_CASES := $(value CASES)
$(bench_tasks): $(python)
	$(call tool,bench.main) $@ $(if $(SAVE),--save) $(CORE:%=--core %) \
		$(SEED:%=--seed %)
