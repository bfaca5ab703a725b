# SPDX-License-Identifier: MIT
"""Video frames: raw bytes, one array as OpenCV has them, or a plane each."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from . import _native
from ._dmabuf import DmaBuf
from ._errors import misuse
from ._formats import FORMATS
from ._layout import HWC
from ._memory import (Memory, copyable, is_packed, packed, plane, planes_at,
                      readable)
from ._native import MOST_STRIDE

# Planes, batch, batch stride, height and width.
Frames = tuple[list["_native.Plane"], int, int, int, int]
# The offset and the stride of each plane.
Places = list[tuple[int, int]]
Shape = tuple[int, ...]

BYTES = np.dtype(np.uint8)

# A stream's frames are all alike, so what follows from their shape is kept.


@lru_cache
def lay_out(format: int, fields: int, width: int, height: int, stride: int = 0,
            rows: int = 0) -> tuple[Places, int]:
    """The planes as in V4L2's single-planar formats, and the frame's size."""
    return _native.raw_frame(format, width, height, stride, rows, fields)


def checked(given: Any, format: int, index: int = 0) -> Memory:
    """A number of the array may span a plane's block of pixels, but no more."""
    if type(given) is np.ndarray and given.dtype is BYTES:
        return given
    memory = readable(given)
    dtype = memory.dtype
    if (dtype.kind not in "uSV" or not dtype.isnative or dtype.kind == "u"
            and dtype.itemsize > FORMATS[format].planes[index].bytes):
        raise TypeError(f"a frame in this in_format holds bytes, not {dtype}")
    return memory


@lru_cache
def measure(shape: Shape, strides: Shape, item: int) -> tuple[int, bool]:
    """The bytes of a row, and whether the library takes such rows."""
    if len(shape) not in (2, 3):
        raise misuse(f"the shape {shape} does not tell the size of a frame; "
                     "give in_size")
    row = math.prod(shape[1:]) * item
    return row, (is_packed(shape[1:], strides[1:], item)
                 and row <= strides[0] <= MOST_STRIDE)


def with_rows(memory: Memory) -> tuple[Memory, int, int]:
    """The memory or a copy, the bytes of a row, and the stride."""
    row, taken = measure(memory.shape, memory.strides, memory.dtype.itemsize)
    if taken:
        return memory, row, memory.strides[0]
    return packed(memory), row, row


def width_of(format: int, row: int) -> int:
    first = FORMATS[format].planes[0]
    if row % first.bytes:
        raise misuse(f"rows of {row} bytes do not suit this in_format")
    return row // first.bytes * first.block_width


def raw(given: Any, owner: _native.Context, format: int, fields: int,
        size: Sequence[int], stride: int, rows: int) -> Frames:
    memory = packed(checked(given, format))
    width, height = size
    places, each = lay_out(format, fields, width, height, stride, rows)
    held = math.prod(memory.shape) * memory.dtype.itemsize
    # A whole dma-buf is rounded up to pages, or to more.
    count, rest = divmod(held, each)
    if isinstance(memory, DmaBuf) and (rest or len(memory.shape) == 1):
        count, rest = min(count, 1), 0
    if rest or not count:
        raise misuse(f"a frame has {each} bytes, and the input has {held}")
    return planes_at(memory, owner, places), count, each, height, width


def no_frame(shape: Shape) -> Exception:
    return misuse(f"the shape {shape} is not that of a frame in this "
                  "in_format; give in_size")


@lru_cache
def unstack(format: int, fields: int, shape: Shape, strides: Shape,
            item: int) -> tuple[Places, int, int] | None:
    """Places, height and width; None if the frame has to be packed first."""
    row, taken = measure(shape, strides, item)
    planes = FORMATS[format].planes
    first, last = planes[0], planes[-1]
    # A stride between the array's rows would not suit chroma of another length.
    if last.row(2) != first.row(2):
        taken = taken and strides[0] == row
    if all(shape) and not taken and not is_packed(shape, strides, item):
        return None
    width, size = width_of(format, row), shape[0] * row
    pair = sum(each.row(width) * each.rows(2) for each in planes)
    height = 2 * size // (pair or 1)
    if (not size or pair * height != 2 * size or width % last.block_width
            or height % last.block_height
            or len(shape) == 3 and first.bytes % (shape[2] * item)):
        raise no_frame(shape)
    stride = strides[0] if taken else row
    return lay_out(format, fields, width, height, stride)[0], height, width


def stacked(memory: Memory, owner: _native.Context, format: int,
            fields: int) -> Frames:
    """The planes lie under one another, in rows as long as the first's."""
    found = unstack(format, fields, memory.shape, memory.strides,
                    memory.dtype.itemsize)
    if not found:
        return stacked(packed(memory), owner, format, fields)
    places, height, width = found
    return planes_at(memory, owner, places), 1, 0, height, width


def separate(given: Sequence[Any], owner: _native.Context, format: int,
             fields: int) -> Frames:
    samplings = FORMATS[format].planes
    if len(given) != len(samplings):
        raise misuse(f"this in_format has {len(samplings)} planes, not "
                     f"{len(given)}")
    planes: list[_native.Plane] = []
    for part, sampling in zip(given, samplings):
        memory, row, stride = with_rows(checked(part, format, len(planes)))
        if not planes:
            height, width = memory.shape[0], width_of(format, row)
        rows = sampling.rows(height)
        # Each field is a whole image, with its own rows of chroma.
        if fields and sampling.block_height > 1:
            rows += rows % 2
        if (memory.shape[0], row) != (rows, sampling.row(width)):
            raise misuse(f"plane {len(planes)} has {memory.shape[0]} rows of "
                         f"{row} bytes, and needs {rows} of "
                         f"{sampling.row(width)}")
        planes.append(plane(memory, owner, 0, stride))
    return planes, 1, 0, height, width


def shaped(given: Any, owner: _native.Context, format: int, fields: int,
           layout: int | None) -> Frames:
    """A frame whose shape tells its size."""
    if isinstance(given, (tuple, list)):
        return separate(given, owner, format, fields)
    memory = checked(given, format)
    shape, planes = memory.shape, FORMATS[format].planes
    if len(shape) != 3 or planes != planes[:1] * 3 or 3 not in shape[::2]:
        return stacked(memory, owner, format, fields)

    # Decoders give three planes of one size as 3xHxW or as HxWx3.
    if layout is None and shape[0] == shape[2]:
        raise misuse(f"a frame of shape {shape} may have its planes first or "
                     "last; give layout")
    last = shape[2] == 3 if layout is None else layout == HWC
    if last and memory.dtype.itemsize != planes[0].bytes:
        raise no_frame(shape)
    return separate(list(np.moveaxis(copyable(memory), 2 if last else 0, 0)),
                    owner, format, fields)


@lru_cache
def array_for(format: int, width: int, height: int,
              size: int) -> tuple[Shape, np.dtype[Any]]:
    """For a result, as shaped() reads it; or flat, if a block is cut."""
    planes = FORMATS[format].planes
    first, last = planes[0], planes[-1]
    # A block of packed YUV has four samples.
    sample = first.bytes if len(planes) > 1 else first.bytes // 4
    dtype, samples = np.dtype(f"<u{sample}"), size // sample
    if width % last.block_width or height % last.block_height:
        return (samples,), dtype
    if len(planes) > 1:
        return (samples // width, width), dtype
    return (height, width, samples // (height * width)), dtype
