# SPDX-License-Identifier: MIT
"""Debian's libraries for a foreign architecture, to link with and to run."""

import argparse
import os
import shutil
from pathlib import Path

from tools.build import cache, setup
from tools.build.debian import RELEASE, SUITES, Archive
from tools.build.host import TARGETS, Arch, run_main

# Debian 12 has no riscv64, and no more security updates for armel.
OTHER_SUITES = {"armel": (RELEASE,), "riscv64": ("trixie",)}


def merge_usr(top: Path) -> None:
    """Move /lib into /usr, as installing the packages would have."""
    for name in ("lib", "lib64"):
        if (top / name).is_dir():
            shutil.copytree(top / name, top / "usr" / name, symlinks=True,
                            dirs_exist_ok=True)
            shutil.rmtree(top / name)
        if (top / "usr" / name).is_dir():
            (top / name).symlink_to(f"usr/{name}")


def confine_links(top: Path) -> None:
    """An absolute link would lead out of the tree, to the host's files."""
    for link in [path for path in top.glob("usr/**/*") if path.is_symlink()]:
        target = link.readlink()
        if target.is_absolute():
            link.unlink()
            link.symlink_to(os.path.relpath(top / target.relative_to("/"),
                                            link.parent))


def sysroot(arch: Arch, purpose: str = "sysroot",
            suites: tuple[str, ...] = ()) -> Path:
    """The packages listed for a purpose, with all that they depend on."""
    packages = setup.packages([purpose])
    suites = suites or OTHER_SUITES.get(arch.name, SUITES)

    def fill(top: Path) -> None:
        Archive(arch, suites).unpack(packages, top, dependencies=True)
        merge_usr(top)
        confine_links(top)

    name = cache.digest(*packages, *(set(suites) - set(SUITES)))
    return cache.entry(f"sysroot/{arch.name}-{name}", fill)


def program(arch: Arch, root: Path, path: str) -> list[str]:
    """The words that run a program of a sysroot with that one's libraries."""
    libraries = root / "usr/lib" / arch.triplet
    (loader,) = libraries.glob("ld-linux-*.so.*")
    return [str(loader), "--library-path", f"{libraries}:{root}/usr/lib",
            str(root / path)]


def busybox(arch: Arch) -> bytes:
    return (sysroot(arch, "busybox") / "bin/busybox").read_bytes()


def emulator(arch: Arch) -> str:
    """The words that run a program of that architecture on the host."""
    return "" if arch.native else f"qemu-{arch.qemu} -L {sysroot(arch)}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Prepare to cross-compile, and print the sysroot's path.")
    parser.add_argument("arch", choices=TARGETS)
    args = parser.parse_args()
    setup.require(["build", f"cross-{args.arch}"])
    print(sysroot(TARGETS[args.arch]))
    return 0


if __name__ == "__main__":
    run_main("sysroot", main)
