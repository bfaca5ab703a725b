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
from PIL import Image, ImageOps

import arrays

PNG_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}
# The first column and row of each pass of an interlaced PNG, and its steps.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4),
         (1, 0, 2, 2), (0, 1, 1, 2)]
IDX_CODES = {"uint8": 8, "int8": 9, "int16": 11, "int32": 12, "float32": 13}
ORIENTATION = 0x112
SHORT, LONG = 3, 4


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


def exif(orientation, kind=SHORT):
    return b"II*\0" + struct.pack("<IHHHIII", 8, 1, ORIENTATION, kind, 1,
                                  orientation, 0)


def upright(pixels, orientation):
    image = Image.fromarray(pixels)
    image.getexif()[ORIENTATION] = orientation
    image.info["exif"] = image.getexif().tobytes()
    return np.asarray(ImageOps.exif_transpose(image))


def bmp(width, height, bits, rows, longer=b"", palette=b"", compression=0):
    """Pillow writes only the header of Windows 3, and rows from the bottom."""
    info = struct.pack("<IiiHHI12xI4x", 40 + len(longer), width, height, 1,
                       bits, compression, len(palette) // 4) + longer + palette
    data = rows if isinstance(rows, bytes) else b"".join(
        row.tobytes() + bytes(-row.nbytes % 4) for row in rows)
    start = 14 + len(info)
    return b"BM" + struct.pack("<I4xI", start + len(data), start) + info + data


def tiff(blocks, **changes):
    """Pillow writes few kinds of sample, and no tiles or separate planes."""
    numbers = dict(width=256, height=257, bits=258, photometric=262,
                   strips=273, samples=277, strip_sizes=279, planar=284,
                   tile_width=322, tile_height=323, tiles=324, tile_sizes=325,
                   compression=259, extra=338, sample_format=339, palette=320)
    tags = dict(bits=8, photometric=2, samples=3) | changes
    kind = "tile" if "tile_width" in tags else "strip"
    sizes = [block.nbytes for block in blocks]
    tags[f"{kind}s"] = 8 + np.cumsum([0, *sizes[:-1]])
    tags[f"{kind}_sizes"] = sizes

    body, entries = b"".join(block.tobytes() for block in blocks), b""
    for name in sorted(tags, key=numbers.get):
        values = np.array(tags[name], "<u4", ndmin=1)
        entries += struct.pack("<HHII", numbers[name], LONG, values.size,
                               8 + len(body) if values.size > 1 else values[0])
        body += values.tobytes()
    return (b"II*\0" + struct.pack("<I", 8 + len(body)) + body +
            struct.pack("<H", len(tags)) + entries + bytes(4))


def film(frames, kind, **options):
    """An animation, or a file of several pages, as Pillow writes it."""
    file = io.BytesIO()
    first, *rest = [frame if isinstance(frame, Image.Image)
                    else Image.fromarray(frame) for frame in frames]
    first.save(file, kind, save_all=True, append_images=rest, **options)
    return file.getvalue()


def written(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(command, data, **options):
    """What the command makes of a file, with no warning."""
    pixels = command.apply("orient", put("picture", data), **options)
    assert "warning" not in command.report
    return pixels


def little_memory():
    resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))


def refuses(command, name, data, cause, **how):
    put("out.npy", b"an earlier result")
    result = command.fails(1, cause, "rotl", put(name, data), "out.npy",
                           "--bits=0", **how)
    last_line = result.stderr.splitlines()[-1]
    assert last_line.startswith(f"tinycv: {name}: ".encode())
