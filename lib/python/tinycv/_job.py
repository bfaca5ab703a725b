# SPDX-License-Identifier: MIT
"""The input and the output of a call, which all operations treat alike."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from . import _frames, _native
from ._context import context
from ._errors import misuse
from ._formats import DTYPES, FORMATS, NO_FORMAT, TYPES
from ._layout import (CHW, HWC, describe, names_of, reordered, result_names,
                      result_shape, spread)
from ._memory import (Array, Memory, copyable, packed, planes_at, readable,
                      writable)
from ._native import CONVERTS, IN_PLACE, PER_CHANNEL, PLANAR, RGB, TENSOR
from ._options import Path, Size, number
from ._placement import Placement, placement


@lru_cache
def input_words(layout: str, in_format: str | None, matrix: str,
                range: str) -> tuple[int, int, int, int, bool]:
    """What each stands for, and whether the format is YUV."""
    format = NO_FORMAT if in_format is None else number("in_format", in_format)
    return (number("layout", layout), format, number("matrix", matrix),
            number("range", range), FORMATS[format].yuv)


class Job:
    """Take source(), then target(), run the operation, and return finish().

    The memory of an input with dimensions is in ``memory``, and that of video
    frames in ``frames``. With ``apart``, each channel is an image of its own.
    """

    frames: _frames.Frames | None = None
    apart = False
    staged: list[Array] | None = None

    def __init__(self, array: Any, *, out: Any = None, layout: str = "hwc",
                 in_format: str | None = None, in_size: Size | None = None,
                 in_stride: int = 0, in_rows: int = 0, matrix: str = "bt601",
                 range: str = "limited", engine: str = "auto",
                 node: Path | None = None, threads: int = 1) -> None:
        self.context = owner = context(
            engine, os.fsencode(node) if node else None, threads)
        self.out = out
        self.layout, self.format, self.matrix, self.range, yuv = input_words(
            layout, in_format, matrix, range)
        if (self.matrix or self.range) and not yuv:
            raise misuse("matrix and range are for YUV frames only")

        if in_size is not None:
            if not self.format:
                raise misuse("in_size needs in_format")
            self._take_frames(_frames.raw(
                array, owner, self.format, _native.parse("in_size", in_size),
                in_stride and number("in_stride", in_stride),
                in_rows and number("in_rows", in_rows)))
        elif in_stride or in_rows:
            raise misuse("in_stride and in_rows need in_size")
        elif not yuv:
            self._take_array(readable(array))
        elif isinstance(array, (tuple, list)):
            self._take_frames(_frames.separate(array, owner, self.format))
        else:
            self._take_frames(_frames.stacked(array, owner, self.format))

    def _take_frames(self, frames: _frames.Frames) -> None:
        self.frames = frames
        _, self.batch, _, self.height, self.width = frames
        self.channels = FORMATS[self.format].channels
        self.dtype = DTYPES[0]
        self.names = "nhw" if self.batch > 1 else "hw"

    def _take_array(self, memory: Memory) -> None:
        if memory.dtype not in TYPES:
            native = memory.dtype.newbyteorder("=")
            if native not in TYPES:
                raise TypeError(f"the input is {memory.dtype}; convert it to "
                                "integers or floats of at most 32 bits")
            memory = copyable(memory).astype(native)
        self.memory, self.dtype = memory, memory.dtype
        self.names = names_of(memory, self.layout)
        self.batch, self.height, self.width, self.channels = spread(
            memory.shape, self.names)
        if 0 in memory.shape:
            raise misuse(f"the input is empty: its shape is {memory.shape}")

    def convert_to_rgb(self) -> None:
        """For an operation that takes no in_format itself."""
        if self.format:
            rgb = np.empty((self.batch, self.height, self.width, 3), np.uint8)
            image = describe(rgb, "nhwc", self.context, RGB, False)
            assert image
            conversion = _native.Recipe("resize")
            conversion.update({"size": (self.width, self.height)})
            conversion.run(self.context, self.source(), image)
            names = result_names(self.names, 3, self.layout == CHW)
            self.frames, self.format = None, NO_FORMAT
            if self.layout != CHW:
                self.layout = HWC
            else:
                rgb = rgb.transpose(0, 3, 1, 2)
            self._take_array(rgb if "n" in names else rgb[0])

    def source(self) -> _native.Image:
        if self.frames:
            return _native.Image(*self.frames, 0, 0, self.format, self.matrix,
                                 self.range)
        image = describe(self.memory, self.names, self.context, self.format,
                         self.apart)
        return image or self._stage(self.memory, self.names, self.format)[0]

    def _stage(self, memory: Memory, names: str,
               format: int) -> tuple[_native.Image, Array, Array]:
        """A copy that the library takes, and the view that it is a copy of."""
        planar = self.apart or len(FORMATS[format].planes) > 1
        order = "nchw" if planar else "nhwc"
        view = reordered(copyable(memory), names, order)
        copy = view.copy()
        image = describe(copy, order, self.context, format, self.apart)
        if not image:
            raise misuse(f"an array of shape {memory.shape} is too large")
        return image, view, copy

    def _output(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Memory:
        if self.out is None:
            self.out = memory = np.empty(shape, dtype)
            return memory
        given = writable(self.out)
        if given.shape not in (shape, (1, *shape)) or given.dtype != dtype:
            raise misuse(f"out is {given.dtype} of shape {given.shape}, and "
                         f"the result is {dtype} of shape {shape}")
        return given

    def target(self, recipe: _native.Recipe, flags: int) -> _native.Image:
        width, height, channels, type, format = recipe.output(
            self.width, self.height, self.channels, TYPES[self.dtype],
            self.format)
        if FORMATS[format].yuv:
            return self._frame_target(width, height, format)
        if self.layout == CHW and flags & TENSOR:
            format = FORMATS[format].planar or format
        names, shape = result_shape(
            self.names, (self.batch, height, width, channels), format,
            bool(flags & PLANAR), self.layout)
        memory = self._output(shape, DTYPES[type])
        if memory.shape != shape:
            if "n" in names or names == "w":
                raise misuse(f"out has the shape {memory.shape}, not {shape}")
            names = "n" + names
        if not self.batch:
            return _native.Image([], 0, 0, 0, 0, 0, 0, 0)
        image = describe(memory, names, self.context, format, self.apart)
        if not image:
            image, *self.staged = self._stage(memory, names, format)
        return image

    def _frame_target(self, width: int, height: int,
                      format: int) -> _native.Image:
        """Stacked as OpenCV has them or, with an odd side, as flat bytes."""
        places, each = _frames.lay_out(format, width, height)
        shape = (each,) if width % 2 or height % 2 else (each // width, width)
        batch = (self.batch,) if "n" in self.names else ()
        given = self._output((*batch, *shape), DTYPES[0])
        memory = packed(given)
        if memory is not given:
            self.staged = [copyable(given), copyable(memory)]
        return _native.Image(
            planes_at(memory, self.context, places), self.batch, each, height,
            width, 0, 0, format, self.matrix, self.range)

    def finish(self) -> Array:
        if self.staged:
            view, copy = self.staged
            view[...] = copy
        result: Array = self.out
        return result


def apply(recipe: _native.Recipe, array: Any,
          options: Mapping[str, Any]) -> tuple[Array, Placement | None]:
    job, flags = Job(array, **options), recipe.flags
    if flags & IN_PLACE:
        if job.out is not None or job.format:
            raise misuse("in_place excludes out and in_format")
        job.out = array
    if not flags & CONVERTS:
        job.convert_to_rgb()
    job.apart = job.layout == CHW and not (job.format or flags & PER_CHANNEL)
    dst = job.target(recipe, flags)
    geometry = recipe.run(job.context,
                          dst if flags & IN_PLACE else job.source(), dst)
    return job.finish(), placement(geometry) if geometry else None


def apply_to_crops(recipe: _native.Recipe, array: Any,
                   options: Mapping[str, Any], crops: Iterable[Any],
                   strict: bool) -> tuple[Array, list[Placement | None]]:
    job, parts = Job(array, **options), list(crops)
    if job.batch != 1:
        raise misuse(f"the input is {job.batch} images; crops come from one")
    src, fresh = job.source(), job.out is None
    job.batch, job.names = len(parts), "n" + job.names.lstrip("n")
    results = recipe.run_crops(job.context, src,
                               job.target(recipe, recipe.flags), parts, strict)
    batch = job.finish()
    if fresh and None in results:
        batch[[not result for result in results]] = 0
    return batch, [placement(result) if result else None for result in results]
