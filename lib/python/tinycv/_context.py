# SPDX-License-Identifier: MIT
"""The library's contexts: one for each choice of engine, node and threads."""

from __future__ import annotations

import os
from functools import lru_cache

from . import _native
from ._options import Path, number


@lru_cache(maxsize=16)
def opened(engine: str, node: bytes | None, threads: int) -> _native.Context:
    return _native.Context(number("engine", engine), node,
                           number("threads", threads))


# A context that is inherited works, but has lost the driver.
os.register_at_fork(after_in_child=opened.cache_clear)


def context(engine: str = "auto", node: Path | None = None,
            threads: int = 1) -> _native.Context:
    path = os.fsencode(node) if node else None
    try:
        return opened(engine, path, threads)
    except TypeError:
        # The cache cannot look a list up, but the library can judge it.
        return opened.__wrapped__(engine, path, threads)


def last_engine() -> str:
    """Where this thread's last job ran: "accel", "cpu" or "user".

    Before its first job, it is "auto".
    """
    return _native.last_engine()
