# SPDX-License-Identifier: MIT
# The compiler, its flags, and where its output goes.

O ?= build
CFLAGS ?= -O2 -g
WERROR ?= -Werror
PKG_CONFIG ?= pkg-config
FUZZ_CC ?= clang
SANITIZE ?= address,undefined
# Debian's modules belong to Debian's interpreter, whatever is first on PATH.
PYTHON ?= /usr/bin/python3
# As a prerequisite, this installs it.
python := $(filter /usr/bin/python3,$(PYTHON))

ifneq ($(words $(O)),1)
$(error O must name one folder, without spaces)
endif

machine-x86_64 := x86_64-linux-gnu
machine-arm64 := aarch64-linux-gnu
machine-arm := arm-linux-gnueabihf
machine-armel := arm-linux-gnueabi
machine-riscv64 := riscv64-linux-gnu

ifdef GUEST
guest_cpu := $(firstword $(subst -, ,$(machine-$(GUEST))))
ifeq ($(guest_cpu),)
$(error GUEST must be x86_64, arm64, arm, armel or riscv64)
endif
ifneq ($(guest_cpu),$(shell uname -m))
override O := $(O)/$(GUEST)
CROSS_COMPILE := $(machine-$(GUEST))-
SYSROOT := $(shell $(PYTHON) -m tools.build.sysroot $(GUEST))
ifeq ($(SYSROOT),)
$(error no libraries for $(GUEST))
endif
sysroot_flags := --sysroot=$(SYSROOT)
ifeq ($(GUEST),riscv64)
# Its libraries are Debian 13's, and need a newer libc than the compiler's own.
sysroot_flags += -B$(SYSROOT)/usr/lib/$(machine-riscv64) \
	$(addprefix -isystem $(SYSROOT)/usr/include,/$(machine-riscv64) /)
endif
PKG_CONFIG := PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
	PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/$(machine-$(GUEST))/pkgconfig \
	$(PKG_CONFIG)
EMULATOR := qemu-$(guest_cpu) -L $(SYSROOT)
# AddressSanitizer's shadow memory does not suit user-mode emulation.
# GCC 12 has no UBSan for riscv64, and Debian's for armel does not link.
SANITIZE := $(if $(filter armel riscv64,$(GUEST)),,undefined)
endif
endif

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
ifeq ($(origin CXX),default)
CXX := $(CROSS_COMPILE)g++
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif
OBJCOPY ?= $(CROSS_COMPILE)objcopy

# The processor is known by the compiler's macros and not by its name, which
# says nothing of flags such as -m32 or -mfloat-abi=soft.
macros := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -xc /dev/null 2>/dev/null | \
	sed -n 's/^.define \(__[A-Za-z0-9_]*\) \([0-9][0-9A-Fa-fx]*\)$$/\1=\2/p')
# $(call predefined,MACRO): its value if that is a number, or else nothing.
predefined = $(patsubst $1=%,%,$(filter $1=%,$(macros)))

# Each asks pkg-config only when a recipe needs the answer.
pkg_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
pkg_libs = $(shell $(PKG_CONFIG) --libs $1)
drm_cflags = $(eval drm_cflags := $(call pkg_cflags,libdrm))$(drm_cflags)

warnings := -Wall -Wextra -Wno-unused-parameter -Wmissing-prototypes \
	-Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla $(WERROR)
base_cppflags = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 $(drm_cflags)
base_includes := -Iuapi -Ilib/core -Ilib/libtinycv/include

# A source file is compiled in up to three variants, each in its own folder.
variants := obj san fuzz
sanitizer_flags := -fno-sanitize-recover=all -fno-omit-frame-pointer
cc-obj = $(CC) $(sysroot_flags) -fPIC -pthread
cc-san = $(CC) $(sysroot_flags) -pthread \
	$(if $(SANITIZE),-fsanitize=$(SANITIZE) $(sanitizer_flags))
cc-fuzz = $(FUZZ_CC) -pthread -fsanitize=fuzzer-no-link,address,undefined \
	$(sanitizer_flags)

# A sanitizer's report needs only line numbers, and the rest is slow to compile.
last-san := -g1
last-fuzz := -g1
