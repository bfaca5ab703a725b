# SPDX-License-Identifier: MIT
"""A function for each operation."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from . import _options as opt
from ._geometry import crop
from ._job import apply, apply_to_crops
from ._map import Map
from ._memory import Array
from ._placement import Placement
from ._recipe import prepare

if TYPE_CHECKING:
    from typing_extensions import Unpack

Function = TypeVar("Function", bound=Callable[..., Any])


def with_options(function: Function) -> Function:
    """Adds the library's line on each option to the docstring."""
    function.__doc__ = cleandoc(function.__doc__ or "") + "\n" + "".join(
        f"\n{name.replace('-', '_')}: {form}\n    {text}"
        for name, form, text in _native.options(function.__name__))
    return function


def run(operation: str, array: Any, options: Any,
        *positional: tuple[str, Any]) -> tuple[Array, Any]:
    for name, value in positional:
        if value is not None:
            options[name] = value
    recipe, rest = prepare(operation, operation, options)
    return apply(recipe, array, rest, operation == "letterbox")


@with_options
def resize(array: Any, size: opt.Size | None = None,
           **options: Unpack[opt.ResizeOptions]) -> Array:
    """Scale an image, or a part of it, to (width, height)."""
    return run("resize", array, options, ("size", size))[0]


@with_options
def pool(array: Any, op: str | None = None, kernel: opt.Size | None = None,
         **options: Unpack[opt.PoolOptions]) -> Array:
    """Reduce windows of each channel with "max", "avg" or "l2".

    In place of a kernel, ``global_=True`` makes the whole image one window.
    """
    return run("pool", array, options, ("op", op), ("kernel", kernel))[0]


@with_options
def border(array: Any, pad: opt.Size | None = None,
           **options: Unpack[opt.BorderOptions]) -> Array:
    """Surround an image with (top, right, bottom, left) pixels.

    With ``in_place=True`` the array has room for them already, and is returned.
    """
    return run("border", array, options, ("pad", pad))[0]


@with_options
def blur(array: Any, kernel: opt.Size | None = None,
         **options: Unpack[opt.BlurOptions]) -> Array:
    """Apply a Gaussian filter to uint8 or float32."""
    return run("blur", array, options, ("kernel", kernel))[0]


@with_options
def orient(array: Any, **options: Unpack[opt.OrientOptions]) -> Array:
    """Rotate, then flip, then transpose."""
    return run("orient", array, options)[0]


@with_options
def rotl(array: Any, bits: int | None = None,
         **options: Unpack[opt.Common]) -> Array:
    """Rotate the bits of each element to the left, modulo its width."""
    return run("rotl", array, options, ("bits", bits))[0]


@with_options
def warp(array: Any, size: opt.Size | None = None, transform: Any = None,
         **options: Unpack[opt.WarpOptions]) -> Array:
    """Apply a transform, as OpenCV's warpAffine and warpPerspective do.

    The transform is 2x3 or 3x3, or their six or nine numbers. The result has
    the channels and the type of the input, unless a keyword says otherwise.
    """
    return run("warp", array, options, ("size", size),
               ("transform", transform))[0]


@with_options
def remap(array: Any, map: Any = None, map_y: Any = None,
          **options: Unpack[opt.RemapOptions]) -> Array:
    """Take each pixel from where a map says, as OpenCV's remap does.

    The map is a :class:`Map`, or else its arguments, which are then converted
    in every call.
    """
    return run("remap", array, options,
               ("map", map if map_y is None else Map(map, map_y)))[0]


@with_options
def undistort(array: Any, camera: Any = None, distortion: Any = None,
              **options: Unpack[opt.UndistortOptions]) -> Array:
    """Undo the distortion of a lens, as OpenCV's undistort does.

    The camera is 3x3, or (fx, fy, cx, cy). The map is made once, and kept for
    later calls. To get a tensor in one pass, give both to :func:`letterbox`.
    """
    return run("undistort", array, options, ("camera", camera),
               ("distortion", distortion))[0]


@with_options
def letterbox(array: Any, size: opt.Size | None = None,
              **options: Unpack[opt.LetterboxOptions]
              ) -> tuple[Array, Placement]:
    """Turn an image of 8 or 16 bits, or a frame, into a model's input.

    The steps are: convert, undistort, crop, rotate, flip, scale, place, order
    the channels, and map the values. The result is RGB unless it is told
    otherwise, and comes with its :class:`Placement`. ``type`` may also be
    NumPy's or PyTorch's dtype, and ``camera`` a 3x3 matrix. ``let`` is text or
    a dict of formulas, which may give the size, and ``step1`` to ``step3`` are
    dicts of the options of earlier steps.
    """
    return run("letterbox", array, options, ("size", size))


def letterbox_crops(array: Any, crops: Iterable[Any],
                    size: opt.Size | None = None, *, corners: bool = False,
                    strict: bool = True,
                    **options: Unpack[opt.CropsOptions]
                    ) -> tuple[Array, list[Placement | None]]:
    """Cut many crops of one frame into a batch, with a placement for each.

    It takes the keywords of :func:`letterbox`, but for ``crop``, ``multiple``,
    ``let``, ``tile``, ``patch_count``, the lens and the steps. A JPEG is
    decoded in full.

    :param crops: Each is (x, y, width, height); or 4x2, the corners of such as
        a licence plate, clockwise from its top left; or the 2x3 or 3x3
        transform of a :func:`warp`, as for aligning a face.
    :param corners: The rectangles are (x0, y0, x1, y1), as a detector and
        :meth:`Placement.map_boxes` give them. They are rounded to pixels.
    :param strict: If false, a crop that is empty or refused raises nothing.
        Its placement is None, and its image stays zero, or as it is in ``out``.
    """
    keywords: dict[str, Any] = {} if size is None else {"size": size}
    recipe, rest = prepare("letterbox_crops", "letterbox",
                           {**options, **keywords})
    return apply_to_crops(recipe, array, rest,
                          [crop(each, corners) for each in crops], strict)
