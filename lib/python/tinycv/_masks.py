# SPDX-License-Identifier: MIT
"""Arrays of bool and of 64-bit integers, which the library has no type for.

They hold labels as a rule, so they may be moved but not blended.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _native
from ._errors import misuse
from ._formats import takes
from ._memory import Array
from ._native import COLOURS
from ._options import number

# For each kind, the types to try. Wide ones leave room for a border's value.
NARROW = {"b": ["u1"], "i": ["i4", "u4", "i2", "u2"], "u": ["u4", "u2"]}


def is_mask(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in NARROW


def keeps_labels(recipe: _native.Recipe) -> bool:
    operation = recipe.operation
    if recipe.get("filter"):
        return recipe.get("filter") == [number("filter", "nearest")] and not (
            recipe.flags & COLOURS if operation != "letterbox" else
            any(map(recipe.get, ("rescale", "mean", "std"))))
    if operation == "pool":
        return recipe.get("op") == [number("op", "max")]
    return operation in ("border", "orient")


def recipe_for(mask: Array, recipe: _native.Recipe) -> _native.Recipe:
    """A letterbox's bars become False, or the label that stands for none."""
    if not keeps_labels(recipe):
        raise misuse(
            f"the input is {mask.dtype}, and this {recipe.operation} would "
            "change its labels; a mask takes filter='nearest', max pool, "
            "border and orient; for pixels, give astype(np.uint8)")
    if mask.dtype == bool and set(recipe.get("value")) - {0, 1}:
        raise misuse("the input is bool, so value is 0 or 1")
    if recipe.operation != "letterbox":
        return recipe
    recipe = recipe.copy()
    recipe.update({"indices": True})
    if mask.dtype == bool and not recipe.get("fill"):
        recipe.update({"fill": 0})
    return recipe


def narrowed(mask: Array, recipe: _native.Recipe) -> Array:
    """A copy with the same values, in a type that the recipe takes."""
    codes = NARROW[mask.dtype.kind]
    if recipe.operation == "letterbox":
        # Of the types of a tensor, only this one holds labels of 16 bits.
        wide = recipe.get("type") == [number("type", "f32")]
        codes = ["u1", "u2"] if wide else ["u1"]
    codes = [code for code in codes if takes(recipe, np.dtype(code))]
    return narrowed_to(mask, codes, recipe.operation)


def narrowed_to(mask: Array, codes: list[str], operation: str) -> Array:
    least, most = int(mask.min()), int(mask.max())
    for code in codes:
        if np.iinfo(code).min <= least and most <= np.iinfo(code).max:
            return mask.astype(code, order="C")
    raise misuse(f"the input holds {least} to {most}, and {operation} takes "
                 "what fits in "
                 + " or ".join(np.dtype(code).name for code in codes))
