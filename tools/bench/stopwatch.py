# SPDX-License-Identifier: MIT
"""Check contenders in Python against each other, and time them in turns."""

import ctypes
import mmap
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any

import numpy as np

from tools.bench.results import COLD, Row
from tools.build.host import Failure

Array = np.ndarray[Any, np.dtype[Any]]
Call = Callable[[], Any]

COLD_BYTES = 384 << 20
WARM_SECONDS, COLD_SECONDS = 0.15, 0.3
MIN_ROUNDS = 3

# Mean differences in levels of 255: for the same filter, and for another.
SAME, ROUGHLY = 0.6, 12.0
# Peers mirror the source at its edges, where Pillow drops those weights.
EDGE = 8


@dataclass
class Contender:
    """One way to do a job. Of several with one name, the fastest counts."""

    name: str
    # The source's bytes, in the layout that suits it best.
    source: Array
    # Wraps such bytes, which is not timed, and returns the call that is.
    bind: Callable[[Array], Call]
    # Turns what the call returned into height x width x 3 levels of 255.
    levels: Callable[[Any], Array] | None = None
    tolerance: float = SAME


def aligned(size: int) -> Array:
    """Bytes in ordinary pages. NumPy would ask for huge ones."""
    memory = np.frombuffer(mmap.mmap(-1, size + 1, mmap.MAP_PRIVATE), np.uint8)
    memory[:] = 1
    return memory[:size]


def bytes_of(array: Array) -> Array:
    memory = aligned(array.nbytes)
    memory.reshape(array.shape)[...] = array
    return memory


class Pool:
    """Sources, taken in turn from far more memory than a cache holds."""

    def __init__(self) -> None:
        self.memory, self.used = aligned(COLD_BYTES), 0
        noise = np.random.default_rng(0).integers(256, size=1 << 20)
        self.memory.reshape(-1, noise.size)[:] = noise.astype(np.uint8)

    def take(self, size: int) -> Array:
        # A gap keeps the end of one source from prefetching the next.
        room = (size // mmap.PAGESIZE + 2) * mmap.PAGESIZE
        start = self.used if self.used + room <= COLD_BYTES else 0
        self.used = start + room
        return self.memory[start:start + size]


@cache
def pool() -> Pool:
    return Pool()


def memory_alone(source: Array, result_bytes: int) -> Contender:
    """Read the source and write the result, with the C library's wide loops."""
    libc, result = ctypes.CDLL(None), aligned(result_bytes)

    def bind(memory: Array) -> Call:
        start, size = ctypes.c_void_p(memory.ctypes.data), memory.size

        def call() -> None:
            result.fill(libc.memcmp(start, start, ctypes.c_size_t(size)))

        return call

    return Contender("memory", source, bind)


def compare(what: str, levels: Array, expected: Array,
            tolerance: float) -> None:
    if levels.shape != expected.shape:
        raise Failure(f"{what} has the shape {levels.shape}, and tinycv's "
                      f"result {expected.shape}")
    gap = abs(levels.astype(float) - expected)[EDGE:-EDGE, EDGE:-EDGE].mean()
    if not gap <= tolerance:
        raise Failure(f"{what} differs from tinycv's result by {gap:.2f} on "
                      "average")


def check(job: str, contenders: Sequence[Contender]) -> None:
    """The first contender's result is the one that the others must be near."""
    pictures = [(each, each.levels(each.bind(each.source)()))
                for each in contenders if each.levels]
    for each, levels in pictures[1:]:
        compare(f"{job}: {each.name}", levels, pictures[0][1], each.tolerance)


def take_turns(samplers: Sequence[Callable[[], float]],
               seconds: float) -> list[list[float]]:
    times: list[list[float]] = [[] for _ in samplers]
    end = time.monotonic() + seconds
    while len(times[0]) < MIN_ROUNDS or time.monotonic() < end:
        for samples, sampler in zip(times, samplers):
            samples.append(sampler())
    return times


def sampler(contender: Contender, frames: Pool | None) -> Callable[[], float]:
    def sample() -> float:
        source = contender.source
        calls = [contender.bind(frames.take(source.size) if frames else source)
                 for _ in range(2)]
        # The first call takes back the caches from the last contender.
        calls[0]()
        start = time.thread_time_ns()
        calls[1]()
        return time.thread_time_ns() - start

    return sample


def race(job: str, contenders: Sequence[Contender]) -> Row:
    """Nanoseconds a call: the best when warm, and the median when cold."""
    check(job, contenders)
    warm = take_turns([sampler(each, None) for each in contenders],
                      WARM_SECONDS)
    cold = take_turns([sampler(each, pool()) for each in contenders],
                      COLD_SECONDS)
    row: Row = {}
    for each, warm_times, cold_times in zip(contenders, warm, cold):
        for column, value in ((each.name, min(warm_times)),
                              (COLD + each.name, median(cold_times))):
            row[column] = min(value, row.get(column, value))
    return row
