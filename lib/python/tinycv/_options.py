# SPDX-License-Identifier: MIT
"""The types of keywords. Their names, values and rules are the library's."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Optional, TypedDict, Union

from . import _native
from ._errors import misuse

if TYPE_CHECKING:
    from ._recipe import Recipe

Size = Union[int, Sequence[int], str]
Numbers = Union[float, Sequence[float], str]
Area = Union[str, Sequence[int], None]
Formulas = Union[str, Mapping[str, Union[str, float]], None]
Path = Union[str, "os.PathLike[str]"]


class Rect(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int


class CallOptions(TypedDict, total=False):
    """The keywords that go with an input, and are in no recipe."""

    out: Any
    layout: Optional[str]
    in_format: Optional[str]
    in_size: Optional[Size]
    in_stride: int
    in_rows: int
    in_aspect: Union[Sequence[int], str, None]
    in_fields: Optional[str]
    matrix: str
    range: str
    engine: str
    node: Optional[Path]
    threads: int


class Common(CallOptions, total=False):
    recipe: Union[Recipe, Path, None]


class ColourOptions(Common, total=False):
    out_format: Optional[str]
    out_matrix: Optional[str]
    out_range: Optional[str]
    background: Optional[Size]
    indices: bool


class ResizeOptions(ColourOptions, total=False):
    filter: str
    crop: Area
    coords: str
    fast_decode: bool


class PoolOptions(Common, total=False):
    global_: bool
    stride: Optional[Size]
    pad: Size
    dilation: Optional[Size]
    ceil: bool
    count_pad: bool


class BorderOptions(Common, total=False):
    mode: str
    value: Optional[Numbers]
    in_place: bool
    indices: bool


class BlurOptions(Common, total=False):
    sigma: Numbers
    mode: str


class OrientOptions(ColourOptions, total=False):
    rotate: int
    flip: Optional[str]
    transpose: bool


class TensorOptions(ColourOptions, total=False):
    bgr: bool
    planar: bool
    type: Any
    rescale: Union[float, str, None]
    mean: Optional[Numbers]
    std: Optional[Numbers]
    scale: Optional[float]
    zero_point: Optional[int]


class RemapOptions(TensorOptions, total=False):
    filter: str
    mode: str
    value: Optional[Numbers]


class WarpOptions(RemapOptions, total=False):
    inverse: bool


class UndistortOptions(RemapOptions, total=False):
    fisheye: bool
    camera_size: Optional[Size]


class PlacingOptions(TypedDict, total=False):
    filter: str
    coords: str
    fit: str
    short_side: Optional[int]
    content: Area
    align: str
    no_enlarge: bool


class CropsOptions(TensorOptions, PlacingOptions, total=False):
    pad_crop: bool
    fill: Optional[Size]
    rotate: int
    flip: Optional[str]
    scale_first: bool
    zero_fill: bool
    pad_channels: Optional[int]
    patch: Optional[Size]
    merge: int
    repeat: int


class StepOptions(PlacingOptions, total=False):
    """A letterbox that comes before the recipe's own."""

    size: Optional[Size]
    multiple: Optional[int]
    let: Formulas
    fill: Optional[Size]


class LetterboxOptions(CropsOptions, total=False):
    crop: Area
    camera: Any
    distortion: Any
    fisheye: bool
    camera_size: Optional[Size]
    fast_decode: bool
    multiple: Optional[int]
    let: Formulas
    tile: Optional[Size]
    overview: Optional[str]
    patch_count: Optional[int]
    step1: StepOptions
    step2: StepOptions
    step3: StepOptions


cached_parse = lru_cache(typed=True)(_native.parse)


def number(option: str, given: Any) -> int:
    """What a word or a number stands for, in an option of no recipe."""
    try:
        return cached_parse(option, given)[0]
    except TypeError:
        pass
    # The cache cannot look a list up, but the library can judge it.
    return _native.parse(option, given)[0]


def integer(keyword: str, given: Any, least: int, most: int) -> int:
    try:
        whole = operator.index(given)
    except TypeError:
        raise TypeError(f"{keyword} takes integers, not {given!r}") from None
    if not least <= whole <= most:
        raise misuse(f"{keyword} has {whole}; use {least} to {most}")
    return whole
