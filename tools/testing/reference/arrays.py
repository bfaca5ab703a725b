# SPDX-License-Identifier: MIT
"""Seeded inputs, and comparisons that say where arrays differ."""

import numpy as np

ALL_TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float16",
             "float32"]
SMALL_INTEGERS = ALL_TYPES[:4]


def noise(rng, shape, dtype="uint8"):
    """Every bit pattern, so floats include NaNs and subnormals."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(rng.bytes(size), dtype).reshape(shape).copy()


def harsh(rng, shape, dtype="uint8"):
    """Noise or, half of the time, only the two extremes of an integer type."""
    if rng.random() < 0.5:
        return noise(rng, shape, dtype)
    limits = np.iinfo(dtype)
    return rng.choice(np.array([limits.min, limits.max], dtype), shape)


def length(rng, most):
    """1 to most, with short and long ones alike common."""
    return int(np.exp(rng.uniform(0, np.log(most + 1))))


def size(rng, most):
    return length(rng, most), length(rng, most)


def image(rng, most, channels, dtype="uint8"):
    return harsh(rng, (*size(rng, most), channels), dtype)


def crop(rng, source):
    """A random part of an image, and its spelling as an option."""
    height, width = source.shape[:2]
    x, y = rng.integers(width), rng.integers(height)
    w, h = rng.integers(1, width - x + 1), rng.integers(1, height - y + 1)
    return source[y:y + h, x:x + w].copy(), f"{w}x{h}+{x}+{y}"


def with_channels(array):
    """OpenCV and Pillow drop a channel axis of length 1."""
    return np.atleast_3d(np.asarray(array))


def assert_same(got, want, note=""):
    """The same shape, type and bits."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype), note
    bits = f"u{got.itemsize}"
    np.testing.assert_array_equal(got.view(bits), want.view(bits), str(note))


def assert_within(got, want, bound, note=""):
    assert got.shape == want.shape, note
    error = np.abs(got.astype(float) - want.astype(float))
    assert error.max() <= bound, (note, np.argwhere(error > bound)[0])
