# SPDX-License-Identifier: MIT
"""zimg's C interface, version 2.4, for planar pictures in NumPy's arrays."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from ctypes import (byref, c_char, c_double, c_int, c_size_t, c_ssize_t, c_uint,
                    c_void_p)
from functools import cache, partial
from typing import Any

import numpy as np

from tools.bench.stopwatch import Array, aligned
from tools.build.host import Failure

API = 2 << 8 | 4
ALIGNMENT = 64
WHOLE_PLANE = 0xffffffff

WIDEST, AVX2 = 2, 1009
TYPES = {"uint8": 0, "uint16": 1, "float32": 3}
LIMITED, FULL = 0, 1
RGB, YUV = 1, 2
MATRICES = {RGB: 0, YUV: 5}
CHROMA_CENTRE = 1

# zimg's number for each of Pillow's filters, and its two parameters.
FILTERS = {"nearest": (0, 0, 0), "pillow-bilinear": (1, 0, 0),
           "bicubic": (2, 0, 0.5), "lanczos": (5, 3, 0)}


def members(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Format(ctypes.Structure):
    _fields_ = [*members(c_uint, "version width height type subsample_w "
                         "subsample_h family matrix transfer primaries depth "
                         "range parity chroma_location"),
                ("region", c_double * 4), ("alpha", c_int)]


class Parameters(ctypes.Structure):
    _fields_ = [*members(c_uint, "version filter"), *members(c_double, "a b"),
                ("filter_uv", c_int), *members(c_double, "a_uv b_uv"),
                *members(c_int, "dither cpu"), ("peak", c_double),
                ("approximate_gamma", c_char)]


class Plane(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("stride", c_ssize_t), ("mask", c_uint)]


class Buffer(ctypes.Structure):
    _fields_ = [("version", c_uint), ("planes", Plane * 4)]


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(f"{sys.prefix}/lib/libzimg.so.2")
    loaded.zimg_filter_graph_build.restype = c_void_p
    return loaded


def last_error() -> Failure:
    message = ctypes.create_string_buffer(256)
    library().zimg_get_last_error(message, c_size_t(len(message)))
    return Failure(f"zimg: {message.value.decode()}")


class Picture:
    """The layout of three planes, whose rows are aligned as zimg needs."""

    def __init__(self, size: tuple[int, int], dtype: str = "uint8",
                 family: int = RGB, halved: bool = False) -> None:
        self.dtype = np.dtype(dtype)
        self.format = form = Format()
        library().zimg_image_format_default(byref(form), API)
        form.width, form.height = size
        form.type, form.family = TYPES[dtype], family
        form.range = FULL if family == RGB else LIMITED
        form.matrix, form.chroma_location = MATRICES[family], CHROMA_CENTRE
        form.subsample_w = form.subsample_h = halved
        self.shapes = [(size[1] >> shift, size[0] >> shift)
                       for shift in (0, halved, halved)]
        self.bytes = sum(rows * self.stride(width)
                         for rows, width in self.shapes)

    def stride(self, width: int) -> int:
        return -(-width * self.dtype.itemsize // ALIGNMENT) * ALIGNMENT

    def planes(self, memory: Array) -> list[Array]:
        views, start = [], 0
        for rows, width in self.shapes:
            end = start + rows * self.stride(width)
            views.append(memory[start:end].view(self.dtype)
                         .reshape(rows, -1)[:, :width])
            start = end
        return views

    def holding(self, planes: Sequence[Array]) -> Array:
        memory = aligned(self.bytes)
        for view, plane in zip(self.planes(memory), planes, strict=True):
            view[...] = plane
        return memory

    def buffer(self, memory: Array) -> Buffer:
        return Buffer(API, tuple(
            Plane(view.ctypes.data, view.strides[0], WHOLE_PLANE)
            for view in self.planes(memory)))


class Graph:
    """A conversion that is planned once, with the memory of its result."""

    def __init__(self, source: Picture, result: Picture, name: str,
                 cpu: int) -> None:
        zimg, how, needed = library(), Parameters(), c_size_t()
        zimg.zimg_graph_builder_params_default(byref(how), API)
        how.filter, how.a, how.b = FILTERS[name]
        how.filter_uv, how.a_uv, how.b_uv = FILTERS[name]
        how.cpu = cpu
        self.handle = c_void_p(zimg.zimg_filter_graph_build(
            byref(source.format), byref(result.format), byref(how)))
        if not self.handle or zimg.zimg_filter_graph_get_tmp_size(
                self.handle, byref(needed)):
            raise last_error()
        self.source, self.result = source, result
        self.scratch = aligned(needed.value)
        self.memory = aligned(result.bytes)

    def __del__(self) -> None:
        library().zimg_filter_graph_free(self.handle)

    def bind(self, memory: Array) -> Callable[[], int]:
        """The call that converts that source, and returns zimg's status."""
        return partial(library().zimg_filter_graph_process, self.handle,
                       byref(self.source.buffer(memory)),
                       byref(self.result.buffer(self.memory)),
                       c_void_p(self.scratch.ctypes.data),
                       None, None, None, None)
