# SPDX-License-Identifier: MIT
# More sources for the test of what the lowering takes.

srcs-tools/testing/host/core_lowering_test.c := drivers/accel/tinycv/lower/support.c
cflags-tools/testing/host/core_lowering_test.c := -Idrivers/accel/tinycv
