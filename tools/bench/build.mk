# SPDX-License-Identifier: MIT
# The benchmarks. tools/bench/main.py builds and runs what it needs of these.

bench_srcs = $(1:%=tools/bench/%.c)
peer_libs := -lopencv_imgproc -lopencv_core -lstdc++ -lyuv -lXNNPACK -lm

ifdef SYSROOT
# The guest has none of the peers, so they are loaded from where they lie.
peer_dirs := $(addprefix $(SYSROOT)/usr/lib/$(machine-$(GUEST)),/ /blas /lapack)
peer_libs += -Wl,--disable-new-dtags $(peer_dirs:%=-Wl,-rpath,%) \
	$(peer_dirs:%=-Wl,-rpath-link,%)
else
python_peer := peer_pillow
peer_libs += $$(call pkg_libs,python3-embed)
cflags-tools/bench/peer_pillow.c = $(call pkg_cflags,python3-embed) \
	-DPYTHON='"$(PYTHON)"'
endif

$(O)/obj/tools/bench/peer_opencv.o: tools/bench/peer_opencv.cpp $(settings)
	$(call show,CXX)
	@mkdir -p $(@D)
	$(Q)$(CXX) $(sysroot_flags) -fPIC -Wall -Wextra $(WERROR) $(CPPFLAGS) \
		$(CFLAGS) -Ilib/libtinycv/include \
		-isystem $(SYSROOT)/usr/include/opencv4 -MMD -MP -c -o $@ $<

$(O)/bench/bench-race: $(O)/obj/tools/bench/peer_opencv.o
$(eval $(call client,$(O)/bench/bench-race,$(call bench_srcs,race cases job \
	util peer_libyuv peer_xnnpack $(python_peer)),$(peer_libs)))
$(eval $(call client,$(O)/bench/bench-driver,$(call bench_srcs,driver job util),\
	-lm))
$(eval $(call program,$(O)/bench/bench-pieces,obj,\
	$(call bench_srcs,pieces util) $(core_srcs)))

.PHONY: bench-race bench-pieces bench-driver bench bench-icount
bench-race bench-pieces bench-driver: %: $(O)/bench/%

# CASES is a list with commas, since names have spaces.
unexport CASES
bench bench-icount: export TINYCV_BENCH_CASES := $(value CASES)
bench bench-icount: $(filter /usr/bin/python3,$(PYTHON))
	$(call tool,bench.main) $@ $(if $(SAVE),--save)
