# SPDX-License-Identifier: MIT
"""Arrays that lie in dma-bufs."""

from __future__ import annotations

import math
import mmap
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._context import context
from ._errors import misuse
from ._options import integer

MOST_BYTES = 2 ** 62


class DmaBuf:
    """An array in a dma-buf, to use as an input or as ``out``.

    A job whose images are all dma-bufs runs on the accelerator with no copy.
    Keep the object from frame to frame, since it is imported only once.

    :param fd: The dma-buf. It is duplicated, and stays the caller's.
    :param shape: As of an array. By default it is all the bytes after
        ``offset``, which suits a raw frame with ``in_size``.
    :param strides: In bytes, as of an array; C order by default.
    """

    def __init__(self, fd: int, shape: Sequence[int] | None = None,
                 dtype: DTypeLike = np.uint8, *, offset: int = 0,
                 strides: Sequence[int] | None = None) -> None:
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.offset = integer("offset", offset, 0, MOST_BYTES)
        self._size = os.fstat(fd).st_size
        item = self.dtype.itemsize
        if shape is None:
            shape = [max(self._size - offset, 0) // item]
        self.shape = tuple(integer("shape", n, 0, MOST_BYTES) for n in shape)
        if strides is None:
            strides = [item * math.prod(self.shape[axis + 1:])
                       for axis in range(len(shape))]
        self.strides = tuple(integer("strides", n, 0, MOST_BYTES)
                             for n in strides)
        if len(strides) != len(shape):
            raise misuse("shape and strides differ in length")
        self._file = open(os.dup(fd), "rb", buffering=0)
        self._imports: dict[_native.Context, _native.Buffer] = {}

    @classmethod
    def zeros(cls, shape: Sequence[int], dtype: DTypeLike = np.uint8, *,
              contiguous: bool = False) -> DmaBuf:
        """A new one from the driver, which has to be there.

        :param contiguous: In one run of physical memory, as an NPU, camera or
            display with no IOMMU needs.
        """
        size = math.prod(integer("shape", n, 1, MOST_BYTES) for n in shape)
        fd = context().new_dmabuf(integer(
            "the size", size * np.dtype(dtype).itemsize, 1, MOST_BYTES),
            contiguous)
        try:
            return cls(fd, shape, dtype)
        finally:
            os.close(fd)

    def fileno(self) -> int:
        """The descriptor, which lasts until :meth:`close`."""
        return self._file.fileno()

    @contextmanager
    def mapped(self, write: bool = False) -> Iterator[NDArray[Any]]:
        """Wait for jobs, and give the array for the time of a with block."""
        buffer = self._buffer(context())
        buffer.begin(write)
        try:
            pages = mmap.mmap(self.fileno(), self._size, access=(
                mmap.ACCESS_WRITE if write else mmap.ACCESS_READ))
            yield np.ndarray(self.shape, self.dtype, pages, self.offset,
                             self.strides)
        finally:
            buffer.end(write)

    def close(self) -> None:
        """Let go of the dma-buf now, and not when this object is collected."""
        self._imports.clear()
        self._file.close()

    def __del__(self) -> None:
        if hasattr(self, "_imports"):
            self.close()

    def _buffer(self, owner: _native.Context) -> _native.Buffer:
        if owner not in self._imports:
            self._imports[owner] = _native.Buffer(owner, self.fileno())
        return self._imports[owner]
