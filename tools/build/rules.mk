# SPDX-License-Identifier: MIT
# How sources become objects and programs.
#
# A folder with special needs says so in its own build.mk:
#   cflags-FOLDER, cflags-FILE.c   more compiler flags
#   includes-FOLDER                -I flags in place of the project's
#   srcs-FILE.c, libs-FILE.c       more inputs for the test program FILE.c
#   $(eval $(call program,...))    a program of its own

ifeq ($(V),1)
show = @:
else
Q := @
show = @printf '  %-7s %s\n' $1 $(or $2,$@)
endif

# $(call objects,VARIANT,SOURCES)
objects = $(patsubst %.c,$(O)/$1/%.o,$2)

# $(call source_flags,FILE.c)
# A product that is fused with a sum rounds once, where other processors round
# twice, so it would change pixels and the tests' references alike.
source_flags = -std=gnu11 $(warnings) $(base_cppflags) \
	$(or $(call of_folder,includes,$1),$(base_includes)) \
	$(CPPFLAGS) $(CFLAGS) -ffp-contract=off $(call of_folder,cflags,$1) \
	$(cflags-$1)
of_folder = $($1-$(patsubst %/,%,$(dir $2)))

# Objects depend on this file, which changes when the compiler or flags do.
settings := $(O)/settings
current_settings := $(strip $(CC) $(FUZZ_CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) \
	$(SANITIZE) $(WERROR))
ifneq ($(current_settings),$(file <$(settings)))
$(settings): FORCE
endif
$(settings): | $(O)/
	@: $(file >$@,$(current_settings))

$(O)/:
	@mkdir -p $@

.PHONY: FORCE
FORCE:

define compile_rule
$(O)/$1/%.o: %.c $(settings)
	$$(call show,CC)
	@mkdir -p $$(@D)
	$(Q)$$(cc-$1) $$(call source_flags,$$<) $$(last-$1) -MMD -MP -c -o $$@ $$<
endef
$(foreach variant,$(variants),$(eval $(call compile_rule,$(variant))))

# $(eval $(call program,OUTPUT,VARIANT,SOURCES,LIBRARIES))
# Write $$(call pkg_libs,NAME) among the libraries, to put off the question.
define program
$1: $(call objects,$2,$3)
	$$(call show,LD)
	@mkdir -p $$(@D)
	$(Q)$$(cc-$2) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $4
endef

# $(eval $(call client,OUTPUT,SOURCES,LIBRARIES))
# A program that uses libtinycv.so, and lies one folder below $(O).
define client
$(call program,$1,obj,$2,-L$(O)/lib -ltinycv $$(RPATH) $3)
$1: $(O)/lib/libtinycv.so
endef
RPATH ?= -Wl,-rpath,'$$ORIGIN/../lib'

include $(shell find $(addprefix $(O)/,$(variants)) -name '*.d' 2>/dev/null)
