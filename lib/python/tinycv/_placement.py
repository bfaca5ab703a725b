# SPDX-License-Identifier: MIT
"""The way back from a tensor to its frame."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import misuse
from ._options import Rect


class Placement(NamedTuple):
    """Where a letterbox put what. It can be pickled."""

    #: The part of the frame that was taken.
    crop: Rect
    #: The part of the tensor that holds it. Either may leave its image.
    content: Rect
    #: With these six numbers m, the point (x, y) of the tensor is
    #: (m0 x + m1 y + m2, m3 x + m4 y + m5) of the frame.
    to_source: tuple[float, ...]
    #: (x0, y0, x1, y1) of the part of the frame that lies in the crop.
    bounds: tuple[float, ...]

    def map_boxes(self, boxes: ArrayLike) -> NDArray[np.float32]:
        """Boxes (x0, y0, x1, y1) of the tensor, as upright boxes of the frame.

        They are clipped to the bounds. Any dimensions may come before the last.
        """
        return self._map("boxes", boxes, 4)

    def map_points(self, points: ArrayLike) -> NDArray[np.float32]:
        """Points (x, y) of the tensor, as points of the frame, not clipped."""
        return self._map("points", points, 2)

    def _map(self, name: str, given: ArrayLike,
             length: int) -> NDArray[np.float32]:
        result = np.array(given, np.float32, order="C")
        if result.size and result.shape[-1:] != (length,):
            raise misuse(f"{name} has the shape {result.shape}, which does "
                         f"not end in {length}")
        _native.map_back(result.reshape(-1, length), self.to_source,
                         self.bounds)
        return result


def placement(geometry: _native.Geometry) -> Placement:
    crop, content, to_source, bounds = geometry
    # The named constructors would take a tenth of a small job's time.
    new = tuple.__new__
    return new(Placement, (new(Rect, crop), new(Rect, content), to_source,
                           bounds))
