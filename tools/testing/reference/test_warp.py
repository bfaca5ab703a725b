# SPDX-License-Identifier: MIT
"""Warp against OpenCV."""

import cv2
import numpy as np
import pytest

import arrays
import frames

MODES = {"constant": cv2.BORDER_CONSTANT, "replicate": cv2.BORDER_REPLICATE}


def random_transform(rng, source, size):
    """It takes some point of the source to some point of the destination."""
    matrix = rng.normal(0, rng.choice([0.3, 1, 4]), (2, 2))
    if rng.random() < 0.3:
        matrix = np.rint(matrix * 8) / 8
    if abs(np.linalg.det(matrix)) < 0.01:
        matrix = np.eye(2)
    point = rng.integers(0, source.shape[1::-1])
    return np.column_stack([matrix, rng.integers(0, size) - matrix @ point])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_equals_opencv(tinycv, rng, kernels, channels, mode):
    for _ in range(20):
        source, size = arrays.image(rng, 200, channels), arrays.size(rng, 300)
        transform = random_transform(rng, source, size)
        inverse = bool(rng.integers(2))
        if inverse:
            transform = cv2.invertAffineTransform(transform)
        value = rng.integers(0, 256, channels).tolist()
        got = tinycv.apply("warp", source, size=size, mode=mode,
                           transform=transform.ravel().tolist(),
                           inverse=inverse, layout="hwc",
                           value=value if mode == "constant" else None)
        want = cv2.warpAffine(
            source, transform, size, borderMode=MODES[mode], borderValue=value,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP * inverse)
        arrays.assert_same(got, arrays.with_channels(want), transform)


@pytest.mark.parametrize("name", frames.YUV_FORMATS)
def test_frames_are_converted_first(tinycv, rng, name):
    for _ in range(5):
        in_size, size = arrays.size(rng, 100), arrays.size(rng, 100)
        data, rgb = frames.random_frame(rng, name, in_size)
        transform = random_transform(rng, rgb, size)
        got = tinycv.apply("warp", data, in_format=name, in_size=in_size,
                           size=size, transform=transform.ravel().tolist(),
                           out_format="bgr", value=[1, 2, 3])
        want = cv2.warpAffine(rgb[..., ::-1], transform, size,
                              borderValue=(1, 2, 3))
        arrays.assert_same(got, want, transform)
