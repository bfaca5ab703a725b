# SPDX-License-Identifier: MIT
"""The input and the output of a call, which all operations treat alike."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, Optional, TypedDict, Union

import numpy as np

from . import _frames, _native
from ._context import context
from ._errors import misuse
from ._layout import (describe, names_of, reordered, result_names, result_shape,
                      spread)
from ._memory import (Array, Memory, copyable, packed, planes_at, readable,
                      writable)
from ._options import (BGR_PLANAR, CHANNELS, CHW, DTYPES, GRAY, HWC, IN_FORMAT,
                       LAYOUT, MATRIX, NO_FORMAT, RANGE, RGB, RGB_PLANAR, RGBA,
                       TYPES, WHOLE, Size, integer, integers)

MOST_SIDE = 16384
FORMAT_OF_CHANNELS = {1: GRAY, 3: RGB, 4: RGBA}


class Common(TypedDict, total=False):
    """The keywords that every operation takes."""

    out: Any
    layout: str
    in_format: Optional[str]
    in_size: Optional[Size]
    in_stride: int
    in_rows: int
    matrix: str
    range: str
    engine: str
    node: Union[str, os.PathLike[str], None]
    threads: int


class Job:
    """Take source(), then target(), run the operation, and return finish().

    The memory of an input with dimensions is in ``memory``, and that of video
    frames in ``frames``.
    """

    frames: _frames.Frames | None = None
    format = NO_FORMAT
    apart = False
    staged: list[Array] | None = None

    def __init__(self, array: Any, *, out: Any = None, layout: str = "hwc",
                 in_format: str | None = None, in_size: Size | None = None,
                 in_stride: int = 0, in_rows: int = 0, matrix: str = "bt601",
                 range: str = "limited", engine: str = "auto",
                 node: str | os.PathLike[str] | None = None,
                 threads: int = 1) -> None:
        self.context = owner = context(
            engine, os.fsencode(node) if node else None, threads)
        self.out = out
        self.layout = LAYOUT[layout]
        self.matrix, self.range = MATRIX[matrix], RANGE[range]
        if in_format is not None:
            self.format = IN_FORMAT[in_format]
        yuv = self.format and self.format not in CHANNELS
        if (self.matrix or self.range) and not yuv:
            raise misuse("matrix and range are for YUV frames only")

        if in_size is not None:
            if not self.format:
                raise misuse("in_size needs in_format")
            self._take_frames(_frames.raw(
                array, owner, self.format, integers("in_size", in_size, 2, 1),
                integer("in_stride", in_stride), integer("in_rows", in_rows)))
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
        self.channels = CHANNELS.get(self.format, 3)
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

    def name_colours(self) -> None:
        """For an operation to which channels have a meaning."""
        if not self.format:
            if self.channels not in FORMAT_OF_CHANNELS:
                raise misuse(f"the input has {self.channels} channels, not 1, "
                             "3 or 4; is its layout right?")
            self.format = FORMAT_OF_CHANNELS[self.channels]

    def convert_to_rgb(self) -> None:
        """For an operation that takes no in_format itself."""
        if self.format:
            rgb = np.empty((self.batch, self.height, self.width, 3), np.uint8)
            image = describe(rgb, "nhwc", self.context, RGB, False)
            assert image
            _native.resize(self.context, self.source(), image, WHOLE, 0, 0)
            names = result_names(self.names, 3, self.layout == CHW)
            self.frames, self.format = None, NO_FORMAT
            if self.layout != CHW:
                self.layout = HWC
            else:
                rgb = rgb.transpose(0, 3, 1, 2)
            self._take_array(rgb if "n" in names else rgb[0])

    def source(self, alike: bool = True) -> _native.Image:
        """alike tells that the operation treats all channels the same way."""
        if self.frames:
            return _native.Image(*self.frames, 0, 0, self.format, self.matrix,
                                 self.range)
        self.apart = alike and self.layout == CHW and not self.format
        image = describe(self.memory, self.names, self.context, self.format,
                         self.apart)
        return image or self._stage(self.memory, self.names, self.format)[0]

    def _stage(self, memory: Memory, names: str,
               format: int) -> tuple[_native.Image, Array, Array]:
        """A copy that the library takes, and the view that it is a copy of."""
        planar = self.apart or format in (RGB_PLANAR, BGR_PLANAR)
        order = "nchw" if planar else "nhwc"
        view = reordered(copyable(memory), names, order)
        copy = view.copy()
        image = describe(copy, order, self.context, format, self.apart)
        if not image:
            raise misuse(f"an array of shape {memory.shape} is too large")
        return image, view, copy

    def _output(self, shape: tuple[int, ...], dtype: np.dtype[Any],
                size: Sequence[int]) -> Memory:
        # The library would refuse it, but only once it has been allocated.
        if size[0] > MOST_SIDE or size[1] > MOST_SIDE:
            raise misuse(f"the output would be {size[0]}x{size[1]}; the most "
                         f"is {MOST_SIDE} a side")
        if self.out is None:
            self.out = memory = np.empty(shape, dtype)
            return memory
        given = writable(self.out)
        if given.shape not in (shape, (1, *shape)) or given.dtype != dtype:
            raise misuse(f"out is {given.dtype} of shape {given.shape}, and "
                         f"the result is {dtype} of shape {shape}")
        return given

    def target(self, size: Sequence[int], format: int = NO_FORMAT,
               dtype: np.dtype[Any] | None = None,
               planar: bool = False) -> _native.Image:
        names, shape = result_shape(
            self.names, (self.batch, size[1], size[0], self.channels), format,
            planar, self.layout)
        memory = self._output(shape, self.dtype if dtype is None else dtype,
                              size)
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

    def frame_target(self, size: Sequence[int], format: int) -> _native.Image:
        """Stacked as OpenCV has them or, with an odd side, as flat bytes."""
        width, height = size
        places, each = _frames.lay_out(format, width, height)
        shape = (each,) if width % 2 or height % 2 else (each // width, width)
        batch = (self.batch,) if "n" in self.names else ()
        given = self._output((*batch, *shape), DTYPES[0], size)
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
