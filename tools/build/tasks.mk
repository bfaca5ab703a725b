# SPDX-License-Identifier: MIT
# Tasks whose logic is in Python. Each installs the packages that it needs.

# File names reach the tools through the environment, unexpanded and unquoted.
unexport IMAGE
demo: export TINYCV_DEMO_IMAGE := $(value IMAGE)

tool = @O=$(O) $(PYTHON) -m tools.$1

more_tests := test-debug test-arm test-old test-next test-rtl test-ports \
	test-manual test-models prove formal

.PHONY: setup demo test $(more_tests) test-all stress fuzz suites lint docs
.PHONY: abi clean
setup: $(python)
	$(call tool,build.setup) $(FOR)

demo: $(python)
	$(call tool,vm.demo)

test: $(python)
	$(call tool,testing.runner) $(or $(SUITES),test)

$(more_tests) stress fuzz: $(python)
	$(call tool,testing.runner) $@

test-all: $(python)
	$(call tool,testing.runner) test $(more_tests)

suites: $(python)
	$(call tool,testing.runner) --list

lint: $(python)
	$(call tool,check.lint) $(FILES)

# For clang-tidy: one line of compiler flags for each of SOURCES.
.PHONY: source-flags
source-flags:
	@: $(foreach source,$(SOURCES),$(info $(call source_flags,$(source))))

docs: $(python)
	$(call tool,check.docs)

abi: lib $(python)
	$(call tool,testing.abi.record)

# The set-up step is written in Python, which a minimal Debian lacks.
/usr/bin/python3:
	@echo "Installing Debian packages: python3"
	@sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); $$sudo apt-get -qq update && \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install \
		--no-install-recommends python3 >/dev/null

# Only what is built here, since O may be a folder that holds other things.
clean:
	$(Q)rm -rf $(addprefix $(O)/,$(variants) settings bin/tinycv \
		bin/tinycv-device lib/libtinycv.* examples tests module vm demo \
		bench modelled rtl synth dist docs lint logs x86_64 arm64 arm \
		armel riscv64 ports wheel python python-build lib/gstreamer-1.0)
