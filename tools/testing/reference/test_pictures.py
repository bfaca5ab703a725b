# SPDX-License-Identifier: MIT
"""How pictures are recognised, and the formats that are only read."""

import io
import re
import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import arrays
from arrays import assert_same, assert_within
from conftest import BUILD, Command
from files import (ORIENTATION, chunk, decoded, jpeg, little_memory, picture,
                   png, put, refuses, smooth)

KINDS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp", "TIFF": "tif",
         "BMP": "bmp", "PPM": "ppm"}
SHORT, LONG = 3, 4
RGBA_MASKS = struct.pack("<4I", 0xff0000, 0xff00, 0xff, 0xff000000)


@pytest.fixture
def photo(rng):
    return smooth(rng)


def read(command, data):
    return command.read(put("picture", data))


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
    data = b"".join(row.tobytes() + bytes(-row.size % 4) for row in rows)
    start = 14 + len(info)
    return b"BM" + struct.pack("<I4xI", start + len(data), start) + info + data


def tiff(blocks, **changes):
    """Of RGB samples. Pillow writes neither tiles nor separate planes."""
    numbers = dict(width=256, height=257, bits=258, photometric=262,
                   strips=273, samples=277, strip_sizes=279, planar=284,
                   tile_width=322, tile_height=323, tiles=324, tile_sizes=325)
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


@pytest.mark.parametrize("kind", KINDS)
def test_content_decides_whatever_the_name(sanitized, photo, kind):
    data = picture(photo, kind)
    for name in [f"a.{KINDS[kind]}", "a.png", "a.npy", "a.raw", "nameless"]:
        assert_same(sanitized.read(put(name, data)), decoded(data))

    assert sanitized.ok("orient", "-", "-", input=data).stdout == \
        decoded(data).tobytes()
    with open("nameless", "rb") as file:
        assert sanitized.ok("orient", "-", "-", stdin=file).stdout == \
            decoded(data).tobytes()


@pytest.mark.parametrize("kind, mode, options, read_as", [
    ("WEBP", "RGB", {"lossless": True}, None), ("WEBP", "RGBA", {}, None),
    ("BMP", "L", {}, None), ("BMP", "P", {}, "RGB"),
    ("BMP", "RGBA", {}, "RGB"), ("PPM", "L", {}, None),
    ("TIFF", "L", {}, None), ("TIFF", "LA", {}, None),
    ("TIFF", "RGBA", {"compression": "tiff_lzw"}, None),
    ("TIFF", "RGB", {"compression": "tiff_adobe_deflate"}, None),
    ("TIFF", "RGB", {"compression": "jpeg"}, None),
    ("TIFF", "1", {"compression": "group4"}, "L"), ("TIFF", "P", {}, "RGB"),
    ("TIFF", "CMYK", {}, "RGB")])
def test_each_kind_equals_pillow(sanitized, photo, kind, mode, options,
                                 read_as):
    data = picture(np.dstack([photo, photo[::-1, :, 0]]) if "A" in mode
                   else photo, kind, mode, **options)
    assert_same(read(sanitized, data), decoded(data, read_as))


@pytest.mark.parametrize("dtype", ["uint16", "int32", "float32"])
def test_tiff_keeps_its_type(sanitized, rng, dtype):
    pixels = arrays.noise(rng, (9, 14), dtype)
    assert_same(read(sanitized, picture(pixels, "TIFF")), pixels)


def test_tiff_in_tiles_or_planes(sanitized, photo):
    padded = np.pad(photo, [(0, 3), (0, 5), (0, 0)])
    tiles = [padded[y:y + 16, x:x + 16] for y in (0, 16) for x in (0, 16, 32)]
    size, tile = dict(width=43, height=29), dict(tile_width=16, tile_height=16)
    for data in [
            tiff(tiles, **size, **tile),
            tiff(list(photo.transpose(2, 0, 1)), planar=2, **size),
            tiff([one[..., c] for c in range(3) for one in tiles], planar=2,
                 **size, **tile)]:
        assert_same(read(sanitized, data), photo)


