# SPDX-License-Identifier: MIT
"""A model's masks or logits, back on the frame."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import _native
from ._errors import misuse
from ._formats import NO_FORMAT, TYPES
from ._layout import HWC
from ._masks import NARROW, is_mask, narrowed_to
from ._memory import Array, copyable, is_bfloat16, readable, writable
from ._options import number

MOST_CHANNELS = 4
DOUBLES = np.dtype(np.float64)


def widened(given: Any) -> Any:
    """NumPy has no bfloat16, and float32 holds every such value."""
    if not is_bfloat16(given):
        return given
    if hasattr(given, "float"):
        return given.float()
    return np.asarray(given).astype(np.float32)


def is_channels_last(shape: tuple[int, ...], layout: str | None,
                     canvas: _native.Pair) -> bool:
    """Counts of detections vary, so no count may make NxHxW look like HxWxC."""
    def fits(height: int, width: int) -> bool:
        return abs(height * canvas[0] - width * canvas[1]) <= max(canvas)

    if layout is not None:
        return number("layout", layout) == HWC and len(shape) > 2
    if len(shape) == 2 or fits(*shape[-2:]):
        return False
    if shape[-1] > MOST_CHANNELS and fits(*shape[-3:-1]):
        raise misuse(f"a mask of shape {shape} may have its channels first or "
                     "last; give layout")
    return shape[-1] <= MOST_CHANNELS


def as_singles(mask: Array) -> Array:
    with np.errstate(over="ignore"):
        singles = np.ascontiguousarray(mask, np.float32)
    if (np.isinf(singles) != np.isinf(mask)).any():
        raise misuse("the mask is blended as float32, which cannot hold its "
                     "values; clip() it, or give filter='nearest'")
    return singles


def as_taken(mask: Array, blends: bool, fill: float) -> Array:
    """It or a copy, in C order and in a type that the library takes."""
    dtype = mask.dtype.newbyteorder("=")
    if dtype in TYPES:
        return np.ascontiguousarray(
            mask, np.float32 if blends and dtype.kind == "f" else dtype)
    if dtype == DOUBLES:
        return as_singles(mask)
    if not is_mask(dtype):
        raise TypeError(f"the mask is {dtype}; convert it to float32")
    if blends:
        raise misuse(f"the mask is {dtype}, and this filter would change its "
                     "labels; give filter='nearest', or astype(np.float32)")
    if dtype == bool and fill not in (0, 1):
        raise misuse("the mask is bool, so fill is 0 or 1")
    return narrowed_to(mask, NARROW[dtype.kind], "map_mask")


def words_of(doubles: Array) -> list[Any]:
    """Views of the two halves of each element."""
    pairs = doubles.view("u4,u4")
    return [pairs["f0"], pairs["f1"]]


def image_of(array: Array, channels: int) -> _native.Image:
    """With no channels, its last two dimensions are height and width."""
    *outer, height, width = array.shape[:-1] if channels else array.shape
    return _native.Image([(array, 0, 0)], math.prod(outer), 0, height, width,
                         channels or 1, TYPES[array.dtype], NO_FORMAT)


def result_for(out: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    result = np.empty(shape, dtype) if out is None else copyable(writable(out))
    if (result.shape, result.dtype) != (shape, dtype):
        raise misuse(f"out is {result.dtype} of shape {result.shape}, and the "
                     f"result is {dtype} of shape {shape}")
    return result


def unplace(view: _native.View, owner: _native.Context, given: Any,
            filter: str | None, fill: float, layout: str | None,
            out: Any) -> Any:
    mask = copyable(readable(widened(given)))
    if mask.ndim < 2:
        raise misuse(f"the mask has the shape {mask.shape}, not HxW")
    if filter is None:
        filter = "linear" if mask.dtype.kind == "f" else "nearest"
    choice = number("filter", filter)
    blends = choice != number("filter", "nearest")
    canvas, (width, height) = view.sizes
    if not width:
        raise misuse("this placement has no frame_size")
    last = is_channels_last(mask.shape, layout, canvas)
    shape = ((*mask.shape[:-3], height, width, mask.shape[-1]) if last
             else (*mask.shape[:-2], height, width))
    whole = result = result_for(out, shape, mask.dtype.newbyteorder("="))
    if result.size and not mask.size:
        raise misuse(f"the mask is empty: its shape is {mask.shape}")

    channels = mask.shape[-1] if last else 0
    if channels > MOST_CHANNELS:
        mask, result = (np.moveaxis(each, -1, -3) for each in (mask, result))
        channels = 0
    if not result.size:
        return whole if out is None else out

    def sample(mask: Array, result: Array, fill: float) -> None:
        src = as_taken(mask, blends, fill)
        direct = result.flags.c_contiguous and result.dtype == src.dtype
        dst = result if direct else np.empty(result.shape, src.dtype)
        view.map_mask(owner, image_of(src, channels), image_of(dst, channels),
                      choice, fill)
        if not direct:
            result[...] = dst

    if blends or result.dtype != DOUBLES:
        sample(mask, result, fill)
    else:
        # The library moves no element this wide, so each half goes alone.
        for halves in zip(*map(words_of, (mask.astype(DOUBLES), result,
                                          np.array(float(fill))))):
            sample(*halves)
    return whole if out is None else out
