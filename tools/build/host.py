# SPDX-License-Identifier: MIT
"""What every tool needs to know about the machine that it runs on."""

import os
import platform
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
CPUS = len(os.sched_getaffinity(0))
INTERRUPTED = 130
PROGRESS_SECONDS = 30

Command = Sequence[str | Path]


class Failure(Exception):
    """A problem whose message is all that the user needs to see."""


@dataclass(frozen=True)
class Arch:
    """A processor architecture, in the spellings of several tools."""

    name: str
    debian: str
    triplet: str
    qemu: str

    @property
    def native(self) -> bool:
        return self.qemu == platform.machine()

    @property
    def cross_compile(self) -> str:
        return "" if self.native else f"{self.triplet}-"


ARCHES = {arch.name: arch for arch in (
    Arch("x86_64", "amd64", "x86_64-linux-gnu", "x86_64"),
    Arch("arm64", "arm64", "aarch64-linux-gnu", "aarch64"),
    Arch("arm", "armhf", "arm-linux-gnueabihf", "arm"),
)}
# With those that have no guest, and whose programs run only under qemu-user.
TARGETS = ARCHES | {arch.name: arch for arch in (
    Arch("armel", "armel", "arm-linux-gnueabi", "arm"),
    Arch("riscv64", "riscv64", "riscv64-linux-gnu", "riscv64"),
)}


def host_arch() -> Arch:
    for arch in ARCHES.values():
        if arch.native:
            return arch
    raise Failure(f"the host must be x86-64 or arm64: {platform.machine()}")


def build_dir() -> Path:
    """Where make puts its output: $O, as on make's command line."""
    return Path(os.environ.get("O") or ROOT / "build").resolve()


def say(message: str) -> None:
    """Report progress, keeping standard output for results."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """Show now and then that a long, quiet step is still going."""
    start, over = time.monotonic(), threading.Event()

    def tick() -> None:
        while not over.wait(PROGRESS_SECONDS):
            say(f"  {describe()} ({time.monotonic() - start:.0f} s)")

    threading.Thread(target=tick, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def clean_environment() -> dict[str, str]:
    """The environment less what a calling make exported for its own build."""
    inherited = {
        "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "O", "ARCH",
        "CROSS_COMPILE", "SYSROOT", "KDIR", "CC", "CFLAGS", "CPPFLAGS",
        "LDFLAGS",
    }
    return {k: v for k, v in os.environ.items() if k not in inherited}


def output(command: Command, cwd: Path | None = None,
           env: dict[str, str] | None = None,
           with_errors: bool = False) -> str:
    """Run a command quietly. If it fails, the Failure holds what it said."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=cwd, env=env, text=True,
                              errors="replace", stdin=subprocess.DEVNULL,
                              capture_output=True)
    except FileNotFoundError as error:
        raise Failure(f"{error.filename} was not found") from error
    if done.returncode:
        raise Failure(f"{shlex.join(words)} failed:\n"
                      f"{done.stdout}{done.stderr}".rstrip())
    return done.stdout + (done.stderr if with_errors else "")


def run_main(name: str, main: Callable[[], int], status: int = 1) -> NoReturn:
    """Exit with main()'s result, or with a message and status on Failure."""
    try:
        sys.exit(main())
    except (Failure, OSError) as error:
        say(f"{name}: {error}")
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
