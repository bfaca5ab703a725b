# SPDX-License-Identifier: MIT
# Test programs: tools/testing/KIND/NAME.c becomes $(O)/tests/KIND/NAME.

host_tests := $(wildcard tools/testing/host/*_test.c)
guest_tests := $(wildcard tools/testing/guest/*_test.c)
fuzzers := $(wildcard tools/testing/fuzz/*_fuzz.c)

binaries = $(patsubst tools/testing/%.c,$(O)/tests/%,$1)
helpers = $(filter-out %_test.c %_rig.c,$(wildcard tools/testing/$1/*.c))

# $(call test_programs,MAINS,VARIANT,SOURCES,LIBRARIES)
test_programs = $(foreach main,$1,$(eval $(call program,\
	$(call binaries,$(main)),$2,\
	$(main) $(srcs-$(main)) $3 $(common_srcs) $(lib_srcs),\
	$$(libs-$(main)) $$(lib_libs) $4)))

$(call test_programs,$(host_tests),$(if $(SANITIZE),san,obj),\
	$(call helpers,host),-lcmocka)
$(call test_programs,$(guest_tests),obj,$(call helpers,guest),$$(guest_libs))
$(call test_programs,$(fuzzers),fuzz,,-fsanitize=fuzzer)

# The command under the sanitizers, for tests that feed it bad files.
$(eval $(call program,$(O)/tests/tinycv,san,$(cli_srcs) $(lib_srcs),\
	$$(cli_libs) $$(lib_libs)))

.PHONY: sanitized-cli host-tests core-tests guest-tests fuzzers
sanitized-cli: $(O)/tests/tinycv
host-tests: $(call binaries,$(host_tests))
core-tests: $(call binaries,$(wildcard tools/testing/host/core_*_test.c))
guest-tests: $(call binaries,$(guest_tests))
fuzzers: $(call binaries,$(fuzzers))

# make run-NAME_test runs one host test; with GUEST=, under qemu-user.
run-%: $(O)/tests/host/%
	$(Q)$(EMULATOR) $< $(ARGS)
