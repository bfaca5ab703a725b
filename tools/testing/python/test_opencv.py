# SPDX-License-Identifier: MIT
"""Remap, perspective, lenses and Bayer against OpenCV 4.

A guest runs this too, with TINYCV_ENGINE=cpu.
"""

import os

import cv2
import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import assert_equal
from tools.testing.reference import arrays
from tools.testing.reference.geometry import (FILTERS, MODES, assert_nearly,
                                              lens_maps, random_lens,
                                              random_map, random_perspective)

ROUNDS = 10
# OpenCV names a pattern after its second row and column.
BAYER = {"rggb": "BG", "bggr": "RG", "grbg": "GB", "gbrg": "GR"}


@pytest.fixture(autouse=True)
def on_the_engine_that_was_asked_for():
    yield
    assert tinycv.last_engine() == os.environ.get("TINYCV_ENGINE", "user")


def cases(rng, filter, mode, dtype="uint8", least=1):
    """A source, and the same options as tinycv and OpenCV spell them."""
    for turn in range(ROUNDS):
        channels = turn % 4 + 1
        shape = (*np.add(arrays.size(rng, 120), least - 1), channels)
        source = (rng.normal(0, 100, shape).astype(dtype) if dtype == "float32"
                  else arrays.harsh(rng, shape, dtype))
        value = rng.integers(0, 128, channels).tolist()
        ours = {"filter": filter, "mode": mode, "layout": "hwc",
                "value": value if mode == "constant" else None}
        yield source, ours, {"borderMode": MODES[mode], "borderValue": value}


def every_sampling(test):
    return pytest.mark.parametrize("mode", MODES)(
        pytest.mark.parametrize("filter", FILTERS)(test))


@every_sampling
@pytest.mark.parametrize("dtype", ["uint8", "uint16", "float32"])
@pytest.mark.parametrize("fixed", [False, True])
def test_remap(rng, filter, mode, dtype, fixed):
    for source, ours, theirs in cases(rng, filter, mode, dtype):
        maps = cv2.split(random_map(rng, source))
        # OpenCV rounds such a pair the wrong way for nearest.
        if fixed and filter == "linear":
            maps = cv2.convertMaps(*maps, cv2.CV_16SC2)
        got = tinycv.remap(source, *maps, **ours)
        want = cv2.remap(source, *maps, FILTERS[filter], **theirs)
        want = np.atleast_3d(want)
        if dtype == "uint8" or filter == "nearest":
            assert_equal(got, want)
        else:
            assert got.dtype == dtype
            arrays.assert_within(got, want, 1 if dtype == "uint16" else 0.0001)


@every_sampling
@pytest.mark.parametrize("inverse", [False, True])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_perspective(rng, filter, mode, inverse, dtype):
    for source, ours, theirs in cases(rng, filter, mode, dtype):
        size = tuple(rng.integers(30, 100, 2).tolist())
        matrix = random_perspective(rng, source, size)
        if not inverse:
            matrix = np.linalg.inv(matrix)
        got = tinycv.warp(source, size, matrix, inverse=inverse, **ours)
        flags = FILTERS[filter] | cv2.WARP_INVERSE_MAP * inverse
        assert_nearly(got, cv2.warpPerspective(source, matrix, size,
                                               flags=flags, **theirs))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_road_from_above_and_back(rng, sign):
    """OpenCV's matrix has a negative divisor all over the road."""
    matrix = sign * cv2.getPerspectiveTransform(
        np.float32([[85, 50], [107, 50], [180, 100], [10, 100]]),
        np.float32([[0, 0], [40, 0], [40, 60], [0, 60]]))
    frame = arrays.noise(rng, (108, 192, 3))
    above = tinycv.warp(frame, (40, 60), matrix)
    assert_nearly(above, cv2.warpPerspective(frame, matrix, (40, 60)))

    # The horizon crosses this output.
    want = cv2.warpPerspective(above, np.linalg.inv(matrix), (192, 108))
    assert_nearly(tinycv.warp(above, (192, 108), np.linalg.inv(matrix)), want)
    assert_nearly(tinycv.warp(above, (192, 108), matrix, inverse=True), want)


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "float32"])
def test_affine_labels(rng, dtype):
    for source, ours, theirs in cases(rng, "nearest", "constant", dtype):
        matrix = random_perspective(rng, source, (60, 50))[:2]
        got = tinycv.warp(source, (60, 50), matrix, inverse=True, **ours)
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        assert_nearly(got, cv2.warpAffine(source, matrix, (60, 50), flags=flags,
                                          **theirs))


