# SPDX-License-Identifier: MIT
"""How pictures are recognised, and the formats that are only read."""

import re
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import arrays
from arrays import assert_same
from conftest import BUILD, Command, spell
from files import (LONG, ORIENTATION, SHORT, bmp, chunk, decoded, exif, jpeg,
                   little_memory, picture, png, put, read, refuses, smooth,
                   tiff, upright)

KINDS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp", "TIFF": "tif",
         "BMP": "bmp", "PPM": "ppm"}
XMP = b'<rdf:Description tiff:Orientation="%d"/>'
RGBA_MASKS = struct.pack("<4I", 0xff0000, 0xff00, 0xff, 0xff000000)


@pytest.fixture
def photo(rng):
    return smooth(rng)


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
    ("TIFF", "CMYK", {}, "RGB"), ("TIFF", "RGBX", {}, "RGB"),
    ("TIFF", "PA", {}, "RGBA"), ("GIF", "P", {}, "RGB"),
    ("GIF", "P", {"interlace": False}, "RGB"), ("PPM", "1", {}, "L"),
    ("BMP", "1", {}, "L"), ("JPEG2000", "RGB", {"irreversible": True}, None),
    ("SGI", "RGBA", {}, None)])
def test_each_kind_equals_pillow(sanitized, photo, kind, mode, options,
                                 read_as):
    data = picture(np.dstack([photo, photo[::-1, :, 0]]) if "A" in mode
                   else photo, kind, mode, **options)
    assert_same(read(sanitized, data), decoded(data, read_as))


@pytest.mark.parametrize("name, mode, options", [
    ("a.tga", "RGBA", {}), ("a.tga", "LA", {"rle": True}),
    ("a.pcx", "RGB", {})])
def test_a_file_with_no_signature_goes_by_name(sanitized, rng, name, mode,
                                               options):
    pixels = arrays.noise(rng, (5, 6, len(mode)))
    Image.fromarray(pixels).save(name, **options)
    assert_same(sanitized.read(name), pixels)


def test_qoi_sun_and_psd(sanitized, rng):
    pixels = arrays.noise(rng, (3, 4, 3))
    qoi = (b"qoif" + struct.pack(">IIBB", 4, 3, 3, 0) +
           np.insert(pixels, 0, 0xfe, axis=2).tobytes() + bytes(7) + b"\1")
    for data in [
            qoi,
            struct.pack(">8I", 0x59a66a95, 4, 3, 24, 36, 3, 0, 0) +
            pixels.tobytes(),
            b"8BPS" + struct.pack(">H6xHIIHH14x", 1, 3, 3, 4, 8, 3) +
            pixels.transpose(2, 0, 1).tobytes()]:
        assert_same(read(sanitized, data), pixels)
    refuses(sanitized, "two.qoi", qoi * 2, "end to end")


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


def test_bmp_of_4_or_16_bits_or_with_masks(sanitized, rng):
    colours = arrays.noise(rng, (16, 4)).tobytes()
    shorts, words = (arrays.noise(rng, (5, 7), kind) for kind in ["u2", "u4"])
    for data in [
            bmp(7, 5, 4, arrays.noise(rng, (5, 4)), palette=colours),
            bmp(7, 5, 16, shorts), bmp(7, 5, 32, words),
            bmp(7, 5, 16, shorts, struct.pack("<17I", 0xf800, 0x7e0, 0x1f,
                                              *[0] * 14), compression=3)]:
        assert_same(read(sanitized, data), decoded(data, "RGB"))

    masks = struct.pack("<4I", 0xff << 24, 0xff00, 0xff, 0xff0000)
    assert_same(read(sanitized, bmp(7, -5, 32, words, masks, compression=3)),
                words.view("u1").reshape(5, 7, 4)[..., [3, 1, 0, 2]])


@pytest.mark.parametrize("bits, runs", [
    (8, "0201 0003 02030400 0000  0002 0200 0905 0001"),
    (4, "0211 0003 2340 0000  0002 0200 0955 0001")])
