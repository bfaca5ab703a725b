# SPDX-License-Identifier: MIT
"""The operations that make a model's input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Optional

from . import _native
from . import _options as opt
from ._errors import misuse
from ._job import Common, Job
from ._memory import Array
from ._placement import Placement, placement

if TYPE_CHECKING:
    from typing_extensions import Unpack

BYTES = opt.DTYPES[0]
FILL = 114, 114, 114
PLANAR_FORMATS = {opt.GRAY: opt.GRAY, opt.RGB: opt.RGB_PLANAR,
                  opt.BGR: opt.BGR_PLANAR}


class TensorOptions(Common, total=False):
    """The keywords of letterbox and warp."""

    out_format: Optional[str]
    bgr: bool
    planar: bool
    type: Any
    mean: Optional[opt.Numbers]
    std: Optional[opt.Numbers]
    scale: Optional[float]
    zero_point: Optional[int]


class PlacingOptions(TensorOptions, total=False):
    """The keywords of letterbox that letterbox_crops takes too."""

    filter: str
    coords: str
    fit: str
    short_side: Optional[int]
    content: opt.Area
    align: str
    pad_crop: bool
    fill: opt.Size
    rotate: int
    flip: Optional[str]
    scale_first: bool


class Tensor:
    """A job, and the pixels of its result."""

    mapping = _native.Mapping(None, None, None, 0)

    def __init__(self, array: Any, to_rgb: bool, *,
                 out_format: str | None = None, bgr: bool = False,
                 planar: bool = False, type: Any = "u8",
                 mean: opt.Numbers | None = None,
                 std: opt.Numbers | None = None, scale: float | None = None,
                 zero_point: int | None = None, **common: Any) -> None:
        self.job = job = Job(array, **common)
        self.dtype = opt.tensor_type(type)
        self.planar = planar
        # To the library a zero point of 0 is none, which leaves s8 its mean.
        if scale is None and zero_point is not None:
            scale = 1
        if bgr and out_format:
            raise misuse("bgr excludes out_format")
        format = opt.RGB if to_rgb or job.format else opt.NO_FORMAT
        mapped = mean is not None or std is not None or scale is not None
        if (format or bgr or out_format or planar or mapped
                or self.dtype != BYTES):
            job.name_colours()
            if bgr or out_format:
                format = opt.TENSOR_FORMAT[out_format or "bgr"]
            elif not format:
                format = min(job.format, opt.RGB) if planar else job.format
            if planar and format not in PLANAR_FORMATS:
                raise misuse("planar is for out_format gray, rgb and bgr")
            if planar or job.layout == opt.CHW:
                format = PLANAR_FORMATS.get(format, format)
        self.format = format
        if mapped:
            self.mapping = _native.Mapping(
                None if mean is None else self._per_colour("mean", mean),
                None if std is None else self._per_colour("std", std), scale,
                0 if zero_point is None else
                opt.integer("zero_point", zero_point, -opt.LARGEST))

    def _per_colour(self, keyword: str, given: opt.Numbers) -> Sequence[float]:
        if self.format == opt.GRAY:
            return 3 * [*opt.several(keyword, given, 1)]
        return opt.several(keyword, given, 3)

    def target(self, size: Sequence[int]) -> _native.Image:
        return self.job.target(size, self.format,
                               self.dtype if self.format else None, self.planar)


def placing(array: Any, crop: opt.Area, *, filter: str = "linear",
            coords: str = "half-pixel", fit: str = "contain",
            short_side: int | None = None, content: opt.Area = None,
            align: str = "center", pad_crop: bool = False,
            fill: opt.Size = FILL, rotate: int = 0, flip: str | None = None,
            scale_first: bool = False,
            **rest: Any) -> tuple[Tensor, _native.Letterbox]:
    tensor = Tensor(array, True, **rest)
    flags = (opt.FIT[fit] | opt.ALIGN[align] | (pad_crop and opt.PAD_CROP)
             | (scale_first and opt.SCALE_FIRST)
             | (content is not None and opt.OVERHANG))
    return tensor, _native.Letterbox(
        opt.WHOLE if crop is None else opt.rect("crop", crop),
        opt.WHOLE if content is None else opt.rect("content", content),
        opt.FILTER[filter], opt.COORDS[coords], flags, opt.ROTATE[rotate],
        opt.FLIP[flip],
        0 if short_side is None else opt.integer("short_side", short_side, 1),
        FILL if fill is FILL else opt.integers("fill", fill, 3, 0, 255),
        tensor.mapping)


def letterbox(array: Any, size: opt.Size, *, crop: opt.Area = None,
              multiple: int | None = None,
              **options: Unpack[PlacingOptions]) -> tuple[Array, Placement]:
    """Turn a uint8 image or a frame into a model's input, in one pass.

    The steps are: convert, crop, rotate, flip, scale, place, order the
    channels, and map the values. The result is RGB unless it is told otherwise,
    and comes with its :class:`Placement`.

    :param size: (width, height) of the tensor.
    :param crop: (x, y, width, height) of the part to take.
    :param pad_crop: The crop may leave the input, which the fill surrounds.
    :param filter: As for :func:`resize`, and so is ``coords``.
    :param rotate: As for :func:`orient`, and so is ``flip``.
    :param fit: "contain" adds bars, "cover" cuts off, and "stretch" distorts.
    :param short_side: In place of ``fit``, scale the shorter side to this.
    :param content: In place of either, (x, y, width, height) in the tensor.
    :param align: "center" or "top-left".
    :param multiple: Shrink the tensor by steps of this while the picture fits.
    :param fill: The gray or (r, g, b) of the bars; 114 by default.
    :param scale_first: Scale YUV and then convert: faster, and other bytes.
    :param out_format: "gray", "rgb", "bgr", "rgba" or "bgra". ``bgr=True`` is
        short for the third.
    :param planar: Make CxHxW, not HxWxC.
    :param type: "u8", "s8", "f16" or "f32", or such a dtype.
    :param mean: To subtract, in units of 0 to 255 and the result's order.
    :param std: To divide by then, likewise.
    :param scale: To divide a quantised tensor by last.
    :param zero_point: To add after that is rounded.
    """
    tensor, box = placing(array, crop, **options)
    job = tensor.job
    size = opt.integers("size", size, 2, 1)
    if multiple is not None:
        size = box.shrink((job.width, job.height), size,
                          opt.integer("multiple", multiple, 1))
    geometry = box.run(job.context, job.source(), tensor.target(size))
    return job.finish(), placement(geometry)


def letterbox_crops(array: Any, crops: Iterable[Any], size: opt.Size, *,
                    strict: bool = True, **options: Unpack[PlacingOptions]
                    ) -> tuple[Array, list[Placement | None]]:
    """Cut many crops of one frame into a batch, with a placement for each.

    It takes the keywords of :func:`letterbox`, but for ``crop`` and
    ``multiple``.

    :param crops: Each is (x, y, width, height), or the transform of a
        :func:`warp`, as for aligning a face.
    :param strict: If false, a crop that is empty or refused raises nothing.
        Its placement is None, and its image stays zero, or as it is in ``out``.
    """
    tensor, box = placing(array, None, **options)
    job = tensor.job
    if job.batch != 1:
        raise misuse(f"the input is {job.batch} images; crops come from one")
    least = 0 if strict else -opt.LARGEST
    parts: list[Sequence[float]] = [
        opt.transform("a crop", crop) if len(crop) in (2, 6)
        and not isinstance(crop, str) else opt.rect("a crop", crop, least)
        for crop in crops]
    src, fresh = job.source(), job.out is None
    job.batch, job.names = len(parts), "n" + job.names.lstrip("n")
    dst = tensor.target(opt.integers("size", size, 2, 1))
    results = box.run_each(job.context, src, dst, parts, strict)
    batch = job.finish()
    if fresh and None in results:
        batch[[not result for result in results]] = 0
    return batch, [placement(result) if result else None for result in results]


def warp(array: Any, size: opt.Size, transform: Any, *, inverse: bool = False,
         mode: str = "constant", value: opt.Size | None = None,
         **options: Unpack[TensorOptions]) -> Array:
    """Apply an affine transform to uint8, as OpenCV's warpAffine does.

    It takes the keywords of :func:`letterbox` from ``out_format`` on. Without
    them, the result has the channels of the input.

    :param size: (width, height) of the result.
    :param transform: Six numbers, or 2x3. Pixel (x, y) of the input goes to
        (ax + by + c, dx + ey + f).
    :param inverse: The transform maps the result to the input.
    :param mode: What surrounds the input: "constant" or "replicate".
    :param value: The constant, or one for each channel of the result, before
        values are mapped. It is 0 by default.
    """
    tensor = Tensor(array, False, **options)
    job, edge = tensor.job, opt.WARP_MODE[mode]
    if value is not None and edge:
        raise misuse("value is for mode 'constant' only")
    channels = (opt.CHANNELS.get(tensor.format, 3) if tensor.format else
                job.channels)
    values = opt.integers("value", 0 if value is None else value, channels, 0,
                          255)
    _native.warp(job.context, job.source(len(set(values)) == 1),
                 tensor.target(opt.integers("size", size, 2, 1)),
                 opt.transform("transform", transform),
                 inverse and opt.WARP_INVERSE, edge, (*values, 0, 0, 0)[:4],
                 tensor.mapping)
    return job.finish()
