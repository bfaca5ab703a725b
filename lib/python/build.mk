# SPDX-License-Identifier: MIT
# The Python package.

.PHONY: wheel python-package
wheel: $(python)
	$(call tool,build.wheel)

# For the tests: built for $(PYTHON) around this build's library, and unpacked where
# PYTHONPATH can name it. It is built from a copy, since setuptools writes beside
# its input.
package_tree := $(O)/python-build
package_srcs := $(addprefix lib/python/,LICENSE pyproject.toml setup.py) \
	$(wildcard $(addprefix lib/python/tinycv/,*.p* py.typed _models/*.py)) \
	$(wildcard lib/libtinycv/include/*.h)

python-package: $(O)/python/tinycv/__init__.py
$(O)/python/tinycv/__init__.py: $(package_srcs) $(O)/lib/libtinycv.a
	$(call show,WHEEL,$(O)/python)
	$(Q)rm -rf $(package_tree) $(O)/python
	$(Q)mkdir -p $(package_tree) && cp -L --parents $(package_srcs) $(package_tree)
	$(Q)TINYCV_LIBRARY="$$(realpath $(O)/lib/libtinycv.a)" $(PYTHON) -m pip \
		wheel --quiet --no-build-isolation --no-deps --no-index \
		--wheel-dir $(package_tree) $(package_tree)/lib/python/
	$(Q)$(PYTHON) -m zipfile --extract $(package_tree)/*.whl $(O)/python
