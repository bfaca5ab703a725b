# SPDX-License-Identifier: MIT
"""Arrays whose rows or columns run backwards, which a letterbox can undo."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _native
from ._layout import PLACES
from ._memory import Array

# As the choices of the option "flip" number them.
ACROSS, DOWN = 1, 2
WORDS = ("none", "h", "v", "hv")


def unmirrored(array: Array, names: str, recipe: _native.Recipe
               ) -> tuple[Array, _native.Recipe] | None:
    """A view that runs forwards, and the recipe that makes the same of it."""
    _, down, across, _ = PLACES[names]
    axes = {flip: axis for flip, axis in ((ACROSS, across), (DOWN, down))
            if axis >= 0 and array.strides[axis] < 0}
    if not axes:
        return None

    options: dict[str, Any] = {}
    crop = [int(number) for number in recipe.get("crop")]
    if crop:
        for flip, axis in axes.items():
            start = flip - 1
            crop[start] = array.shape[axis] - crop[start] - crop[start + 2]
        options["crop"] = crop

    # The recipe flips after it rotates.
    flips = sum(axes)
    if recipe.get("rotate")[0] % 180 and len(axes) == 1:
        flips ^= ACROSS | DOWN
    options["flip"] = WORDS[flips ^ int(recipe.get("flip")[0])]

    flipping = recipe.copy()
    flipping.update(options)
    return np.flip(array, tuple(axes.values())), flipping