def test_bmp_in_runs(sanitized, rng, bits, runs):
    """A run, literal pixels, a jump, and a run that is too long."""
    colours = arrays.noise(rng, (16, 4))
    data = bmp(5, 2, bits, bytes.fromhex(runs), palette=colours.tobytes(),
               compression=8 // bits)
    want = colours[[[0, 0, 5, 5, 5], [1, 1, 2, 3, 4]], 2::-1]
    assert_same(read(sanitized, data), want)
    refuses(sanitized, "cut", data[:-4], "truncated")


@pytest.mark.parametrize("data", [
    b"P1 3 2\n01 0#\n110", b"P2 # a comment\n3 1\n15\n0 5 15",
    b"P3 1 1 100 30 50 70\n", b"P5 101 1 100\n" + bytes(range(101))],
    ids=["P1", "P2", "P3", "P5"])
def test_netpbm_is_scaled_as_by_pillow(sanitized, data):
    assert_same(read(sanitized, data),
                decoded(data, "L" if data[1] == ord("1") else None))


@pytest.mark.parametrize("order, scale", [("<", b"-1.0"), (">", b"1")])
def test_pfm_is_stored_from_the_bottom(sanitized, rng, order, scale):
    depth = rng.random((3, 4), "f4")
    data = b"Pf\n4 3\n%s\n" % scale + depth.astype(f"{order}f4").tobytes()
    assert_same(read(sanitized, data), depth[::-1])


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


def test_orientation_in_xmp(sanitized, photo):
    xmp = b"http://ns.adobe.com/xap/1.0/\0" + XMP % 6
    segment = b"\xff\xe1" + struct.pack(">H", len(xmp) + 2) + xmp
    plain, tagged = jpeg(photo), jpeg(photo, exif=b"Exif\0\0" + exif(1))
    for data, stored in [
            (plain[:2] + segment + plain[2:], decoded(plain)),
            (picture(photo, "WEBP", lossless=True, xmp=XMP % 6), photo),
            (picture(photo, "TIFF", tiffinfo={700: XMP % 6}), photo)]:
        assert_same(read(sanitized, data), upright(stored, 6))
    # EXIF has the last word.
    assert_same(read(sanitized, tagged[:2] + segment + tagged[2:]),
                decoded(plain))


def test_orientation_in_the_text_of_a_png(sanitized, photo):
    block = b"Exif\0\0" + exif(8)
    profile = b"\nexif\n%8d\n%s\n" % (len(block), block.hex("\n", 9).encode())
    element = b"<tiff:Orientation>8</tiff:Orientation>"
    plain = png(photo)
    for text in [
            chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + XMP % 8),
            chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0en\0\0" +
                  zlib.compress(element)),
            chunk(b"tEXt", b"Raw profile type exif\0" + profile),
            chunk(b"zTXt", b"Raw profile type exif\0\0" +
                  zlib.compress(profile)),
            chunk(b"tEXt", b"exif\0" + block)]:
        for data in [png(photo, extra=text), plain[:-12] + text + plain[-12:]]:
            assert_same(read(sanitized, data), upright(photo, 8))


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


def test_damage_that_libtiff_would_cover_up_is_an_error(sanitized, photo):
    data = picture(photo, "TIFF", compression="jpeg")
    at = data.index(b"\xff\xda") + 99
    refuses(sanitized, "a.tif", data[:at] + b"\xff\xd9" + data[at + 2:],
            "bad TIFF")
    fax = picture(photo, "TIFF", "1", compression="group4")
    refuses(sanitized, "a.tif", fax[:40] + bytes(20) + fax[60:], "bad TIFF")


def test_old_codings_of_tiff_are_sound(sanitized, rng, photo):
    gray = arrays.noise(rng, (4, 5))
    codes = sum(int(code) << 9 * i
                for i, code in enumerate([256, *gray.flat, 257]))
    lzw = np.frombuffer(codes.to_bytes(25, "little"), "u1")
    assert_same(read(sanitized, tiff([lzw], width=5, height=4, samples=1,
                                     photometric=1, compression=5)), gray)

    whole = jpeg(photo, "L")
    assert_same(read(sanitized, tiff([np.frombuffer(whole, "u1")], width=43,
                                     height=29, samples=1, photometric=1,
                                     compression=6)), decoded(whole))


