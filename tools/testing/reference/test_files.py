# SPDX-License-Identifier: MIT
"""The command's file formats beside Pillow and NumPy, under the sanitizers."""

import io
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import arrays
from arrays import assert_same
from files import (IDX_CODES, ORIENTATION, chunk, idx, jpeg, little_memory, npy,
                   npy_of_shape, png, put, refuses, saved, smooth)


def convert(command, source, target):
    command.ok("rotl", source, target, "--bits=0")
    return target


@pytest.fixture
def photo(rng):
    return smooth(rng)


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_png_of_each_depth_and_colour_type(sanitized, rng, channels, dtype):
    pixels = arrays.noise(rng, (13, 19, channels), dtype)
    want = pixels[..., 0] if channels == 1 else pixels
    for interlaced in [False, True]:
        assert_same(sanitized.read(put("in.png", png(pixels, interlaced))),
                    want)

    written = cv2.imread(convert(sanitized, "out.npy", "out.png"),
                         cv2.IMREAD_UNCHANGED)
    order = {1: 0, 2: [0, 0, 0, 1], 3: [2, 1, 0], 4: [2, 1, 0, 3]}[channels]
    assert_same(written, pixels[..., order])


@pytest.mark.parametrize("mode, options, read_as", [
    ("1", {}, "L"), ("P", {}, "RGB"), ("P", {"bits": 2}, "RGB"),
    ("P", {"transparency": bytes([0, 99, 200])}, "RGBA"),
    ("L", {"transparency": 0}, "LA"),
    ("RGB", {"transparency": (0, 0, 0)}, "RGBA")])
def test_png_palettes_and_transparency(sanitized, photo, mode, options,
                                       read_as):
    photo[:9] = 0
    image = Image.fromarray(photo)
    image = image.quantize(4) if mode == "P" else image.convert(mode)
    image.save("in.png", **options)
    want = Image.open("in.png").convert("RGBA").convert(read_as)
    assert_same(sanitized.read("in.png"), np.asarray(want))


def test_png_gamma_and_broken_profiles_are_ignored(sanitized, photo):
    extra = chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(b"iCCP", b"?")
    assert_same(sanitized.read(put("in.png", png(photo, extra=extra))), photo)


@pytest.mark.parametrize("mode, options", [
    ("RGB", {}), ("RGB", {"subsampling": 0}), ("RGB", {"progressive": True}),
    ("L", {}), ("L", {"progressive": True})])
def test_jpeg_equals_pillow(sanitized, photo, mode, options):
    put("in.jpg", jpeg(photo, mode, **options) + b"what phones append")
    assert_same(sanitized.read("in.jpg"), np.asarray(Image.open("in.jpg")))


def test_cmyk_jpeg_becomes_rgb(sanitized, rng):
    inks = cv2.resize(arrays.noise(rng, (4, 4, 4)), (30, 20))
    Image.fromarray(inks, "CMYK").save("in.jpg")
    cmyk = np.asarray(Image.open("in.jpg")) / 255
    want = np.rint(255 * (1 - cmyk[..., :3]) * (1 - cmyk[..., 3:]))
    assert_same(sanitized.read("in.jpg"), want.astype("uint8"))


@pytest.mark.parametrize("endian", "<>")
@pytest.mark.parametrize("orientation", range(10))
def test_exif_orientation_is_applied(sanitized, photo, orientation, endian):
    exif = Image.Exif()
    exif.endian = endian
    exif[ORIENTATION] = orientation
    data = jpeg(photo, exif=exif.tobytes())
    xmp = b"\xff\xe1\0\6XMP!"
    want = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert_same(sanitized.read(put("in.jpg", data[:2] + xmp + data[2:])),
                np.asarray(want))


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_jpeg_is_written_at_quality_95(sanitized, photo, mode):
    np.save("in.npy", np.asarray(Image.fromarray(photo).convert(mode)))
    want = Image.open(io.BytesIO(jpeg(photo, mode, quality=95)))
    got = Image.open(convert(sanitized, "in.npy", "out.jpg"))
    assert_same(np.asarray(got), np.asarray(want))


