# SPDX-License-Identifier: MIT
"""Writes the first inputs of files_fuzz into the folder that is named."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]

ORIENTATION = 0x112
LINES = [
    "resize a b --size 3x2 --crop 1x2+3+4 --filter=area --engine user",
    "pool a b --op max --kernel 2x2 --pad 1,2,3,4 --ceil",
    "border a - --pad 1,1,1,1 --value 1,2.5,nan --in-place",
    "letterbox - - --size 8x8 --fill 1,2,3 --mean 0.5 --std 1,2,3 "
    "--in-format nv12 --in-size 4x4 --range full",
    "rotl --bits 3 --threads 2 --node n -- a b",
]


def seeds() -> Iterator[bytes]:
    pixels = np.arange(18, dtype="uint8").reshape(2, 3, 3)
    for array in [pixels, pixels.astype(">f4", order="F")[None]]:
        file = io.BytesIO()
        np.save(file, array)
        yield b"n" + file.getvalue()

    yield b"i\0\0\x0b\3" + b"\0\0\0\2" * 3 + bytes(range(16))

    exif = Image.Exif()
    exif[ORIENTATION] = 6
    yield b"e" + exif.tobytes()

    for kind, mode in [("PNG", "RGB"), ("PNG", "P"), ("JPEG", "L"),
                       ("JPEG", "RGB"), ("JPEG", "CMYK")]:
        file = io.BytesIO()
        Image.fromarray(pixels).convert(mode).save(
            file, kind, exif=exif, optimize=True, progressive=mode == "RGB")
        yield kind[0].lower().encode() + file.getvalue()

    for line in LINES:
        yield b"o" + line.encode()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (folder / f"seed{number}").write_bytes(seed)
