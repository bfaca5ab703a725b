# SPDX-License-Identifier: MIT

define HELP
make             the library and the command, in $(O)
make demo        process a photograph in a guest (IMAGE=FILE for your own)
make test        run the quick tests (SUITES="NAME ..." for any; see make suites)
make test-debug  run the slow ones, most of them on a kernel with KASAN
make test-arm    run the tests of the 32-bit Arm guest
make test-old    run the guest tests on Linux 6.1
make test-next   run KUnit and the guest tests on Linux 7
make test-rtl    run the long tests of the accelerator in logic, and synthesis
make test-ports  try other processors, musl, clang and other Pythons
make test-manual run the commands that the manual shows
make test-models compare recipes with transformers, timm and torchvision
make prove       prove with CBMC that an accepted job lies within its buffers
make formal      model-check the accelerator's AXI ports and reset, with Yosys
make test-all    run all eleven of these
make stress      load the driver with jobs, kills and faults
make fuzz        run the fuzzers at length
make bench       time the library beside its peers (bench-filters: zimg too)
make bench-arm   model its cycles on Arm cores (bench-profile: by function)
make rtl-bench   count the cycles of the accelerator in logic (synth: its size)
make lint        check style and types (FILES="PATH ..." for some)
make docs        the manual, in $(O)/docs
make wheel       the Python wheel and its sdist, in $(O)/dist
make gstreamer   the GStreamer plugin, in $(O)/lib/gstreamer-1.0
make module      the kernel module, against KDIR
make install     install under PREFIX (and install-gstreamer, -module, -dkms)
make dist        a source tarball, in $(O)/dist
make deb         Debian packages, in $(O)/dist
make abi         record the interfaces as they are, unless that breaks a release
make setup       install Debian packages (FOR="PURPOSE ..." for some)
make clean       remove what was built

O=DIR chooses the output folder and V=1 shows commands. CC, CPPFLAGS, CFLAGS,
LDFLAGS and CROSS_COMPILE work as usual; WERROR= lets warnings pass.
GUEST=x86_64|arm64|arm builds for a guest, with Debian's libraries for it.
GUEST=armel|riscv64 does the same for a processor that has no guest.
endef

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

include tools/build/toolchain.mk
include tools/build/rules.mk
include tools/build/sources.mk
include $(wildcard lib/*/build.mk tools/*/build.mk tools/testing/*/build.mk)
include tools/build/product.mk
include tools/build/tests.mk
include tools/build/module.mk
include tools/build/install.mk
include tools/build/tasks.mk

.PHONY: help
help:
	@: $(info $(HELP))