def test_bmp_with_later_headers_or_from_the_top(sanitized, rng, photo):
    bgra = arrays.noise(rng, (29, 43, 4))
    version5 = RGBA_MASKS.ljust(84, b"\0")
    colours = arrays.noise(rng, (256, 4))
    for data, want in [
            (bmp(43, -29, 24, photo[..., ::-1]), photo),
            (bmp(43, 29, 24, photo[::-1, :, ::-1], version5), photo),
            (bmp(43, -29, 32, bgra, version5, compression=3),
             bgra[..., [2, 1, 0, 3]]),
            (bmp(43, -29, 8, photo[..., 0], version5, colours.tobytes()),
             colours[photo[..., 0], 2::-1])]:
        assert_same(read(sanitized, data), want)


def test_pgm_as_text_and_with_16_bits(sanitized, rng):
    assert_same(read(sanitized, b"P2 # a comment\n3 1\n15\n0 5 15\n"),
                np.array([[0, 85, 255]], "uint8"))
    deep = arrays.noise(rng, (4, 5), "uint16")
    got = read(sanitized, b"P5 5 4 65535\n" + deep.astype(">u2").tobytes())
    assert_within(got, deep / 257, 0.5)
    assert "warning: samples up to 65535 are scaled to u8" in sanitized.report


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_letterbox_takes_a_16_bit_png(sanitized, rng, channels):
    put("in.png", png(arrays.noise(rng, (6, 7, channels), "uint16")))
    assert_same(sanitized.apply("letterbox", "in.png", size=(7, 6), bgr=True),
                cv2.imread("in.png"))
    assert "warning: 16-bit samples are read as u8" in sanitized.report


@pytest.mark.parametrize("kind", [SHORT, LONG])
@pytest.mark.parametrize("orientation", [3, 5, 6])
def test_orientation_wherever_it_is_stored(sanitized, photo, orientation, kind):
    block = exif(orientation, kind)
    plain, late = png(photo), chunk(b"eXIf", block)
    for data, stored in [
            (png(photo, extra=late), photo),
            (plain[:-12] + late + plain[-12:], photo),
            (jpeg(photo, exif=b"Exif\0\0" + block), decoded(jpeg(photo))),
            (picture(photo, "WEBP", lossless=True, exif=block), photo)]:
        assert_same(read(sanitized, data), upright(stored, orientation))


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientation_of_a_tiff(sanitized, photo, orientation, mode):
    data = picture(photo, "TIFF", mode, tiffinfo={ORIENTATION: orientation})
    assert_same(read(sanitized, data), upright(photo, orientation))


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_only_its_end_marker(sanitized, photo, progressive):
    data = jpeg(photo, progressive=progressive)
    for missing in [1, 2]:
        assert_same(read(sanitized, data[:-missing]), decoded(data))
    refuses(sanitized, "a.jpg", data[:data.rindex(b"\xff\xda")], "truncated")


@pytest.mark.parametrize("encode, padding", [
    (jpeg, b""), (jpeg, bytes(9)), (jpeg, b"\r\n\xff"), (png, b"")])
def test_pictures_end_to_end_are_frames(sanitized, rng, encode, padding):
    parts = [encode(smooth(rng)) for _ in range(3)]
    data = padding.join(parts) + padding
    want = np.stack([decoded(part) for part in parts])
    assert_same(read(sanitized, data), want)
    assert sanitized.ok("orient", "-", "-", input=data).stdout == want.tobytes()
    sanitized.fails(1, "not a batch", "orient", "picture", "out.png")


def test_a_bad_frame_of_mjpeg_is_an_error(sanitized, photo):
    two = jpeg(photo) * 2
    refuses(sanitized, "a.mjpeg", two[:-99], "picture 2: truncated")
    refuses(sanitized, "a.mjpeg", two + jpeg(photo[1:]), "3: it differs")


def test_what_is_left_out_is_said(sanitized, photo):
    pages = dict(save_all=True, append_images=[Image.fromarray(~photo)])
    for data, warning in [
            (jpeg(photo) + jpeg(photo[1:]), "only the first picture"),
            (jpeg(photo) + b"--next\r\n" + jpeg(photo), "after picture 1"),
            (picture(photo, "PPM") * 2, "only the first picture"),
            (picture(photo, "TIFF", **pages), "only the first page")]:
        assert_same(read(sanitized, data), decoded(data))
        assert warning in sanitized.report


