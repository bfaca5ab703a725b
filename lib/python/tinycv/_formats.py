# SPDX-License-Identifier: MIT
"""The library's formats and types."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from . import _native


class Sampling(NamedTuple):
    """A plane has so many bytes for each block of pixels."""

    bytes: int
    block_width: int
    block_height: int

    def row(self, width: int) -> int:
        return -(-width // self.block_width) * self.bytes

    def rows(self, height: int) -> int:
        return -(-height // self.block_height)


class Format(NamedTuple):
    yuv: bool
    channels: int
    # That of its raw frames. If it is not u8, the format has no other.
    type: int
    # The format with the same channels in a plane each, or 0.
    planar: int
    planes: list[Sampling]

    @property
    def is_video(self) -> bool:
        """Whether its arrays are video frames, with no axis of channels."""
        return self.yuv or sum(p.bytes for p in self.planes) < self.channels


NO_FORMAT = 0
FORMATS = [
    Format(yuv, channels, type, planar, [Sampling(*each) for each in planes])
    for yuv, channels, type, planar, planes in _native.formats()]
# For a format with a plane for each colour, that with whole pixels.
INTERLEAVED = {each.planar: number for number, each in enumerate(FORMATS)
               if each.planar not in (NO_FORMAT, number)}
U8 = 0
TYPE_NAMES = [name for name, _ in _native.types()]
# A result of a type that NumPy lacks comes as its bits.
DTYPES: list[np.dtype[Any]] = [np.dtype(code.replace("V", "u"))
                               for _, code in _native.types()]
TYPES = {dtype: DTYPES.index(dtype) for dtype in DTYPES}


def takes(recipe: _native.Recipe, dtype: np.dtype[Any]) -> bool:
    return bool(recipe.types >> TYPES[dtype] & 1)
