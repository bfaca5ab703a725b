# SPDX-License-Identifier: MIT
"""Masks, points and boxes, back on the frame."""

import itertools
import pickle
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import assert_equal, collate
from tools.testing.reference.geometry import lens_maps, random_lens

FRAME = np.zeros((45, 70, 3), np.uint8)
PLACINGS = [{}, {"align": "top-left"}, {"fit": "stretch"}, {"fit": "cover"},
            {"short_side": 50, "align": "center-floor"}, {"multiple": 8},
            {"content": (-5, 6, 40, 50)}, {"crop": (9, 4, 33, 38)},
            {"crop": (-8, 20, 50, 40), "pad_crop": True},
            {"size": 96, "no_enlarge": True}]
TURNS = list(itertools.product([0, 90, 180, 270], [None, "h", "v"]))
# Positions are rounded to 1/32 of a mask's pixel.
SLACK = 1 / 50


@pytest.fixture
def placement():
    return tinycv.letterbox(FRAME, 32)[1]


def where_pixels_went(options, content):
    """On the canvas: each frame pixel's centre, and the corners of them all."""
    height, width = FRAME.shape[:2]
    x, y, across, down = options.get("crop", (0, 0, width, height))
    grid = np.dstack(np.mgrid[y:y + down, x:x + across])
    grid = np.rot90(grid, -options["rotate"] // 90)
    if options["flip"]:
        grid = np.flip(grid, "vh".index(options["flip"]))
    sides = grid.shape[1::-1]
    centres = np.dstack(np.indices(grid.shape[:2])[::-1]) + 0.5
    centres = centres / sides * content[2:] + content[:2]

    inside = ((0 <= grid) & (grid < (height, width))).all(2)
    result = np.full((height, width, 2), -99.0)
    result[tuple(grid[inside].T)] = centres[inside]
    half = np.divide(content[2:], sides) / 2
    return result, (centres[inside].min(0) - half,
                    centres[inside].max(0) + half)


@pytest.mark.parametrize("placing", PLACINGS)
@pytest.mark.parametrize("stride", [1, 4])
def test_every_placing_and_turn(placing, stride):
    for rotate, flip in TURNS:
        options = {"size": (48, 40), **placing, "rotate": rotate, "flip": flip}
        tensor, placement = tinycv.letterbox(FRAME, **options)
        sides = np.array(tensor.shape[1::-1]) // stride
        want, (low, high) = (
            np.multiply(each, sides) / tensor.shape[1::-1]
            for each in where_pixels_went(options, placement.content))
        shown = ((SLACK < want) & (want < sides - SLACK)).all(2)
        hidden = ((want < -SLACK) | (sides + SLACK < want)).any(2)
        assert shown.any()

        # Each pixel of this mask holds its own x and y.
        mask = np.indices(sides[::-1])[::-1]
        labels = np.dstack(placement.map_mask(mask, fill=-1))
        assert labels.dtype == mask.dtype and (labels[hidden] == -1).all()
        assert np.abs(labels + 0.5 - want)[shown].max() <= 0.5 + SLACK

        logits = np.dstack(placement.map_mask(np.float32(mask), fill=-9))
        assert (logits[hidden] == -9).all()
        # No pixel that lies wholly in the bars is blended in.
        want = np.clip(want - 0.5, np.floor(np.maximum(low, 0) + 0.001),
                       np.ceil(np.minimum(high, sides) - 0.001) - 1)
        assert np.abs(logits - want)[shown].max() <= SLACK


@pytest.mark.parametrize("rotate, flip", TURNS)
def test_labels_come_back_from_a_larger_tensor(rng, rotate, flip):
    labels = rng.integers(0, 200, FRAME.shape[:2])
    tensor, placement = tinycv.letterbox(labels, 210, filter="nearest",
                                         rotate=rotate, flip=flip)
    assert np.array_equal(placement.map_mask(tensor), labels)


@pytest.mark.parametrize("rotate, flip", TURNS)
def test_labels_turn_with_the_frame(rng, rotate, flip):
    """Even where the centre of a pixel lies exactly between two labels."""
    def turned(array):
        array = np.rot90(array, -rotate // 90)
        return np.flip(array, "vh".index(flip)) if flip else array

    options = {"size": 24, "fit": "stretch"}
    upright = tinycv.letterbox(turned(FRAME), **options)[1]
    placement = tinycv.letterbox(FRAME, rotate=rotate, flip=flip, **options)[1]
    for shape in itertools.product([1, 7, 10, 12, 90], repeat=2):
        mask = rng.integers(0, 999, (*shape, 3), np.uint16)
        assert np.array_equal(turned(placement.map_mask(mask, layout="hwc")),
                              upright.map_mask(mask, layout="hwc"))


@pytest.mark.parametrize("dtype",
                         "? u1 i1 u2 i2 u4 i4 i8 u8 >i8 f2 >f4 f8 >f8".split())
def test_types(rng, placement, dtype):
    mask = rng.integers(0, 100, (16, 16)).astype(dtype)
    filter = "linear" if mask.dtype.kind == "f" else "nearest"
    want = placement.map_mask(np.float32(mask), filter)
    want = want.astype(mask.dtype.newbyteorder("="))
    assert_equal(placement.map_mask(mask), want)
    for out in (np.ones_like(want), np.ones_like(want)[::-1]):
        assert placement.map_mask(np.asfortranarray(mask), out=out) is out
        assert np.array_equal(out, want)


@pytest.mark.parametrize("layout", ["chw", "hwc"])
def test_nearest_keeps_every_bit_of_doubles(rng, layout):
    placement = tinycv.letterbox(FRAME, 32, crop=(9, 4, 33, 38))[1]
    values = np.append(rng.normal(0, 1e100, 75), 0.1)
    indices = np.arange(75).reshape(5, 5, 3)
    want = values[placement.map_mask(indices, fill=-1, layout=layout)]
    assert 0.1 in want
    for mask in (values[indices], values[indices].astype(">f8", order="F")):
        assert_equal(placement.map_mask(mask, "nearest", fill=0.1,
                                        layout=layout), want)


def test_bfloat16_gives_float32(rng, placement):
    mask = np.float32(rng.integers(-99, 99, (8, 8)))
    tensor = SimpleNamespace(dtype="torch.bfloat16", float=mask.copy)
    assert_equal(placement.map_mask(tensor), placement.map_mask(mask))


def test_bytes_are_blended_on_request(rng, placement):
    mask = rng.integers(0, 256, (16, 16), np.uint8)
    want = placement.map_mask(np.float32(mask))
    assert np.abs(placement.map_mask(mask, "linear") - want).max() < 0.51


@pytest.mark.parametrize("count", [0, 1, 3, 8, 21])
def test_dimensions(rng, placement, count):
    masks = rng.normal(0, 1, (2, count, 8, 8)).astype(np.float32)
    want = np.float32([[placement.map_mask(each) for each in image]
                       for image in masks]).reshape(2, count, 45, 70)
    assert_equal(placement.map_mask(masks), want)
    assert_equal(placement.map_mask(masks[1]), want[1])

    last, want = np.moveaxis(masks, 1, -1), np.moveaxis(want, 1, -1)
    assert_equal(placement.map_mask(last, layout="hwc"), want)
    if count <= 4:
        assert_equal(placement.map_mask(last[0]), want[0])
    elif count != 8:
        with pytest.raises(tinycv.Refused, match="layout"):
            placement.map_mask(last)


def test_tensors_of_other_libraries(rng, placement):
    class Tensor:
        def __init__(self, array):
            self.array = array

        def __dlpack__(self, **options):
            return self.array.__dlpack__(**options)

    mask = rng.integers(0, 9, (1, 8, 8))
    out = np.zeros((1, 45, 70), np.int64)
    placement.map_mask(Tensor(mask), out=Tensor(out))
    assert_equal(out, placement.map_mask(mask))


@pytest.mark.parametrize("mask, options, words", [
    (np.ones((8, 8), bool), {"filter": "linear"}, "labels"),
    (np.ones((8, 8), int), {"filter": "linear"}, "labels"),
    (np.ones((8, 8), bool), {"fill": 2}, "0 or 1"),
    (np.ones((8, 8), "u1"), {"fill": -1}, "fill"),
    (np.ones((8, 8), "u1"), {"filter": "area"}, "filter"),
    (np.full((8, 8), 2 ** 40), {}, "fits in"),
    (np.full((8, 8), -1e300), {}, "cannot hold"),
    (np.ones((0, 8), "u1"), {}, "empty"),
    (np.ones(8, "u1"), {}, "not HxW"),
    (np.ones((2, 8, 8), "u1"), {}, "out is")])
def test_refusals(placement, mask, options, words):
    out = np.zeros((45, 70), mask.dtype)
    with pytest.raises(tinycv.Refused, match=words):
        placement.map_mask(mask, out=out, **options)
    assert not out.any()


def test_a_placement_without_its_frame(placement):
    with pytest.raises(tinycv.Refused, match="frame_size"):
        tinycv.Placement(*placement[:4]).map_mask(np.ones((8, 8), bool))


def test_tiles(rng):
    tiles, placement = tinycv.letterbox(FRAME, (70, 45), tile=(35, 15))
    labels = rng.integers(1, 9, (45, 70))
    want = np.zeros_like(labels)
    want[15:30, 35:] = labels[15:30, 35:]
    assert_equal(placement.map_mask(labels), labels)
    assert_equal(placement.tile(3).map_mask(labels[15:30, 35:]), want)


def bent_placements(rng):
    """With the position in the frame that each pixel of the tensor shows."""
    grid = np.dstack(np.indices((45, 70))[::-1]).astype(np.float32)
    for fisheye in (False, True):
        camera, distortion = random_lens(rng, (70, 45), 4, fisheye)
        lens = {"camera": camera, "distortion": distortion, "fisheye": fisheye}
        positions = np.dstack(lens_maps(camera, distortion, (70, 45), fisheye))
        yield tinycv.Recipe("undistort", **lens)(FRAME)[1], positions
        yield (tinycv.letterbox(FRAME, (45, 70), rotate=90, **lens)[1],
               np.rot90(positions, -1))
    matrix = np.array([[0.7, 0.1, 6], [-0.05, 0.8, 7], [0.003, -0.002, 1]])
    positions = cv2.perspectiveTransform(grid, matrix)
    yield tinycv.Recipe("warp", size=(70, 45), transform=matrix,
                        inverse=True)(FRAME)[1], positions
    yield tinycv.letterbox_crops(FRAME, [np.linalg.inv(matrix)],
                                 (70, 45))[1][0], positions


def test_through_a_lens_or_a_perspective(rng):
    for placement, positions in bent_placements(rng):
        placement = pickle.loads(pickle.dumps(placement))
        grid = np.dstack(np.indices(positions.shape[:2])[::-1])
        assert np.allclose(placement.map_points(grid + 0.5), positions + 0.5,
                           atol=0.001)

        part = positions[9:36, 8:40].reshape(-1, 2) + 0.5
        box = np.concatenate([part.min(0), part.max(0)])
        assert np.allclose(placement.map_boxes([8.5, 9.5, 39.5, 35.5]),
                           np.clip(box, 0, [70, 45] * 2), atol=0.05)

        # A mask of the positions brings each pixel of the frame its own.
        back = placement.map_mask(positions, fill=-99, layout="hwc")
        error = np.abs(back - np.dstack(np.indices((45, 70))[::-1])).max(2)
        shown = back[..., 0] != -99
        assert shown.mean() > 0.3 and error[shown].max() < 1
        assert np.median(error[shown]) < SLACK


@pytest.mark.parametrize("lens", [
    {"distortion": (-0.3, 0.1, 0.002, -0.001)},
    {"distortion": (-0.5, 0, 0, 0)},
    {"distortion": (0.05, -0.01, 0, 0), "fisheye": True}])
def test_a_large_frame_through_a_lens(lens):
    """At this size, most positions are guessed from those of their row."""
    size, camera = (499, 301), (280, 290, 251, 149)
    placement = tinycv.Recipe("undistort", camera=camera, **lens)(
        np.zeros(size[::-1], np.uint8))[1]
    grid = np.float32(np.dstack(np.indices(size[::-1])[::-1]) + 0.5)
    found = placement.map_mask(grid, fill=np.nan)
    inner = ((1 < found) & (found < np.subtract(size, 1))).all(2)
    assert np.abs(placement.map_points(found[inner]) - grid[inner]).max() < 0.03

    # No pixel that the picture shows is left out, up to the fold at 229.
    near = np.hypot(*(grid - camera[2:]).T).T < 200
    x, y = placement.map_points(grid[2:-2, 2:-2][near[2:-2, 2:-2]]).T
    assert not np.isnan(found[y.astype(int), x.astype(int)]).any()


def test_collated_placements(rng, placement):
    placements = [tinycv.letterbox(FRAME[9:], 32, rotate=90)[1], placement,
                  *(each for each, _ in bent_placements(rng))]
    batch = collate(placements)
    assert batch.split() == placements
    masks = rng.integers(0, 9, (len(placements), 16, 16))
    for got, each, mask in zip(batch.map_mask(masks), placements, masks):
        assert_equal(got, each.map_mask(mask))
    with pytest.raises(tinycv.Refused, match="of 8 images"):
        batch.map_mask(masks[0])
