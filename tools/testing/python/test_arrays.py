# SPDX-License-Identifier: MIT
"""Arrays that could be misread: channels first, masks and labels."""

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import TURN, assert_equal, call

NEAREST = {"size": 16, "filter": "nearest"}
MOVES = [("resize", NEAREST), ("pool", {"op": "max", "kernel": 2}),
         ("border", {"pad": 2, "value": 1}), ("orient", {"rotate": 90})]


@pytest.mark.parametrize("shape", [(3, 32, 32), (3, 400, 600), (1, 28, 28),
                                   (8, 3, 32, 32), (64, 56, 56), (100, 28, 28)])
def test_channels_first_needs_a_layout(shape):
    array = np.zeros(shape, np.uint8)
    out = np.zeros((*shape[:-3], 16, 16, shape[-1]), np.uint8)
    for job in (lambda: tinycv.resize(array, 16),
                lambda: tinycv.resize(memoryview(array), 16, out=out),
                lambda: tinycv.border(array, 1, in_place=True),
                lambda: tinycv.Recipe(size=16)(array),
                lambda: tinycv.letterbox_crops(array, [(0, 0, 1, 1)], 16)):
        with pytest.raises(tinycv.Refused, match="layout") as caught:
            job()
        assert caught.value.option == "layout"
    assert tinycv.resize(array, 16, layout="chw").shape == (*shape[:-2], 16, 16)
    assert tinycv.resize(array, 16, layout="hwc", out=out) is out


@pytest.mark.parametrize("shape", [(7, 7, 1280), (56, 56, 64), (2, 7, 7, 1280),
                                   (3, 400, 3)])
def test_channels_last_needs_none(shape):
    assert tinycv.resize(np.zeros(shape, np.uint8), 5).shape[-3:] == (
        5, 5, shape[-1])


@pytest.mark.parametrize("dtype", ["?", "i8", "u8", ">i8"])
@pytest.mark.parametrize("operation, options", MOVES)
def test_masks_keep_their_type(rng, operation, options, dtype):
    mask = (rng.integers(0, 3, (9, 13)) * 9000).astype(dtype)
    native = mask.dtype.newbyteorder("=")
    want = call(operation, mask.astype(np.int16), **options).astype(native)
    assert_equal(call(operation, mask, **options), want)
    out = np.zeros_like(want)[::-1]
    assert call(operation, mask, out=out, **options) is out
    assert np.array_equal(out, want)


def test_masks_in_place_and_in_planes():
    masks = np.full((2, 3, 3), -100)
    assert tinycv.border(masks, 1, value=[5, 6], in_place=True,
                         layout="chw") is masks
    assert masks[:, 1].tolist() == [[5, -100, 5], [6, -100, 6]]


def test_the_widest_labels():
    for labels in ([[-2 ** 31, 2 ** 31 - 1]], [[0, 2 ** 32 - 1]]):
        assert tinycv.orient(np.array(labels), flip="h").tolist() == [
            labels[0][::-1]]
    assert tinycv.letterbox(np.array([[65535]]), 1, filter="nearest",
                            type="f32")[0].tolist() == [[65535]]


@pytest.mark.parametrize("dtype, fill, bars", [
    ("?", None, 0), ("i8", None, 255), ("i8", 7, 7)])
def test_a_masks_bars_are_no_label(dtype, fill, bars):
    mask = np.array([[1, 0]], dtype)
    recipe = tinycv.Recipe(size=2, filter="nearest", fill=fill,
                           align="top-left")
    before, want = str(recipe), np.uint8([[1, 0], [bars, bars]])
    assert_equal(recipe(mask)[0], want)
    batch, _ = tinycv.letterbox_crops(mask, [(0, 0, 2, 1)], recipe=recipe)
    assert_equal(batch[0], want)
    assert str(recipe) == before


@pytest.mark.parametrize("dtype", ["?", "i8"])
@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": 4}), ("resize", {**NEAREST, "out_format": "gray"}),
    ("letterbox", {"size": 4}), ("letterbox", {**NEAREST, "std": 255}),
    ("pool", {"op": "avg", "kernel": 2}), ("blur", {"kernel": 3}),
    ("warp", {"size": 4, "transform": TURN}), ("rotl", {"bits": 1})])
def test_labels_are_not_blended(operation, options, dtype):
    with pytest.raises(tinycv.Refused, match="labels.*nearest.*astype"):
        call(operation, np.ones((9, 9, 3), dtype), **options)


@pytest.mark.parametrize("operation, options, labels", [
    ("resize", NEAREST, [2 ** 32]), ("resize", NEAREST, [-1, 2 ** 31]),
    ("letterbox", NEAREST, [256]), ("letterbox", NEAREST, [-1]),
    ("pool", {"op": "max", "kernel": 1}, [2 ** 16])])
def test_labels_that_do_not_fit(operation, options, labels):
    with pytest.raises(tinycv.Refused, match=f"{labels[0]} to {labels[-1]},"):
        call(operation, np.array([labels]), **options)


def test_masked_arrays():
    depth = np.ma.masked_equal(np.float32([[1, 2], [-9, 4]]), -9)
    with pytest.raises(tinycv.Refused, match="filled"):
        tinycv.resize(depth, 4)
    with pytest.raises(tinycv.Refused, match="masked"):
        tinycv.resize(depth.filled(0), 2, out=depth)
    assert tinycv.orient(depth[:1]).tolist() == [[1, 2]]


@pytest.mark.parametrize("given", [[[1, 0, 0], [0, 1, 0]], np.eye(2), {1: 2},
                                   ((1, 0, 0), (0, 1, 0))])
@pytest.mark.parametrize("keyword, choices", [
    ("matrix", "bt601.bt709"), ("range", "limited.full"), ("layout", "hwc"),
    ("in_format", "nv12"), ("in_fields", "top-first"), ("engine", "accel"),
    ("mode", "constant"), ("type", "f32")])
def test_a_matrix_is_no_choice(keyword, choices, given):
    with pytest.raises(tinycv.Refused, match=f"(?s){keyword}.*{choices}"):
        tinycv.warp(np.zeros((4, 4), np.uint8), 8, **{keyword: given})
