# SPDX-License-Identifier: MIT
"""make install, from the source tarball, gives what a program needs."""

import os
import re
import shlex
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from PIL import Image

from tools.build.host import (CPUS, ROOT, Failure, build_dir,
                              clean_environment, host_arch, output)
from tools.build.make import make
from tools.testing.manual import examples

PREFIX = "/opt/tiny cv"
EXAMPLE_SAYS = "0 50 150 200 on user\n"
PROJECT = """cmake_minimum_required(VERSION 3.19)
project(app C)
find_package(tinycv {wanted} REQUIRED)
add_executable(app resize.c)
""" + examples("Documentation/installing.rst", "cmake")[0]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    make(["dist"])
    newest = max((build_dir() / "dist").glob("*.tar.gz"), key=os.path.getmtime)
    into = tmp_path_factory.mktemp("source")
    output(["tar", "--extract", "--file", newest], cwd=into)
    return next(into.iterdir())


def install(source, *arguments):
    output(["sh", "-c", 'umask 077; exec "$@"', "sh", "make", f"-j{CPUS}",
            *arguments, "CFLAGS=-O1", "LDFLAGS=-Wl,-z,now", "PYTHON=false"],
           cwd=source, env=clean_environment())


@pytest.fixture(scope="module")
def stage(source, tmp_path_factory):
    into = tmp_path_factory.mktemp("stage") / "it's here"
    install(source, "install", "install-dkms", f"DESTDIR={into}",
            f"PREFIX={PREFIX}", "LIBDIR=lib64")
    return into


@pytest.fixture(scope="module")
def prefix(stage):
    return stage / PREFIX.lstrip("/")


@pytest.fixture(scope="module")
def version(source):
    return source.name.removeprefix("tinycv-")


def run(prefix, *command, **more):
    return output(command, **more, env=dict(
        os.environ, PKG_CONFIG_PATH=f"{prefix}/lib64/pkgconfig",
        LD_LIBRARY_PATH=f"{prefix}/lib64", TINYCV_ENGINE="user"))


def flags(prefix, *options):
    """pkg-config's answer, with the prefix moved to where it was staged."""
    words = shlex.split(run(prefix, "pkg-config", *options, "tinycv"))
    return [word.replace(PREFIX, str(prefix)) for word in words]


def readme_example():
    return examples("README.md", "c")[0]


def configure(folder, prefix, wanted=""):
    (folder / "CMakeLists.txt").write_text(PROJECT.format(wanted=wanted))
    (folder / "resize.c").write_text(
        "#include <drm/tinycv_accel.h>\n" + readme_example())
    output(["cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}"], cwd=folder,
           env=clean_environment())


def cmake_example_says(folder, prefix):
    configure(folder, prefix)
    output(["cmake", "--build", "out"], cwd=folder, env=clean_environment())
    program = folder / "out/app"
    library = re.search(r"libtinycv.so.1 => (.*) \(", output(["ldd", program]))
    assert prefix.resolve() in Path(library[1]).resolve().parents
    return output([program], env=dict(os.environ, TINYCV_ENGINE="user"))


def test_files(prefix, version):
    found = {str(path.relative_to(prefix)): path.stat().st_mode & 0o777
             for path in prefix.rglob("*") if path.is_file()}
    assert found == {
        "bin/tinycv": 0o755,
        "include/drm/tinycv_accel.h": 0o644,
        "include/tinycv.h": 0o644,
        "include/tinycv_c.h": 0o644,
        "include/tinycv_recipe.h": 0o644,
        "lib/udev/rules.d/70-tinycv.rules": 0o644,
        "lib64/cmake/tinycv/tinycv-config-version.cmake": 0o644,
        "lib64/cmake/tinycv/tinycv-config.cmake": 0o644,
        "lib64/libtinycv.a": 0o644,
        "lib64/libtinycv.so": 0o755,
        "lib64/libtinycv.so.1": 0o755,
        f"lib64/libtinycv.so.{version}": 0o755,
        "lib64/pkgconfig/tinycv.pc": 0o644,
        "share/man/man1/tinycv.1": 0o644,
    }


def test_one_version(stage, prefix, version):
    assert flags(prefix, "--modversion") == [version]
    assert f"library: {version}\n" in run(prefix, prefix / "bin/tinycv", "info")
    dkms = stage / f"usr/src/tinycv-{version}"
    assert f'PACKAGE_VERSION="{version}"' in (dkms / "dkms.conf").read_text()


def test_dkms_gets_all_of_the_driver(stage, version):
    dkms = stage / f"usr/src/tinycv-{version}"
    assert output(["diff", "--recursive", "--exclude=dkms.conf",
                   ROOT / "drivers/accel/tinycv", dkms]) == ""
    assert not any(path.is_symlink() for path in dkms.rglob("*"))


def test_command(prefix, tmp_path):
    dynamic = output(["readelf", "--dynamic", prefix / "bin/tinycv"])
    assert "libtinycv.so.1" in dynamic and "BIND_NOW" in dynamic
    assert not re.search("RPATH|RUNPATH", dynamic)
    Image.new("RGB", (64, 48), (9, 99, 199)).save(tmp_path / "in.png")
    run(prefix, prefix / "bin/tinycv", "resize", "in.png", "out.png",
        "--size", "5x3", cwd=tmp_path)
    assert Image.open(tmp_path / "out.png").getcolors() == [(15, (9, 99, 199))]


