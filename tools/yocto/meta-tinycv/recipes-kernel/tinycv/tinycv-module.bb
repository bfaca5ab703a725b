# SPDX-License-Identifier: MIT

SUMMARY = "Driver for the tinycv image accelerator, with a CPU engine"
LICENSE = "GPL-2.0-only"
LIC_FILES_CHKSUM = "${TINYCV_GPL}"

require recipes-tinycv/tinycv/tinycv.inc

TINYCV_FILES += "drivers"

inherit module

# The class's own tasks pass the kernel's build folder as O, which is tinycv's
# build folder here. Kbuild finds it in $KBUILD_OUTPUT.
EXTRA_OEMAKE += 'KDIR=${STAGING_KERNEL_DIR} CC="${KERNEL_CC}" LD="${KERNEL_LD}" \
    AR="${KERNEL_AR}" OBJCOPY="${KERNEL_OBJCOPY}" STRIP="${KERNEL_STRIP}"'

do_compile() {
	unset CFLAGS CPPFLAGS CXXFLAGS LDFLAGS
	oe_runmake module
}

do_install() {
	unset CFLAGS CPPFLAGS CXXFLAGS LDFLAGS
	oe_runmake DEPMOD=true \
		MODLIB=${D}${nonarch_base_libdir}/modules/${KERNEL_VERSION} \
		install-module
}

RPROVIDES:${PN} += "kernel-module-tinycv"

# With no accelerator, no device would ask for the module.
KERNEL_MODULE_AUTOLOAD += "tinycv"
