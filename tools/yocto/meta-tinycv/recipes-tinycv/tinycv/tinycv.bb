# SPDX-License-Identifier: MIT

SUMMARY = "Command that resizes, pools, pads and letterboxes image files"
SECTION = "graphics"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "${TINYCV_MIT}"

require tinycv.inc

TINYCV_FILES += "tools/cli"
SRC_URI += "file://run-ptest"
DEPENDS = "libdrm libtinycv zlib"

# gif needs meta-oe, and ffmpeg's recipe has the "commercial" licence flag. The
# command loads FFmpeg with dlopen(), so its packages have to be named.
PACKAGECONFIG ??= "jpeg png tiff webp"
PACKAGECONFIG[ffmpeg] = ",,ffmpeg,libavcodec libavformat libavutil libswscale"
PACKAGECONFIG[gif] = ",,giflib"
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
