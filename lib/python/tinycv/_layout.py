# SPDX-License-Identifier: MIT
"""What the dimensions of an array mean.

The axes of any array are taken in the order n, h, w, c. One that it lacks has
a length of 1.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from . import _native
from ._errors import misuse
from ._formats import TYPES
from ._memory import Array, Memory, plane

# As the choices of the option "layout" number them.
HWC, CHW, NHW = 1, 2, 3

# What an array's channels may be taken for: the pixels of its format; a gray
# image each; RGB or BGR in planes too; and those two in reverse as well.
AS_STATED, APART = _native.FREEDOM_AS_STATED, _native.FREEDOM_APART
ANY_PLANES, ANY_ORDER = _native.FREEDOM_ANY_PLANES, _native.FREEDOM_ANY_ORDER

# For each layout, the names of the dimensions of arrays of each rank.
NAMES = {HWC: {1: "w", 2: "hw", 3: "hwc", 4: "nhwc"},
         CHW: {1: "w", 2: "hw", 3: "chw", 4: "nchw"},
         NHW: {1: "w", 2: "hw", 3: "nhw"}}
# Where each of n, h, w and c is among those names; -1 if it is not.
PLACES = {names: tuple(map(names.find, "nhwc"))
          for ranks in NAMES.values() for names in ranks.values()}


@lru_cache
def dimensions(shape: tuple[int, ...], layout: int,
               stated: bool) -> tuple[str, int, int, int, int]:
    """Their names, and n, h, w and c. The layout is stated, or the default."""
    names = NAMES[layout].get(len(shape))
    if not names:
        raise misuse(f"an array of shape {shape} is not an image in this "
                     "layout")
    if 0 in shape:
        raise misuse(f"the input is empty: its shape is {shape}")
    if not stated and "c" in names:
        _native.check_hwc(shape)
    n, h, w, c = (shape[place] if place >= 0 else 1 for place in PLACES[names])
    return names, n, h, w, c


def result_names(names: str, channels: int, planar: bool) -> str:
    """For a result that has a format, where the input has those names."""
    batch = "n" if "n" in names else ""
    if planar:
        return batch + "chw"
    return batch + ("hwc" if channels > 1 or "c" in names else "hw")


@lru_cache
def result_shape(names: str, lengths: tuple[int, int, int, int], format: int,
                 planar: bool, layout: int) -> tuple[str, tuple[int, ...]]:
    """The names and lengths of a result's dimensions."""
    n, h, w, c = lengths
    if format:
        names = result_names(names, c, planar or layout == CHW and (
            c > 1 or "c" in names))
    elif names == "w" and h > 1:
        names = "hw"
    return names, tuple((n, h, w, c)["nhwc".index(name)] for name in names)


def reordered(array: Array, names: str, order: str) -> Array:
    """A view with the four axes, in that order."""
    lacking = "".join(name for name in order if name not in names)
    whole = np.expand_dims(array, tuple(range(len(lacking))))
    return whole.transpose([(lacking + names).index(name) for name in order])


def describe(memory: Memory, names: str, owner: _native.Context, format: int,
             freedom: int) -> _native.Image | None:
    """None if it needs a copy."""
    dtype = memory.dtype
    start = ((memory, 0, 0) if type(memory) is np.ndarray
             else plane(memory, owner, 0, 0))
    return _native.strided(start, memory.shape, memory.strides, PLACES[names],
                           dtype.itemsize, TYPES[dtype], format, freedom)
