# SPDX-License-Identifier: MIT
"""The operations whose result has the elements of their input."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from . import _options as opt
from ._errors import misuse
from ._job import Common, Job
from ._memory import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack


def resize(array: Any, size: opt.Size, *, filter: str = "linear",
           crop: opt.Area = None, coords: str = "half-pixel",
           out_format: str | None = None, **common: Unpack[Common]) -> Array:
    """Scale an image, or a part of it.

    :param size: (width, height) of the result.
    :param filter: "linear", "nearest", "area", "antialias" or "bicubic". The
        last three smooth a reduction.
    :param crop: (x, y, width, height) of the part to take.
    :param coords: "half-pixel", "align-corners" or "asymmetric".
    :param out_format: Convert to "gray", "rgb", "bgr", "rgba" or "bgra"; or
        from 4:2:0 frames to "nv12" or "i420".
    """
    job = Job(array, **common)
    size = opt.integers("size", size, 2, 1)
    format = job.format and opt.RGB
    if out_format is not None:
        format = opt.OUT_FORMAT[out_format]
        job.name_colours()
    src = job.source()
    dst = (job.frame_target(size, format) if format >= opt.NV12 else
           job.target(size, format))
    _native.resize(job.context, src, dst, opt.rect("crop", crop),
                   opt.FILTER[filter], opt.COORDS[coords])
    return job.finish()


def pool(array: Any, op: str, kernel: opt.Size | None = None, *,
         stride: opt.Size | None = None, pad: opt.Size = 0,
         dilation: opt.Size | None = None, ceil: bool = False,
         count_pad: bool = False, global_: bool = False,
         **common: Unpack[Common]) -> Array:
    """Reduce windows of each channel.

    :param op: "max", "avg" or "l2".
    :param kernel: (width, height) of a window, in taps.
    :param stride: From window to window; the kernel by default.
    :param pad: (top, right, bottom, left) of room that windows may cover.
    :param dilation: From tap to tap.
    :param ceil: Round the size of the result up.
    :param count_pad: Count padding in the divisor of "avg" and "l2".
    :param global\\_: In place of a kernel, one window of the whole image.
    """
    # The command's name for it, which only ** can pass.
    global_ = global_ or common.pop("global", False)  # type: ignore
    if global_ == (kernel is not None):
        raise misuse("give either kernel or global_=True")
    job = Job(array, **common)
    job.convert_to_rgb()
    pooling = _native.Pooling(
        opt.POOL_OP[op],
        (ceil and opt.POOL_CEIL) | (count_pad and opt.POOL_COUNT_PAD)
        | (global_ and opt.POOL_GLOBAL),
        opt.optional_size("kernel", kernel),
        opt.optional_size("stride", stride),
        opt.optional_size("dilation", dilation), opt.integers("pad", pad, 4))
    pooling.run(job.context, job.source(),
                job.target(pooling.size(job.width, job.height)))
    return job.finish()


def border(array: Any, pad: opt.Size, *, mode: str = "constant",
           value: opt.Numbers | None = None, in_place: bool = False,
           **common: Unpack[Common]) -> Array:
    """Surround an image.

    :param pad: (top, right, bottom, left) of pixels to add.
    :param mode: "constant", "replicate", "reflect", "reflect101" or "wrap".
    :param value: The constant: one, or one for each of up to four channels.
        It is 0 by default.
    :param in_place: The array has room for the border already. Overwrite its
        edges, and return it.
    """
    job = Job(array, **common)
    top, right, bottom, left = pad = opt.integers("pad", pad, 4)
    edge = opt.BORDER_MODE[mode]
    if value is not None and edge:
        raise misuse("value is for mode 'constant' only")
    if in_place and (job.out is not None or job.format):
        raise misuse("in_place excludes out and in_format")
    job.convert_to_rgb()
    values = opt.several("value", 0 if value is None else value,
                         job.channels if job.channels <= 4 else 1)
    alike = len(set(values)) == 1
    if in_place:
        job.out, job.apart = array, alike and job.layout == opt.CHW
        src, size = None, (job.width, job.height)
    else:
        src = job.source(alike)
        size = job.width + left + right, job.height + top + bottom
    _native.border(job.context, src, job.target(size), pad, edge,
                   (*values, 0, 0, 0)[:4])
    return job.finish()


def blur(array: Any, kernel: opt.Size | None = None, *,
         sigma: opt.Numbers = 0, mode: str = "reflect101",
         **common: Unpack[Common]) -> Array:
    """Apply a Gaussian filter to uint8 or float32.

    :param kernel: (width, height), both odd. By default it follows from sigma.
    :param sigma: The standard deviation, or one across and one down. By
        default it follows from the kernel, as in OpenCV.
    :param mode: "constant", "replicate", "reflect" or "reflect101".
    """
    sigmas = opt.several("sigma", sigma, 2)
    if kernel is None and sigmas[0] <= 0:
        raise misuse("give kernel or a positive sigma")
    job = Job(array, **common)
    job.convert_to_rgb()
    _native.blur(job.context, job.source(), job.target((job.width, job.height)),
                 opt.optional_size("kernel", kernel), sigmas,
                 opt.BLUR_MODE[mode])
    return job.finish()


def orient(array: Any, *, rotate: int = 0, flip: str | None = None,
           transpose: bool = False, **common: Unpack[Common]) -> Array:
    """Rotate, then flip, then transpose.

    :param rotate: 0, 90, 180 or 270 degrees, clockwise.
    :param flip: "h" swaps left and right, "v" top and bottom, "hv" both.
    :param transpose: Swap rows and columns.
    """
    job = Job(array, **common)
    job.convert_to_rgb()
    turns = opt.ROTATE[rotate]
    size = job.width, job.height
    if turns % 2 != bool(transpose):
        size = job.height, job.width
    _native.orient(job.context, job.source(), job.target(size), turns,
                   opt.FLIP[flip] | (transpose and opt.TRANSPOSE))
    return job.finish()


def rotl(array: Any, bits: int, **common: Unpack[Common]) -> Array:
    """Rotate the bits of each element to the left, modulo its width."""
    job = Job(array, **common)
    job.convert_to_rgb()
    _native.rotl(job.context, job.source(), job.target((job.width, job.height)),
                 opt.integer("bits", bits, 0, 2 ** 32 - 1))
    return job.finish()
