# SPDX-License-Identifier: MIT
"""The module builds for riscv64, against Debian 13's kernel headers."""

import re

from tools.build import cache
from tools.build.debian import Archive
from tools.build.host import TARGETS, host_arch, output
from tools.build.make import kbuild_dir, make
from tools.build.sysroot import OTHER_SUITES

ARCH = TARGETS["riscv64"]


def unpack_headers(into):
    archive = Archive(ARCH, OTHER_SUITES[ARCH.name])
    headers = archive.field("linux-headers-riscv64", "Depends").split()[0]
    abi = headers.removeprefix("linux-headers-").removesuffix("-riscv64")
    archive.unpack([headers, f"linux-headers-{abi}-common"], into)
    # Kbuild's own programs run on the host, so they are Debian 12's.
    ours = Archive(host_arch())
    names = ours.query("pkgnames", "linux-kbuild-6.12.", fresh=True)
    kbuild = max(names.split())
    ours.unpack([kbuild], into)
    (into / f"usr/lib/linux-kbuild-{abi}").symlink_to(kbuild)
    makefile = into / f"usr/src/{headers}/Makefile"
    makefile.write_text(re.sub(r"(?<=\s)/usr/src/", lambda _:
                               f"{into}/usr/src/", makefile.read_text()))


def test_riscv64():
    top = cache.entry("kernel/headers-riscv64", unpack_headers)
    folder = kbuild_dir("riscv64")
    said = make([
        "module", f"KDIR={next(top.glob('usr/src/*-riscv64'))}",
        f"MODULE_DIR={folder}", f"CROSS_COMPILE={ARCH.cross_compile}",
        f"CC={ARCH.cross_compile}gcc", "CONFIG_DEBUG_INFO_BTF_MODULES=",
        "KCFLAGS=-Werror"], native=False)
    assert "undefined!" not in said
    assert "RISC-V" in output(["readelf", "-h", folder / "tinycv.ko"])
