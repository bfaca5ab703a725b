# SPDX-License-Identifier: MIT
# The sources of each component, and the flags that their folders need.

# These tests are those of kernels/detect.h. Soft-float Arm cannot have NEON.
simd := $(if $(call predefined,__x86_64__),avx2 avx512) \
	$(if $(call predefined,__ARM_FP),neon $(if $(call predefined,__aarch64__),dotprod))

core_folders := lib/core $(addprefix lib/core/,pixels resize resize/stages \
	resize/filters warp blur pool move kernels kernels/scalar)
core_srcs := $(wildcard $(core_folders:=/*.c) \
	$(simd:%=lib/core/kernels/%/*.c))
lib_srcs := $(wildcard lib/libtinycv/*.c lib/libtinycv/*/*.c) $(core_srcs)
lower_srcs := $(wildcard drivers/accel/tinycv/lower/*.c)
common_srcs := $(wildcard tools/testing/common/*.c)

lib_libs := -lm

# The picture formats of the command, each with its sources and libraries.
all_pictures := png jpeg webp tiff gif ffmpeg
# A guest's sysroot has no giflib, nor FFmpeg with its two hundred packages.
PICTURES ?= $(filter-out $(if $(SYSROOT),gif ffmpeg),$(all_pictures))
ifneq ($(filter-out $(all_pictures),$(PICTURES)),)
$(error PICTURES may name only these: $(all_pictures))
endif
picture_srcs = $(sort $(if $(filter ffmpeg,$1),$(wildcard tools/cli/video/*.c)) \
	$(foreach name,$1,$(sources-$(name):%=tools/cli/pictures/%.c)))
sources-png := png png_file canvas exif
sources-jpeg := jpeg exif
sources-webp := webp exif
sources-tiff := tiff tiff_samples
sources-gif := gif canvas
sources-ffmpeg := still bmp rare
packages-png := libpng libexif
packages-jpeg := libjpeg libexif
packages-webp := libwebp libwebpdemux libexif
packages-tiff := libtiff-4
# These are loaded when a file needs them, so only their headers are used.
headers-ffmpeg := libavformat libavcodec libavutil libswscale

cli_folders := tools/cli $(addprefix tools/cli/,common options commands selftest \
	files arrays pictures video)
cli_base_srcs := $(filter-out $(call picture_srcs,$(all_pictures)),\
	$(wildcard $(cli_folders:=/*.c)))
cli_srcs := $(cli_base_srcs) $(call picture_srcs,$(sort $(PICTURES)))
cli_packages := $(sort zlib $(foreach name,$(PICTURES),$(packages-$(name))))
cli_libs = $(call pkg_libs,$(cli_packages)) -lm \
	$(if $(filter gif,$(PICTURES)),-lgif) $(if $(filter ffmpeg,$(PICTURES)),-ldl)

# lib/core is optimised whatever CFLAGS says, and follows the kernel's
# aliasing rules because it is also built there.
# Aligned functions keep a loop's speed from depending on the code before it.
core_cflags := $(if $(filter -O3,$(CFLAGS)),-O3,-O2) -fno-strict-aliasing \
	-falign-functions=64
# A program for Arm without NEON may still meet a processor that has it. Before
# ARMv7 both the user's -march and -mcpu must yield, and GCC wants them to agree.
armv7_flags := -march=armv7-a$(if $(call predefined,__clang__),,+sec) -mcpu=cortex-a8
neon_flags := $(if $(call predefined,__ARM_NEON),,-mfpu=neon \
	$(if $(filter 4 5 6,$(call predefined,__ARM_ARCH)),$(armv7_flags)))
$(foreach folder,$(core_folders),$(eval cflags-$(folder) := $$(core_cflags)))
cflags-lib/core/kernels/avx2 := $(core_cflags) -mavx2 -fsigned-char
cflags-lib/core/kernels/avx512 := $(cflags-lib/core/kernels/avx2) \
	-mavx512bw -mavx512vl -mavx512vbmi -mavx512vnni
# Both override the user's, and GCC wants them to agree.
cflags-lib/core/kernels/dotprod := $(core_cflags) \
	-march=armv8.2-a+fp16+rcpc+dotprod -mcpu=cortex-a55
cflags-lib/core/kernels/neon := $(core_cflags) \
	$(if $(call predefined,__arm__),$(neon_flags))

cli_cflags = -Itools/cli $(call pkg_cflags,$(cli_packages) \
	$(foreach name,$(PICTURES),$(headers-$(name))))
$(foreach folder,$(cli_folders),$(eval cflags-$(folder) = $$(cli_cflags)))
cflags-drivers/accel/tinycv/lower := -Idrivers/accel/tinycv
$(foreach folder,host guest fuzz stress,\
	$(eval cflags-tools/testing/$(folder) := -Itools/testing/common))
