# SPDX-License-Identifier: MIT
"""Fixtures that drive the built command, as found through $TINYCV_BUILD."""

import os
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / os.environ.get("TINYCV_BUILD", "build")
TIMEOUT = 120

# Else a sanitizer's report would pass for the command's own status 1.
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"


def spell(options):
    """size=(3, 2), count_pad=True becomes --size=3x2 --count-pad."""
    for name, value in options.items():
        option = "--" + name.replace("_", "-")
        if value is True:
            yield option
        elif isinstance(value, tuple):
            yield f"{option}={value[0]}x{value[1]}"
        elif isinstance(value, list):
            yield f"{option}={','.join(map(str, value))}"
        elif value is not False and value is not None:
            yield f"{option}={value}"


class Command:
    def __init__(self, program):
        assert program.exists(), f"{program} has not been built"
        self.program = program

    def run(self, *words, **how):
        how.setdefault("stdout", subprocess.PIPE)
        if "input" not in how:
            how.setdefault("stdin", subprocess.DEVNULL)
        return subprocess.run([self.program, *words], timeout=TIMEOUT,
                              stderr=subprocess.PIPE, **how)

    def ok(self, *words, **how):
        result = self.run(*words, **how)
        assert result.returncode == 0, (words, result.stderr.decode())
        return result

    def fails(self, status, cause, *words, **how):
        """The command names the cause and leaves the folder as it was."""
        before = snapshot()
        result = self.run(*words, **how)
        message = result.stderr.decode(errors="replace")
        assert result.returncode == status, (words, message)
        assert message.startswith("tinycv: ") and cause in message, message
        assert snapshot() == before
        return result

    def apply(self, subcommand, source, **options):
        """Runs on an array, on raw bytes or on a file; returns the array."""
        if isinstance(source, np.ndarray):
            np.save("in.npy", source)
            source = "in.npy"
        elif isinstance(source, bytes):
            Path("in.raw").write_bytes(source)
            source = "in.raw"
        result = self.ok(subcommand, source, "out.npy", *spell(options))
        self.report = result.stderr.decode()
        return np.load("out.npy")

    def stream(self, subcommand, path, **options):
        """Runs on a file; returns the bare elements."""
        result = self.ok(subcommand, path, "-", *spell(options))
        self.report = result.stderr.decode()
        return result.stdout

    def read(self, path):
        return self.apply("rotl", path, bits=0)


def snapshot():
    return {path: path.is_file() and path.read_bytes()
            for path in Path().rglob("*")}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rng(request):
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))


@pytest.fixture
def tinycv():
    return Command(BUILD / "bin/tinycv")


@pytest.fixture
def sanitized():
    """The same command, with AddressSanitizer and UBSan."""
    return Command(BUILD / "tests/tinycv")


@pytest.fixture(params=["simd", "scalar"])
def kernels(request, monkeypatch):
    if request.param == "scalar":
        monkeypatch.setenv("TINYCV_SIMD", "scalar")
    else:
        monkeypatch.delenv("TINYCV_SIMD", raising=False)
