# SPDX-License-Identifier: MIT
# The sources of each component, and the flags that their folders need.

simd-x86_64 := x86
simd-aarch64 := arm
simd-arm := arm

core_srcs := $(wildcard lib/core/*.c $(simd-$(cpu):%=lib/core/%/*.c))
lib_srcs := $(wildcard lib/libtinycv/*.c lib/libtinycv/*/*.c) $(core_srcs)
cli_srcs := $(wildcard tools/cli/*.c)
firmware_srcs := $(wildcard tools/device/firmware/*.c)
device_srcs := $(wildcard tools/device/*.c) $(firmware_srcs)
common_srcs := $(wildcard tools/testing/common/*.c)

lib_libs = $(call pkg_libs,libdrm) -lm
cli_packages := libpng libjpeg libexif
cli_libs = $(call pkg_libs,$(cli_packages)) -lm

# The pixel engine is optimised whatever CFLAGS says, and follows the kernel's
# aliasing rules because it is also built there.
core_cflags := $(if $(filter -O3,$(CFLAGS)),-O3,-O2) -fno-strict-aliasing
neon_flags-arm := -march=armv7-a -mfpu=neon
cflags-lib/core := $(core_cflags)
cflags-lib/core/x86 := $(core_cflags) -mavx2 -fsigned-char
cflags-lib/core/arm := $(core_cflags) $(neon_flags-$(cpu))

cflags-tools/cli = $(call pkg_cflags,$(cli_packages))
cflags-tools/device := -Idrivers/accel/tinycv
cflags-tools/device/firmware := -Idrivers/accel/tinycv -ffreestanding
$(foreach folder,host guest fuzz stress,\
	$(eval cflags-tools/testing/$(folder) := -Itools/testing/common))
