# SPDX-License-Identifier: MIT
"""Pillow's filters against it; blur, float bilinear and gray against OpenCV."""

import cv2
import numpy as np
import pytest
from PIL import Image

import arrays

MODES = {"constant": cv2.BORDER_CONSTANT, "replicate": cv2.BORDER_REPLICATE,
         "reflect": cv2.BORDER_REFLECT, "reflect101": cv2.BORDER_REFLECT_101}
PILLOW = {"pillow-bilinear": Image.BILINEAR, "bicubic": Image.BICUBIC,
          "lanczos": Image.LANCZOS}


def pillow(source, size, name):
    """One call for each pass: Pillow 12 swaps them on very tall pictures."""
    return np.dstack([Image.fromarray(plane)
                      .resize((size[0], len(plane)), PILLOW[name])
                      .resize(size, PILLOW[name])
                      for plane in source.transpose(2, 0, 1).copy()])


def assert_equals_pillow(tinycv, source, size, name):
    got = tinycv.apply("resize", source, size=size, filter=name, layout="hwc")
    arrays.assert_same(got, pillow(source, size, name), (source.shape, size))


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("name", PILLOW)
def test_filter_equals_pillow(tinycv, rng, kernels, name, channels):
    for _ in range(40):
        assert_equals_pillow(tinycv, arrays.image(rng, 400, channels),
                             arrays.size(rng, 400), name)


@pytest.mark.parametrize("name", PILLOW)
def test_filter_equals_pillow_at_the_extremes(tinycv, rng, kernels, name):
    pairs = [(1, 1), (16384, 1), (1, 16384), (2, 16384), (16384, 16383)]
    for _ in range(4):
        long, short = int(rng.integers(4000, 16385)), int(rng.integers(1, 5))
        pairs += [(long, short), (short, long)]
    for src, dst in pairs:
        assert_equals_pillow(tinycv, arrays.harsh(rng, (33, src, 1)),
                             (dst, 33), name)
        assert_equals_pillow(tinycv, arrays.harsh(rng, (src, 11, 3)),
                             (12, dst), name)


def test_bilinear_on_floats(tinycv, rng, kernels):
    for _ in range(30):
        shape = (*arrays.size(rng, 60), arrays.length(rng, 30))
        source = rng.uniform(-1, 1, shape).astype("float32")
        size = arrays.size(rng, 150)
        got = tinycv.apply("resize", source, size=size, layout="hwc")
        want = cv2.resize(source.astype(float), size)
        arrays.assert_within(got, arrays.with_channels(want), 1e-5,
                             (shape, size))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_blur(tinycv, rng, kernels, dtype, mode):
    for _ in range(12):
        source = arrays.image(rng, 60, rng.integers(1, 6)).astype(dtype)
        kernel = tuple(2 * length - 1 for length in arrays.size(rng, 40))
        sigma = rng.uniform(0.2, 9, 2).tolist() if rng.integers(2) else [0, 0]
        got = tinycv.apply("blur", source, kernel=kernel, mode=mode,
                           sigma=sigma if sigma[0] else None, layout="hwc")
        # With no sigma, OpenCV has a table for 9 taps. We use the formula.
        sigma = [given or (1.7 if taps == 9 else 0)
                 for given, taps in zip(sigma, kernel)]
        want = source.astype(float)
        for size, each in zip([(kernel[0], 1), (1, kernel[1])], sigma):
            want = cv2.GaussianBlur(want, size, each, borderType=MODES[mode])
        want = arrays.with_channels(want)
        if dtype == "uint8":
            arrays.assert_within(got, np.rint(want), 1, (kernel, sigma))
        else:
            arrays.assert_within(got, want, 255e-5, (kernel, sigma))


def test_gray_equals_opencv(tinycv, rng, kernels):
    source = arrays.noise(rng, (300, 401, 3))
    got = tinycv.apply("resize", source, size=(401, 300), out_format="gray")
    want = cv2.cvtColor(source, cv2.COLOR_RGB2GRAY)
    arrays.assert_same(arrays.with_channels(got), arrays.with_channels(want))
