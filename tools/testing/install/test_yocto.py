# SPDX-License-Identifier: MIT
"""The layer's recipes, run without bitbake: Debian's arm64 toolchain, libraries
and kernel stand in for Yocto's. Only plain assignments and shell tasks are
read, which is all that the recipes' commands depend on."""

import hashlib
import os
import re
import shutil

import pytest

from tools.build.host import ARCHES, CPUS, ROOT, clean_environment, output
from tools.build.make import kbuild_dir
from tools.build.sysroot import sysroot
from tools.vm import kernel, source

LAYER = ROOT / "tools/yocto/meta-tinycv"
ARCH = ARCHES["arm64"]
WORK = kbuild_dir("yocto")
IMAGE = WORK / "image"
PTEST = LAYER / "recipes-tinycv/tinycv/files/run-ptest"
ASSIGNMENT = re.compile(r"""^(\w+) (\+?)\?*= (["'])(.*)\3$""", re.MULTILINE)


class Recipe:
    def __init__(self, name, **variables):
        text = next(LAYER.glob(f"*/*/{name}.bb")).read_text()
        shared = next(LAYER.glob("*/*/tinycv.inc")).read_text()
        self.text = (shared + text).replace("\\\n", "")
        self.variables = dict(
            variables, WORKDIR=WORK / name, UNPACKDIR="${WORKDIR}/sources",
            D=IMAGE, prefix="/usr", bindir="/usr/bin", libdir="/usr/lib",
            includedir="/usr/include", mandir="/usr/share/man",
            nonarch_base_libdir="/usr/lib")
        for key, append, _, value in ASSIGNMENT.findall(self.text):
            before = f"{self.variables.get(key, '')} " if append else ""
            self.variables[key] = before + value

    def expand(self, text):
        return re.sub(r"\$\{(\w+)\}", lambda name: self.expand(
            str(self.variables[name[1]])), text)

    def unpack(self):
        """Only what the recipe names. Times are kept, to spare a rebuild."""
        top = self.expand("${S}")
        shutil.rmtree(top, ignore_errors=True)
        os.makedirs(top)
        output(["cp", "--archive", "--parents",
                *self.expand("${TINYCV_FILES}").split(), top], cwd=ROOT)
        name, md5 = re.fullmatch(r"file://(.*);md5=(.*)",
                                 self.expand("${LIC_FILES_CHKSUM}")).groups()
        with open(f"{top}/{name}", "rb") as licence:
            assert hashlib.file_digest(licence, "md5").hexdigest() == md5

    def build(self, **env):
        self.unpack()
        helper = f'oe_runmake() {{ make -j{CPUS} ${{EXTRA_OEMAKE}} "$@"; }}\n'
        for task in ("do_compile", "do_install"):
            body = re.search(rf"^{task}\(\) {{\n(.*?)^}}", self.text,
                             re.MULTILINE | re.DOTALL)[1]
            output(["sh", "-ec", self.expand(helper + body)], cwd=WORK,
                   env=clean_environment() | env)


def tool(name):
    return ARCH.cross_compile + name


@pytest.fixture(scope="module")
def image():
    shutil.rmtree(IMAGE, ignore_errors=True)
    libraries, linux = sysroot(ARCH), kernel.stock(ARCH)
    for name in ("libtinycv", "tinycv"):
        Recipe(name).build(
            CC=f"{tool('gcc')} --sysroot={libraries}", AR=tool("ar"),
            OBJCOPY=tool("objcopy"), CFLAGS="-O2 -pipe",
            LDFLAGS=f"-Wl,--as-needed -L{IMAGE}/usr/lib",
            PKG_CONFIG_SYSROOT_DIR=str(libraries),
            PKG_CONFIG_LIBDIR=f"{libraries}/usr/lib/{ARCH.triplet}/pkgconfig")
    Recipe("tinycv-module", STAGING_KERNEL_DIR=linux.kdir,
           KERNEL_VERSION=linux.modules.name, KERNEL_CC=tool("gcc"),
           **{f"KERNEL_{name.upper()}": tool(name)
              for name in ("ld", "ar", "objcopy", "strip")}).build(
        ARCH=ARCH.name, CROSS_COMPILE=ARCH.cross_compile,
        # What Debian's kernel does to a module, and Yocto's does not.
        MAKEFLAGS="CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_MODULE_SIG_ALL= "
                  "CONFIG_MODULE_COMPRESS_XZ=")
    return IMAGE


def test_ptest_passes_with_the_driver_and_fails_without(image):
    module, = image.glob("usr/lib/modules/*/updates/tinycv.ko")
    said = output([
        ROOT / "tools/vm/run", "--arch", ARCH.name, "--no-build",
        "--module", module, "--share", image,
        "--env", f"LD_LIBRARY_PATH={image}/usr/lib", "--", "sh", "-ec",
        'PATH=$1/usr/bin:$PATH; sh "$2"; echo ==; '
        'rmmod tinycv; rm /lib/modules/*/tinycv.ko; ! sh "$2"',
        "sh", image, PTEST])
    loaded, missing = (part.splitlines() for part in said.split("==\n"))
    assert all(line.startswith("PASS: ") for line in loaded)
    assert {line.split()[1] for line in loaded} == {"user:", "cpu:", "accel:"}
    assert "FAIL: cpu: known result" in missing


def test_fragment_turns_on_the_hidden_helper():
    out = WORK / "config"
    out.mkdir(parents=True, exist_ok=True)
    fragment = next(LAYER.rglob("tinycv.cfg")).read_text()
    (out / "wanted").write_text(f"CONFIG_MODULES=y\n{fragment}")
    output(["make", "-C", source.stable_source(), f"O={out}",
            f"ARCH={ARCH.name}", f"CROSS_COMPILE={ARCH.cross_compile}",
            f"KCONFIG_ALLCONFIG={out}/wanted", "allnoconfig"],
           env=clean_environment())
    kernel.check_options(["CONFIG_DRM_ACCEL=y",
                          "CONFIG_DRM_GEM_SHMEM_HELPER=m"], out / ".config")
