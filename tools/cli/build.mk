# SPDX-License-Identifier: MIT

# A file that is named for PICTURES, so that a new choice links the command again.
pictures_stamp := $(O)/with-pictures$(subst $() ,,$(addprefix -,$(sort $(PICTURES))))
$(pictures_stamp): $(if $(wildcard $(pictures_stamp)),,FORCE) | $(O)/
	$(Q)rm -f $(O)/with-pictures* && touch $@
$(foreach variant,$(variants),$(call objects,$(variant),tools/cli/files/format.c)): \
	$(pictures_stamp)

# What PICTURES= gives, from the same objects, for the tests.
.PHONY: minimal-cli
minimal-cli: $(O)/tests/tinycv-minimal
$(eval $(call client,$(O)/tests/tinycv-minimal,$(cli_base_srcs),\
	$$(call pkg_libs,zlib) -lm))

# The command's fuzzer links all of it but main().
files_fuzz := tools/testing/fuzz/files_fuzz.c
cflags-$(files_fuzz) := -Itools/cli
srcs-$(files_fuzz) := $(filter-out %/main.c,$(cli_srcs))
libs-$(files_fuzz) = $(cli_libs)
