# SPDX-License-Identifier: MIT
# Installation. Nothing here needs the set-up step or a network, nor any program
# that bitbake keeps off a task's PATH (tools/testing/yocto/hosttools.txt).

PREFIX ?= /usr/local
BINDIR ?= bin
LIBDIR ?= lib
INCLUDEDIR ?= include
MANDIR ?= share/man
GSTDIR ?= $(LIBDIR)/gstreamer-1.0
UDEVDIR ?= lib/udev/rules.d
INSTALL ?= install

public_headers := $(wildcard lib/libtinycv/include/*.h)
version := $(subst $() ,.,$(shell sed -n 's/^.define TINYCV_VERSION_[A-Z]* //p' \
	lib/libtinycv/include/tinycv.h))
real_name := libtinycv.so.$(version)

quote = '$(subst ','\'',$1)'
# A folder that is not absolute lies under PREFIX.
folder = $(if $(filter /%,$(firstword $1)),$1,$(PREFIX)/$1)
staged = $(call quote,$(DESTDIR)$(call folder,$1))
# $(call put,FILES,FOLDER[,MODE])
put = $(INSTALL) -D -m $(or $3,644) -t $(call staged,$2) $1

# The command as it is installed, with no path to the build's library. With
# SYSTEM_LIB=1 it links a libtinycv that is installed already.
installed_cli := $(O)/obj/tinycv
$(eval $(call program,$(installed_cli),obj,$(cli_srcs),\
	$(if $(SYSTEM_LIB),,-L$(O)/lib) -ltinycv $$(cli_libs)))
$(installed_cli): $(if $(SYSTEM_LIB),,$(O)/lib/libtinycv.so)

.PHONY: installable-cli install install-lib install-cli install-udev
.PHONY: install-gstreamer install-module install-dkms
all: installable-cli
installable-cli: $(installed_cli)
install: install-lib install-cli install-udev

pc_variable = $(call quote,$1=$(subst $() ,\ ,$2))
pc_folder = $(subst $(PREFIX)/,$${prefix}/,$(call folder,$1))
pc_file = $(call staged,$(LIBDIR)/pkgconfig/tinycv.pc)

# The way from the libraries to the headers, as sed's replacement text.
cmake_headers = $(shell realpath -ms $(call quote,$(call folder,$(INCLUDEDIR))) \
	--relative-to=$(call quote,$(call folder,$(LIBDIR))) | sed 's/[&|\]/\\&/g')
cmake_file = $(call staged,$(LIBDIR)/cmake/tinycv/$1.cmake)
put_cmake = $(INSTALL) -D -m 644 /dev/null $(cmake_file) && \
	sed -e 's/@VERSION@/$(version)/g' -e 's/@SONAME@/$(soname)/' \
	-e 's/@POINTER@/$(call predefined,__SIZEOF_POINTER__)/' \
	-e $(call quote,s|@HEADERS@|$(cmake_headers)|) \
	tools/packaging/cmake/$1.cmake.in >$(cmake_file)

install-lib: lib
	$(call show,INSTALL,libtinycv)
	$(Q)$(INSTALL) -D -m 755 $(O)/lib/$(soname) \
		$(call staged,$(LIBDIR)/$(real_name))
	$(Q)ln -sf $(real_name) $(call staged,$(LIBDIR)/$(soname))
	$(Q)ln -sf $(soname) $(call staged,$(LIBDIR)/libtinycv.so)
	$(Q)$(call put,$(O)/lib/libtinycv.a,$(LIBDIR))
	$(Q)$(call put,$(public_headers),$(INCLUDEDIR))
	$(Q)$(call put,uapi/drm/tinycv_accel.h,$(INCLUDEDIR)/drm)
	$(Q)$(INSTALL) -D -m 644 /dev/null $(pc_file)
	$(Q)printf '%s\n' $(call pc_variable,prefix,$(PREFIX)) \
		$(call pc_variable,libdir,$(call pc_folder,$(LIBDIR))) \
		$(call pc_variable,includedir,$(call pc_folder,$(INCLUDEDIR))) \
		>$(pc_file)
	$(Q)sed 's/@VERSION@/$(version)/' tools/packaging/tinycv.pc.in >>$(pc_file)
	$(Q)$(call put_cmake,tinycv-config)
	$(Q)$(call put_cmake,tinycv-config-version)

install-cli: $(installed_cli)
	$(call show,INSTALL,tinycv)
	$(Q)$(call put,$(installed_cli),$(BINDIR),755)
	$(Q)$(call put,tools/cli/tinycv.1,$(MANDIR)/man1)

install-gstreamer: installable-gstreamer
	$(call show,INSTALL,libgsttinycv.so)
	$(Q)$(call put,$(installed_gst_plugin),$(GSTDIR),755)

install-udev:
	$(call show,INSTALL,70-tinycv.rules)
	$(Q)$(call put,tools/packaging/70-tinycv.rules,$(UDEVDIR))

install-module: MAKEOVERRIDES := $(filter-out O=%,$(MAKEOVERRIDES))
install-module: module
	+$(Q)$(kbuild) $(if $(DESTDIR),INSTALL_MOD_PATH=$(call quote,$(DESTDIR))) \
		modules_install

# DKMS looks in /usr/src, whatever PREFIX is.
dkms_dir = $(call staged,/usr/src/tinycv-$(version))
install-dkms:
	$(call show,INSTALL,tinycv-$(version))
	$(Q)$(INSTALL) -d $(dkms_dir)
	$(Q)cp -RL $(module_source)/. $(dkms_dir)
	$(Q)sed 's/@VERSION@/$(version)/' tools/packaging/dkms.conf.in \
		>$(dkms_dir)/dkms.conf
	$(Q)chmod -R a+rX $(dkms_dir)