@pytest.mark.parametrize("dtype", arrays.ALL_TYPES)
def test_npy_in_any_version_order_and_rank(sanitized, rng, dtype):
    shapes = [(7,), (1, 7), (5, 7, 1), (5, 7, 3), (1, 5, 7, 1), (2, 5, 7, 3)]
    for turn, shape in enumerate(shapes):
        array = arrays.noise(rng, shape, dtype)
        stored = array.byteswap().newbyteorder() if turn % 3 else array
        with open("in.npy", "wb") as file:
            np.lib.format.write_array(
                file, np.asfortranarray(stored) if turn % 2 else stored,
                version=(turn % 3 + 1, 0))
        assert_same(sanitized.read("in.npy"), array)
        assert Path("out.npy").read_bytes() == saved(array)


def test_npy_as_other_writers_spell_it(sanitized):
    header = '{"shape":(2L,3L,),\n "descr":"u1","fortran_order":False}'
    assert_same(sanitized.read(put("in.npy", npy(header, bytes(range(6))))),
                np.arange(6, dtype="uint8").reshape(2, 3))


@pytest.mark.parametrize("dtype", IDX_CODES)
def test_idx_keeps_its_type_and_rank(sanitized, rng, dtype):
    for shape in [(7,), (5, 7), (1, 5, 7), (3, 5, 7), (3, 5, 7, 1),
                  (2, 5, 7, 3)]:
        array = arrays.noise(rng, shape, dtype)
        convert(sanitized, put("in.idx", idx(array)), "out.idx")
        assert Path("out.idx").read_bytes() == idx(array)
        assert_same(sanitized.read("in.idx"),
                    array[..., None] if len(shape) == 3 else array)


def test_three_idx_dimensions_are_a_batch(sanitized, rng, photo):
    digits = arrays.noise(rng, (5, 28, 28))
    sanitized.ok("pool", put("t10k-images-idx3-ubyte", idx(digits)), "out.idx",
                 "--op=max", "--kernel=2x2")
    want = digits.reshape(5, 14, 2, 14, 2).max(axis=(2, 4))
    assert Path("out.idx").read_bytes() == idx(want)

    convert(sanitized, put("in.png", png(photo)), "out.idx")
    assert Path("out.idx").read_bytes() == idx(photo[None])


def test_extensions_in_any_case(sanitized, photo):
    source = put("in.PNG", png(photo))
    for target in ["a.NpY", "b.IDX", "c.Png", "d.JPG", "e.JPEG", "f.npy"]:
        source = convert(sanitized, source, target)
    assert_same(np.asarray(Image.open("c.Png")), photo)
    assert_same(np.load("f.npy"), np.asarray(Image.open("e.JPEG")))


