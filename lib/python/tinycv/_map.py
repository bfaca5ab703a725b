# SPDX-License-Identifier: MIT
"""The positions that remap takes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from ._errors import misuse
from ._formats import NO_FORMAT, TYPES
from ._memory import Array

# OpenCV's fixed-point maps have this many fractions of a pixel on each axis.
STEPS = 32
FLOATS = np.dtype(np.float32)


def numbers(given: Any) -> Array:
    if isinstance(given, (str, os.PathLike)):
        given = np.load(given)
    if isinstance(given, Mapping):
        if len(given) != 1:
            raise misuse(f"the map has the arrays {list(given)}; give x and y "
                         "as map and map_y")
        given, = given.values()
    array = np.asarray(given)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"a map holds numbers, not {array.dtype}")
    return array


def is_fixed_point(array: Array) -> bool:
    return array.ndim == 3 and array.dtype.str[1:] == "i2"


def planes_of(first: Array, second: Array | None) -> list[Array]:
    """One HxWx2, or two HxW."""
    if second is None:
        # NumPy, SciPy and scikit-image put y first in 2xHxW.
        if first.ndim != 3 or first.shape[2] != 2:
            raise misuse(f"the map has the shape {first.shape}; give HxWx2, or "
                         "map_x and map_y")
        if is_fixed_point(first):
            raise misuse("the map is int16, as is half of OpenCV's fixed-point "
                         "pair; give its fractions too, or astype(np.float32)")
        return [first]
    if is_fixed_point(first) and first.shape == (*second.shape, 2):
        y, x = np.divmod(second, STEPS)
        return [first + np.dstack([x, y % STEPS]) / STEPS]
    if first.ndim != 2 or first.shape != second.shape:
        raise misuse("map_x and map_y are both HxW, not of the shapes "
                     f"{first.shape} and {second.shape}")
    return [first, second]


def image_of(array: Array) -> _native.Image:
    # The library refuses the infinities that an overflow leaves.
    with np.errstate(over="ignore"):
        array = np.ascontiguousarray(array, FLOATS)
    height, width, channels = np.atleast_3d(array).shape
    return _native.Image([(array, 0, 0)], 1, 0, height, width, channels,
                         TYPES[FLOATS], NO_FORMAT)


class Map:
    """For each pixel of a :func:`remap`'s result, its x and y in the input.

    It is a checked copy, which is converted once and serves every frame. It
    can be compared and pickled.

    :param positions: HxWx2 or its ``.npy`` file, in pixels: (0, 0) is the
        centre of the first. Or the pair that OpenCV's ``remap`` takes, or the
        first of it.
    :param map_y: The second of that pair, whether floats or fixed-point.
    """

    __module__ = "tinycv"

    def __init__(self, positions: Any, map_y: Any = None) -> None:
        if (map_y is None and isinstance(positions, (tuple, list))
                and len(positions) == 2 and hasattr(positions[0], "shape")):
            positions, map_y = positions
        planes = planes_of(numbers(positions),
                           None if map_y is None else numbers(map_y))
        if not planes[0].size:
            raise misuse(f"the map is empty: its shape is {planes[0].shape}")
        self._native = _native.Map(*map(image_of, planes))

    @property
    def positions(self) -> Array:
        """A copy of them, as HxWx2 of float32."""
        return self._native.positions()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Map) and (
            self is other or np.array_equal(self.positions, other.positions))

    def __reduce__(self) -> tuple[type[Map], tuple[Array]]:
        return Map, (self.positions,)
