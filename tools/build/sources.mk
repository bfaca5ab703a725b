# SPDX-License-Identifier: MIT
# The sources of each component, and the flags that their folders need.

simd-x86_64 := avx2
simd-aarch64 := neon
simd-arm := neon

core_folders := lib/core \
	$(addprefix lib/core/,scale pool move kernels kernels/scalar)
core_srcs := $(wildcard $(core_folders:=/*.c) \
	$(simd-$(cpu):%=lib/core/kernels/%/*.c))
lib_srcs := $(wildcard lib/libtinycv/*.c lib/libtinycv/*/*.c) $(core_srcs)
cli_srcs := $(wildcard tools/cli/*.c)
firmware_srcs := $(wildcard tools/device/firmware/*.c)
device_srcs := $(wildcard tools/device/*.c) $(firmware_srcs)
common_srcs := $(wildcard tools/testing/common/*.c)

lib_libs = $(call pkg_libs,libdrm) -lm
cli_packages := libpng libjpeg libexif
cli_libs = $(call pkg_libs,$(cli_packages)) -lm

# lib/core is optimised whatever CFLAGS says, and follows the kernel's
# aliasing rules because it is also built there. Nothing that decides a pixel
# may fuse a product with a sum, which would round once where others round twice.
core_cflags := $(if $(filter -O3,$(CFLAGS)),-O3,-O2) -fno-strict-aliasing \
	-ffp-contract=off
cflags-lib/libtinycv/ops := -ffp-contract=off
neon_flags-arm := -march=armv7-a -mfpu=neon
$(foreach folder,$(core_folders),$(eval cflags-$(folder) := $$(core_cflags)))
cflags-lib/core/kernels/avx2 := $(core_cflags) -mavx2 -fsigned-char
cflags-lib/core/kernels/neon := $(core_cflags) $(neon_flags-$(cpu))

cflags-tools/cli = $(call pkg_cflags,$(cli_packages))
cflags-tools/device := -Idrivers/accel/tinycv
cflags-tools/device/firmware := -Idrivers/accel/tinycv -ffreestanding
$(foreach folder,host guest fuzz stress,\
	$(eval cflags-tools/testing/$(folder) := -Itools/testing/common))
