# SPDX-License-Identifier: MIT
"""Decoding a JPEG at a fraction of its size, in Python and in the command."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tinycv

ORIENTATION = 274
SMOOTH = {"filter": "pillow-bilinear"}


def scene(width, height):
    """Waves across and down, in which a shift or a flip shows."""
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    planes = [np.sin(x / 23), np.sin(y / 19), np.sin((x + 2 * y) / 61)]
    return Image.fromarray((128 + 100 * np.dstack(planes)).astype(np.uint8))


def save(size, mode="RGB", orientation=None, name="in.jpg", **how):
    if orientation:
        how["exif"] = Image.Exif()
        how["exif"][ORIENTATION] = orientation
    scene(*size).convert(mode).save(name, quality=95, **how)
    return name


def divisor(command):
    found = re.search(r"decoded at 1/(\d)", command.report)
    return int(found[1]) if found else 1


def placing(command):
    return re.sub(r", engine.*|.*decoded at.*\n", "", command.report)


def compare(command, path, operation="letterbox", **options):
    """Returns the divisor, once all but the values is as at full size."""
    recipe = tinycv.Recipe(operation, **options)
    recipe.save("full.recipe")
    full = command.apply(operation, path, recipe="full.recipe")
    printed = placing(command)
    fast = command.apply(operation, path, recipe="full.recipe",
                         fast_decode=True)
    assert placing(command) == printed and fast.shape == full.shape
    assert np.array_equal(fast, full) == (divisor(command) == 1)
    assert np.abs(fast.astype(int) - full).mean() < 5

    image = Image.open(path)
    size = image.size
    got, placement = tinycv.Recipe(operation, **options,
                                   fast_decode=True)(image)
    assert np.array_equal(got, fast) and image.size == size
    want, placed = recipe(image)
    assert np.array_equal(want, full) and placement == placed
    return divisor(command)


@pytest.mark.parametrize("size, wanted", [
    ((80, 60), 8), ((81, 60), 4), ((80, 61), 4), ((160, 120), 4),
    ((161, 10), 2), ((320, 240), 2), ((321, 240), 1), ((900, 20), 1)])
def test_it_never_decodes_below_the_output(command, size, wanted):
    path = save((640, 480))
    assert compare(command, path, "resize", size=size, **SMOOTH) == wanted

    image = Image.open(path)
    image.draft(None, size)
    assert np.array_equal(np.load("out.npy"),
                          image.resize(size, Image.BILINEAR))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientations_of_an_odd_size(command, orientation):
    path = save((803, 610), orientation=orientation)
    assert compare(command, path, size=(60, 40), **SMOOTH) == 8
    assert compare(command, path, size=30, crop=(101, 55, 333, 402),
                   **SMOOTH) > 2
    # Upright, this is 610x803 or 803x610.
    assert compare(command, path, "resize", size=(20, 170),
                   **SMOOTH) == (2 if orientation < 5 else 4)


@pytest.mark.parametrize("mode, how", [
    ("L", {}), ("CMYK", {}), ("RGB", {"progressive": True}),
    ("RGB", {"subsampling": 0}), ("RGB", {"subsampling": 1})])
def test_kinds_of_jpeg(command, mode, how):
    assert compare(command, save((641, 487), mode, **how), size=40,
                   **SMOOTH) == 8


@pytest.mark.parametrize("options, wanted", [
    ({"size": 56, "short_side": 64}, 8),
    ({"size": 100, "fit": "cover"}, 4),
    ({"size": 96, "multiple": 32, "align": "top-left"}, 8),
    ({"size": 900, "no_enlarge": True}, 1),
    ({"size": (75, 100), "rotate": 90, "flip": "h"}, 8),
    ({"size": (100, 75), "rotate": 90, "fit": "stretch"}, 4),
    ({"size": 50, "crop": (8, 16, 100, 100)}, 2),
    ({"size": 50, "crop": (-99, -20, 700, 700), "pad_crop": True}, 4),
    ({"size": 60, "coords": "asymmetric", "filter": "linear"}, 4),
    ({"let": "content.width = floor(width / 10); content.height = 30"}, 8),
    ({"size": (96, 64), "tile": 32, "overview": "last"}, 8),
    ({"size": 128, "content": (0, 0, 40, 30), "tile": 128,
      "overview": "first"}, 4),
    ({"let": "size.width = 64; size.height = 64; overview = width < 400",
      "tile": 32, "overview": "first"}, 8),
    ({"step1": {"let": "content.width = floor(width / 4); content.height = 150",
                **SMOOTH}, "size": 32, "patch": 8}, 4)])
def test_recipes_keep_their_placing(command, options, wanted):
    assert compare(command, save((800, 600)), **{**SMOOTH, **options}) == wanted


@pytest.mark.parametrize("orientation", range(1, 9))
def test_nothing_moves_by_more_than_a_quarter_of_a_pixel(rng, orientation):
    """A ramp's value is its position."""
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    ramp = np.tile(np.arange(249, dtype=np.uint8), (249, 1))
    for values in (ramp, ramp.T):
        Image.fromarray(values).save("in.jpg", quality=100, exif=exif)
        for _ in range(30):
            start, size = int(rng.integers(60)), int(rng.integers(8, 40))
            side = int(rng.integers(120, 250 - start))
            fast, full = (tinycv.resize(
                Image.open("in.jpg"), size, crop=(start, start, side, side),
                fast_decode=on, **SMOOTH)[1:-1, 1:-1].astype(int)
                for on in (True, False))
            assert np.abs(fast - full).max() <= side / size / 4 + 1.5


