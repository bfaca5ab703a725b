# SPDX-License-Identifier: MIT
"""The bytes of files, sound and damaged, for the command to read."""

import io
import re
import resource
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import arrays

PNG_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}
# The first column and row of each pass of an interlaced PNG, and its steps.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4),
         (1, 0, 2, 2), (0, 1, 1, 2)]
IDX_CODES = {"uint8": 8, "int8": 9, "int16": 11, "int32": 12, "float32": 13}
ORIENTATION = 0x112


def chunk(name, data):
    return (struct.pack(">I", len(data)) + name + data +
            struct.pack(">I", zlib.crc32(name + data)))


def png(pixels, interlaced=False, size=None, extra=b""):
    """Pillow writes neither interlaced files nor 16-bit colour."""
    height, width, channels = pixels.shape
    stored = pixels.astype(pixels.dtype.newbyteorder(">"))
    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    rows = [b"\0" + row.tobytes() for x, y, across, down in passes
            for row in stored[y::down, x::across] if row.size]
    header = struct.pack(">IIBBBBB", *(size or (width, height)),
                         8 * pixels.itemsize, PNG_TYPES[channels], 0, 0,
                         interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra +
            chunk(b"IDAT", zlib.compress(b"".join(rows))) +
            chunk(b"IEND", b""))


def jpeg(pixels, mode="RGB", size=None, **options):
    data = picture(pixels, "JPEG", mode, **options)
    if not size:
        return data
    at = re.search(b"\xff[\xc0\xc2]", data).end() + 3
    return data[:at] + struct.pack(">HH", *size[::-1]) + data[at + 4:]


def npy(header, data=b"", version=b"\1\0"):
    return (b"\x93NUMPY" + version + struct.pack("<H", len(header)) +
            header.encode() + data)


def npy_of_shape(shape, data=b""):
    return npy(f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}",
               data)


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def idx(array, shape=None):
    shape = shape or array.shape
    return (bytes([0, 0, IDX_CODES[array.dtype.name], len(shape)]) +
            struct.pack(f">{len(shape)}I", *shape) +
            array.astype(array.dtype.newbyteorder(">")).tobytes())


def put(name, data):
    Path(name).write_bytes(data)
    return name


def smooth(rng):
    """A small RGB picture that lossy formats keep recognisable."""
    return cv2.resize(arrays.noise(rng, (5, 6, 3)), (43, 29))


def picture(pixels, kind, mode=None, **options):
    """As Pillow writes it."""
    file, image = io.BytesIO(), Image.fromarray(pixels)
    image.convert(mode or image.mode).save(file, kind, **options)
    return file.getvalue()


def decoded(data, mode=None):
    """As Pillow reads it."""
    image = Image.open(io.BytesIO(data))
    return np.asarray(image.convert(mode) if mode else image)


def little_memory():
    resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))


def refuses(command, name, data, cause, **how):
    put("out.npy", b"an earlier result")
    result = command.fails(1, cause, "rotl", put(name, data), "out.npy",
                           "--bits=0", **how)
    last_line = result.stderr.splitlines()[-1]
    assert last_line.startswith(f"tinycv: {name}: ".encode())
