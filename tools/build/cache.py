# SPDX-License-Identifier: MIT
"""The cache of downloads and kernels, shared by all checkouts of a user."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.build.host import say

COMPLETE = ".complete"


def root() -> Path:
    if override := os.environ.get("TINYCV_CACHE"):
        return Path(override).resolve()
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base).resolve() / "tinycv"


def digest(*parts: str) -> str:
    """A short name for everything that an entry's contents depend on."""
    return hashlib.sha256(os.fsencode("\0".join(parts))).hexdigest()[:12]


@contextmanager
def locked(directory: Path) -> Iterator[None]:
    """Exclude other processes that lock the same directory."""
    directory.parent.mkdir(parents=True, exist_ok=True)
    with open(directory.with_name(f".{directory.name}.lock"), "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another process to finish {directory}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def entry(name: str, fill: Callable[[Path], None],
          resume: bool = False) -> Path:
    """Return the directory of that name, calling fill() on it if it is new.

    Nobody is handed an entry until fill() has returned. What an interrupted
    fill() left is removed first, unless it can resume from there.
    """
    directory = root() / name
    if (directory / COMPLETE).exists():
        return directory
    with locked(directory):
        if not (directory / COMPLETE).exists():
            if directory.exists() and not resume:
                shutil.rmtree(directory)
            directory.mkdir(exist_ok=True)
            fill(directory)
            (directory / COMPLETE).touch()
    return directory
