# SPDX-License-Identifier: MIT
"""Transforms and crops, as other libraries hand them over."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._errors import misuse

CORNERS = "for (x0, y0, x1, y1), give corners=True"


def affine(given: Any) -> Any:
    """The six numbers of a 2x3 or 3x3 matrix. A flat one is left as it is."""
    matrix = np.asarray(given)
    if matrix.ndim < 2:
        return given
    if matrix.shape == (3, 3):
        if matrix[2, :2].any() or not matrix[2, 2]:
            raise misuse("a 3x3 transform has to be affine, with a last row of "
                         f"0, 0, 1; this has {matrix[2].tolist()}")
        matrix = matrix[:2] / matrix[2, 2]
    elif matrix.shape != (2, 3):
        raise misuse(f"a transform is 2x3 or 3x3, not of shape {matrix.shape}")
    return matrix.ravel().tolist()


def rectangle(row: Any, corners: bool) -> list[int]:
    if not corners:
        if row.dtype.kind == "f":
            raise misuse("(x, y, width, height) are integers, not "
                         f"{row.tolist()}; {CORNERS}")
        numbers: list[int] = row.tolist()
        return numbers
    if not np.isfinite(row).all():
        return [0, 0, 0, 0]
    x0, y0, x1, y1 = (round(number) for number in row.tolist())
    return [x0, y0, x1 - x0, y1 - y0]


def crop(given: Any, corners: bool) -> Any:
    """A rectangle as text or four integers, or a transform as six numbers."""
    if isinstance(given, str):
        return given
    array = np.asarray(given)
    if array.shape == (4,):
        return rectangle(array, corners)
    if array.ndim == 2 and array.shape[1] == 3:
        return affine(array)
    if array.ndim == 1 and array.size > 4:
        raise misuse(f"a crop has {array.size} numbers; of a detector's rows, "
                     "give rows[:, :4] with corners=True, and give a transform "
                     "as 2x3")
    raise misuse("crops is a list, of which each is (x, y, width, height), "
                 f"'WxH+X+Y', or a 2x3 or 3x3 transform; not {given!r}")
