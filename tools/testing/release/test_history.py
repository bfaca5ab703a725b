# SPDX-License-Identifier: MIT
"""Release 1.1.0, built from git: its programs work on today's library and
driver, and today's library treats its driver as absent."""

import os
import re
import subprocess
import sys

import pytest

from tools.build.host import (CPUS, ROOT, Failure, build_dir, clean_environment,
                              host_arch, output)
from tools.build.make import kbuild_dir
from tools.testing.abi.layout import RELEASE
from tools.testing.runner.results import read_tap
from tools.vm import kernel

COMMIT = "b574b0ce1c0981d64526a2646c60e4876f160550"
RECORD = RELEASE / "outputs.digest"
TODAY = build_dir()
ORIGINS = {
    "include/tinycv.h": "lib/libtinycv",
    "include/tinycv_c.h": "lib/libtinycv",
    "drm/tinycv_accel.h": "uapi",
    **{path.name: "tools/testing/abi" for path in RELEASE.glob("*.abi")},
}


@pytest.fixture(scope="module")
def tree():
    try:
        output(["git", "cat-file", "-e", COMMIT], cwd=ROOT)
    except Failure:
        pytest.skip(f"needs commit {COMMIT[:7]}: use a full git clone")
    top = kbuild_dir(f"release-{RELEASE.name}")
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
    return make(tree, "all")


def using_library(built, binary):
    """An environment in which binary is seen to load the library of built."""
    env = dict(os.environ, LD_LIBRARY_PATH=f"{built}/lib", TINYCV_ENGINE="user")
    assert f"{built}/lib/libtinycv.so.1" in output(["ldd", binary], env=env)
    return env


def with_library(built, program, *arguments):
    return output([program, *arguments], env=using_library(built, program))


def in_guest(script, *options):
    done = subprocess.run(
        [ROOT / "tools/vm/run", "--no-build", "--env=CMOCKA_MESSAGE_OUTPUT=TAP",
         *options, "--", "sh", "-ec",
         f'PATH=$TINYCV_BUILD/tests:$PATH; {script}'],
        text=True, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", ORIGINS)
def test_frozen_file_is_the_release_s(tree, name):
    frozen, = RELEASE.rglob(name)
    assert frozen.read_bytes() == (tree / ORIGINS[name] / name).read_bytes()


def test_record_is_the_release_s(old):
    printed = with_library(old, TODAY / "tests/digest", "--print")
    assert printed == RECORD.read_text()


def test_old_command_on_new_library(old, tmp_path):
    frame = tmp_path / "frame.raw"
    frame.write_bytes(bytes(i * i % 251 for i in range(64 * 72)))
    tensors = []
    for built in (old, TODAY):
        tensor = tmp_path / f"{len(tensors)}.npy"
        with_library(built, old / "bin/tinycv", "letterbox", frame, tensor,
                     "--in-format=nv12", "--in-size=64x48", "--size=40x40",
                     "--planar", "--type=f32", "--std=255")
        tensors.append(tensor.read_bytes())
    assert tensors[0] == tensors[1]


def test_old_python_module_on_new_library(tree, old, tmp_path):
    """The release's own tests compare the module with the release's command."""
    output([sys.executable, "-m", "pip", "install", "--quiet", "--no-deps",
            "--no-build-isolation", "--no-index", "--target", tmp_path,
            tree / "lib/python"],
           env=dict(os.environ, TINYCV_LIBRARY=f"{old}/lib/libtinycv.so",
                    CFLAGS="-O0"))
    native, = tmp_path.glob("tinycv/_native*.so")
    env = dict(using_library(TODAY, native), PYTHONPATH=str(tmp_path),
               PATH=f"{old}/bin:{os.environ['PATH']}", TINYCV_BUILD=str(old),
               O=str(old))
    report = output([sys.executable, "-m", "pytest", "-q", "-p",
                     "no:cacheprovider", "tools/testing/python/test_bytes.py"],
                    tree, env)
    assert re.search(r"^\d+ passed in", report, re.MULTILINE)


def test_old_library_and_command_on_new_driver(old):
    printed = in_guest(
        f"export LD_LIBRARY_PATH={old}/lib; tinycv={old}/bin/tinycv;"
        f"$tinycv info; release_library driver; digest {RECORD} cpu accel;"
        "$tinycv selftest --rounds 1;"
        "export LD_LIBRARY_PATH=$TINYCV_BUILD/lib;"
        "$tinycv info; $tinycv selftest --rounds 1", "--share", old)
    tally = read_tap(printed)
    assert tally.passed and not tally.failed
    first, second = re.findall(r"^library: (.*)\nnode: /dev/", printed, re.M)
    assert first == RELEASE.name != second


def test_old_driver_counts_as_absent(tree):
    built = make(tree, "module", f"KDIR={kernel.stock(host_arch()).kdir}",
                 "CONFIG_DEBUG_INFO_BTF_MODULES=")
    info, *refusals = in_guest(
        "tinycv info; release_library >/dev/null;"
        "for how in --engine=accel --engine=cpu --node=/dev/accel/accel0; do"
        "  echo ---; tinycv info $how 2>&1 && exit 1; done; true",
        "--module", built / "module/tinycv.ko").split("---\n")
    why = r"/dev/accel/accel0 has driver 1\.1; library 1\.\d+\.\d+ needs 1\.2"
    assert re.search(f"^node: none\nproblem: {why}", info, re.MULTILINE)
    assert "accel: absent\n  cpu: absent\n  user: up" in info
    assert len(refusals) == 3
    assert all(re.search(why, refusal) for refusal in refusals), refusals
