# SPDX-License-Identifier: MIT
"""Build the recipes, with Debian's toolchain and libraries for Yocto's."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from tools.build.host import Arch, Failure
from tools.build.make import kbuild_dir
from tools.build.sysroot import sysroot
from tools.testing.yocto.recipe import Recipe
from tools.vm.kernel import Kernel

HOSTTOOLS = Path(__file__).with_name("hosttools.txt")
CROSS_TOOLS = "ar as gcc ld ld.bfd nm objcopy objdump readelf strip".split()
PREFIX_MAP = " ".join(f"-ffile-prefix-map=${{{name}}}=/usr/src/debug/${{PN}}"
                      for name in "SB")


class Machine:
    """What a build folder with one MACHINE gives to tasks."""

    def __init__(self, arch: Arch, variables: Mapping[str, str]) -> None:
        self.arch = arch
        self.variables = dict(variables)
        self.top = kbuild_dir(f"yocto-{arch.name}")
        self.cross = f"{arch.triplet}-"
        self.path = self.top / "hosttools"
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir(parents=True)
        names = [name for line in HOSTTOOLS.read_text().splitlines()
                 for name in line.partition("#")[0].split()]
        # Each recipe inherits pkgconfig, by itself or through module.
        for name in (*names, "pkg-config",
                     *(self.cross + tool for tool in CROSS_TOOLS)):
            if not (program := shutil.which(name)):
                raise Failure(f"{name} was not found")
            (self.path / name).symlink_to(program)

    def _build(self, name: str, variables: Mapping[str, str],
               exported: Mapping[str, str]) -> Recipe:
        recipe = Recipe(name, {"WORKDIR": str(self.top / name),
                               **self.variables, **variables})
        recipe.build({
            "PATH": str(self.path), "LC_ALL": "C",
            "CC": f"{self.cross}gcc",
            "AR": f"{self.cross}ar", "OBJCOPY": f"{self.cross}objcopy",
            "CFLAGS": f"-O2 -pipe -g1 {PREFIX_MAP}", **exported})
        return recipe

    def program(self, name: str, *depends: Recipe,
                purpose: str = "sysroot") -> Recipe:
        libraries = sysroot(self.arch, purpose)
        return self._build(name, {}, {
            "CC": f"{self.cross}gcc --sysroot={libraries}",
            "LDFLAGS": " ".join(["-Wl,--as-needed", *(
                other.expand("-L${D}${libdir}") for other in depends)]),
            "PKG_CONFIG_SYSROOT_DIR": str(libraries),
            "PKG_CONFIG_LIBDIR":
                f"{libraries}/usr/lib/{self.arch.triplet}/pkgconfig"})

    def module(self, linux: Kernel, settings: str) -> Recipe:
        """settings are Kbuild's variables, as NAME=VALUE."""
        source = (linux.kdir / "source").resolve()
        split = {"KBUILD_OUTPUT": str(linux.kdir)} if source.exists() else {}
        return self._build("tinycv-module", {
            "STAGING_KERNEL_DIR": str(source if split else linux.kdir),
            "KERNEL_VERSION": linux.modules.name,
            "KERNEL_CC": f"{self.cross}gcc {PREFIX_MAP}",
            "KERNEL_LD": f"{self.cross}ld.bfd",
            **{f"KERNEL_{tool.upper()}": self.cross + tool
               for tool in ("ar", "objcopy", "strip")},
            # The class makes a package of each module that it finds there.
            "PACKAGES": "kernel-module-tinycv",
            "FILES:kernel-module-tinycv":
                "${nonarch_base_libdir}/modules/${KERNEL_VERSION}/*/tinycv.ko",
        }, {"ARCH": self.arch.name, "CROSS_COMPILE": self.cross,
            "MAKEFLAGS": settings, **split})
