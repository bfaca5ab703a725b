# SPDX-License-Identifier: MIT
"""The library's contexts: one for each choice of engine, node and threads."""

from __future__ import annotations

import os
from functools import lru_cache

from . import _native
from ._options import number


@lru_cache(maxsize=16)
def context(engine: str, node: bytes | None,
            threads: int) -> _native.Context:
    return _native.Context(number("engine", engine), node,
                           number("threads", threads))


# A context that is inherited works, but has lost the driver.
os.register_at_fork(after_in_child=context.cache_clear)


def last_engine() -> str:
    """Where this thread's last job ran: "accel", "cpu" or "user".

    Before its first job, it is "auto".
    """
    return _native.last_engine()
