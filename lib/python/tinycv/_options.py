# SPDX-License-Identifier: MIT
"""The values of keywords, as the numbers that the library takes."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Optional, Union

import numpy as np

from ._errors import misuse

Size = Union[int, Sequence[int]]
Numbers = Union[float, Sequence[float]]
Area = Union[str, Sequence[int], None]

LARGEST = 2 ** 31 - 1

# What other tools call some of the choices.
ALIASES = {
    "bilinear": "linear", "centre": "center", "average": "avg",
    "nchw": "chw", "nhwc": "hwc", "yuv420p": "i420", "yu12": "i420",
    "yuyv422": "yuyv", "yuy2": "yuyv", "uyvy422": "uyvy", "p010le": "p010",
    "grey": "gray", "gray8": "gray", "rgb24": "rgb", "bgr24": "bgr",
    "half_pixel": "half-pixel", "align_corners": "align-corners",
    "top_left": "top-left", "reflect_101": "reflect101",
    "uint8": "u8", "int8": "s8", "float16": "f16", "float32": "f32",
}


class Rect(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int


class Choice(dict[Any, int]):
    """The words of a keyword. Those with a gap in their numbers have a dict."""

    def __init__(self, keyword: str, words: str | dict[Any, int]) -> None:
        super().__init__(words if isinstance(words, dict) else
                         {word: n for n, word in enumerate(words.split())})
        self.keyword = keyword

    def __missing__(self, given: object) -> int:
        word = str(given).lower()
        word = ALIASES.get(word, word)
        if word in self:
            return self[word]
        raise misuse(f"{self.keyword} is {given!r}; use one of "
                     + ", ".join(map(repr, self)))


NO_FORMAT, GRAY, RGB, BGR, RGBA, BGRA, NV12, NV21, I420, YUYV, UYVY, \
    RGB_PLANAR, BGR_PLANAR, NV16, NV24, YV12, P010 = range(17)
CHANNELS = {GRAY: 1, RGB: 3, BGR: 3, RGBA: 4, BGRA: 4}
COLOURS = {"gray": GRAY, "rgb": RGB, "bgr": BGR, "rgba": RGBA, "bgra": BGRA}
TENSOR_FORMAT = Choice("out_format", COLOURS)
OUT_FORMAT = Choice("out_format", {**COLOURS, "nv12": NV12, "i420": I420})
IN_FORMAT = Choice("in_format", {
    **OUT_FORMAT, "nv21": NV21, "yv12": YV12, "p010": P010, "nv16": NV16,
    "nv24": NV24, "yuyv": YUYV, "uyvy": UYVY})

DTYPES: list[np.dtype[Any]] = [
    np.dtype(name) for name in "u1 i1 u2 i2 u4 i4 f2 f4".split()]
TYPES = {dtype: number for number, dtype in enumerate(DTYPES)}
TENSOR_TYPE = Choice("type", {"u8": 0, "s8": 1, "f16": 6, "f32": 7})

HWC, CHW, NHW = range(3)
LAYOUT = Choice("layout", "hwc chw nhw")
ENGINE = Choice("engine", "auto accel cpu user")
MATRIX = Choice("matrix", "bt601 bt709")
RANGE = Choice("range", "limited full")
FILTER = Choice("filter", "linear nearest area antialias bicubic")
COORDS = Choice("coords", "half-pixel align-corners asymmetric")
POOL_OP = Choice("op", "max avg l2")
BORDER_MODE = Choice("mode", "constant replicate reflect reflect101 wrap")
BLUR_MODE = Choice("mode", "constant replicate reflect reflect101")
WARP_MODE = Choice("mode", "constant replicate")
FIT = Choice("fit", "contain stretch cover")
ALIGN = Choice("align", {"center": 0, "top-left": 4})
ROTATE = Choice("rotate", {0: 0, 90: 1, 180: 2, 270: 3})
FLIP = Choice("flip", {None: 0, "h": 1, "v": 2, "hv": 3})

POOL_CEIL, POOL_COUNT_PAD, POOL_GLOBAL = 1, 2, 4
OVERHANG, PAD_CROP, SCALE_FIRST = 8, 16, 32
TRANSPOSE = 4
WARP_INVERSE = 1
READ, READ_WRITE = 1, 3

WHOLE = Rect(0, 0, 0, 0)


def integer(keyword: str, given: Any, least: int = 0,
            most: int = LARGEST) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise TypeError(f"{keyword} takes integers, not {given!r}") from None
    if not least <= number <= most:
        raise misuse(f"{keyword} has {number}; use {least} to {most}")
    return number


def several(keyword: str, given: Any, count: int) -> Sequence[Any]:
    """One number stands for all."""
    if type(given) in (tuple, list) and len(given) == count:
        return tuple(given)
    if isinstance(given, (int, float)):
        return (given,) * count
    numbers: list[Any] = np.ravel(given).tolist()
    if any(not isinstance(number, (int, float)) for number in numbers):
        raise TypeError(f"{keyword} takes numbers, not {given!r}")
    if len(numbers) not in (1, count):
        raise misuse(f"{keyword} has {len(numbers)} numbers; give one"
                     + (f" or {count}" if count > 1 else ""))
    return numbers * (count // len(numbers))


def integers(keyword: str, given: Any, count: int, least: int = 0,
             most: int = LARGEST) -> Sequence[int]:
    if type(given) is int and least <= given <= most:
        return (given,) * count
    numbers: Sequence[Any] = (
        given if type(given) is tuple and len(given) == count else
        several(keyword, given, count))
    for number in numbers:
        if type(number) is not int or not least <= number <= most:
            return [integer(keyword, n, least, most) for n in numbers]
    return numbers


def optional_size(keyword: str, given: Optional[Size]) -> Sequence[int]:
    return (0, 0) if given is None else integers(keyword, given, 2, 1)


def rect(keyword: str, given: Area, least: int = 1) -> Sequence[int]:
    if given is None:
        return WHOLE
    if isinstance(given, str):
        match = re.fullmatch(r"(\d+)x(\d+)([+-]\d+)([+-]\d+)", given)
        given = [int(match[n]) for n in (3, 4, 1, 2)] if match else []
    if len(given) != 4:
        raise misuse(f"{keyword} is neither (x, y, width, height) nor "
                     "'WxH+X+Y'")
    x, y, width, height = integers(keyword, given, 4, -LARGEST)
    if width < least or height < least:
        raise misuse(f"{keyword} has a size of {width}x{height}")
    return x, y, width, height


def transform(keyword: str, given: Any) -> list[float]:
    if type(given) in (tuple, list) and len(given) == 6:
        return list(given)
    numbers: list[float] = np.asarray(given, float).ravel().tolist()
    if len(numbers) != 6:
        raise misuse(f"{keyword} has {len(numbers)} numbers; give 6, or 2x3")
    return numbers


@lru_cache
def tensor_type(given: Any) -> np.dtype[Any]:
    name = given if isinstance(given, str) else np.dtype(given).name
    return DTYPES[TENSOR_TYPE[name]]
