# SPDX-License-Identifier: MIT
"""PIL images, read as the command reads their files.

Nothing here imports Pillow: whoever has such an image has done that.
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from . import _native
from ._errors import misuse
from ._formats import NO_FORMAT, TYPES, U8, takes
from ._memory import Array
from ._native import COLOURS, FLATTENS, MOST_SIDE
from ._orientation import FLIPS, METHODS, SIDEWAYS, orientation, upright

# The modes whose arrays hold gray or RGB, with or without straight alpha.
PLAIN = ("1", "L", "LA", "RGB", "RGBA", "I", "I;16", "I;16L", "I;16B", "I;16N",
         "F")
# What the others are converted to, where that is not RGB.
CONVERSIONS = {"La": "LA", "RGBa": "RGBA", "PA": "RGBA"}
WORDS = np.dtype(np.uint16)

# TIFF's tags, and the kind of number that each SampleFormat stands for.
BITS_PER_SAMPLE, SAMPLE_FORMAT = 258, 339
KINDS = {1: "u", 2: "i"}


def is_picture(given: Any) -> bool:
    module = sys.modules.get("PIL.Image")
    return module is not None and isinstance(given, module.Image)


def stored_type(image: Any) -> str | None:
    """That of a file's samples, if the image's mode has another."""
    if image.mode == "I" and image.format in ("PNG", "PPM"):
        return "u2"
    if image.mode in ("I", "L") and image.format == "TIFF":
        bits = image.tag_v2.get(BITS_PER_SAMPLE, (1,))[0]
        kind = KINDS.get(image.tag_v2.get(SAMPLE_FORMAT, (1,))[0])
        if kind and bits in ((8,) if image.mode == "L" else (16, 32)):
            return f"{kind}{bits // 8}"
    return None


def as_stored(array: Array, code: str | None) -> Array:
    if code is None:
        return array.astype(array.dtype.newbyteorder("="), copy=False)
    if np.dtype(code).itemsize == array.itemsize:
        return array.view(code)
    # The image may have been drawn on since it was opened.
    narrow = array.astype(code)
    return narrow if np.array_equal(narrow, array) else array


def converted(image: Any) -> Any:
    mode = CONVERSIONS.get(image.mode, "RGB")
    if image.mode == "P" and ("transparency" in image.info
                              or getattr(image.palette, "mode", "") == "RGBA"):
        mode = "RGBA"
    try:
        # convert() writes the transparency into its source's palette.
        return (image.copy() if image.mode == "P" else image).convert(mode)
    except (ValueError, ImportError) as error:
        raise misuse(f"Pillow cannot convert an image of mode {image.mode} to "
                     f"{mode}: {error}") from None


def with_alpha(array: Array, transparent: Any) -> Array:
    """The pixels of one colour become transparent."""
    array = np.atleast_3d(array)
    opaque = (array != np.ravel(transparent)).any(axis=2, keepdims=True)
    most = 0xff if array.dtype == np.uint8 else 0xffff
    return np.concatenate([array, opaque * array.dtype.type(most)], axis=2)


def colours(image: Any, code: str | None) -> Array:
    if image.mode not in PLAIN:
        return np.asarray(converted(image))
    transparent = image.info.get("transparency")
    if image.mode == "1":
        image, transparent = image.convert("L"), transparent and 0xff
    array = as_stored(np.asarray(image), code)
    if transparent is None or image.mode in ("LA", "RGBA", "F"):
        return array
    return with_alpha(array, transparent)


def indices(image: Any, code: str | None) -> Array:
    if image.mode in ("PA", "LA"):
        return np.asarray(image.getchannel(0))
    if len(image.getbands()) > 1:
        raise misuse("indices needs a palette or gray, and the image has the "
                     f"mode {image.mode}")
    if image.mode == "1":
        return np.asarray(image.convert("L")) & 1
    return as_stored(np.asarray(image), code)


def is_undecoded_jpeg(image: Any) -> bool:
    return bool(image.format in ("JPEG", "MPO") and image.tile and image.fp
                and not image.tell())


def reduced(image: Any, recipe: _native.Recipe
            ) -> tuple[Array, _native.Recipe, _native.Frame] | None:
    """Fast decoding's pixels, their recipe, and the frame they stand for."""
    if (recipe.get("fast-decode") != [1] or not is_undecoded_jpeg(image)
            or max(image.size) > MOST_SIDE):
        return None
    tag = orientation(image)
    width, height = image.size[::-1] if tag in SIDEWAYS else image.size
    frame = (width, height, 1 if image.mode == "L" else 3, U8, NO_FORMAT,
             0, 0, None)
    divisor, for_twin = recipe.reduce(frame, FLIPS.get(tag, 0))
    if divisor == 1:
        return None

    # draft() would change the caller's image, who may have called it already.
    twin = sys.modules["PIL.Image"].open(image.fp, formats=["JPEG"])
    if (twin.size, twin.mode) != (image.size, image.mode):
        return None
    twin.draft(None, (image.width // divisor, image.height // divisor))
    if tag in METHODS:
        twin = twin.transpose(METHODS[tag])
    return colours(twin, None), for_twin, frame


def pixels(image: Any, recipe: _native.Recipe) -> Array:
    """The frame that the image is at, upright, as HxW or HxWxC."""
    if not 0 < min(image.size) <= max(image.size) <= MOST_SIDE:
        raise misuse(f"the image is {image.width}x{image.height}; a side has "
                     f"1 to {MOST_SIDE} pixels")
    recipe.check()
    read = indices if recipe.get("indices") == [1] else colours
    array = read(upright(image), stored_type(image))
    if not takes(recipe, array.dtype):
        wide = ", or as uint16 (I;16)" if takes(recipe, WORDS) else ""
        raise misuse(f"the image has the mode {image.mode}, and this "
                     f"{recipe.operation} does not take {array.dtype}; give "
                     f"its values scaled to uint8{wide}")
    if array.ndim == 2:
        return array

    if array.shape[2] == 2 and recipe.flags & COLOURS:
        array = array.take([0, 0, 0, 1], axis=2)
    if array.shape[2] == 4 and recipe.flags & FLATTENS:
        array = np.require(array, requirements=["C", "W", "O"])
        height, width = array.shape[:2]
        recipe.flatten(_native.Image([(array, 0, 0)], 1, 0, height, width, 4,
                                     TYPES[array.dtype], NO_FORMAT))
    return array
