# SPDX-License-Identifier: MIT
# Long runs in a guest, built on the helpers of the guest tests.

cflags-tools/testing/stress += -Itools/testing/guest

$(call guest_program,stress/stress,\
	$(addprefix tools/testing/stress/,run.c stress.c worker.c))
$(call guest_program,stress/ioctl_fuzz,\
	tools/testing/stress/run.c $(wildcard tools/testing/stress/*fuzz*.c))

.PHONY: stress-programs
stress-programs: $(O)/tests/stress/stress $(O)/tests/stress/ioctl_fuzz
