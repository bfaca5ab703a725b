# SPDX-License-Identifier: MIT
"""Border, orient and rotl beside OpenCV and NumPy."""

import itertools

import cv2
import numpy as np
import pytest

import arrays
from arrays import assert_same, with_channels

pytestmark = pytest.mark.usefixtures("kernels")

# The name of each border mode in OpenCV and in numpy.pad().
MODES = {
    "constant": (cv2.BORDER_CONSTANT, "constant"),
    "replicate": (cv2.BORDER_REPLICATE, "edge"),
    "reflect": (cv2.BORDER_REFLECT, "symmetric"),
    "reflect101": (cv2.BORDER_REFLECT_101, "reflect"),
    "wrap": (cv2.BORDER_WRAP, "wrap"),
}


def opencv_border(source, pad, mode, value=0):
    top, right, bottom, left = pad
    return with_channels(cv2.copyMakeBorder(source, top, bottom, left, right,
                                            MODES[mode][0], value=value))


@pytest.mark.parametrize("mode", MODES)
def test_border_equals_opencv_even_wider_than_the_image(tinycv, rng, mode):
    for channels in [1, 2, 3, 4] * 4:
        source = arrays.noise(rng, (*arrays.size(rng, 80), channels))
        pad = [arrays.length(rng, 90) - 1 for _ in range(4)]
        value = rng.integers(256, size=channels).tolist()
        got = tinycv.apply("border", source, pad=pad, mode=mode,
                           value=value if mode == "constant" else None)
        assert_same(got, opencv_border(source, pad, mode, value),
                    (source.shape, pad))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("dtype", arrays.ALL_TYPES)
def test_border_of_every_type_copying_and_in_place(tinycv, rng, dtype, mode):
    source = arrays.noise(rng, (2, 9, 11, arrays.length(rng, 40)), dtype)
    top, right, bottom, left = pad = rng.integers(9, size=4).tolist()
    want = np.pad(source, [(0, 0), (top, bottom), (left, right), (0, 0)],
                  MODES[mode][1])
    assert_same(tinycv.apply("border", source, pad=pad, mode=mode,
                             layout="hwc"), want)

    framed = arrays.noise(rng, want.shape, dtype)
    framed[:, top:top + 9, left:left + 11] = source
    assert_same(tinycv.apply("border", framed, pad=pad, mode=mode,
                             layout="hwc", in_place=True), want)


@pytest.mark.parametrize("dtype, value", [
    ("int8", [-128, 127, -1]), ("uint16", [65535, 1, 256]),
    ("int16", [-32768, 32767, -2]), ("uint32", [2**32 - 1, 1, 2**31]),
    ("int32", [-2**31, 2**31 - 1, -3]), ("float16", [0.1, -65504, 6e-8]),
    ("float32", [0.1, -np.inf, -0.0]), ("uint8", [9]), ("float32", [-1.5])])
def test_border_values_keep_their_meaning(tinycv, dtype, value):
    source = np.ones((1, 1, 3 if len(value) > 1 else 7), dtype)
    want = np.full((3, 3, source.shape[2]), np.array(value, dtype))
    want[1, 1] = 1
    assert_same(tinycv.apply("border", source, pad=[1] * 4, value=value), want)


@pytest.mark.parametrize("dtype, channels", [
    ("uint8", 1), ("uint8", 3), ("int8", 4), ("float16", 1), ("uint16", 3),
    ("float32", 2), ("int32", 5)])
def test_orient_rotates_then_flips_then_transposes(tinycv, rng, dtype,
                                                   channels):
    source = arrays.noise(rng, (37, 70, channels), dtype)
    for turns, flip, transpose in itertools.product(
            range(4), ["", "h", "v", "hv"], [False, True]):
        want = np.rot90(source, -turns)
        want = np.flip(want, [{"v": 0, "h": 1}[way] for way in flip])
        got = tinycv.apply("orient", source, rotate=90 * turns or None,
                           flip=flip or None, transpose=transpose)
        assert_same(got, want.swapaxes(0, 1) if transpose else want,
                    (turns, flip, transpose))


def test_clockwise_is_what_opencv_calls_so(tinycv, rng):
    source = arrays.noise(rng, (5, 8, 3))
    assert_same(tinycv.apply("orient", source, rotate=90),
                cv2.rotate(source, cv2.ROTATE_90_CLOCKWISE))


@pytest.mark.parametrize("dtype", arrays.ALL_TYPES)
def test_rotl_rotates_modulo_the_width(tinycv, rng, dtype):
    source = arrays.noise(rng, (3, 45, 3), dtype)
    unsigned, width = f"u{source.itemsize}", 8 * source.itemsize
    wide = source.view(unsigned).astype(object)
    for bits in [0, 1, 4, width // 2, width - 1, width, width + 3, 2**32 - 1]:
        turn = bits % width
        want = (wide << turn | wide >> width - turn) % 2**width
        assert_same(tinycv.apply("rotl", source, bits=bits),
                    want.astype(unsigned).view(dtype), bits)
