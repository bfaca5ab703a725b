# SPDX-License-Identifier: MIT
"""Each recipe compiles and installs as on scarthgap, for 32-bit Arm, with only
bitbake's programs on PATH. make test has that toolchain and kernel anyway."""

import os
import re
from copy import copy

import pytest

from tools.build.host import ARCHES, ROOT, Failure, output
from tools.testing.yocto.machine import Machine
from tools.vm import kernel

VERSION = ".".join(re.findall(
    r"define TINYCV_VERSION_\w+ (\d+)",
    (ROOT / "lib/libtinycv/include/tinycv.h").read_text()))


@pytest.fixture(scope="module")
def machine():
    return Machine(ARCHES["arm"], {})


@pytest.fixture(scope="module")
def library(machine):
    return machine.program("libtinycv")


@pytest.fixture(scope="module")
def command(machine, library):
    return machine.program("tinycv", library)


@pytest.fixture(scope="module")
def module(machine):
    # The CPU engine would double the time. test_ptest.py builds it.
    return machine.module(kernel.tiny(), "CONFIG_DRM_ACCEL_TINYCV_CPU=n")


def test_library_packages(library):
    assert library.packages() == {
        "/lib/udev/rules.d/70-tinycv.rules": "tinycv-udev",
        "/usr/include/drm/tinycv_accel.h": "libtinycv-dev",
        "/usr/include/tinycv.h": "libtinycv-dev",
        "/usr/include/tinycv_c.h": "libtinycv-dev",
        "/usr/include/tinycv_recipe.h": "libtinycv-dev",
        "/usr/lib/cmake/tinycv/tinycv-config-version.cmake": "libtinycv-dev",
        "/usr/lib/cmake/tinycv/tinycv-config.cmake": "libtinycv-dev",
        "/usr/lib/libtinycv.a": "libtinycv-staticdev",
        "/usr/lib/libtinycv.so": "libtinycv-dev",
        "/usr/lib/libtinycv.so.1": "libtinycv",
        f"/usr/lib/libtinycv.so.{VERSION}": "libtinycv",
        "/usr/lib/pkgconfig/tinycv.pc": "libtinycv-dev",
    }


def test_library_is_described(library):
    lib = library.path("D") / "usr/lib"
    assert f"Version: {VERSION}\n" in (lib / "pkgconfig/tinycv.pc").read_text()
    cmake = "".join(path.read_text() for path in lib.glob("cmake/tinycv/*"))
    for words in (f'PACKAGE_VERSION "{VERSION}"', "VOID_P EQUAL 4)",
                  '}/../include"'):
        assert words in cmake


def test_command_packages(command):
    assert command.packages() == {"/usr/bin/tinycv": "tinycv",
                                  "/usr/share/man/man1/tinycv.1": "tinycv-doc"}
    dynamic = output(["readelf", "-d", command.path("D") / "usr/bin/tinycv"])
    assert "libtinycv.so.1" in dynamic
    assert not re.search("RPATH|RUNPATH", dynamic)


def test_each_choice_of_formats_is_offered(command):
    choices = re.search(r"^all_pictures := (.*)", re.sub(
        r"\\\n", "", (ROOT / "tools/build/sources.mk").read_text()), re.M)[1]
    offered = dict(re.findall(r'^PACKAGECONFIG\[(\w+)\] = "(.*)"', command.text,
                              re.M))
    assert set(offered) == set(choices.split())
    assert (set(offered) - set(command.get("PACKAGECONFIG").split())
            == {"ffmpeg", "gif"})

    loaded = re.findall(r'"(lib\w+)\.so\."',
                        (ROOT / "tools/cli/video/ffmpeg.c").read_text())
    assert set(offered["ffmpeg"].split(",")[3].split()) == set(loaded)


def test_module_packages(module):
    assert list(module.packages().values()) == ["kernel-module-tinycv"]


def test_module_gets_all_of_the_driver(module):
    driver = "drivers/accel/tinycv"
    assert not output(["diff", "-r", ROOT / driver, module.path("S") / driver])


@pytest.mark.parametrize("name", ["library", "command", "module"])
def test_no_file_names_the_build_folder(machine, request, name):
    files = request.getfixturevalue(name).path("D").rglob("*")
    assert not [path for path in files if path.is_file()
                and os.fsencode(machine.top) in path.read_bytes()]


def test_a_missing_program_is_noticed_though_make_goes_on(machine, library):
    careless = copy(library)
    careless.text = library.text.replace(
        "oe_runmake lib", "oe_runmake --eval='x := $(shell : | paste)' help")
    with pytest.raises(Failure, match="do_compile: .*paste"):
        careless.run("do_compile", {"PATH": str(machine.path)})
