# SPDX-License-Identifier: MIT
# More sources for the fuzzers of operations.

srcs-tools/testing/fuzz/core_fuzz.c := tools/testing/fuzz/mutant.c
srcs-tools/testing/fuzz/lower_fuzz.c := tools/testing/fuzz/mutant.c $(lower_srcs)
cflags-tools/testing/fuzz/lower_fuzz.c := -Idrivers/accel/tinycv
