# SPDX-License-Identifier: MIT
"""Warp, remap and undistort against OpenCV."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import arrays
import frames
from geometry import (MODES, assert_nearly, lens_maps, random_lens, random_map,
                      random_perspective)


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


@pytest.mark.parametrize("name", ["nv12", "yuyv", "bgra"])
@pytest.mark.parametrize("fisheye", [False, True])
def test_streams_of_frames(sanitized, rng, kernels, name, fisheye):
    size = 90, 64
    data, pictures = zip(*(frames.random_frame(rng, name, size)
                           for _ in range(3)))

    def check(subcommand, maps, **options):
        got = sanitized.apply(subcommand, b"".join(data), in_format=name,
                              in_size=size, **options)
        assert_nearly(got, np.stack([cv2.remap(each, *maps, cv2.INTER_LINEAR)
                                     for each in pictures]))

    camera, distortion = random_lens(rng, size, 4 if fisheye else 8, fisheye)
    check("undistort", lens_maps(camera, distortion, size, fisheye),
          camera=camera.flat[[0, 4, 2, 5]].tolist(),
          distortion=distortion.tolist(), fisheye=fisheye)

    np.save("map.npy", random_map(rng, pictures[0]))
    check("remap", (np.load("map.npy"), None), map="map.npy")

    matrix = random_perspective(rng, pictures[0], (50, 40))
    grid = np.float32(np.dstack(np.indices((40, 50))[::-1]))
    check("warp", (cv2.perspectiveTransform(grid, matrix), None), size=(50, 40),
          transform=np.linalg.inv(matrix).ravel().tolist())


@pytest.mark.parametrize("dtype", [*arrays.ALL_TYPES, "int64", "bool"])
def test_labels_of_any_type(tinycv, rng, dtype):
    labels = rng.integers(0, 100, (20, 30), np.int32).astype(dtype)
    np.save("map.npy", random_map(rng, labels))
    got = tinycv.apply("remap", labels, map="map.npy", filter="nearest",
                       value=1)
    want = cv2.remap(labels.astype(np.int32), np.load("map.npy"), None,
                     cv2.INTER_NEAREST, borderValue=1)
    assert np.array_equal(got, want)
    assert got.dtype == {"int64": "int32", "bool": "uint8"}.get(dtype, dtype)


def test_a_palettes_numbers(tinycv, rng):
    labels = rng.integers(0, 9, (20, 30), np.uint8)
    picture = Image.fromarray(labels)
    picture.putpalette(rng.bytes(27))
    picture.save("labels.png")
    got = tinycv.apply("warp", "labels.png", size=(20, 30), filter="nearest",
                       transform=[0, 1, 0, 1, 0, 0, 0, 0, 1], indices=True)
    arrays.assert_same(got, labels.T)


@pytest.mark.parametrize("dtype", "f4 f8 >f4 >f8 f2 i8 >i4 i1 u2".split())
@pytest.mark.parametrize("order", "CF")
def test_maps_as_people_save_them(sanitized, rng, dtype, order):
    source = arrays.noise(rng, (20, 30, 3))
    least = 0 if dtype == "u2" else -3
    positions = rng.uniform(least, 30, (9, 14, 2)).astype(dtype, order)
    want = cv2.remap(source, positions.astype("f4", "C"), None,
                     cv2.INTER_LINEAR)
    np.save("map.npy", positions)
    np.savez_compressed("map.npz", positions)
    for name in ("map.npy", "map.npz"):
        arrays.assert_same(sanitized.apply("remap", source, map=name), want)
        assert "warning" not in sanitized.report


@pytest.mark.parametrize("positions, cause", [
    (np.full((9, 14, 2), np.nan, "f4"), "NaN in row 0"),
    (np.full((9, 14, 2), np.inf, "f2"), "infinit"),
    (np.full((9, 14, 2), 1e300), "does not fit"),
    (np.zeros((9, 14, 2), "i2"), "fixed-point"),
    (np.zeros((2, 9, 14)), "(2, 9, 14); save np.dstack"),
    (np.zeros((1, 9, 14, 2)), "(1, 9, 14, 2); save"),
    (np.zeros((9, 14)), "(9, 14); save"),
    (np.zeros((0, 14, 2)), "empty"),
    (np.zeros((1, 16385, 2)), "too large"),
    (b"1,2\n3,4\n", "no array")])
def test_what_is_no_map(sanitized, positions, cause):
    np.save("in.npy", np.zeros((9, 14), np.uint8))
    Path("out.npy").write_bytes(b"an earlier result")
    if isinstance(positions, bytes):
        Path("map.npy").write_bytes(positions)
    else:
        np.save("map.npy", positions)
    result = sanitized.fails(1, cause, "remap", "in.npy", "out.npy",
                             "--map=map.npy")
    assert result.stderr.startswith(b"tinycv: map.npy: ")
