# SPDX-License-Identifier: MIT
"""What a picture's samples mean: transparency, indices, depth and inks."""

import io

import numpy as np
import pytest
from PIL import Image

import arrays
from arrays import assert_same
from files import (bmp, decoded, picture, png, put, read, smooth, tiff,
                   written)

WIDTH, HEIGHT = 7, 5
SIZE = dict(width=WIDTH, height=HEIGHT)


def letterbox(command, data, **options):
    got = command.apply("letterbox", put("picture", data),
                        size=(WIDTH, HEIGHT), **options)
    assert "warning" not in command.report
    return got


def labels(rng, count):
    """Class numbers, with a palette that is in no order."""
    image = Image.fromarray(rng.integers(count, size=(HEIGHT, WIDTH),
                                         dtype="u1"), "P")
    image.putpalette(rng.bytes(3 * count))
    return image


def packed(samples, bits):
    """Rows whose high bits come first."""
    digits = samples[..., None] >> np.arange(bits)[::-1] & 1
    return np.packbits(digits.reshape(len(samples), -1), axis=1)


@pytest.mark.parametrize("kind, mode, options", [
    ("PNG", "RGBA", {}), ("PNG", "LA", {}), ("TIFF", "RGBA", {}),
    ("TIFF", "LA", {}), ("WEBP", "RGBA", {"lossless": True}),
    ("PNG", "P", {"transparency": bytes([0, 99, 200])}),
    ("GIF", "P", {"transparency": 1}), ("PNG", "L", {"transparency": 0}),
    ("PNG", "RGB", {"transparency": (0, 0, 0)})])
def test_transparency_shows_the_background(sanitized, rng, kind, mode, options):
    pixels = arrays.noise(rng, (HEIGHT, WIDTH, 4))
    pixels[0] = 0
    image = labels(rng, 4) if mode == "P" else Image.fromarray(pixels)
    data = written(image.convert(mode), kind, **options)
    rgba = Image.open(io.BytesIO(data)).convert("RGBA")
    assert rgba.getextrema()[3][0] == 0

    for background, colour in [(None, "white"), ([9, 99, 199], (9, 99, 199))]:
        want = Image.new("RGB", rgba.size, colour)
        want.paste(rgba, mask=rgba)
        assert_same(letterbox(sanitized, data, background=background),
                    np.asarray(want))
    assert_same(letterbox(sanitized, data, background="none"),
                np.asarray(rgba)[..., :3])


def test_alpha_stays_where_the_output_has_it(sanitized, rng):
    pixels = arrays.noise(rng, (HEIGHT, WIDTH, 4))
    assert_same(sanitized.apply("resize", put("in.png", png(pixels)),
                                size=(WIDTH, HEIGHT)), pixels)
    assert_same(sanitized.apply("letterbox", pixels, size=(WIDTH, HEIGHT)),
                pixels[..., :3])


@pytest.mark.parametrize("kind, count, options", [
    ("PNG", 2, {}), ("PNG", 4, {}), ("PNG", 16, {"transparency": 3}),
    ("PNG", 200, {}), ("GIF", 16, {"optimize": False, "transparency": 3}),
    ("BMP", 200, {}), ("TIFF", 200, {})])
def test_indices_of_a_palette(sanitized, rng, kind, count, options):
    image = labels(rng, count)
    got = sanitized.apply("resize", put("in", written(image, kind, **options)),
                          size=(2 * WIDTH, HEIGHT), filter="nearest",
                          indices=True)
    assert_same(got, np.asarray(image).repeat(2, axis=1))


