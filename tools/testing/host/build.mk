# SPDX-License-Identifier: MIT
# Sources and flags that single tests need.

srcs-tools/testing/host/core_lowering_test.c := $(lower_srcs)
cflags-tools/testing/host/core_lowering_test.c := -Idrivers/accel/tinycv

# Its reference rounds each product, which Arm's compilers would fuse with a sum.
cflags-tools/testing/host/core_warp_test.c := -ffp-contract=off
