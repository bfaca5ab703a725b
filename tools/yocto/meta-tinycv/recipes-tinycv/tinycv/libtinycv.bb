# SPDX-License-Identifier: MIT

SUMMARY = "Library that resizes, pools, pads and letterboxes images"
SECTION = "libs"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "${TINYCV_MIT}"

require tinycv.inc

TINYCV_FILES += "tools/packaging"
DEPENDS = "libdrm"

inherit pkgconfig useradd

do_compile() {
	oe_runmake lib
}

do_install() {
	oe_runmake DESTDIR=${D} install-lib install-udev
}

PACKAGES =+ "tinycv-udev"
FILES:tinycv-udev = "${nonarch_base_libdir}/udev"
RRECOMMENDS:${PN} = "tinycv-udev"

# The rule gives the nodes to this group, which only systemd's udev brings.
USERADD_PACKAGES = "tinycv-udev"
GROUPADD_PARAM:tinycv-udev = "--system render"
