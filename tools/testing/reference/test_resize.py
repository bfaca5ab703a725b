# SPDX-License-Identifier: MIT
"""Resize beside OpenCV, Pillow and the real-valued formulas."""

from fractions import Fraction

import cv2
import numpy as np
import pytest
from PIL import Image

import arrays
from arrays import assert_same, assert_within, with_channels

pytestmark = pytest.mark.usefixtures("kernels")

COORDS = ["half-pixel", "align-corners", "asymmetric"]
ANY_CHANNELS = ["linear", "nearest", "area", "antialias"]


def opencv(source, size, interpolation=cv2.INTER_LINEAR_EXACT):
    return with_channels(cv2.resize(source, size, interpolation=interpolation))


def positions(src, dst, coords):
    for x in range(dst):
        if coords == "half-pixel":
            yield Fraction((2 * x + 1) * src - dst, 2 * dst)
        elif coords == "asymmetric":
            yield Fraction(x * src, dst)
        else:
            yield Fraction(x * (src - 1), max(dst - 1, 1))


def linear_weights(src, dst, coords, steps=None):
    """With steps, positions are first rounded to that many to a pixel."""
    at = [Fraction(round(p * steps), steps) if steps else p
          for p in positions(src, dst, coords)]
    at = np.clip(np.array(at, float), 0, src - 1)
    return np.maximum(0, 1 - np.abs(at[:, None] - np.arange(src)))


def area_weights(src, dst):
    start, edge = np.arange(dst)[:, None] * src, np.arange(src) * dst
    cover = np.minimum(start + src, edge + dst) - np.maximum(start, edge)
    return np.maximum(cover, 0) / src


def triangle_weights(src, dst):
    centre = (np.arange(dst)[:, None] + 0.5) * src / dst
    distance = np.abs(np.arange(src) + 0.5 - centre) / max(src / dst, 1)
    weights = np.maximum(0, 1 - distance)
    return weights / weights.sum(axis=1, keepdims=True)


def separable(source, size, weights, *more):
    down = weights(source.shape[0], size[1], *more)
    across = weights(source.shape[1], size[0], *more)
    return across @ np.tensordot(down, source.astype(float), 1)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_linear_equals_opencv_exact(tinycv, rng, channels):
    for _ in range(80):
        source, size = arrays.image(rng, 500, channels), arrays.size(rng, 500)
        assert_same(tinycv.apply("resize", source, size=size),
                    opencv(source, size), (source.shape, size))


@pytest.mark.parametrize("axis", [0, 1])
def test_linear_breaks_ties_as_opencv_does(tinycv, rng, axis):
    """Ties need a length with eight more factors of two than its source's."""
    pairs = [(49, 256), (427, 768), (333, 1280)]
    for _ in range(45):
        twos = 2 ** int(rng.integers(3))
        pairs.append((twos * int(rng.integers(1, 900) * 2 + 1),
                      twos * 256 * int(rng.integers(6) * 2 + 1)))

    decided_by_doubles = 0
    for src, dst in pairs:
        line = rng.choice(np.array([0, 255], "uint8"), (4, src, 3))
        source, size = line, (dst, 4)
        if axis == 0:
            source, size = line.swapaxes(0, 1).copy(), (4, dst)
        assert_same(tinycv.apply("resize", source, size=size),
                    opencv(source, size), (src, dst))
        decided_by_doubles += any(
            round(256 * (1 / (dst / src)) * (x + 0.5) - 128) != round(256 * p)
            for x, p in zip(range(64), positions(src, dst, "half-pixel")))
    assert decided_by_doubles >= 10


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_linear_at_video_sizes_and_whole_ratios(tinycv, rng, channels):
    source = arrays.noise(rng, (720, 1280, channels))
    for size in [(640, 360), (320, 180), (256, 144), (416, 234), (1280, 720),
                 (1920, 1080), (2560, 720), (224, 224)]:
        assert_same(tinycv.apply("resize", source, size=size),
                    opencv(source, size), size)


@pytest.mark.parametrize("src, dst", [(16384, 16383), (16383, 16384),
                                      (16384, 1), (3, 16384)])
def test_linear_does_not_drift_at_the_size_limit(tinycv, rng, src, dst):
    for shape, size in ((2, src, 1), (dst, 3)), ((src, 2, 1), (3, dst)):
        source = arrays.noise(rng, shape)
        assert_same(tinycv.apply("resize", source, size=size),
                    opencv(source, size))


def test_linear_is_within_2_of_opencv_default(tinycv, rng):
    for _ in range(25):
        source, size = arrays.image(rng, 300, 3), arrays.size(rng, 300)
        assert_within(tinycv.apply("resize", source, size=size),
                      opencv(source, size, cv2.INTER_LINEAR), 2)


@pytest.mark.parametrize("coords", COORDS)
@pytest.mark.parametrize("dtype", arrays.SMALL_INTEGERS)
def test_linear_is_within_1_of_the_formula(tinycv, rng, dtype, coords):
    for channels in [1, 2, 3, 4, 5, 19]:
        source = arrays.image(rng, 120, channels, dtype)
        size = arrays.size(rng, 120)
        got = tinycv.apply("resize", source, size=size, coords=coords,
                           layout="hwc")
        exact = separable(source, size, linear_weights, coords)
        assert got.dtype == source.dtype
        assert_within(got, np.round(exact), 1, (source.shape, size))


