# SPDX-License-Identifier: MIT
"""What the recipes install as on wrynose, for arm64, passes their ptest."""

import re
import shutil

import pytest

from tools.build.host import ARCHES, ROOT, clean_environment, output
from tools.build.make import kbuild_dir
from tools.testing.yocto.machine import Machine
from tools.testing.yocto.recipe import LAYER
from tools.vm import kernel, source

ARCH = ARCHES["arm64"]
PTEST = LAYER / "recipes-tinycv/tinycv/files/run-ptest"
# What Debian's kernel does to a module, and Yocto's does not.
PLAIN_MODULE = ("CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_MODULE_SIG_ALL= "
                "CONFIG_MODULE_COMPRESS_XZ=")


@pytest.fixture(scope="module")
def image():
    machine = Machine(ARCH, {"UNPACKDIR": "${WORKDIR}/sources",
                             "nonarch_base_libdir": "/usr/lib"})
    library = machine.program("libtinycv")
    root = machine.top / "rootfs"
    shutil.rmtree(root, ignore_errors=True)
    for recipe in (library, machine.program("tinycv", library),
                   machine.module(kernel.stock(ARCH), PLAIN_MODULE)):
        assert all(recipe.packages().values())
        shutil.copytree(recipe.path("D"), root, symlinks=True,
                        dirs_exist_ok=True)
    return root


def test_ptest_passes_with_the_driver_and_fails_without(image):
    module, = image.glob("usr/lib/modules/*/updates/tinycv.ko")
    said = output([
        ROOT / "tools/vm/run", "--arch", ARCH.name, "--no-build",
        "--module", module, "--share", image,
        "--env", f"LD_LIBRARY_PATH={image}/usr/lib", "--", "sh", "-ec",
        'PATH=$1/usr/bin:$PATH; sh "$2"; echo ==; '
        'rmmod tinycv; rm /lib/modules/*/tinycv.ko; ! sh "$2"',
        "sh", image, PTEST])
    loaded, missing = (re.findall("^(?:PASS|FAIL|SKIP): .*", part, re.MULTILINE)
                       for part in said.split("\n==\n"))
    assert loaded == ["PASS: user: known result", "PASS: cpu: known result",
                      "PASS: accel: known result", "PASS: selftest"]
    assert "FAIL: cpu: known result" in missing


def test_fragment_turns_on_the_hidden_helper():
    out = kbuild_dir("yocto-config")
    out.mkdir(parents=True, exist_ok=True)
    fragment = next(LAYER.rglob("tinycv.cfg")).read_text()
    (out / "wanted").write_text(f"CONFIG_MODULES=y\n{fragment}")
    output(["make", "-C", source.stable_source(), f"O={out}",
            f"ARCH={ARCH.name}", f"CROSS_COMPILE={ARCH.cross_compile}",
            f"KCONFIG_ALLCONFIG={out}/wanted", "allnoconfig"],
           env=clean_environment())
    kernel.check_options(["CONFIG_DRM_ACCEL=y",
                          "CONFIG_DRM_GEM_SHMEM_HELPER=m"], out / ".config")
