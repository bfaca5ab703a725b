# SPDX-License-Identifier: MIT
"""The input and the output of a call, which all operations treat alike."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from . import _frames, _masks, _mirrors, _native, _pictures
from ._context import context
from ._errors import misuse
from ._formats import (DTYPES, FORMATS, INTERLEAVED, NO_FORMAT, TYPE_NAMES,
                       TYPES, U8)
from ._layout import (ANY_ORDER, ANY_PLANES, APART, AS_STATED, CHW, HWC,
                      describe, dimensions, reordered, result_names,
                      result_shape)
from ._memory import (Array, Memory, bits_of, copyable, is_bfloat16, packed,
                      plane, planes_at, readable, writable)
from ._native import (COLOURS, CONVERTS, FLATTENS, IN_PLACE, PER_CHANNEL,
                      PLANAR, RGB, SIZES, TENSOR)
from ._options import Path, Size, number
from ._placement import Placement
from ._plan import Plan, plan_for


@lru_cache
def input_words(layout: str | None, in_format: str | None, matrix: str,
                range: str) -> tuple[int, int, int, int, bool]:
    """What each stands for, and whether the format is that of video frames."""
    format = NO_FORMAT if in_format is None else number("in_format", in_format)
    return (HWC if layout is None else number("layout", layout), format,
            number("matrix", matrix), number("range", range),
            FORMATS[format].is_video)


class Job:
    """Take source(), then target(), run(), and return finish().

    The memory of an input with dimensions is in ``memory``, and that of video
    frames in ``frames``. With ``apart``, each channel is an image of its own.

    Unless it is for ``crops``, the job may swap its input and its recipe for a
    cheaper pair with the same placing. ``asked`` then has the caller's.
    """

    frames: _frames.Frames | None = None
    scan: _native.Scan | None = None
    plan: Plan
    # That of the result.
    type: int
    apart = False
    asked: tuple[_native.Recipe, _native.Frame] | None = None
    is_picture = False
    staged: list[Array] | None = None
    # The type of a mask, which its result gets back; and those two arrays.
    mask_type: np.dtype[Any] | None = None
    widened: tuple[Array, Array] | None = None

    def __init__(self, recipe: _native.Recipe, array: Any, crops: bool, *,
                 out: Any = None, layout: str | None = None,
                 in_format: str | None = None, in_size: Size | None = None,
                 in_stride: int = 0, in_rows: int = 0,
                 in_aspect: Size | None = None,
                 in_fields: str | None = None, matrix: str = "bt601",
                 range: str = "limited", engine: str = "auto",
                 node: Path | None = None, threads: int = 1) -> None:
        self.recipe, self.out, self.crops = recipe, out, crops
        self.flags = recipe.flags
        self.context = owner = context(engine, node, threads)
        try:
            words = input_words(layout, in_format, matrix, range)
        except TypeError:
            # The cache cannot look a list up, but the library can judge it.
            words = input_words.__wrapped__(layout, in_format, matrix, range)
        self.layout, self.format, self.matrix, self.range, video = words
        if (self.matrix or self.range) and not any(
                FORMATS[int(each)].yuv
                for each in (self.format, *recipe.get("out-format"))):
            raise misuse("matrix and range are for YUV frames only, in or out")
        fields = 0 if in_fields is None else number("in_fields", in_fields)
        if fields or in_aspect is not None:
            x, y = (0, 0) if in_aspect is None else _native.parse("in_aspect",
                                                                  in_aspect)
            self.scan = x, y, fields

        if (in_stride or in_rows) and in_size is None:
            raise misuse("in_stride and in_rows need in_size")
        if in_size is not None and not self.format:
            raise misuse("in_size needs in_format")

        plain = type(array) is np.ndarray
        if not plain and _pictures.is_picture(array):
            self._take_picture(array)
        elif in_size is not None:
            self._take_frames(_frames.raw(
                array, owner, self.format, fields,
                _native.parse("in_size", in_size),
                in_stride and number("in_stride", in_stride),
                in_rows and number("in_rows", in_rows)))
        elif not video:
            stated = layout is not None
            if self.format in INTERLEAVED:
                self.format = INTERLEAVED[self.format]
                self.layout, stated = self.layout if stated else CHW, True
            self._take_array(array if plain else readable(array), stated)
            if (self.names == "w" and isinstance(array, (bytes, bytearray))
                    and (recipe.flags & SIZES
                         or max(recipe.get("size")[-1:], default=1) > 1)):
                raise misuse("bytes are one row of pixels; a raw frame needs "
                             "in_format and in_size, and a file's contents "
                             "need decoding")
        else:
            self._take_frames(_frames.shaped(
                array, owner, self.format, fields,
                None if layout is None else self.layout))

    def _take_picture(self, image: Any) -> None:
        if self.format or self.scan or self.recipe.flags & IN_PLACE:
            raise misuse("in_format, in_aspect, in_fields and in_place are for "
                         "arrays, not for a PIL image")
        if self.layout != HWC:
            raise misuse("layout is for arrays, not PIL images; see planar")
        reduced = None if self.crops else _pictures.reduced(image, self.recipe)
        if reduced:
            pixels, recipe, frame = reduced
            self.asked, self.recipe = (self.recipe, frame), recipe
        else:
            pixels = _pictures.pixels(image, self.recipe)
        self._take_array(pixels)
        self.is_picture = True

    def _take_frames(self, frames: _frames.Frames) -> None:
        self.frames = frames
        _, self.batch, _, self.height, self.width = frames
        format = FORMATS[self.format]
        self.channels, self.dtype = format.channels, DTYPES[format.type]
        self.names = "nhw" if self.batch > 1 else "hw"

    def _take_array(self, memory: Memory, stated: bool = True) -> None:
        self.names, self.batch, self.height, self.width, self.channels = (
            dimensions(memory.shape, self.layout, stated))
        dtype = memory.dtype
        if dtype not in TYPES:
            memory = self._convert_type(memory)
            dtype = memory.dtype
        self.memory, self.dtype = memory, dtype
        if (self.format and FORMATS[self.format].type
                not in (0, TYPES[self.dtype])):
            raise misuse(f"an array of {self.dtype} does not suit this "
                         "in_format; for raw bytes, give in_size")

    def _convert_type(self, memory: Memory) -> Array:
        native = memory.dtype.newbyteorder("=")
        if native in TYPES:
            return copyable(memory).astype(native)
        if self.format or not _masks.is_mask(native):
            raise TypeError(f"the input is {memory.dtype}; convert it to "
                            "integers or floats of at most 32 bits")
        mask = copyable(memory)
        self.recipe = _masks.recipe_for(mask, self.recipe)
        self.flags = self.recipe.flags
        if self.recipe.operation != "letterbox":
            self.mask_type = native
        return _masks.narrowed(mask, self.recipe)

    def convert_to_rgb(self) -> None:
        """For an operation that takes no in_format itself. gray16 stays."""
        if not FORMATS[self.format].type:
            rgb = np.empty((self.batch, self.height, self.width, 3), np.uint8)
            image = describe(rgb, "nhwc", self.context, RGB, AS_STATED)
            assert image
            if self.scan:
                image.show_as(self.scan)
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

    def _colours(self) -> tuple[int, int]:
        """The input's matrix and range. Only YUV has them."""
        return (self.matrix, self.range) if FORMATS[self.format].yuv else (0, 0)

    def source(self) -> _native.Image:
        if self.frames:
            image = _native.Image(*self.frames, 0, 0, self.format,
                                  *self._colours())
        else:
            image = (describe(self.memory, self.names, self.context,
                              self.format, APART if self.apart else AS_STATED)
                     or self._other_source())
        if self.scan:
            image.show_as(self.scan)
        return image

    def _takes_planes(self, type: int) -> bool:
        return bool(self.flags & TENSOR or self.flags & CONVERTS and type == U8)

    def _as_colours(self, memory: Memory) -> _native.Image | None:
        """Its channels as colours, in planes or in reverse."""
        type, format = TYPES[self.dtype], self.format
        if not self._takes_planes(type):
            return None
        if self.flags & FLATTENS and self.channels == 4:
            # The recipe drops alpha, so that plane is not needed.
            if isinstance(memory, np.ndarray) and not format:
                memory = np.split(memory, [3], self.names.index("c"))[0]
        elif self.channels != 3 or not (type == U8 or self.flags & COLOURS):
            return None
        # Labels come out in the order that their format states.
        keeps = min(memory.strides) < 0 and self.recipe.get("indices") == [1]
        return describe(memory, self.names, self.context, format or RGB,
                        ANY_PLANES if keeps else ANY_ORDER)

    def _as_mirrored(self) -> _native.Image | None:
        if (self.crops or self.scan or self.recipe.operation != "letterbox"
                or self.recipe.get("camera")
                or not isinstance(self.memory, np.ndarray)):
            return None
        found = _mirrors.unmirrored(self.memory, self.names, self.recipe)
        if not found:
            return None
        view, recipe = found
        image = (describe(view, self.names, self.context, self.format,
                          AS_STATED) or self._as_colours(view))
        if image:
            self.asked, self.recipe = (self.recipe, self.frame), recipe
        return image

    def _is_overwritten(self) -> bool:
        if self.out is None:
            return False
        out = bits_of(self.out) if is_bfloat16(self.out) else writable(self.out)
        return (isinstance(self.memory, np.ndarray)
                and isinstance(out, np.ndarray)
                and np.may_share_memory(self.memory, out))

    def _other_source(self) -> _native.Image:
        """For strides that do not suit the layout. A copy comes last."""
        if self._is_overwritten():
            return self._stage(self.memory, self.names, self.format)[0]

        image = self._as_colours(self.memory)
        if image:
            if not self.flags & COLOURS:
                self.format, self.apart = self.format or RGB, False
            return image

        # This refuses before a copy is made, and in the caller's numbers.
        width, height, *_ = plan_for(self.recipe, self.frame).output
        image = self._as_mirrored()
        if self.apart and self.channels <= 4 and (
                self.out is not None
                or width * height <= self.width * self.height):
            # Channels-last: a copy of the result costs less, if it needs one.
            image = describe(self.memory, self.names, self.context, NO_FORMAT,
                             AS_STATED)
            self.apart = not image
        return image or self._stage(self.memory, self.names, self.format)[0]

    @property
    def frame(self) -> _native.Frame:
        return (self.width, self.height, self.channels, TYPES[self.dtype],
                self.format, *self._colours(), self.scan)

    def _stage(self, memory: Memory, names: str,
               format: int) -> tuple[_native.Image, Array, Array]:
        """A copy that the library takes, and the view that it is a copy of."""
        planar = self.apart or len(FORMATS[format].planes) > 1
        order = "nchw" if planar else "nhwc"
        view = reordered(copyable(memory), names, order)
        copy = view.copy()
        image = describe(copy, order, self.context, format,
                         APART if self.apart else AS_STATED)
        if not image:
            raise misuse(f"an array of shape {memory.shape} is too large")
        return image, view, copy

    def _output(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Memory:
        if self.out is None:
            self.out = memory = np.empty(shape, dtype)
            return memory
        if TYPE_NAMES[self.type] == "bf16" and is_bfloat16(self.out):
            given: Memory = bits_of(self.out)
        else:
            given = writable(self.out)
        if given.shape not in (shape, (1, *shape)) or given.dtype != dtype:
            raise misuse(f"out is {given.dtype} of shape {given.shape}, and "
                         f"the result is {dtype} of shape {shape}")
        return given

    def _mask_output(self, shape: tuple[int, ...],
                     dtype: np.dtype[Any]) -> Array:
        """It starts as a copy, since the job may be in place."""
        wide = copyable(self._output(shape, dtype))
        self.widened = wide, wide.astype(self.dtype, order="C")
        return self.widened[1]

    def target(self) -> _native.Image:
        flags = self.flags
        self.plan = plan = plan_for(self.recipe, self.frame)
        width, height, channels, type, format, fields, tiles = plan.output
        self.type = type
        if plan.tensor:
            return self._shaped_target(plan.tensor[0])
        if FORMATS[format].yuv:
            return self._frame_target(width, height, format, fields)
        names = self.names
        if self.is_picture and format:
            # One that becomes gray keeps no dimension for its channels.
            names = names.rstrip("c")
        names, shape = result_shape(
            names, (self.batch, height, width, channels), format,
            bool(flags & PLANAR), self.layout)
        given = self.out is not None
        memory = (self._output(shape, DTYPES[type]) if self.mask_type is None
                  else self._mask_output(shape, self.mask_type))
        if given and memory.shape != shape:
            if "n" in names or names == "w":
                raise misuse(f"out has the shape {memory.shape}, not {shape}")
            names = "n" + names
        if not self.batch:
            return _native.Image([], 0, 0, 0, 0, 0, 0, 0)
        image = describe(memory, names, self.context, format,
                         APART if self.apart else
                         ANY_PLANES if self._takes_planes(type) else AS_STATED)
        if not image:
            image, *self.staged = self._stage(memory, names, format)
        if TYPE_NAMES[type] == "bf16":
            image.retype(type)
        if fields:
            image.show_as((0, 0, fields))
        return image

    def _packed_output(self, shape: tuple[int, ...],
                       dtype: np.dtype[Any]) -> Memory:
        batch = (self.batch,) if "n" in self.names else ()
        given = self._output((*batch, *shape), dtype)
        memory = packed(given)
        if memory is not given:
            self.staged = [copyable(given), copyable(memory)]
        return memory

    def _shaped_target(self, shape: tuple[int, ...]) -> _native.Image:
        """With tiles, it is those of the first frame."""
        width, height, channels, type, format, _, tiles = self.plan.output
        start = plane(self._packed_output(shape, DTYPES[type]), self.context,
                      0, 0)
        return _native.Image([start], tiles or self.batch, 0, height, width,
                             channels, type, format)

    def _frame_target(self, width: int, height: int, format: int,
                      fields: int) -> _native.Image:
        places, each = _frames.lay_out(format, fields, width, height)
        memory = self._packed_output(
            *_frames.array_for(format, width, height, each))
        matrix, = self.recipe.get("out-matrix") or [self.matrix]
        range, = self.recipe.get("out-range") or [self.range]
        image = _native.Image(
            planes_at(memory, self.context, places), self.batch, each, height,
            width, 0, 0, format, int(matrix), int(range))
        image.show_as((0, 0, fields))
        return image

    def run(self, src: _native.Image, dst: _native.Image,
            places: bool) -> Placement | None:
        recipe, plan = self.recipe, self.plan
        asks = places and not (plan.placement or self.asked)
        if plan.tensor and plan.output[-1]:
            # A batch of the library holds the tiles of one frame.
            each = math.prod(plan.tensor[0]) * DTYPES[self.type].itemsize
            for i in range(self.batch):
                geometry = recipe.run(self.context, src.item(i),
                                      dst.moved(i * each), asks)
        else:
            geometry = recipe.run(self.context, src, dst, asks)

        if places and self.asked:
            recipe, frame = self.asked
            plan = plan_for(recipe, frame)
            geometry = None if plan.placement else recipe.geometry(frame)
        if geometry:
            plan.placement = plan.place(recipe, geometry)
        return plan.placement

    def finish(self) -> Array:
        if self.staged:
            view, copy = self.staged
            view[...] = copy
        if self.widened:
            wide, narrow = self.widened
            wide[...] = narrow
        result: Array = self.out
        return result


def apply(recipe: _native.Recipe, array: Any, options: Mapping[str, Any],
          places: bool) -> tuple[Array, Placement | None]:
    job = Job(recipe, array, False, **options)
    flags = job.flags
    if flags & IN_PLACE:
        if job.out is not None or job.format:
            raise misuse("in_place excludes out and in_format")
        job.out = array
    if job.format and not flags & CONVERTS:
        job.convert_to_rgb()
    job.apart = job.layout == CHW and not (job.format or flags & PER_CHANNEL)
    if flags & IN_PLACE:
        src = dst = job.target()
    else:
        src, dst = job.source(), job.target()
    placed = job.run(src, dst, places)
    return job.finish(), placed


def apply_to_crops(recipe: _native.Recipe, array: Any,
                   options: Mapping[str, Any], crops: list[Any],
                   strict: bool) -> tuple[Array, list[Placement | None]]:
    job = Job(recipe, array, True, **options)
    if job.batch != 1:
        raise misuse(f"the input is {job.batch} images; crops come from one")
    src, fresh = job.source(), job.out is None
    job.batch, job.names = len(crops), "n" + job.names.lstrip("n")
    results = job.recipe.run_crops(job.context, src, job.target(), crops,
                                   strict)
    batch = job.finish()
    if fresh and None in results:
        batch[[not result for result in results]] = 0
    return batch, [job.plan.place(job.recipe, result) if result else None
                   for result in results]
