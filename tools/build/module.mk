# SPDX-License-Identifier: MIT
# The kernel module. Kbuild writes beside its sources, so it gets a copy.

KDIR ?= /lib/modules/$(shell uname -r)/build
MODULE_DIR := $(O)/module
module_source := drivers/accel/tinycv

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
	$(Q)cp -RLu $(module_source)/. $(MODULE_DIR)
	$(Q)find $(MODULE_DIR) -name '*.[ch]' ! -name '*.mod.c' -printf '%P\n' | \
		while read -r file; do test -e "$(module_source)/$$file" || \
		rm "$(MODULE_DIR)/$$file"; done
