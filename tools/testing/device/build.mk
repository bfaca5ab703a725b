# SPDX-License-Identifier: MIT
# The firmware's test and fuzzer run it on the board in this folder.

board_flags := -Idrivers/accel/tinycv -Itools/device -Itools/testing/device
cflags-tools/testing/device := $(board_flags)

$(foreach main,host/firmware_test.c fuzz/device_fuzz.c,\
	$(eval cflags-tools/testing/$(main) := $(board_flags))\
	$(eval srcs-tools/testing/$(main) := \
		tools/testing/device/board.c $(firmware_srcs)))
