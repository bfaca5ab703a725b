# SPDX-License-Identifier: MIT
"""Other libraries' objects as arrays, and arrays as the library's planes."""

from __future__ import annotations

import sys
from types import SimpleNamespace
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._dmabuf import DmaBuf
from ._errors import misuse

Array = NDArray[Any]
Memory = Union[Array, DmaBuf]


def unmasked(array: Array) -> Array:
    if np.any(getattr(array, "mask", False)):
        raise misuse("the array has masked elements; say what they hold with "
                     "filled()")
    return np.asarray(array)


def from_dlpack(given: Any) -> Array:
    # NumPy takes bools through DLPack only from 1.25 on.
    if str(getattr(given, "dtype", "")).endswith("bool"):
        return np.asarray(given)
    return np.from_dlpack(given)


def readable(given: Any) -> Memory:
    if type(given) is np.ndarray or isinstance(given, DmaBuf):
        return given
    if isinstance(given, np.ndarray):
        return unmasked(given)
    if hasattr(given, "__dlpack__"):
        return from_dlpack(given)
    if hasattr(given, "__array_interface__") or hasattr(given, "__array__"):
        return np.asarray(given)
    try:
        return np.asarray(memoryview(given))
    except TypeError:
        raise TypeError(f"a {type(given).__name__} is not an array, and has "
                        "neither the buffer protocol nor DLPack") from None


def writable(given: Any) -> Memory:
    if isinstance(given, DmaBuf):
        return given
    if isinstance(given, np.ndarray):
        array = given if type(given) is np.ndarray else unmasked(given)
    elif hasattr(given, "__dlpack__"):
        # NumPy makes these read-only, since DLPack before 1.0 cannot tell. But
        # a request for that version is refused for memory that is.
        given.__dlpack__()
        view = from_dlpack(given)
        array = np.asarray(SimpleNamespace(base=view, __array_interface__={
            **view.__array_interface__, "data": (view.ctypes.data, False)}))
    else:
        array = np.asarray(memoryview(given))
    if not array.flags.writeable:
        raise misuse("the array to be written is read-only")
    return array


def is_bfloat16(given: Any) -> bool:
    return str(getattr(given, "dtype", "")).endswith("bfloat16")


def bits_of(given: Any) -> Array:
    """A uint16 view of bfloat16, as PyTorch or ml_dtypes has it."""
    if not isinstance(given, np.ndarray):
        if not type(given).__module__.startswith("torch"):
            raise TypeError("an out of bfloat16 is PyTorch's or NumPy's; for "
                            "any other, give a view of it as uint16")
        given = given.view(sys.modules["torch"].int16)
    return copyable(writable(given)).view(np.uint16)


def copyable(memory: Memory) -> Array:
    """For strides that the library does not take."""
    if isinstance(memory, DmaBuf):
        raise misuse(f"a DmaBuf of shape {memory.shape} and strides "
                     f"{memory.strides} would have to be copied for this job")
    return memory


def packed(memory: Memory) -> Memory:
    """It, or a copy in C order."""
    if isinstance(memory, np.ndarray):
        return memory if memory.flags.c_contiguous else memory.copy()
    if is_packed(memory.shape, memory.strides, memory.dtype.itemsize):
        return memory
    return copyable(memory)


def plane(memory: Memory, owner: _native.Context, offset: int,
          stride: int) -> _native.Plane:
    if isinstance(memory, DmaBuf):
        return memory._buffer(owner), memory.offset + offset, stride
    return memory, offset, stride


def planes_at(memory: Memory, owner: _native.Context,
              places: list[tuple[int, int]]) -> list[_native.Plane]:
    held, start, _ = plane(memory, owner, 0, 0)
    return [(held, start + offset, stride) for offset, stride in places]


def is_packed(shape: tuple[int, ...], strides: tuple[int, ...],
              item: int) -> bool:
    """Whether it is in C order, with no gaps."""
    step = item
    for axis in reversed(range(len(shape))):
        if strides[axis] != step and shape[axis] > 1:
            return False
        step *= shape[axis]
    return True
