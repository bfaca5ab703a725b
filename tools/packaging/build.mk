# SPDX-License-Identifier: MIT
# The source tarball, and the Debian packages that are built from it.

dist_dir := $(O)/dist
dist_name = tinycv-$(version)
tarball = $(dist_dir)/$(dist_name).tar.gz
deb_tree = $(dist_dir)/$(dist_name)
dist_files := .ci .clang-format .clang-tidy .flake8 .gitignore Documentation \
	Kconfig LICENSE LICENSES Makefile README.md drivers lib tools uapi

# One date for every file, so that a commit always gives the same tarball.
dist_date = $(or $(SOURCE_DATE_EPOCH),\
	$(if $(wildcard .git),$(shell git log -1 --format=%ct)),\
	$(shell date -r Makefile +%s))

.PHONY: dist deb
dist:
	$(call show,TAR,$(tarball))
	@mkdir -p $(dist_dir)
	$(Q)tar --create --gzip --file=$(tarball) --sort=name --owner=0 --group=0 \
		--numeric-owner --mode=go=u-w --mtime=@$(strip $(dist_date)) \
		--exclude=__pycache__ --exclude='.*_cache' \
		--transform='s,^,$(dist_name)/,S' $(dist_files)

deb: dist $(python)
	$(call tool,build.setup) deb
	$(Q)rm -rf $(deb_tree)
	$(Q)tar --extract --file=$(tarball) --directory=$(dist_dir)
	$(Q)cp -R $(deb_tree)/tools/packaging/debian $(deb_tree)
	$(Q)printf 'tinycv (%s) unstable; urgency=medium\n\n  * %s\n\n -- %s  %s\n' \
		$(version) "Release $(version)." \
		"$$(sed -n 's/^Maintainer: //p' $(deb_tree)/debian/control)" \
		"$$(date -Rud @$(strip $(dist_date)))" >$(deb_tree)/debian/changelog
	$(Q)cd $(deb_tree) && env -u MAKEFLAGS -u MAKELEVEL -u O \
		PATH=/usr/sbin:/usr/bin:/sbin:/bin dpkg-buildpackage --build=binary --no-sign
	$(Q)rm -rf $(deb_tree)
	@ls $(dist_dir)/*_$(version)_*.deb