def test_other_inputs_are_unaffected(command):
    assert compare(command, save((400, 300), name="in.png"), size=20) == 1
    path = save((400, 300))
    loaded = Image.open(path)
    want = tinycv.resize(loaded, 20)
    for given in (loaded, np.asarray(loaded)):
        assert np.array_equal(tinycv.resize(given, 20, fast_decode=True), want)

    drafted = [Image.open(path) for _ in range(2)]
    for image in drafted:
        image.draft(None, (200, 150))
    assert np.array_equal(tinycv.resize(drafted[0], 20, fast_decode=True),
                          tinycv.resize(drafted[1], 20))

    recipe = tinycv.Recipe(size=8, fast_decode=True)
    crops = [(300, 200, 90, 90)]
    assert np.array_equal(
        tinycv.letterbox_crops(Image.open(path), crops, recipe=recipe)[0],
        tinycv.letterbox_crops(loaded, crops, 8)[0])


def test_an_image_from_memory_can_be_used_again():
    image = Image.open(io.BytesIO(Path(save((400, 300))).read_bytes()))
    first = tinycv.resize(image, 20, fast_decode=True)
    assert np.array_equal(tinycv.resize(image, 20, fast_decode=True), first)
    assert np.array_equal(image, Image.open("in.jpg"))


def test_a_stream(command):
    one = Path(save((400, 300))).read_bytes()
    want = command.apply("resize", "in.jpg", size=20, fast_decode=True)
    Path("in.mjpeg").write_bytes(3 * one)
    got = command.apply("resize", "in.mjpeg", size=20, fast_decode=True)
    assert np.array_equal(got, [want] * 3)

    # Both would be decoded to 50x38.
    Path("in.mjpeg").write_bytes(one + Path(save((399, 300))).read_bytes())
    command.fails(1, "399x300, not 400x300", "resize", "in.mjpeg", "new.npy",
                  "--size=20", "--fast-decode")


def test_refusals_are_those_of_the_full_picture(command):
    path = save((400, 300))
    command.fails(1, "the most is 400", "resize", path, "out.npy", "--size=9",
                  "--crop=401x300+0+0", "--fast-decode")
    command.fails(2, "--indices excludes --fast-decode", "resize", path,
                  "out.npy", "--size=9", "--filter=nearest", "--indices",
                  "--fast-decode")
    Path(path).write_bytes(Path(path).read_bytes()[:-2000])
    command.fails(1, "truncated", "resize", path, "out.npy", "--size=9",
                  "--fast-decode")


def test_markers_at_the_ends_of_blocks(command, rng):
    """The command reads a long file in blocks, of 128 KiB."""
    noise = rng.integers(0, 256, (420, 420, 3), np.uint8)
    Image.fromarray(noise).save("in.jpg", quality=100)
    one = Path("in.jpg").read_bytes()
    block = 1 << 17
    assert len(one) > 2 * block
    stream = b"".join(
        one[:-2] + bytes((shift - len(one)) % block) + one[-2:]
        for shift in (-1, 0, 1, 2, 3))
    Path("in.mjpeg").write_bytes(stream)
    assert np.array_equal(command.read("in.mjpeg"),
                          [np.asarray(Image.open("in.jpg"))] * 5)


@pytest.mark.parametrize("orientation, start", [(1, 0), (3, -159)])
def test_the_edge_of_a_padded_picture_stays_put(orientation, start):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    Image.new("L", (641, 641), 255).save("white.jpg", exif=exif)
    full, fast = (
        tinycv.letterbox(Image.open("white.jpg"), 100, fill=0, filter="area",
                         crop=(start, start, 800, 800), pad_crop=True,
                         fast_decode=quickly)[0][50].astype(int)
        for quickly in (False, True))
    assert abs(full - fast).max() <= 256 / 4
