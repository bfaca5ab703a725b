# SPDX-License-Identifier: MIT
# More sources for the test of what the lowering takes.

srcs-tools/testing/host/core_lowering_test.c := $(lower_srcs)
cflags-tools/testing/host/core_lowering_test.c := -Idrivers/accel/tinycv
