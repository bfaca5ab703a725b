# SPDX-License-Identifier: MIT
# The wheel. It is built from a copy, since setuptools writes beside its input.

wheel_tree := $(O)/wheel
wheel_srcs := $(addprefix lib/python/,LICENSE pyproject.toml setup.py) \
	$(wildcard $(addprefix lib/python/tinycv/,*.p* py.typed _models/*.py)) \
	$(wildcard lib/libtinycv/include/*.h)

.PHONY: wheel python-package
wheel: $(python)
	$(call tool,build.setup) wheel
	+$(Q)$(MAKE) python-package
	@ls $(O)/dist/tinycv-*.whl

# The same, unpacked where PYTHONPATH can name it.
python-package: $(O)/python/tinycv/__init__.py
$(O)/python/tinycv/__init__.py: $(wheel_srcs) $(O)/lib/libtinycv.a
	$(call show,WHEEL,$(O)/dist)
	$(Q)rm -rf $(wheel_tree) $(O)/python $(O)/dist/tinycv-*.whl
	$(Q)mkdir -p $(wheel_tree) && cp -L --parents $(wheel_srcs) $(wheel_tree)
	$(Q)TINYCV_LIBRARY="$$(realpath $(O)/lib/libtinycv.a)" $(PYTHON) -m pip \
		wheel --quiet --no-build-isolation --no-deps --no-index \
		--wheel-dir $(O)/dist $(wheel_tree)/lib/python/
	$(Q)$(PYTHON) -m zipfile --extract $(O)/dist/tinycv-*.whl $(O)/python
