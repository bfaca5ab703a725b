# SPDX-License-Identifier: MIT
# The kernel module. Kbuild writes beside its sources, so it gets a copy.

KDIR ?= /lib/modules/$(shell uname -r)/build
MODULE_DIR ?= $(O)/module

# Variables on make's command line reach Kbuild too, which has its own O.
module: MAKEOVERRIDES := $(filter-out O=%,$(MAKEOVERRIDES))
kbuild = env -u O $(MAKE) -C $(KDIR) M=$(abspath $(MODULE_DIR))

.PHONY: module module-source
module: module-source
	@test -f $(KDIR)/Makefile || \
		{ echo "no kernel headers in $(KDIR): set KDIR" >&2; exit 1; }
	+$(Q)$(kbuild) modules

module-source:
	$(if $(word 2,$(abspath $(MODULE_DIR))),\
		$(error Kbuild cannot work in a path with spaces: set O))
	@mkdir -p $(MODULE_DIR)
	$(Q)cp -RL --preserve=timestamps drivers/accel/tinycv/. $(MODULE_DIR)