@pytest.mark.parametrize("bits", [1, 2, 4])
def test_indices_of_few_bits(sanitized, rng, bits):
    numbers = np.asarray(labels(rng, 1 << bits))
    rows, colours = packed(numbers, bits), arrays.noise(rng, (3, 1 << bits))
    gray = tiff([rows], samples=1, bits=bits, photometric=1, **SIZE)
    coloured = tiff([rows], samples=1, bits=bits, photometric=3,
                    palette=colours.ravel().astype(int) << 8, **SIZE)
    files = [gray, coloured]
    if bits != 2:
        files.append(bmp(WIDTH, -HEIGHT, bits, rows,
                         palette=rng.bytes(4 << bits)))
    for data in files:
        assert_same(read(sanitized, data, indices=True), numbers)
    assert_same(read(sanitized, gray), numbers * (255 // (2**bits - 1)))
    assert_same(read(sanitized, coloured), colours.T[numbers])


def test_indices_of_gray_are_not_scaled(sanitized, rng):
    numbers = np.asarray(labels(rng, 2))
    mask = Image.fromarray(numbers.astype(bool))
    for data in [written(mask, "PNG"), written(mask, "PPM"),
                 b"P5 7 5 20\n" + numbers.tobytes(),
                 png(np.dstack([numbers, ~numbers]))]:
        assert_same(read(sanitized, data, indices=True), numbers)


def test_colours_have_no_indices(sanitized, rng):
    sanitized.fails(1, "--indices needs a palette", "orient",
                    put("in.png", png(smooth(rng))), "out.npy", "--indices")


@pytest.mark.parametrize("channels", [1, 3])
def test_netpbm_keeps_16_bits(sanitized, rng, channels):
    deep = arrays.noise(rng, (HEIGHT, WIDTH, channels), "u2").squeeze()
    header = b"P%d 7 5 %%d\n" % (5 if channels == 1 else 6)
    assert_same(read(sanitized, header % 65535 + deep.astype(">u2").tobytes()),
                deep)
    ten_bits = header % 1023 + (deep >> 6).astype(">u2").tobytes()
    assert_same(read(sanitized, ten_bits),
                np.rint((deep >> 6) / 1023 * 65535).astype("u2"))


def test_letterbox_uses_all_16_bits(sanitized, rng):
    heat = arrays.noise(rng, (HEIGHT, WIDTH, 1), "u2")
    for data in [png(heat), picture(heat[..., 0], "TIFF"),
                 b"P5 7 5 65535\n" + heat.astype(">u2").tobytes()]:
        assert_same(letterbox(sanitized, data, type="f32", out_format="gray"),
                    heat[..., 0].astype("f4"))
    assert_same(letterbox(sanitized, png(heat), out_format="gray"),
                (heat[..., 0] >> 8).astype("u1"))


def test_8_bit_operations_take_the_high_bytes_of_colours_only(sanitized, rng):
    deep = arrays.noise(rng, (HEIGHT, WIDTH, 3), "u2")
    assert_same(sanitized.apply("blur", put("in.png", png(deep)), kernel=1),
                decoded(png(deep)))
    assert "warning" not in sanitized.report
    sanitized.fails(1, "16-bit gray would lose its low byte", "blur",
                    put("in.png", png(deep[..., :1])), "out.npy", "--kernel=1")


def test_tiff_of_12_or_64_bits(sanitized, rng):
    gray = dict(samples=1, photometric=1, **SIZE)
    counts = arrays.noise(rng, (HEIGHT, WIDTH), "u2") >> 4
    assert_same(read(sanitized, tiff([packed(counts, 12)], bits=12, **gray)),
                counts)
    assert_same(read(sanitized, tiff([counts / 4], bits=64, sample_format=3,
                                     **gray)), (counts / 4).astype("f4"))


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_premultiplied_alpha_is_undone(sanitized, rng, dtype):
    pixels = arrays.noise(rng, (HEIGHT, WIDTH, 4), dtype)
    pixels[0, :, 3] = 0
    data = tiff([pixels], samples=4, bits=[8 * pixels.itemsize] * 4, extra=1,
                **SIZE)
    assert_same(read(sanitized, data), decoded(data))


def test_a_fourth_band_is_alpha_unless_the_tiff_says_otherwise(sanitized, rng):
    pixels = arrays.noise(rng, (HEIGHT, WIDTH, 4))
    infrared = tiff([pixels], samples=4, extra=0, **SIZE)
    assert_same(read(sanitized, infrared), pixels)
    assert_same(letterbox(sanitized, infrared), pixels[..., :3])
    padded = tiff([pixels & np.uint8([255, 255, 255, 0])], samples=4, extra=0,
                  **SIZE)
    assert_same(read(sanitized, padded), pixels[..., :3])
    assert_same(letterbox(sanitized, tiff([pixels], samples=4, **SIZE)),
                letterbox(sanitized, picture(pixels, "PNG")))
