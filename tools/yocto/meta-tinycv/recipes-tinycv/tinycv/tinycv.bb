# SPDX-License-Identifier: MIT

SUMMARY = "Command that resizes, pools, pads and letterboxes image files"
SECTION = "graphics"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "${TINYCV_MIT}"

require tinycv.inc

TINYCV_FILES += "tools/cli"
SRC_URI += "file://run-ptest"
DEPENDS = "libdrm libtinycv zlib"

PACKAGECONFIG ??= "bitmap jpeg png tiff webp"
PACKAGECONFIG[bitmap] = ",,libjpeg-turbo"
PACKAGECONFIG[jpeg] = ",,jpeg libexif"
PACKAGECONFIG[png] = ",,libexif libpng"
PACKAGECONFIG[tiff] = ",,tiff"
PACKAGECONFIG[webp] = ",,libexif libwebp"

inherit pkgconfig ptest

EXTRA_OEMAKE += "SYSTEM_LIB=1 PICTURES='${PACKAGECONFIG}'"

do_compile() {
	oe_runmake installable-cli
}

do_install() {
	oe_runmake DESTDIR=${D} install-cli
}

# The tests need the driver, but a kernel may have it built in.
RRECOMMENDS:${PN}-ptest += "kernel-module-tinycv"