DOT = np.zeros((1, 1, 3), "uint8")
WHOLE_FILES = {
    "a.png": png, "interlaced.png": lambda pixels: png(pixels, True),
    "a.jpg": jpeg, "progressive.jpg": lambda p: jpeg(p, progressive=True),
    "a.npy": saved, "a.idx": lambda pixels: idx(pixels[None]),
}
LYING_FILES = {
    "a.png": png(DOT, size=(16000, 16000)),
    "interlaced.png": png(DOT, True, (16000, 16000)),
    "a.jpg": jpeg(DOT, size=(16000, 16000)),
    "progressive.jpg": jpeg(DOT, size=(16000, 16000), progressive=True),
    "a.npy": npy_of_shape((16000, 16000, 3), b"123"),
    "a.idx": idx(DOT, (3, 16000, 16000)),
}
BAD_FILES = [
    ("wide.png", png(DOT, size=(2**31 - 1, 1)), "limit 16384"),
    ("tall.jpg", jpeg(DOT, size=(1, 16385)), "limit 16384"),
    ("wide.npy", npy_of_shape((1, 2**32 + 1)), "limit 16384"),
    ("endless.npy", npy_of_shape((10**30, 1)), "limit 16384"),
    ("deep.npy", npy_of_shape((1, 1, 4097)), "limit 4096"),
    ("vast.npy", npy_of_shape((2**20, 2**14, 2**14, 2**12)), "too large"),
    ("many.idx", idx(DOT, (2**32 - 1, 1, 1)), "number of images"),
    ("zero.npy", saved(np.zeros((0, 3), "uint8")), "height is 0"),
    ("scalar.npy", saved(np.uint8(1)), "scalar"),
    ("five.npy", saved(np.zeros([1] * 5, "uint8")), "dimensions"),
    ("five.idx", idx(DOT, [1] * 5), "5 dimensions"),
    ("complex.npy", saved(np.zeros((1, 1), "complex64")), "complex64"),
    ("pickle.npy", saved(np.zeros((1, 1), object)), "object"),
    ("record.npy", saved(np.zeros((1, 1), "u1,u1")), "structured"),
    ("future.npy", npy("{}", version=b"\4\0"), "version 4.0"),
    ("header.npy", b"\x93NUMPY\2\0\xff\xff\xff\xff", "header has 4294967295"),
    ("negative.npy", npy_of_shape((-1, 2)), "malformed"),
    ("keyless.npy", npy("{'descr': '|u1'}"), "no 'fortran_order'"),
    ("escape.npy", npy("{'\x1b[2J': 1}"), "'?[2J'"),
    ("excess.npy", saved(DOT) + b"!", "more than the 3 data bytes"),
    ("checksum.png", png(DOT)[:-13] + b"!" + png(DOT)[-12:], "CRC"),
    ("text.png", b"<html>", "not in the PNG format"),
    ("text.jpg", b"<html>", "not in the JPEG format"),
    ("text.npy", b"<html>", "not in the NumPy format"),
    ("text.idx", b"<html>", "not in the IDX format"),
    ("a.txt", b"some text", "unsupported format"),
    ("a.yuv", bytes(range(16, 64)), "need --in-format and --in-size"),
]


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_truncated_files_are_errors(sanitized, photo, name):
    data = WHOLE_FILES[name](photo)
    refuses(sanitized, name, b"", "empty")
    for kept in [3, 9, 18, len(data) // 2, len(data) - 20, len(data) - 3]:
        refuses(sanitized, name, data[:kept], "truncated")


def test_a_jpeg_that_ends_early_is_not_filled_with_gray(sanitized, photo):
    refuses(sanitized, "a.jpg", jpeg(photo)[:-150] + b"\xff\xd9", "truncated")


@pytest.mark.parametrize("name", LYING_FILES)
def test_a_lying_header_allocates_nothing(tinycv, name):
    refuses(tinycv, name, LYING_FILES[name], "truncated",
            preexec_fn=little_memory)


@pytest.mark.parametrize("name, data, cause", BAD_FILES,
                         ids=[name for name, _, _ in BAD_FILES])
def test_bad_files_are_refused_by_cause(sanitized, name, data, cause):
    refuses(sanitized, name, data, cause)


@pytest.mark.parametrize("shape, dtype, target, cause", [
    ((2, 2), "float32", "out.png", "not f32"),
    ((2, 2, 5), "uint8", "out.png", "not 5"),
    ((2, 2, 2, 3), "uint8", "out.png", "batch"),
    ((2, 2), "uint16", "out.jpg", "not u16"),
    ((2, 2, 4), "uint8", "out.jpg", "alpha"),
    ((2, 2), "float16", "out.idx", "no f16")])
def test_nothing_is_dropped_to_fit_a_format(sanitized, shape, dtype, target,
                                            cause):
    np.save("in.npy", np.zeros(shape, dtype))
    sanitized.fails(1, cause, "rotl", "in.npy", target, "--bits=0")
