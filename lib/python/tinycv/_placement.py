# SPDX-License-Identifier: MIT
"""The way back from a tensor to its frame."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._errors import misuse
from ._options import Rect


class Placement(NamedTuple):
    """Where a letterbox put what. It can be pickled.

    PyTorch's ``DataLoader`` collates those of a batch into one, whose numbers
    are tensors. That one maps an array whose first dimension is the batch, or a
    list with an entry for each image, which gives a list.
    """

    #: The part of the frame that was taken.
    crop: Rect
    #: The part of the tensor that holds it. Either may leave its image.
    content: Rect
    #: With these six numbers m, the point (x, y) of the tensor is
    #: (m0 x + m1 y + m2, m3 x + m4 y + m5) of the frame.
    to_source: tuple[float, ...]
    #: (x0, y0, x1, y1) of the part of the frame that lies in the crop.
    bounds: tuple[float, ...]

    def map_boxes(self, boxes: ArrayLike) -> Any:
        """Boxes (x0, y0, x1, y1) of the tensor, as upright boxes of the frame.

        They are float32, and clipped to the bounds. Any dimensions may come
        before the last.
        """
        return self._map("boxes", boxes, 4)

    def map_points(self, points: ArrayLike) -> Any:
        """Points (x, y) of the tensor, as points of the frame, not clipped."""
        return self._map("points", points, 2)

    def split(self) -> list[Placement]:
        """The placement of each image of a batch that was collated."""
        if not self._is_collated():
            return [self]
        fields: Any = self
        geometries: Any = zip(*(zip(*(each.tolist() for each in field))
                                for field in fields))
        return list(map(placement, geometries))

    def _is_collated(self) -> bool:
        return bool(getattr(self.to_source[0], "ndim", 0))

    def _map(self, name: str, given: Any, length: int) -> Any:
        if self._is_collated():
            return self._map_each(name, given, length)
        result = np.array(given, np.float32, order="C")
        if result.size and result.shape[-1:] != (length,):
            raise misuse(f"{name} has the shape {result.shape}, which does "
                         f"not end in {length}")
        _native.map_back(result.reshape(-1, length), self.to_source,
                         self.bounds)
        return result

    def _map_each(self, name: str, given: Any, length: int) -> Any:
        placements = self.split()
        if len(given) != len(placements):
            raise misuse(f"this placement is of {len(placements)} images, and "
                         f"{name} is for {len(given)}; give those of each "
                         "image, or split() it")
        results = [each._map(name, part, length)
                   for each, part in zip(placements, given)]
        if isinstance(given, (list, tuple)):
            return results
        return np.stack(results)


def placement(geometry: _native.Geometry) -> Placement:
    crop, content, to_source, bounds = geometry
    # The named constructors would take a tenth of a small job's time.
    new = tuple.__new__
    return new(Placement, (new(Rect, crop), new(Rect, content), to_source,
                           bounds))