@every_sampling
@pytest.mark.parametrize("count, fisheye", [(4, False), (5, False), (8, False),
                                            (4, True)])
def test_undistort(rng, filter, mode, count, fisheye):
    for source, ours, theirs in cases(rng, filter, mode, least=30):
        size = source.shape[1::-1]
        camera, distortion = random_lens(rng, size, count, fisheye)
        got = tinycv.undistort(source, camera, distortion, fisheye=fisheye,
                               **ours)
        maps = lens_maps(camera, distortion, size, fisheye)
        assert_nearly(got, cv2.remap(source, *maps, FILTERS[filter], **theirs))


@pytest.mark.parametrize("fisheye", [False, True])
def test_a_lens_in_a_letterbox(rng, fisheye):
    for _ in range(ROUNDS):
        size = tuple((2 * rng.integers(20, 70, 2)).tolist())
        frame = arrays.noise(rng, (size[1] * 3 // 2, size[0]))
        camera, distortion = random_lens(rng, size, 4, fisheye)
        got, placement = tinycv.letterbox(
            frame, 64, in_format="nv12", camera=camera, distortion=distortion,
            fisheye=fisheye)

        x, y, width, height = placement.content
        across, down = width / size[0], height / size[1]
        scaling = np.array([[across, 0, (across - 1) / 2],
                            [0, down, (down - 1) / 2], [0, 0, 1]])
        maps = lens_maps(camera, distortion, (width, height), fisheye,
                         scaling @ camera)
        want = np.full_like(got, 114)
        want[y:y + height, x:x + width] = cv2.remap(
            cv2.cvtColor(frame, cv2.COLOR_YUV2RGB_NV12), *maps,
            cv2.INTER_LINEAR, borderValue=[114] * 3)
        assert_nearly(got, want)


def test_crops_by_corners(rng):
    image = arrays.noise(rng, (90, 120, 3))
    plates = (np.array([[20, 20], [100, 20], [100, 60], [20, 60]])
              + rng.uniform(-15, 15, (ROUNDS, 4, 2)))
    batch, placements = tinycv.letterbox_crops(image, plates, (94, 24),
                                               fit="stretch")
    ends = np.array([[0, 0], [94, 0], [94, 24], [0, 24]])
    for plate, got, placement in zip(plates, batch, placements):
        # OpenCV counts from the centre of the first pixel.
        matrix = cv2.getPerspectiveTransform(np.float32(plate - 0.5),
                                             np.float32(ends - 0.5))
        assert_nearly(got, cv2.warpPerspective(image, matrix, (94, 24)))
        assert np.allclose(placement.map_points(ends), plate, atol=0.001)


@pytest.mark.parametrize("pattern", BAYER)
def test_bayer(rng, pattern):
    code = getattr(cv2, f"COLOR_Bayer{BAYER[pattern]}2RGB")
    for _ in range(ROUNDS):
        frame = arrays.harsh(rng, np.add(arrays.size(rng, 120), 2))
        rgb = cv2.cvtColor(frame, code)
        options = {"in_format": f"bayer-{pattern}"}
        assert_equal(tinycv.resize(frame, frame.shape[::-1], **options), rgb)
        positions = random_map(rng, frame)
        assert_equal(tinycv.remap(frame, positions, **options),
                     cv2.remap(rgb, positions, None, cv2.INTER_LINEAR))
        assert_equal(tinycv.letterbox(frame, 48, **options)[0],
                     tinycv.letterbox(rgb, 48)[0])
