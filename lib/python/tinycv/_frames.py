# SPDX-License-Identifier: MIT
"""Video frames: raw bytes, one array as OpenCV has them, or a plane each."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._errors import misuse
from ._memory import (MOST_STRIDE, Memory, copyable, is_packed, plane,
                      readable)
from ._options import (CHANNELS, I420, NV12, NV16, NV21, NV24, P010, UYVY,
                       YUYV, YV12)


class Sampling(NamedTuple):
    """A plane has so many bytes for each block of pixels."""

    bytes: int
    across: int = 1
    down: int = 1

    def row(self, width: int) -> int:
        return -(-width // self.across) * self.bytes

    def rows(self, height: int) -> int:
        return -(-height // self.down)


LUMA, PAIRS, QUARTER = Sampling(1), Sampling(2, 2, 2), Sampling(1, 2, 2)
SAMPLINGS = {
    NV12: [LUMA, PAIRS], NV21: [LUMA, PAIRS],
    I420: [LUMA, QUARTER, QUARTER], YV12: [LUMA, QUARTER, QUARTER],
    NV16: [LUMA, Sampling(2, 2)], NV24: [LUMA, Sampling(2)],
    P010: [Sampling(2), Sampling(4, 2, 2)],
    YUYV: [Sampling(4, 2)], UYVY: [Sampling(4, 2)],
    **{format: [Sampling(count)] for format, count in CHANNELS.items()},
}


class Frames(NamedTuple):
    planes: list[_native.Plane]
    batch: int
    batch_stride: int
    height: int
    width: int


def lay_out(format: int, width: int, height: int,
            stride: int = 0) -> tuple[list[tuple[int, int]], int]:
    """Offsets and strides as in V4L2's single-planar formats, and the size."""
    first = SAMPLINGS[format][0]
    places, size = [], 0
    for bytes, across, down in SAMPLINGS[format]:
        step = max(-(-width // across) * bytes,
                   -(-stride * bytes * first.across // (across * first.bytes)))
        places.append((size, step))
        size += step * -(-height // down)
    return places, size


def checked(given: Any) -> Memory:
    memory = readable(given)
    if memory.dtype.kind not in "uSV" or not memory.dtype.isnative:
        raise TypeError(f"a frame holds bytes, not {memory.dtype}")
    return memory


def packed(memory: Memory) -> Memory:
    return memory if is_packed(memory) else copyable(memory).copy()


def with_rows(memory: Memory) -> tuple[Memory, int, int]:
    """The memory or a copy, the bytes of a row, and the stride."""
    if len(memory.shape) not in (2, 3):
        raise misuse(f"the shape {memory.shape} does not tell the size of a "
                     "frame; give in_size")
    row = math.prod(memory.shape[1:]) * memory.dtype.itemsize
    if is_packed(memory, 1) and row <= memory.strides[0] <= MOST_STRIDE:
        return memory, row, memory.strides[0]
    return packed(memory), row, row


def width_of(format: int, row: int) -> int:
    first = SAMPLINGS[format][0]
    if row % first.bytes:
        raise misuse(f"rows of {row} bytes do not suit this in_format")
    return row // first.bytes * first.across


def raw(given: Any, owner: _native.Context, format: int, size: Sequence[int],
        stride: int, rows: int) -> Frames:
    memory = packed(checked(given))
    width, height = size
    if 0 < stride < SAMPLINGS[format][0].row(width) or stride > MOST_STRIDE:
        raise misuse(f"in_stride is {stride}, for a width of {width}")
    if 0 < rows < height:
        raise misuse(f"in_rows is {rows}, for a height of {height}")
    places, each = lay_out(format, width, rows or height, stride)
    held = math.prod(memory.shape) * memory.dtype.itemsize
    # A whole dma-buf is rounded up to pages, or to more.
    count, rest = (divmod(held, each) if isinstance(memory, np.ndarray) else
                   (min(held // each, 1), 0))
    if rest or not count:
        raise misuse(f"a frame has {each} bytes, and the input has {held}")
    return Frames([plane(memory, owner, *place) for place in places], count,
                  each, height, width)


def stacked(given: Any, owner: _native.Context, format: int) -> Frames:
    """The planes lie under one another, in rows as long as the first's."""
    memory = checked(given)
    if format in (I420, YV12, NV24):
        memory = packed(memory)
    memory, row, stride = with_rows(memory)
    width = width_of(format, row)
    size = memory.shape[0] * row
    height = 2 * size // (lay_out(format, width, 2)[1] or 1)
    last = SAMPLINGS[format][-1]
    if (lay_out(format, width, height)[1] != size or not size
            or width % last.across or height % last.down
            or math.prod(memory.shape[2:]) > SAMPLINGS[format][0].bytes):
        raise misuse(f"the shape {memory.shape} is not that of a frame in "
                     "this in_format; give in_size")
    places, _ = lay_out(format, width, height, stride)
    return Frames([plane(memory, owner, *place) for place in places], 1, 0,
                  height, width)


def separate(given: Sequence[Any], owner: _native.Context,
             format: int) -> Frames:
    samplings = SAMPLINGS[format]
    if len(given) != len(samplings):
        raise misuse(f"this in_format has {len(samplings)} planes, not "
                     f"{len(given)}")
    parts = [with_rows(checked(part)) for part in given]
    height, width = parts[0][0].shape[0], width_of(format, parts[0][1])
    for index, ((memory, row, _), sampling) in enumerate(zip(parts, samplings)):
        wanted = sampling.rows(height), sampling.row(width)
        if (memory.shape[0], row) != wanted:
            raise misuse(f"plane {index} has {memory.shape[0]} rows of {row} "
                         f"bytes, and needs {wanted[0]} of {wanted[1]}")
    return Frames([plane(memory, owner, 0, stride)
                   for memory, _, stride in parts], 1, 0, height, width)