@pytest.mark.parametrize("kind", ["WEBP", "TIFF", "BMP", "PPM", "GIF"])
def test_truncated_pictures_are_errors(sanitized, photo, kind):
    data = picture(photo, kind)
    cause = "bad TIFF" if kind == "TIFF" else "truncated"
    for kept in [12, 15, len(data) // 2, len(data) - 9]:
        refuses(sanitized, "cut", data[:kept], cause)


DOT = np.zeros((1, 1, 3), "uint8")


@pytest.mark.parametrize("data, cause", [
    (bmp(16000, 16000, 24, DOT), "truncated"),
    (b"P6 16000 16000 255\n123", "truncated"),
    (tiff([DOT], width=16000, height=16000), "bad TIFF"),
    (tiff([DOT], width=1, height=1, tile_width=2**15, tile_height=2**15),
     "bad TIFF"),
    (b"RIFF\xf0\xff\xff\x7fWEBPVP8 ", "truncated"),
    (b"GIF89a" + struct.pack("<2H3xB4xHH", 16000, 16000, 44, 16000, 16000) +
     b"\0\2\1\x44", "truncated"),
    (png(DOT)[:33] + b"\x3b\0\0\0eXIfMM", "truncated")],
    ids=["bmp", "ppm", "tiff", "tile", "webp", "gif", "exif"])
def test_a_lying_header_allocates_nothing(tinycv, data, cause):
    refuses(tinycv, "lie", data, cause, preexec_fn=little_memory)


def test_bad_pictures_are_refused_by_cause(sanitized):
    for data, cause in [
            (bmp(2**31 - 1, 1, 24, DOT), "limit 16384"),
            (bmp(1, -2**31, 24, DOT), "limit 16384"),
            (bmp(1, 1, 8, DOT), "no room for a palette"),
            (bmp(1, 1, 16, DOT, struct.pack("<4I", 0xf00, 0xf0, 0xf, 0xf000),
                 compression=3), "neither 5:5:5 nor 5:6:5"),
            (bmp(1, 1, 0, DOT, compression=4), "compression 4"),
            (b"GIF89a" + struct.pack("<2H3xB4xHH", 1, 1, 44, 1, 16385) +
             b"\0\2", "limit 16384"),
            (tiff([DOT], width=1, height=1, photometric=8), "Lab"),
            (b"P5 99999999999999999999 1 255\n", "limit 16384"),
            (b"P5 0 1 255\n", "width is 0"),
            (b"P5 x", "malformed"),
            (tiff([DOT], width=1, height=16385), "limit 16384")]:
        refuses(sanitized, "bad", data, cause)


def test_a_build_with_no_pictures(tinycv, photo):
    minimal = Command(BUILD / "tests/tinycv-minimal")
    libraries = subprocess.check_output(["ldd", minimal.program], text=True)
    assert "libtinycv" in libraries
    assert not re.search("lib(png|jpeg|gif|tiff|webp|exif)", libraries)

    assert b" WebP TIFF GIF Netpbm BMP " in tinycv.ok("info").stdout
    assert b"formats: Netpbm " in minimal.ok("info").stdout
    assert_same(minimal.read(photo), photo)
    minimal.fails(1, "built without PNG", "orient", "in.npy", "out.png")
    assert_same(read(minimal, picture(photo, "PPM")), photo)
    for kind in KINDS.keys() - {"PPM"} | {"GIF"}:
        Path("picture").write_bytes(picture(photo, kind))
        minimal.fails(1, "built without", "orient", "picture", "out.npy")


@pytest.mark.parametrize("options", [{"rescale": "1/255"}, {"std": 255},
                                     {"step1.size": 7}])
@pytest.mark.parametrize("channels", [3, 4])
def test_a_letterbox_for_8_bits_takes_high_bytes(sanitized, rng, channels,
                                                 options):
    deep = rng.integers(0, 1 << 16, (6, 9, channels), np.uint16)
    put("deep.png", png(deep))
    put("high.png", png((deep >> 8).astype(np.uint8)))
    assert np.array_equal(
        sanitized.apply("letterbox", "deep.png", size=8, **options),
        sanitized.apply("letterbox", "high.png", size=8, **options))

    put("gray.png", png(deep[..., :1]))
    result = sanitized.run("letterbox", "gray.png", "out.npy", "--size=8",
                           *spell(options))
    assert result.returncode in (1, 2) and b"16" in result.stderr
