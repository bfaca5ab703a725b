# SPDX-License-Identifier: MIT
"""Seeded maps, perspectives and lenses, as OpenCV takes them."""

import cv2
import numpy as np

MODES = {"constant": cv2.BORDER_CONSTANT, "replicate": cv2.BORDER_REPLICATE}
FILTERS = {"linear": cv2.INTER_LINEAR, "nearest": cv2.INTER_NEAREST}


def random_map(rng, source):
    """Scattered or smooth, and partly outside. Every other has many ties."""
    shape = rng.integers(1, 90, 2)
    sides = np.array(source.shape[1::-1])
    if rng.random() < 0.5:
        positions = rng.uniform(-3, sides + 2, (*shape, 2))
    else:
        grid = np.dstack(np.indices(shape)[::-1]) / shape[::-1]
        positions = (grid + np.sin(7 * grid[..., ::-1]) / 9) * sides
    if rng.random() < 0.5:
        positions = np.rint(positions * 64) / 64
    positions[rng.random(shape) < 0.01] = rng.choice([-30000, 30000], 2)
    return positions.astype(np.float32)


def random_perspective(rng, source, size):
    """From an output of @size to about the source, with no horizon in view."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    corners = (square + rng.uniform(-0.2, 0.2, (4, 2))) * source.shape[1::-1]
    return cv2.getPerspectiveTransform(
        np.float32(square * size),
        np.float32(np.roll(corners, rng.integers(4), 0)))


def random_lens(rng, size, count, fisheye):
    focus = rng.uniform(0.4 if fisheye else 0.7, 1.1) * max(size)
    fx, fy = rng.uniform(0.95, 1.05, 2) * focus
    cx, cy = rng.uniform(0.45, 0.55, 2) * size
    spread = [0.05] * 4 if fisheye else [0.3, 0.1, 0.01, 0.01] + [0.05] * 4
    return (np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]]),
            rng.uniform(-1, 1, count) * spread[:count])


def lens_maps(camera, distortion, size, fisheye, new_camera=None):
    module = cv2.fisheye if fisheye else cv2
    return module.initUndistortRectifyMap(
        camera, distortion, np.eye(3),
        camera if new_camera is None else new_camera, size, cv2.CV_32FC1)


def assert_nearly(got, want):
    """99% of the elements are equal, or for floats of about 100 very close."""
    want = np.atleast_3d(want)
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert np.isclose(got, want, rtol=0, atol=0.0001).mean() >= 0.99
