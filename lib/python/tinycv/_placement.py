# SPDX-License-Identifier: MIT
"""The way back from a tensor to its frame."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._context import context
from ._errors import misuse
from ._options import Path, Rect, integer
from ._unplace import unplace


def clipped(value: Any, most: Any) -> Any:
    """To 0..most, with only what both numbers and collated tensors can do."""
    return (abs(value) - abs(value - most) + most) // 2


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
    #: (m0 x + m1 y + m2, m3 x + m4 y + m5) of the frame, unless a
    #: perspective or a lens bends it further, as :meth:`map_points` knows.
    to_source: tuple[float, ...]
    #: (x0, y0, x1, y1) of the part of the frame that lies in the crop.
    bounds: tuple[float, ...]
    #: (width, height) of the canvas, which is all the tiles together. The
    #: tensor's points and boxes count its pixels.
    size: tuple[int, int] = (0, 0)
    #: Tiles across and down.
    tiles: tuple[int, int] = (1, 1)
    #: Patches across and down a tile, or the canvas; zeros if there are none.
    patches: tuple[int, int] = (0, 0)
    #: (width, height) of the frame.
    frame_size: tuple[int, int] = (0, 0)
    #: What :meth:`tile` and :attr:`overview` read. It is text, so that it can
    #: be collated whatever the number of tiles.
    parts: str = ""
    #: The numbers of a perspective or a lens, as text; empty if there is none.
    bend: str = ""

    @property
    def valid(self) -> Rect:
        """The part of the canvas that is not bars."""
        (x, y, width, height), (across, down) = self.content, self.size
        left, top = clipped(x, across), clipped(y, down)
        return Rect(left, top, clipped(x + width, across) - left,
                    clipped(y + height, down) - top)

    @property
    def overview(self) -> Any:
        """The overview's index in the tensor, or None; if collated, a list."""
        if self._is_collated():
            return [each.overview for each in self.split()]
        return json.loads(self.parts)["overview"] if self.parts else None

    def tile(self, index: int) -> Placement:
        """The placement of the tensor's tile or overview at this index.

        A negative index counts from the end. A tensor with no tiles is tile 0.
        """
        if self._is_collated():
            raise misuse("this placement is of several images; split() it")
        images = (json.loads(self.parts)["images"] if self.parts
                  else [(*self[:4], self.bend)])
        crop, content, to_source, bounds, bend = images[
            integer("index", index, -len(images), len(images) - 1)]
        size = self.size[0] // self.tiles[0], self.size[1] // self.tiles[1]
        return placement((crop, content, tuple(to_source), tuple(bounds), bend),
                         size, self.frame_size, patches=self.patches)

    def map_boxes(self, boxes: ArrayLike) -> Any:
        """Boxes (x0, y0, x1, y1) of the tensor, as upright boxes of the frame.

        They are float32, and clipped to the bounds. Any dimensions may come
        before the last.
        """
        return self._map("boxes", boxes, 4)

    def map_points(self, points: ArrayLike) -> Any:
        """Points (x, y) of the tensor, as points of the frame, not clipped."""
        return self._map("points", points, 2)

    def map_mask(self, array: Any, filter: str | None = None, *,
                 fill: float = 0, layout: str | None = None, out: Any = None,
                 engine: str = "auto", node: Path | None = None,
                 threads: int = 1) -> Any:
        """A model's HxW output, at the size of the frame and in its own type.

        It covers the whole canvas, bars included, at any size. Any dimensions
        may come before its last two; for HxWxC, give ``layout="hwc"``. A
        collated placement gives a list, since frames differ in size. bfloat16
        gives float32, and float64 is blended with the precision of float32.

        :param filter: "nearest" or "linear". By default, floats are blended
            and all else is taken for labels.
        :param fill: For the parts of the frame that the tensor does not show.
        """
        owner = context(engine, node, threads)
        if not self._is_collated():
            return unplace(self._view(), owner, array, filter, fill, layout,
                           out)
        if out is not None:
            raise misuse("this placement is of several images; for out, "
                         "split() it")
        return [unplace(each._view(), owner, part, filter, fill, layout, None)
                for each, part in self._with_each("array", array)]

    def split(self) -> list[Placement]:
        """The placement of each image of a batch that was collated."""
        if not self._is_collated():
            return [self]
        fields: Any = self[:-2]
        rows: Any = zip(*(zip(*(each.tolist() for each in field))
                          for field in fields), self.parts, self.bend)
        return [Placement(Rect(*row[0]), Rect(*row[1]), *row[2:])
                for row in rows]

    def _is_collated(self) -> bool:
        return bool(getattr(self.to_source[0], "ndim", 0))

    def _view(self) -> _native.View:
        return _native.View((*self[:4], self.bend), self.size, self.frame_size)

    def _with_each(self, name: str, given: Any) -> list[tuple[Placement, Any]]:
        placements = self.split()
        if len(given) != len(placements):
            raise misuse(f"this placement is of {len(placements)} images, and "
                         f"{name} is for {len(given)}; give those of each "
                         "image, or split() it")
        return list(zip(placements, given))

    def _map(self, name: str, given: Any, length: int) -> Any:
        if self._is_collated():
            results = [each._map(name, part, length)
                       for each, part in self._with_each(name, given)]
            listed = isinstance(given, (list, tuple))
            return results if listed else np.stack(results)
        result = np.array(given, np.float32, order="C")
        if result.size and result.shape[-1:] != (length,):
            raise misuse(f"{name} has the shape {result.shape}, which does "
                         f"not end in {length}")
        self._view().map_back(result.reshape(-1, length))
        return result


def parts_text(images: Sequence[_native.Geometry], overview: int | None) -> str:
    parts = {"overview": overview, "images": images}
    return json.dumps(parts) if images else ""


def placement(geometry: _native.Geometry, size: _native.Pair,
              frame_size: _native.Pair, tiles: _native.Pair = (1, 1),
              patches: _native.Pair = (0, 0), parts: str = "") -> Placement:
    crop, content, to_source, bounds, bend = geometry
    # The named constructors would take a tenth of a small job's time.
    new = tuple.__new__
    return new(Placement, (new(Rect, crop), new(Rect, content), to_source,
                           bounds, size, tiles, patches, frame_size, parts,
                           bend))
