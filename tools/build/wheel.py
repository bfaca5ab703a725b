# SPDX-License-Identifier: MIT
"""make wheel: an sdist, and from it one wheel for Python 3.11 and later.

The compiler is conda-forge's, since Debian's links to a glibc that is too new.
"""

import platform
import shutil
from pathlib import Path

from tools.build import conda, setup
from tools.build.host import (ROOT, build_dir, clean_environment, host_arch,
                              output, progress, run_main)

GLIBC = "2.28"
SUBDIRS = {"x86_64": "linux-64", "arm64": "linux-aarch64"}
SOURCES = ("Makefile", "LICENSE", "LICENSES", "lib", "tools/build", "uapi")
LEFTOVERS = shutil.ignore_patterns("build", "*.egg-info", "_native.c")


def toolchain() -> Path:
    subdir = SUBDIRS[host_arch().name]
    return conda.prefix(
        "wheel",
        ["python=3.11", "cython>=3.1", "setuptools", "wheel", "python-build",
         "auditwheel", "patchelf", f"gcc_impl_{subdir}>=12",
         f"sysroot_{subdir}={GLIBC}"],
        "build for one machine with: pip wheel ./lib/python") / "bin"


def main() -> int:
    setup.require(["build"])
    tools, machine = toolchain(), platform.machine()
    work, dist = build_dir() / "wheel", build_dir() / "dist"
    cross = f"{tools}/{machine}-conda-linux-gnu-"
    env = clean_environment() | {
        "CC": f"{cross}gcc", "AR": f"{cross}ar", "OBJCOPY": f"{cross}objcopy",
        "LDSHARED": f"{cross}gcc -shared", "CFLAGS": "-O2 -DNDEBUG"}
    env["PATH"] = f"{tools}:{env['PATH']}"
    env.pop("TINYCV_LIBRARY", None)

    # From a copy, since setuptools writes beside its input.
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, work / name, ignore=LEFTOVERS)
        else:
            shutil.copy(ROOT / name, work)
    with progress(lambda: "building"):
        output([tools / "python", "-I", "-m", "build", "--no-isolation",
                "--outdir", work, work / "lib/python"], work, env)

    for old in (*dist.glob("tinycv*.whl"), *dist.glob("tinycv_accel-*")):
        old.unlink(missing_ok=True)
    output([tools / "python", "-I", "-m", "auditwheel", "repair", "--only-plat",
            "--plat", f"manylinux_{GLIBC.replace('.', '_')}_{machine}",
            "--wheel-dir", dist, *work.glob("*.whl")], work, env)
    (sdist,) = work.glob("*.tar.gz")
    print(shutil.copy(sdist, dist), *dist.glob("tinycv*.whl"), sep="\n")
    return 0


if __name__ == "__main__":
    run_main("wheel", main)
