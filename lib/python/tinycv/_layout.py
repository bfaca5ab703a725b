# SPDX-License-Identifier: MIT
"""What the dimensions of an array mean, and which strides the library takes.

The axes of any array are taken in the order n, h, w, c. One that it lacks has
a length of 1.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from . import _native
from ._errors import misuse
from ._memory import MOST_STRIDE, Array, Memory, plane
from ._options import BGR_PLANAR, CHW, HWC, NHW, RGB_PLANAR, TYPES

# For each layout, the names of the dimensions of arrays of each rank.
NAMES = {HWC: {1: "w", 2: "hw", 3: "hwc", 4: "nhwc"},
         CHW: {1: "w", 2: "hw", 3: "chw", 4: "nchw"},
         NHW: {1: "w", 2: "hw", 3: "nhw"}}
# Where each of n, h, w and c is among those names; -1 if it is not.
PLACES = {names: tuple(map(names.find, "nhwc"))
          for ranks in NAMES.values() for names in ranks.values()}


def names_of(memory: Memory, layout: int) -> str:
    try:
        return NAMES[layout][len(memory.shape)]
    except KeyError:
        raise misuse(f"an array of shape {memory.shape} is not an image in "
                     "this layout") from None


def spread(values: tuple[int, ...], names: str) -> tuple[int, int, int, int]:
    """A shape or strides, in the order n, h, w, c."""
    n, h, w, c = PLACES[names]
    values += (1,)
    return values[n], values[h], values[w], values[c]


def gather(names: str, lengths: Sequence[int]) -> tuple[int, ...]:
    n, h, w, c = lengths
    if names == "hwc":
        return h, w, c
    if names == "chw":
        return c, h, w
    return tuple([lengths["nhwc".index(name)] for name in names])


def reordered(array: Array, names: str, order: str) -> Array:
    """A view with the four axes, in that order."""
    lacking = "".join(name for name in order if name not in names)
    whole = np.expand_dims(array, tuple(range(len(lacking))))
    return whole.transpose([(lacking + names).index(name) for name in order])


def describe(memory: Memory, names: str, owner: _native.Context, format: int,
             apart: bool) -> _native.Image | None:
    """None if it needs a copy. With apart, each channel is a gray image."""
    n, h, w, c = spread(memory.shape, names)
    between, down, across, step = spread(memory.strides, names)
    item, kind = memory.dtype.itemsize, TYPES.get(memory.dtype)
    planar = format in (RGB_PLANAR, BGR_PLANAR)
    pixel = item if apart or planar else item * c
    if c > 1 and (step <= 0 if apart or planar else step != item):
        return None
    if apart and c > 1:
        if n > 1 and between != c * step:
            return None
        n, c, between = n * c, 1, step
    if h == 1:
        down = 0
    elif not w * pixel <= down <= MOST_STRIDE:
        return None
    if n == 1:
        between = 0
    elif between < (h - 1) * down + w * pixel:
        return None
    if kind is None or (w > 1 and across != pixel):
        return None
    planes = [plane(memory, owner, 0, down)]
    if planar:
        planes += (plane(memory, owner, step, down),
                   plane(memory, owner, 2 * step, down))
    return _native.Image(planes, n, between, h, w, c, kind, format)
