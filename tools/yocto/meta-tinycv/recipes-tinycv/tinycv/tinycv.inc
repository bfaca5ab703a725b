# SPDX-License-Identifier: MIT
# What the recipes share. The checkout is copied, so it is never written to,
# and a change to one of these files causes a new build.

def tinycv_version(d):
    import re
    header = d.expand("${TINYCV_CHECKOUT}/lib/libtinycv/include/tinycv.h")
    bb.parse.mark_dependency(d, header)
    with open(header) as text:
        return ".".join(re.findall(r"define TINYCV_VERSION_\w+ (\d+)", text.read()))

PV := "${@tinycv_version(d)}"

FILESEXTRAPATHS:prepend := "${TINYCV_CHECKOUT}:"
TINYCV_FILES = "LICENSES Makefile lib tools/build uapi"
SRC_URI = "${@' '.join('file://%s;subdir=tinycv' % name for name in d.getVar('TINYCV_FILES').split())}"

# scarthgap has no UNPACKDIR, and from whinlatter on S must not name WORKDIR.
S = "${@d.getVar('UNPACKDIR') or d.getVar('WORKDIR')}/tinycv"
B = "${WORKDIR}/build"

TINYCV_MIT = "file://LICENSES/MIT.txt;md5=1db41b8920fd8892ed66e74f2411da28"
TINYCV_GPL = "file://LICENSES/GPL-2.0-only.txt;md5=b234ee4d69f5fce4486a80fdaf4a4263"

EXTRA_OEMAKE = "-C ${S} O=${B} V=1 WERROR= PREFIX=${prefix} BINDIR=${bindir} \
    LIBDIR=${libdir} INCLUDEDIR=${includedir} MANDIR=${mandir} \
    UDEVDIR=${nonarch_base_libdir}/udev/rules.d"

do_configure[cleandirs] = "${B}"
