# SPDX-License-Identifier: MIT
"""Writes the first inputs of files_fuzz into the folder that is named."""

import gzip
import io
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin  # type: ignore[import]

ORIENTATION = 0x112
LINES = [
    "resize a b --size 3x2 --crop 1x2+3+4 --filter=area --engine user",
    "pool a b --op max --kernel 2x2 --pad 1,2,3,4 --ceil",
    "border a - --pad 1,1,1,1 --value 1,2.5,nan --in-place",
    "letterbox - - --size 8x8 --fill 1,2,3 --mean 0.5 --std 1,2,3 "
    "--in-format nv12 --in-size 4x4 --range full",
    "letterbox a b --size 8 --content 9x9-1+2 --crop 4x4-1-1 --pad-crop "
    "--scale 0.5 --zero-point -3 --type INT8 --in-format yuv420p --in-size 4 "
    "--in-stride 8 --in-rows 6",
    "warp a b --size 4 --transform 1,0,2,0,1,1e3 --inverse --value 1,2,3",
    "blur a b --kernel 3x5 --sigma 1,2 --mode reflect --layout chw",
    "rotl --bits 3 --threads 2 --node n -- a b",
]
PIXELS = np.arange(18, dtype="uint8").reshape(2, 3, 3)
# First bytes that choose among the fuzzer's command lines.
PLAIN, INDICES, SKIPPING, PLANAR, LETTERBOX = b"\0", b"\1", b"\2", b"\4", b"\6"
XMP = b'<a tiff:Orientation="6"/>'


def array_files() -> Iterator[bytes]:
    idx = b"\0\0\x0b\3" + b"\0\0\0\2" * 3 + bytes(range(16))
    yield idx
    yield gzip.compress(idx, compresslevel=0, mtime=0)
    for array in [PIXELS, PIXELS.astype(">f4", order="F")[None],
                  PIXELS.astype("int64"), PIXELS / 2]:
        file = io.BytesIO()
        np.save(file, array)
        yield file.getvalue()
    for save in [np.savez, np.savez_compressed]:
        file = io.BytesIO()
        save(file, PIXELS)
        yield file.getvalue()


def picture_files(exif: bytes) -> Iterator[bytes]:
    def picture(kind: str, mode: str, **options: object) -> bytes:
        file = io.BytesIO()
        image = Image.fromarray(PIXELS)
        image = image.quantize(4) if mode == "P" else image.convert(mode)
        image.save(file, kind, **options)
        return file.getvalue()

    for mode in ["RGB", "P"]:
        yield picture("PNG", mode, exif=exif, optimize=True)
    for mode in ["L", "RGB", "CMYK"]:
        yield picture("JPEG", mode, exif=exif, optimize=True,
                      progressive=mode == "RGB")
    yield picture("JPEG", "L", optimize=True) * 3
    for mode in ["RGB", "RGBA"]:
        yield picture("WEBP", mode, exif=exif, lossless=mode == "RGBA")
    for mode in ["1", "RGB", "CMYK", "F"]:
        yield picture("TIFF", mode)
    yield picture("TIFF", "L", compression="tiff_lzw")
    yield picture("TIFF", "P", tiffinfo={700: XMP})
    for mode in ["1", "P", "RGB", "RGBA"]:
        yield picture("BMP", mode)
    bmp = bytearray(picture("BMP", "P")[:-8])
    bmp[30] = 1
    yield bytes(bmp) + bytes.fromhex("0301 0000 0003 01020300 0001")
    for mode in ["1", "I", "RGB"]:
        yield picture("PPM", mode) * 2
    yield b"Pf 1 2 -1\n" + bytes(8)
    yield picture("SGI", "RGB")
    yield picture("JPEG2000", "L")
    yield b"qoif\0\0\0\1\0\0\0\1\3\0\xfeabc" + bytes(7) + b"\1"
    yield (b"--a\r\n\r\n" + picture("JPEG", "L", optimize=True)) * 2

    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", XMP, zip=True)
    text.add_text("Raw profile type exif", "\nexif\n1\n" + exif.hex())
    yield picture("PNG", "LA", pnginfo=text)
    second = Image.fromarray(PIXELS[::-1]).convert("RGBA")
    for kind in ["GIF", "PNG", "WEBP", "TIFF"]:
        yield picture(kind, "RGBA", save_all=True, append_images=[second],
                      disposal=2, blend=1)
    yield picture("GIF", "P", transparency=1)
    yield b"P2 # text\n2 1 999\n5 998\n"
    for space, size in [(b"420jpeg It", 10), (b"422 A2:1", 14), (b"411 Ib", 10),
                        (b"444alpha", 24), (b"420p10", 20), (b"mono12", 12)]:
        yield (b"YUV4MPEG2 W3 H2 C%s XCOLORRANGE=FULL\n" % space +
               (b"FRAME\n" + bytes(size)) * 2)


def seeds() -> Iterator[bytes]:
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    yield b"e" + exif.tobytes()

    for data in array_files():
        yield PLAIN + data
        yield PLANAR + data
    for data in picture_files(exif.tobytes()):
        for wish in [PLAIN, INDICES, SKIPPING, LETTERBOX]:
            yield wish + data
    for line in LINES:
        yield b"o" + line.encode()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (folder / f"seed{number}").write_bytes(seed)
