# SPDX-License-Identifier: MIT

SUMMARY = "Python module that resizes, pools, pads and letterboxes images"
SECTION = "devel/python"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "${TINYCV_MIT}"

require tinycv.inc

inherit python_setuptools_build_meta

DEPENDS += "libdrm libtinycv python3-cython-native"
PEP517_SOURCE_PATH = "${S}/lib/python"

export TINYCV_LIBRARY = "-ltinycv"

RDEPENDS:${PN} += "python3-core python3-mmap python3-numpy"
