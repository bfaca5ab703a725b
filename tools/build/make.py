# SPDX-License-Identifier: MIT
"""Run the project's Makefile from the tools."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tools.build import cache
from tools.build.host import (CPUS, ROOT, Arch, build_dir, clean_environment,
                              output, progress)

COMPILER_SETTINGS = ("CC", "CPPFLAGS", "CFLAGS", "LDFLAGS")


def products(arch: Arch) -> Path:
    """The folder that make GUEST=arch fills."""
    return build_dir() if arch.native else build_dir() / arch.name


def kbuild_dir(name: str) -> Path:
    """A folder for a module. Kbuild cannot quote, so odd paths are avoided."""
    if re.fullmatch(r"[\w./+-]+", str(build_dir())):
        return build_dir() / "vm" / name
    return cache.root() / "module" / cache.digest(str(build_dir())) / name


def environment(native: bool = True) -> dict[str, str]:
    """The user's compiler settings apply only to the host's own programs."""
    env = clean_environment()
    if native:
        env |= {k: v for k, v in os.environ.items() if k in COMPILER_SETTINGS}
    return env


def make(arguments: Sequence[str], native: bool = True) -> str:
    # Spelt as a user would, so that both share their dependency files.
    out = build_dir()
    if out.is_relative_to(ROOT):
        out = out.relative_to(ROOT)
    with cache.locked(build_dir() / "vm/make"), progress(lambda: "building"):
        return output(["make", f"-j{CPUS}", f"O={out}", *arguments], ROOT,
                      environment(native), with_errors=True)


def build(arch: Arch, targets: Sequence[str]) -> None:
    make([f"GUEST={arch.name}", *targets], arch.native)


def build_module(arch: Arch, kdir: Path, into: Path,
                 settings: Sequence[str] = ()) -> str:
    """Build into/tinycv.ko, and return Kbuild's output."""
    return make(["module", f"KDIR={kdir}", f"MODULE_DIR={into}",
                 f"ARCH={arch.name}", f"CROSS_COMPILE={arch.cross_compile}",
                 # Type information would need pahole, and nothing reads it.
                 "CONFIG_DEBUG_INFO_BTF_MODULES=", *settings], native=False)
