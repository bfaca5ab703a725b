# SPDX-License-Identifier: MIT
"""Many crops of a frame, and the way back to it."""

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import TILT, TURN, assert_equal, collate

MATRIX = np.reshape(TILT, (3, 3))
PLATE = np.array([[10, 8], [50, 12], [48, 30], [12, 24]])


@pytest.fixture
def image(rng):
    return rng.integers(1, 256, (60, 80, 3), np.uint8)


@pytest.mark.parametrize("count", [0, 1, 300])
def test_crops(rng, image, count):
    crops = rng.integers(1, 30, (count, 4))
    options = {"size": (8, 6), "planar": True, "type": np.float32}
    batch, placements = tinycv.letterbox_crops(image, crops, **options)
    assert batch.shape == (count, 3, 6, 8) and len(placements) == count
    for crop, got, placement in zip(crops, batch, placements):
        want = tinycv.letterbox(image, crop=crop, **options)
        assert_equal(got, want[0])
        assert placement == want[1]


def test_crops_that_warp_or_fail(image):
    crops = [np.reshape(TURN, (2, 3)), (5, 5, 0, 0), (70, 0, 20, 20), "9x9+1+1"]
    with pytest.raises(tinycv.Refused, match="crop"):
        tinycv.letterbox_crops(image, crops, 8)
    batch, placements = tinycv.letterbox_crops(image, crops, 8, strict=False)
    assert [bool(p) for p in placements] == [True, False, False, True]
    assert_equal(batch[0], tinycv.warp(image, 8, TURN, value=114))
    assert not batch[1:3].any() and batch[3].all()


def test_a_crop_that_is_inside_out_is_empty():
    _, placements = tinycv.letterbox_crops(
        np.zeros((9, 9, 3), np.uint8), [(5, 5, -2, 3), (1, 1, 4, 4)], 8,
        strict=False)
    assert [bool(p) for p in placements] == [False, True]


def test_a_bad_crop_is_named_among_many():
    crops = [(1, 1, 4, 4)] * 300 + [(8, 0, 4, 4)] + [(1, 1, 4, 4)]
    with pytest.raises(tinycv.Refused, match="crop 300: the width .* is 4"):
        tinycv.letterbox_crops(np.zeros((9, 9, 3), np.uint8), crops, 8)


def test_mapping_back():
    image = np.zeros((100, 200, 3), np.uint8)
    _, placement = tinycv.letterbox(image, 50)
    assert placement.content == tinycv.Rect(0, 12, 50, 25)
    assert placement.crop.width == 200
    boxes = [[5, 17, 10, 22], [-5, 0, 60, 50]]
    assert placement.map_boxes(boxes).tolist() == [[20, 20, 40, 40],
                                                   [0, 0, 200, 100]]
    assert placement.map_boxes([]).size == 0
    _, turned = tinycv.letterbox(image, (50, 100), rotate=90)
    assert turned.map_points([10, 30]).tolist() == [60, 80]


@pytest.mark.parametrize("matrix", [MATRIX[:2], MATRIX, MATRIX.tolist()])
def test_the_shapes_of_a_transform(image, matrix):
    want = tinycv.warp(image, 8, np.ravel(matrix), value=114)
    assert_equal(tinycv.warp(image, 8, matrix, value=114), want)
    assert_equal(tinycv.letterbox_crops(image, [matrix], 8)[0][0], want)


def test_four_corners(image):
    upright = [[10, 5], [42, 5], [42, 21], [10, 21]]
    crops = [(10, 5, 32, 16), upright, PLATE, np.float32(PLATE[:, None]),
             PLATE[::-1], PLATE[[0, 2, 1, 3]], PLATE * np.nan]
    batch, placements = tinycv.letterbox_crops(image, crops, 32, strict=False)
    assert_equal(batch[1], batch[0])
    assert_equal(batch[3], batch[2])
    assert placements[4:] == [None] * 3 and not batch[4:].any()
    assert np.allclose(placements[2].map_boxes([0, 0, 32, 32])[::2], [10, 50],
                       atol=4)


def test_no_crop_blends_labels(image):
    labels = image[..., 0].astype(int) // 128 * 100
    batch, _ = tinycv.letterbox_crops(labels, [MATRIX[:2], MATRIX, PLATE], 32,
                                      filter="nearest")
    assert set(batch.flat) == {0, 100, 255}


def test_corners(image):
    want, placements = tinycv.letterbox_crops(image, [(10, 5, 21, 15)], 8)
    for rows in ([(10, 5, 31, 20)], np.float32([[9.8, 5.4, 30.6, 20.1]])):
        got = tinycv.letterbox_crops(image, rows, 8, corners=True)
        assert_equal(got[0], want)
        assert got[1] == placements
    assert tinycv.letterbox_crops(image, [(0, 0, np.nan, 9), (9, 9, 3, 3)], 8,
                                  corners=True, strict=False)[1] == [None, None]


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("crops, words", [
    ([(10, 5, 30, 20, 0.9, 2)], r"6 numbers.*rows\[:, :4\] with corners"),
    (np.array([(10, 5, 30, 20, 1, 2)] * 2), "6 numbers"),
    ([(10, 5, 30, 20, 0.9)], "5 numbers"),
    ([(10.0, 5.0, 30.0, 20.0)], "corners=True"),
    ([((10, 5), (30, 20))], "each is"),
    ((10, 5, 30, 20), "each is"),
    (MATRIX, "each is"),
    ([MATRIX[:2].T], "each is"),
    ([PLATE.ravel()], "4x2")])
def test_what_is_no_crop(image, crops, words, strict):
    with pytest.raises(tinycv.Refused, match=words):
        tinycv.letterbox_crops(image, crops, 8, strict=strict)


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize("bad", [(0, 0, 0, 0), (70, 0, 20, 20),
                                 np.zeros((2, 3)), np.ones((3, 3)),
                                 PLATE[::-1]])
def test_a_refused_call_has_written_nothing(image, bad, count):
    out = np.zeros((count + 1, 8, 8, 3), np.uint8)
    with pytest.raises(tinycv.Refused, match=f"crop {count}"):
        tinycv.letterbox_crops(image, [(1, 1, 4, 4)] * count + [bad], 8,
                               out=out)
    assert not out.any()


@pytest.mark.parametrize("count", [1, 4])
def test_collated_placements(rng, image, count):
    placements = [tinycv.letterbox(image[n * 9:, n:], 32)[1]
                  for n in range(count)]
    batch = collate(placements)
    assert batch.split() == placements

    boxes = rng.uniform(0, 32, (count, 5, 4))
    want = np.stack([p.map_boxes(b) for p, b in zip(placements, boxes)])
    assert_equal(batch.map_boxes(boxes), want)
    assert_equal(batch.map_points(boxes[..., :2])[-1],
                 placements[-1].map_points(boxes[-1, :, :2]))
    ragged = batch.map_boxes([boxes[n, :n] for n in range(count)])
    assert [r.tolist() for r in ragged] == [want[n, :n].tolist()
                                            for n in range(count)]
    with pytest.raises(tinycv.Refused, match=f"of {count} images"):
        batch.map_boxes(boxes[0])
