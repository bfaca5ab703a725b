# SPDX-License-Identifier: MIT
# The library, the command and the examples.

soname := libtinycv.so.1
lib_map := lib/libtinycv/libtinycv.map
lib_objs := $(call objects,obj,$(lib_srcs))
example_srcs := $(wildcard tools/examples/*.c)

.PHONY: all lib cli examples
all: lib cli
lib: $(O)/lib/libtinycv.so $(O)/lib/libtinycv.a
cli: $(O)/bin/tinycv
examples: $(example_srcs:tools/%.c=$(O)/%)

# It is never unloaded, since a job in the background can outlive its context.
$(O)/lib/$(soname): $(lib_objs) $(lib_map)
	$(call show,LD)
	@mkdir -p $(@D)
	$(Q)$(cc-obj) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(soname) \
		-Wl,--version-script=$(lib_map) -Wl,--no-undefined -Wl,-z,nodelete \
		-Wl,--as-needed -o $@ $(lib_objs) $(lib_libs)

$(O)/lib/libtinycv.so: $(O)/lib/$(soname)
	$(Q)ln -sf $(soname) $@

# One object, in which only the version script's symbols stay global, so that
# internal names cannot clash with those of a program that links it.
$(O)/obj/libtinycv.o: $(lib_objs) $(lib_map)
	$(call show,LD)
	$(Q)$(cc-obj) -r -nostdlib -o $@ $(lib_objs)
	$(Q)grep -o 'tinycv_[a-z0-9_*]*;' $(lib_map) | tr -d ';' >$@.exports
	$(Q)$(OBJCOPY) --wildcard --keep-global-symbols=$@.exports $@

$(O)/lib/libtinycv.a: $(O)/obj/libtinycv.o
	$(call show,AR)
	@mkdir -p $(@D)
	$(Q)$(AR) rcsD $@ $<

$(eval $(call client,$(O)/bin/tinycv,$(cli_srcs),$$(cli_libs)))
$(foreach src,$(example_srcs),\
	$(eval $(call client,$(src:tools/%.c=$(O)/%),$(src),$$(libs-$(src)))))