def test_damage_that_libtiff_mends_is_said(sanitized, photo):
    data = picture(photo, "TIFF", compression="jpeg")
    read(sanitized, data)
    assert "warning" not in sanitized.report
    at = data.index(b"\xff\xda") + 99
    read(sanitized, data[:at] + b"\xff\xd9" + data[at + 2:])
    assert "warning: the TIFF is damaged" in sanitized.report


def test_a_photograph_with_a_second_view_is_not_a_stream(sanitized, photo):
    data = picture(photo, "MPO", save_all=True,
                   append_images=[Image.fromarray(~photo)])
    assert_same(read(sanitized, data), decoded(data))
    assert "warning" not in sanitized.report


@pytest.mark.parametrize("kind", ["WEBP", "TIFF", "BMP", "PPM"])
def test_truncated_pictures_are_errors(sanitized, photo, kind):
    data = picture(photo, kind)
    cause = "bad TIFF" if kind == "TIFF" else "truncated"
    for kept in [5, 9, len(data) // 2, len(data) - 9]:
        refuses(sanitized, "cut", data[:kept], cause)


DOT = np.zeros((1, 1, 3), "uint8")


@pytest.mark.parametrize("data, cause", [
    (bmp(16000, 16000, 24, DOT), "truncated"),
    (b"P6 16000 16000 255\n123", "truncated"),
    (tiff([DOT], width=16000, height=16000), "bad TIFF"),
    (tiff([DOT], width=1, height=1, tile_width=2**15, tile_height=2**15),
     "bad TIFF"),
    (b"RIFF\xf0\xff\xff\x7fWEBPVP8 ", "truncated"),
    (png(DOT)[:33] + b"\x3b\0\0\0eXIfMM", "truncated")],
    ids=["bmp", "ppm", "tiff", "tile", "webp", "exif"])
def test_a_lying_header_allocates_nothing(tinycv, data, cause):
    refuses(tinycv, "lie", data, cause, preexec_fn=little_memory)


def test_bad_pictures_are_refused_by_cause(sanitized, photo):
    film = io.BytesIO()
    Image.fromarray(photo).save(film, "WEBP", save_all=True,
                                append_images=[Image.fromarray(~photo)])
    for data, cause in [
            (film.getvalue(), "animated"),
            (b"RIFF\x20\0\0\0AVI " + bytes(32), "not in the WebP format"),
            (bmp(2**31 - 1, 1, 24, DOT), "limit 16384"),
            (bmp(1, -2**31, 24, DOT), "limit 16384"),
            (bmp(1, 1, 8, DOT, compression=1), "compressed"),
            (picture(photo, "BMP", "1"), "a 1-bit BMP"),
            (b"P5 99999999999999999999 1 255\n", "limit 16384"),
            (b"P5 0 1 255\n", "width is 0"),
            (b"P5 x", "malformed"),
            (tiff([DOT], width=1, height=16385), "limit 16384")]:
        refuses(sanitized, "bad", data, cause)


def test_a_build_with_no_pictures(tinycv, photo):
    minimal = Command(BUILD / "tests/tinycv-minimal")
    libraries = subprocess.check_output(["ldd", minimal.program], text=True)
    assert "libtinycv" in libraries
    assert not re.search("lib(png|jpeg|turbojpeg|tiff|webp|exif)", libraries)

    assert b"formats: PNG JPEG WebP TIFF BMP" in tinycv.ok("info").stdout
    assert b"formats: Y4M NumPy NPZ IDX gzip raw\n" in minimal.ok("info").stdout
    assert_same(minimal.read(photo), photo)
    minimal.fails(1, "built without PNG", "orient", "in.npy", "out.png")
    for kind in KINDS:
        Path("picture").write_bytes(picture(photo, kind))
        minimal.fails(1, "built without", "orient", "picture", "out.npy")
