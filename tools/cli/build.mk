# SPDX-License-Identifier: MIT
# The command's fuzzer links all of it but main().

files_fuzz := tools/testing/fuzz/files_fuzz.c
cflags-$(files_fuzz) := -Itools/cli
srcs-$(files_fuzz) := $(filter-out %/main.c,$(cli_srcs))
libs-$(files_fuzz) = $(cli_libs) -lz
