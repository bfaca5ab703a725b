# SPDX-License-Identifier: MIT
"""Images to neural-network input, with the same bytes here and on the board.

An input is a PIL image, a NumPy array, anything with the buffer protocol or
DLPack, or a DmaBuf. Keywords are the options of the tinycv command, with _ for
-. Sizes are (width, height), and one number stands for all. Every operation
also takes:

recipe
    A Recipe or its file, for the options that the call leaves out.
out
    Where the result goes, in place of a new array. It is what is returned.
layout
    "hwc" for HxW, HxWxC and NxHxWxC; "chw" for CxHxW and NxCxHxW; or "nhw".
    The result keeps it. Without it an array is "hwc", and a shape that may as
    well be channels-first is refused.
in_format
    Such as "bgr" or "nv12". The input is converted to RGB, or to out_format,
    but only a letterbox converts "gray16". YUV is one array with its planes
    under one another, as OpenCV has it, or a tuple of planes. Bayer is HxW.
in_size, in_stride, in_rows
    The input is raw frames of this size, whatever its shape. The other two are
    the bytes from row to row of the first plane, and the rows that it has room
    for.
in_aspect, in_fields
    The shape of a pixel, such as (64, 45), by which a letterbox places the
    frame; and "progressive", "top-first" or "bottom-first".
matrix, range
    Of YUV, in or out: "bt601" or "bt709", and "limited" or "full".
engine, node, threads
    "auto", "accel", "cpu" or "user"; the driver's node; and how many threads
    the user engine may take.
"""

from . import _native
from ._context import last_engine
from ._dmabuf import DmaBuf
from ._errors import Error, Refused
from ._map import Map
from ._operations import (blur, border, letterbox, letterbox_crops, orient,
                          pool, remap, resize, rotl, undistort, warp)
from ._options import Rect
from ._placement import Placement
from ._recipe import Recipe

__all__ = ["DmaBuf", "Error", "Map", "Placement", "Recipe", "Rect", "Refused",
           "blur", "border", "last_engine", "letterbox", "letterbox_crops",
           "orient", "pool", "remap", "resize", "rotl", "undistort", "warp"]
__version__ = _native.version()
