# SPDX-License-Identifier: MIT
"""Transforms, cameras and crops, as other libraries hand them over."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._errors import misuse

CORNERS = "for (x0, y0, x1, y1), give corners=True"


def transform(given: Any) -> Any:
    """The numbers of a 2x3 or 3x3 matrix. Flat ones are left as they are."""
    matrix = np.asarray(given)
    if matrix.ndim < 2:
        return given
    if matrix.shape not in ((2, 3), (3, 3)):
        raise misuse(f"a transform is 2x3 or 3x3, not of shape {matrix.shape}")
    return matrix.ravel().tolist()


def camera(given: Any) -> Any:
    """fx, fy, cx and cy of a 3x3 matrix. Any other shape is left as it is."""
    matrix = np.asarray(given)
    if matrix.shape != (3, 3):
        return given
    (fx, skew, cx), (zero, fy, cy), last = matrix.tolist()
    if skew or zero or last != [0, 0, 1]:
        raise misuse("camera is [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], not "
                     f"{matrix.tolist()}; for a skew, give remap a map")
    return [fx, fy, cx, cy]


# The keywords that may be given as a matrix, and what flattens each.
MATRICES = {"transform": transform, "camera": camera}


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
    """Text, or the 4 numbers of a rectangle, 8 of corners, 6 or 9 of a warp."""
    if isinstance(given, str):
        return given
    array = np.asarray(given)
    if array.shape == (4,):
        return rectangle(array, corners)
    if array.ndim == 2 and array.shape[1] == 3:
        return transform(array)
    # The second shape is that of OpenCV's contours.
    if array.shape in ((4, 2), (4, 1, 2)):
        return array.ravel().tolist()
    if array.ndim == 1 and array.size > 4:
        raise misuse(f"a crop has {array.size} numbers; of a detector's rows, "
                     "give rows[:, :4] with corners=True; give a transform "
                     "as 2x3 or 3x3, and four corners as 4x2")
    raise misuse("crops is a list, of which each is (x, y, width, height), "
                 "'WxH+X+Y', 4x2 corners, or a 2x3 or 3x3 transform; not "
                 f"{given!r}")
