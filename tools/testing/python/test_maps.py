# SPDX-License-Identifier: MIT
"""Maps, perspectives and cameras, in the forms that users hold them."""

import pickle

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import CAMERA, LENS, TILT, assert_equal, call

MATRIX = np.array([[40, 0, 18], [0, 42, 11.5], [0, 0, 1]])
# Its numbers are exact as float16.
POSITIONS = np.random.default_rng(1).integers(-16, 300, (9, 14, 2)) / 8
JOBS = [("remap", {"map": POSITIONS}), ("undistort", LENS),
        ("warp", {"size": (14, 9), "transform": TILT})]


@pytest.fixture
def image(rng):
    return rng.integers(1, 256, (23, 37, 3), np.uint8)


def test_the_forms_of_a_map(image):
    x, y = np.moveaxis(POSITIONS, 2, 0)
    np.save("map.npy", POSITIONS)
    np.savez("map.npz", POSITIONS)
    kept = tinycv.Map(np.float32(POSITIONS))
    want = tinycv.remap(image, kept)
    for given in ([POSITIONS], [POSITIONS.astype(">f4")], ["map.npy"],
                  [np.float16(POSITIONS)], [np.asfortranarray(POSITIONS)],
                  [POSITIONS.tolist()], [x, y], [(x, y)], [POSITIONS, None],
                  [(POSITIONS, None)], ["map.npz"]):
        assert_equal(tinycv.remap(image, *given), want)
        assert tinycv.Map(*given) == kept
    assert kept != tinycv.Map(y, x)
    assert_equal(tinycv.remap(image, *np.meshgrid(range(37), range(23))), image)


def test_a_map_is_a_copy(image):
    positions = np.float32(POSITIONS)
    kept, want = tinycv.Map(positions), tinycv.remap(image, positions)
    positions[...] = kept.positions[...] = 0
    assert_equal(tinycv.remap(image, pickle.loads(pickle.dumps(kept))), want)


def test_a_recipe_holds_its_map_but_its_file_does_not(image):
    recipe = tinycv.Recipe("remap", map=POSITIONS, bgr=True)
    want = tinycv.remap(image, POSITIONS)[..., ::-1].copy()
    twin = pickle.loads(pickle.dumps(recipe))
    assert twin == recipe != tinycv.Recipe("remap", map=POSITIONS + 1, bgr=True)
    assert_equal(twin(image)[0], want)
    assert_equal(tinycv.remap(image, recipe=recipe), want)
    recipe.save("saved")
    assert tinycv.Recipe.load("saved", map=POSITIONS) == recipe
    with pytest.raises(tinycv.Refused, match="map"):
        tinycv.Recipe.load("saved")


def test_the_forms_of_a_lens(image):
    want, row = tinycv.undistort(image, **LENS), np.array([LENS["distortion"]])
    for distortion in (row, row.T, np.pad(row[0], (0, 10))):
        assert_equal(tinycv.undistort(image, MATRIX, distortion), want)


@pytest.mark.parametrize("operation, options", JOBS)
@pytest.mark.parametrize("dtype", ["?", "i8", "u8"])
def test_labels_stay_labels(image, operation, options, dtype):
    mask = (image[..., 0].astype(int) % 3 * 70000).astype(dtype)
    options = {**options, "filter": "nearest", "value": 1}
    assert_equal(call(operation, mask, **options),
                 call(operation, np.int32(mask), **options).astype(dtype))
    with pytest.raises(tinycv.Refused, match="labels"):
        call(operation, mask, **{**options, "filter": "linear"})


@pytest.mark.parametrize("operation, options", JOBS)
@pytest.mark.parametrize("dtype", ["u1", "f4"])
@pytest.mark.parametrize("value", [7, [1, 2, 3]])
def test_batches_and_planes(image, operation, options, dtype, value):
    images = np.stack([image, image[::-1]]).astype(dtype)
    options = {**options, "value": value}
    want = np.stack([call(operation, each, **options) for each in images])
    assert_equal(call(operation, images, **options), want)
    planes = np.moveaxis(images, 3, 1)
    for stored in (planes, planes.copy()):
        assert_equal(call(operation, stored, layout="chw", **options),
                     np.moveaxis(want, 3, 1))


@pytest.mark.parametrize("operation, options",
                         JOBS + [("letterbox", {**LENS, "size": 20})])
def test_memory_that_runs_backwards(image, operation, options):
    for axis in range(3):
        view = np.flip(np.flip(image, axis).copy(), axis)
        assert_equal(call(operation, view, **options),
                     call(operation, image, **options))


def spoilt(array, number):
    array = np.array(array, float)
    array.flat[-1] = number
    return array


@pytest.mark.parametrize("operation, options, words", [
    ("remap", {}, "map"),
    ("remap", {"map": spoilt(POSITIONS, np.nan)}, "map"),
    ("remap", {"map": spoilt(POSITIONS, 1e300)}, "map"),
    ("remap", {"map": POSITIONS}, "out is"),
    ("remap", {"map": POSITIONS[..., 0]}, "HxWx2"),
    ("remap", {"map": POSITIONS[None]}, "HxWx2"),
    ("remap", {"map": np.indices((23, 37))}, "HxWx2"),
    ("remap", {"map": {"x": [[1]], "y": [[1]]}}, "map_y"),
    ("remap", {"map": POSITIONS[:0]}, "empty"),
    ("remap", {"map": np.int16(POSITIONS)}, "fixed-point"),
    ("remap", {"map": np.ones((23, 37)), "map_y": np.ones((37, 23))}, "both"),
    ("warp", {"transform": np.ones((3, 3))}, "transform"),
    ("warp", {"transform": np.ones((3, 3)), "inverse": True}, "transform"),
    ("warp", {"transform": spoilt(TILT, np.nan)}, "transform"),
    ("warp", {"transform": TILT, "filter": "area"}, "filter"),
    ("undistort", {"camera": CAMERA}, "distortion"),
    ("undistort", {**LENS, "camera": MATRIX.T}, "camera"),
    ("undistort", {**LENS, "camera": [0, 42, 18, 11]}, "camera"),
    ("undistort", {**LENS, "camera": [900, 900, 960, 540]}, "camera"),
    ("undistort", {**LENS, "camera_size": (74, 46)}, "camera_size"),
    ("undistort", {**LENS, "distortion": [np.nan] * 4}, "distortion"),
    ("undistort", {**LENS, "distortion": [0.1] * 14}, "distortion"),
    ("undistort", {**LENS, "distortion": [0.1] * 5, "fisheye": True},
     "fisheye"),
    ("letterbox", {"distortion": [0.1] * 4}, "camera"),
    ("letterbox", {**LENS, "filter": "bicubic"}, "filter")])
def test_a_refusal_writes_nothing(image, operation, options, words):
    out = np.zeros_like(image)
    if operation in ("warp", "letterbox"):
        options = {**options, "size": (37, 23)}
    with pytest.raises(tinycv.Refused, match=words):
        call(operation, image, out=out, **options)
    assert not out.any()


def test_a_recipe_follows_its_frames(image):
    recipe = tinycv.Recipe(size=16, multiple=4)
    for frame in (image, image, image[:9], image[:, ::-1], image[..., 0]):
        got, want = recipe(frame), tinycv.letterbox(frame, 16, multiple=4)
        assert_equal(got[0], want[0])
        assert got[1] == want[1]