@pytest.mark.parametrize("coords", COORDS[1:])
def test_other_coordinates_round_positions_to_even(tinycv, rng, coords):
    for size in [(512, 513), (513, 512), (1, 1), (77, 30)]:
        source = arrays.noise(rng, (37, 50, 3))
        want = separable(source, size, linear_weights, coords, 256)
        assert_same(tinycv.apply("resize", source, size=size, coords=coords),
                    np.floor(want + 0.5).astype("uint8"), size)


def test_s8_is_the_shifted_u8_result(tinycv, rng):
    for channels in [1, 2, 3, 4] * 3:
        source, size = arrays.image(rng, 200, channels), arrays.size(rng, 200)
        got = tinycv.apply("resize", (source ^ 128).view("int8"), size=size)
        assert_same(got, (opencv(source, size) ^ 128).view("int8"))


@pytest.mark.parametrize("name", [*ANY_CHANNELS, "pillow-bilinear", "bicubic",
                                  "lanczos"])
def test_crop_is_taken_first(tinycv, rng, name):
    for channels in [1, 3, 4, 7 if name in ANY_CHANNELS else 2] * 2:
        source = arrays.noise(rng, (90, 130, channels))
        (part, crop), size = arrays.crop(rng, source), arrays.size(rng, 150)
        got = tinycv.apply("resize", source, size=size, filter=name, crop=crop)
        assert_same(got, tinycv.apply("resize", part, size=size, filter=name,
                                      layout="hwc"))


@pytest.mark.parametrize("coords", COORDS)
@pytest.mark.parametrize("dtype", arrays.ALL_TYPES)
def test_nearest_follows_the_formula(tinycv, rng, dtype, coords):
    bias = 0 if coords == "asymmetric" else Fraction(1, 2)
    for channels in [1, 2, 3, 4, 9]:
        source = arrays.noise(rng, (*arrays.size(rng, 200), channels), dtype)
        size = arrays.size(rng, 200)
        rows, columns = ([int(p + bias) for p in positions(src, dst, coords)]
                         for src, dst in zip(source.shape, size[::-1]))
        got = tinycv.apply("resize", source, size=size, filter="nearest",
                           coords=coords, layout="hwc")
        assert_same(got, source[rows][:, columns], (source.shape, size))


@pytest.mark.parametrize("dtype", arrays.SMALL_INTEGERS)
def test_area_at_whole_ratios_is_the_mean_rounded_half_up(tinycv, rng, dtype):
    ratios = [(2, 2), (3, 3), (4, 4), (1, 2), (200, 3), (5, 130), (128, 128)]
    for across, down in ratios + [arrays.size(rng, 20) for _ in range(8)]:
        width, height = arrays.size(rng, max(3, 300 // max(across, down)))
        channels, count = int(rng.integers(1, 6)), across * down
        source = arrays.harsh(rng, (height * down, width * across, channels),
                              dtype)
        sums = source.reshape(height, down, width, across, channels).sum(
            axis=(1, 3), dtype="int64")
        got = tinycv.apply("resize", source, size=(width, height),
                           filter="area", layout="hwc")
        assert_same(got, ((2 * sums + count) // (2 * count)).astype(dtype),
                    (across, down))


@pytest.mark.parametrize("dtype", arrays.SMALL_INTEGERS)
@pytest.mark.parametrize("name, weights", [("area", area_weights),
                                           ("antialias", triangle_weights)])
def test_filters_are_within_1_of_exact(tinycv, rng, name, weights, dtype):
    for channels in [1, 2, 3, 4, 5, 17] * 3:
        source = arrays.image(rng, 1200 // channels, channels, dtype)
        size = arrays.size(rng, 150)
        got = tinycv.apply("resize", source, size=size, filter=name,
                           layout="hwc")
        assert got.dtype == source.dtype
        assert_within(got, separable(source, size, weights), 1,
                      (source.shape, size))


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16"])
def test_area_is_within_1_of_opencv_when_shrinking(tinycv, rng, dtype):
    for channels in [1, 2, 3, 4] * 4:
        source = arrays.image(rng, 500, channels, dtype)
        size = tuple(arrays.length(rng, n) for n in source.shape[1::-1])
        got = tinycv.apply("resize", source, size=size, filter="area")
        assert_within(got, opencv(source, size, cv2.INTER_AREA), 1,
                      (source.shape, size))


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_antialias_is_within_1_of_pillow(tinycv, rng, channels):
    for _ in range(25):
        source, size = arrays.image(rng, 700, channels), arrays.size(rng, 300)
        planes = [Image.fromarray(source[..., c]).resize(size, Image.BILINEAR)
                  for c in range(channels)]
        got = tinycv.apply("resize", source, size=size, filter="antialias")
        assert_within(got, np.dstack(planes), 1, (source.shape, size))


def test_batches_and_threads_change_nothing(tinycv, rng):
    source = arrays.noise(rng, (3, 600, 800, 3))
    want = np.stack([opencv(image, (999, 501)) for image in source])
    for threads in [1, 3]:
        assert_same(tinycv.apply("resize", source, size=(999, 501),
                                 threads=threads), want)
