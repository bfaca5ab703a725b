# SPDX-License-Identifier: MIT
# Sources and flags that single tests need.

srcs-tools/testing/host/core_lowering_test.c := $(lower_srcs)
cflags-tools/testing/host/core_lowering_test.c := -Idrivers/accel/tinycv
