# SPDX-License-Identifier: MIT

SUMMARY = "GStreamer elements that scale video and turn it into tensors"
SECTION = "multimedia"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "${TINYCV_MIT}"

require tinycv.inc

DEPENDS = "gstreamer1.0 gstreamer1.0-plugins-base libdrm libtinycv"

inherit pkgconfig

EXTRA_OEMAKE += "SYSTEM_LIB=1"

do_compile() {
	oe_runmake installable-gstreamer
}

do_install() {
	oe_runmake DESTDIR=${D} install-gstreamer
}

FILES:${PN} = "${libdir}/gstreamer-1.0/*.so"
