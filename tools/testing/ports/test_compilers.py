# SPDX-License-Identifier: MIT
"""Other compilers, C libraries and tunings build with -Werror, and what they
build writes the bytes of release 1.1.0."""

import shlex
from pathlib import Path

import pytest

from tools.build import setup
from tools.build.host import (ARCHES, CPUS, ROOT, build_dir, clean_environment,
                              host_arch, output)
from tools.build.make import products
from tools.build.sysroot import emulator
from tools.testing.runner.results import read_tap

RECORD = ROOT / "tools/testing/release/1.1.0/outputs.digest"
WORK = build_dir() / "ports"


def make(out, *arguments):
    return output(["make", f"-j{CPUS}", f"O={out}", *arguments], ROOT,
                  clean_environment())


def passes(*command):
    tally = read_tap(output(command))
    return tally.passed and not tally.failed and not tally.skipped


@pytest.mark.parametrize("arch", ARCHES.values(), ids=ARCHES)
def test_clang(arch):
    make(WORK / "clang", f"GUEST={arch.name}",
         f"CC=clang --target={arch.triplet}", "all", "digest", "kernel-tests")
    tests = WORK / "clang" / products(arch).relative_to(build_dir()) / "tests"
    runner = shlex.split(emulator(arch))
    assert passes(*runner, tests / "digest", RECORD, "user")
    kernels = read_tap(output([*runner, tests / "kernels"]))
    assert kernels.passed and not kernels.failed
    if kernels.skipped:
        pytest.skip(f"the rest passed, but {kernels.skipped[0]}")


def other_libraries(into):
    """Debian has nothing but libc for musl, so link to the headers and the
    libraries of the rest, and to none of glibc's. The exception is sys/queue.h,
    which Yocto, Buildroot and Alpine each have a package to add."""
    triplet = host_arch().triplet
    names = output(["dpkg-query", "--listfiles", "linux-libc-dev", "libdrm-dev",
                    "libjpeg62-turbo-dev", *setup.packages(["all-formats"])])
    for name in (*names.splitlines(), f"/usr/include/{triplet}/sys/queue.h"):
        link = into / name.replace(f"/{triplet}/", "/").lstrip("/")
        if Path(name).suffix in (".h", ".so") and not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(name)
    return into / "usr"


def test_musl():
    out = WORK / "musl"
    usr = other_libraries(out / "others")
    make(out, "CC=musl-gcc", f"CPPFLAGS=-isystem {usr}/include",
         f"PKG_CONFIG=PKG_CONFIG_SYSROOT_DIR={usr.parent} pkg-config",
         f"LDFLAGS=-L{usr}/lib -Wl,--allow-shlib-undefined", "all", "digest")
    assert "GLIBC" not in output(["nm", "-D", out / "lib/libtinycv.so"])
    output(["musl-gcc", "-static", "-o", out / "tests/digest-static",
            *out.glob("obj/tools/testing/release/digest/*.o"),
            out / "lib/libtinycv.a"])
    assert passes(out / "tests/digest-static", RECORD, "user", "threads")


@pytest.mark.parametrize("compiler", ["arm-linux-gnueabi-gcc",
                                      "clang --target=arm-linux-gnueabi"],
                         ids=["gcc", "clang"])
@pytest.mark.parametrize("tune, neon", [
    ("-march=armv6 -mfloat-abi=soft", False),
    ("-mcpu=cortex-a9 -mfloat-abi=soft", False),
    ("-march=armv6 -mfpu=vfp -mfloat-abi=softfp", True),
    ("-mcpu=arm1176jzf-s -mfpu=vfp -mfloat-abi=softfp", True),
    ("-mcpu=cortex-a5 -mfpu=vfpv4-d16 -mfloat-abi=softfp", True),
    ("-mcpu=cortex-a7 -mfpu=neon-vfpv4 -mfloat-abi=softfp -mthumb", True),
    ("-mcpu=cortex-a53 -mfpu=neon-fp-armv8 -mfloat-abi=softfp", True),
])
def test_neon_is_used_where_the_tune_allows(tmp_path, compiler, tune, neon):
    settings = ["GUEST=armel", f"CC={compiler} {tune}"]
    objects = tmp_path / "armel/obj/lib"
    caller = objects / "libtinycv/context.o"
    make(tmp_path, *settings, caller,
         *[objects / "core/kernels/neon/gray.o"] * neon)
    assert ("tcv_neon_kernels" in output(["nm", caller])) == neon
    assert ("/neon/" in make(tmp_path, *settings, "--dry-run", "lib")) == neon
