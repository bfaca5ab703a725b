# SPDX-License-Identifier: MIT
# Long runs in a guest, built on the helpers of the guest tests.

cflags-tools/testing/stress += -Itools/testing/guest -Idrivers/accel/tinycv
stress_run_srcs := $(addprefix tools/testing/stress/,run.c rewriter.c) $(lower_srcs)

$(call guest_program,stress/stress,\
	$(stress_run_srcs) $(addprefix tools/testing/stress/,stress.c worker.c))
$(call guest_program,stress/ioctl_fuzz,\
	$(stress_run_srcs) $(wildcard tools/testing/stress/*fuzz*.c))

.PHONY: stress-programs
stress-programs: $(O)/tests/stress/stress $(O)/tests/stress/ioctl_fuzz
