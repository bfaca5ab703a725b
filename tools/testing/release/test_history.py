# SPDX-License-Identifier: MIT
"""Release 1.0.0, built from the git history, mixed with today's parts."""

import os
import subprocess

import pytest

from tools.build.host import (CPUS, ROOT, Failure, build_dir, clean_environment,
                              host_arch, output)
from tools.build.make import kbuild_dir
from tools.testing.runner.results import read_tap
from tools.vm import kernel

COMMIT = "60840d3b889d72f8e0c336a4995151c1ca4d7c92"
FROZEN = ROOT / "tools/testing/release/1.0.0"
RECORD = FROZEN / "outputs.digest"
PROGRAMS = build_dir() / "tests"
ORIGINS = {
    "include/tinycv.h": "lib/libtinycv",
    "include/tinycv_c.h": "lib/libtinycv",
    "drm/tinycv_accel.h": "uapi",
    "tinycv_hw.h": "drivers/accel/tinycv",
    **{path.name: "tools/testing/abi" for path in FROZEN.glob("*.abi")},
}


@pytest.fixture(scope="module")
def tree():
    try:
        output(["git", "cat-file", "-e", COMMIT], cwd=ROOT)
    except Failure:
        pytest.skip(f"needs commit {COMMIT[:7]}: use a full git clone")
    top = kbuild_dir("release-1.0.0")
    top.mkdir(parents=True, exist_ok=True)
    # The files get the commit's date, so nothing is built twice.
    output(["git", "archive", "--output", top / "source.tar", COMMIT], cwd=ROOT)
    output(["tar", "--extract", "--file", "source.tar"], cwd=top)
    return top


def make(tree, *arguments):
    output(["make", f"-j{CPUS}", *arguments], tree, clean_environment())
    return tree / "build"


@pytest.fixture(scope="module")
def old(tree):
    return make(tree, "all", "device")


def with_library(folder, program, *arguments):
    """Runs program on the library in folder, and makes sure of that."""
    env = dict(os.environ, LD_LIBRARY_PATH=str(folder), TINYCV_ENGINE="user")
    assert f"{folder}/libtinycv.so.1" in output(["ldd", program], env=env)
    return output([program, *arguments], env=env)


def assert_passes_in_guest(script, *options):
    done = subprocess.run(
        [ROOT / "tools/vm/run", "--no-build", "--env=CMOCKA_MESSAGE_OUTPUT=TAP",
         f"--env=RECORD={RECORD}", *options, "--", "sh", "-ec",
         f'PATH=$TINYCV_BUILD/tests:$PATH; {script}'],
        text=True, stdin=subprocess.DEVNULL, capture_output=True)
    tally = read_tap(done.stdout)
    assert (done.returncode, tally.failed) == (0, []), done.stdout + done.stderr
    assert tally.passed


@pytest.mark.parametrize("name", ORIGINS)
def test_frozen_file_is_the_release_s(tree, name):
    frozen, = FROZEN.rglob(name)
    assert frozen.read_bytes() == (tree / ORIGINS[name] / name).read_bytes()


def test_record_is_the_release_s(old):
    printed = with_library(old / "lib", PROGRAMS / "digest", "--print")
    assert printed == RECORD.read_text()


def test_old_command_on_new_library(old, tmp_path):
    frame = tmp_path / "frame.raw"
    frame.write_bytes(bytes(i * i % 251 for i in range(64 * 72)))
    tensors = []
    for built in (old, build_dir()):
        tensor = tmp_path / f"{len(tensors)}.npy"
        with_library(built / "lib", old / "bin/tinycv", "letterbox", frame,
                     tensor, "--in-format=nv12", "--in-size=64x48",
                     "--size=40x40", "--planar", "--type=f32", "--std=255")
        tensors.append(tensor.read_bytes())
    assert tensors[0] == tensors[1]


def test_old_library_and_device_on_new_driver(old):
    # 1.0.0's device computes with SIMD kernels, which get a few jobs wrong.
    assert_passes_in_guest(
        'release_ioctl 1.0; release_library driver; digest "$RECORD" cpu;'
        'older_test cpu',
        "--share", old, f"--env=LD_LIBRARY_PATH={old}/lib",
        "--device-program", old / "bin/tinycv-device")


def test_new_library_and_device_on_old_driver(tree):
    built = make(tree, "module", f"KDIR={kernel.stock(host_arch()).kdir}",
                 "CONFIG_DEBUG_INFO_BTF_MODULES=")
    # So does its cpu engine.
    assert_passes_in_guest(
        'release_ioctl; release_library driver; digest "$RECORD" accel;'
        'older_test user',
        "--module", built / "module/tinycv.ko")