def test_command_finds_ffmpeg_without_linking_it(prefix, tmp_path):
    assert "libav" not in output(["readelf", "-d", prefix / "bin/tinycv"])
    (tmp_path / "in.y4m").write_bytes(b"YUV4MPEG2 W2 H1 Cmono\nFRAME\nab")
    assert run(prefix, prefix / "bin/tinycv", "orient", "in.y4m", "-",
               "--quiet", cwd=tmp_path) == "aaabbb"


@pytest.mark.parametrize("static", [False, True], ids=["shared", "static"])
def test_readme_example(prefix, tmp_path, static):
    (tmp_path / "resize.c").write_text(readme_example())
    libs = flags(prefix, "--cflags", "--libs", *["--static"] * static)
    output(["cc", "-Wall", "-Werror", *["-static"] * static, "resize.c", *libs],
           cwd=tmp_path)
    assert run(prefix, tmp_path / "a.out") == EXAMPLE_SAYS


@pytest.mark.parametrize("compiler",
                         ["cc -xc -std=c99", "c++ -xc++ -std=c++11"])
@pytest.mark.parametrize("header, value", [
    ("tinycv.h", "!tinycv_version()"),
    ("tinycv_c.h", "(tinycv_transpose_ui8(0, 0), 0)"),
    ("tinycv_recipe.h", "!tinycv_option_at(0)"),
    ("drm/tinycv_accel.h", "!DRM_IOCTL_TINYCV_SUBMIT"),
], ids=["tinycv.h", "tinycv_c.h", "tinycv_recipe.h", "tinycv_accel.h"])
def test_header_alone_compiles_and_links(prefix, tmp_path, compiler, header,
                                         value):
    (tmp_path / "main").write_text(
        f"#include <{header}>\nint main(void) {{ return {value}; }}\n")
    output([*compiler.split(), "-Wall", "-Wextra", "-Werror", "main",
            *flags(prefix, "--cflags", "--libs")], cwd=tmp_path)
    assert (tmp_path / "a.out").exists()


@pytest.mark.parametrize("libdir, includedir", [
    ("lib", "include"),
    (f"lib/{host_arch().triplet}", "/usr/R&D/include"),
], ids=["plain", "multiarch"])
def test_cmake_finds_a_moved_prefix(source, tmp_path, libdir, includedir):
    install(source, "install-lib", f"DESTDIR={tmp_path}/stage", "PREFIX=/usr",
            f"LIBDIR={libdir}", f"INCLUDEDIR={includedir}")
    moved = shutil.move(tmp_path / "stage/usr", tmp_path / "moved here")
    assert cmake_example_says(tmp_path, moved) == EXAMPLE_SAYS


def test_cmake_finds_it_through_a_merged_lib(source, tmp_path):
    root = tmp_path / "root"
    install(source, "install-lib", f"DESTDIR={root}", "PREFIX=/usr")
    (root / "lib").symlink_to("usr/lib")
    assert cmake_example_says(tmp_path, root) == EXAMPLE_SAYS


@pytest.mark.parametrize("wanted, found", [
    ("1", True), ("{version} EXACT", True), ("0.9...{version}", True),
    ("0.9", False), ("1.999", False), ("2", False), ("0.9...<{version}", False),
])
def test_cmake_checks_the_version(prefix, version, tmp_path, wanted, found):
    refused = pytest.raises(Failure, match=f"version: {version}")
    with nullcontext() if found else refused:
        configure(tmp_path, prefix / "lib64/cmake",
                  wanted.format(version=version))


def test_gstreamer_plugin(source, prefix, version, tmp_path):
    install(source, "install-gstreamer", f"DESTDIR={tmp_path}", "PREFIX=/usr")
    plugin = tmp_path / "usr/lib/gstreamer-1.0/libgsttinycv.so"
    assert not re.search("RPATH|RUNPATH", output(["readelf", "-d", plugin]))
    said = run(prefix, "env", f"GST_REGISTRY={tmp_path}/registry",
               "gst-inspect-1.0", plugin)
    assert re.search(rf"(?s)Version +{version}.*tinycvscale.*tinycvtensor",
                     said)


def test_another_choice_of_pictures_links_again(source):
    for pictures, linked in ("", False), ("png", True), ("", False):
        install(source, "cli", f"PICTURES={pictures}")
        assert linked == ("libpng" in output(
            ["readelf", "--dynamic", source / "build/bin/tinycv"]))


def test_ffmpeg_may_be_the_only_choice(source):
    install(source, "cli", "PICTURES=ffmpeg")
    said = output([source / "build/bin/tinycv", "info", "--engine=user"])
    assert " Y4M " in said and " JPEG " not in said


def test_pip_installs_from_git(source, version, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost",
           f"--git-dir={tmp_path}/tinycv.git", f"--work-tree={source}"]
    for words in (["init"], ["add", "."], ["commit", "--message=Test"]):
        output([*git, *words], cwd=source)
    # With an index, pip would fetch Cython and setuptools by itself.
    output([sys.executable, "-m", "pip", "install", "--no-build-isolation",
            "--no-deps", "--no-index", "--target", tmp_path / "site",
            f"git+file://{tmp_path}/tinycv.git#subdirectory=lib/python"],
           env=dict(clean_environment(), CFLAGS="-O1"))
    assert output([sys.executable, "-c", "import tinycv; print(tinycv."
                   "__version__, tinycv.resize(bytes([0, 200]), (4, 1)))"],
                  cwd=tmp_path / "site") == f"{version} [  0  50 150 200]\n"
