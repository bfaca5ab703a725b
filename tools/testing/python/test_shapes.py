# SPDX-License-Identifier: MIT
"""Formulas, steps, tiles and patches, against plain calls and NumPy."""

import pickle
import tracemalloc

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import assert_equal, call, collate

TILES = {"size": (48, 32), "tile": 16}
PATCHES = {"size": (24, 16), "patch": 4, "merge": 2, "repeat": 2,
           "planar": True}


@pytest.fixture
def image(rng):
    return rng.integers(0, 256, (37, 53, 3), np.uint8)


def cut(canvas, side):
    height, width, channels = canvas.shape
    return canvas.reshape(height // side, side, width // side, side,
                          channels).swapaxes(1, 2).reshape(-1, side, side,
                                                           channels)


@pytest.mark.parametrize("let", [
    "half = width // 2; content.width = half; content.height = 9",
    "content.width = width // 2\ncontent.height = 9",
    {"content.width": "width // 2", "content.height": np.int64(9)},
])
def test_formulas_give_the_size(image, let):
    size = image.shape[1] // 2, 9
    got, placement = tinycv.letterbox(image, let=let)
    assert_equal(got, tinycv.resize(image, size))
    assert (placement.size, placement.valid) == (size, (0, 0, *size))
    assert (placement.tiles, placement.patches) == ((1, 1), (0, 0))
    assert placement.overview is None and placement.tile(0) == placement


def test_steps_and_their_boxes(image):
    first = {"size": (40, 10), "fit": "stretch", "filter": "area"}
    recipe = tinycv.Recipe(size=20, step1=first)
    assert recipe == tinycv.Recipe(size=20, **{
        f"step1.{name}": value for name, value in first.items()})
    assert recipe == tinycv.Recipe.parse(str(recipe))
    got, placement = pickle.loads(pickle.dumps(recipe))(image)
    assert_equal(got, call("letterbox", call("letterbox", image, **first),
                           size=20))
    x, y, width, height = placement.valid
    assert (x, width, height) == (0, 20, 5)
    assert np.allclose(placement.map_boxes([x, y, x + width, y + height]),
                       [0, 0, *image.shape[1::-1]])


def test_wrong_keywords():
    with pytest.raises(TypeError, match="'step1.planar'"):
        tinycv.Recipe(size=8, step1={"size": 4, "planar": True})
    with pytest.raises(TypeError, match="let takes text or a dict"):
        tinycv.Recipe(size=8, let=3)
    with pytest.raises(tinycv.Refused, match="unknown option") as caught:
        tinycv.Recipe.parse(b"size = 8\nsizes = 9")
    assert caught.value.line == 2
    with pytest.raises(tinycv.Refused, match="one row of pixels"):
        tinycv.letterbox(bytes(64), let="size.width = 8; size.height = 8")


@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize("overview, index", [(None, None), ("first", 0),
                                             ("last", 6)])
def test_tiles(image, planar, overview, index):
    got, placement = tinycv.letterbox(image, **TILES, planar=planar,
                                      overview=overview)
    canvas, whole = tinycv.letterbox(image, TILES["size"])
    want = cut(canvas, 16)
    if overview:
        want = np.insert(want, index, tinycv.resize(image, 16), axis=0)
    assert_equal(got, want.transpose(0, 3, 1, 2) if planar else want)

    placement = pickle.loads(pickle.dumps(placement))
    assert (placement.tiles, placement.overview) == ((3, 2), index)
    assert placement[:5] == whole[:5]
    tile = placement.tile(4 + (index == 0))
    assert tile.size == (16, 16)
    assert np.allclose(tile.map_points([3, 5]), whole.map_points([19, 21]))
    if overview:
        assert np.allclose(placement.tile(index).map_boxes([0, 0, 16, 16]),
                           [0, 0, *image.shape[1::-1]])
    with pytest.raises(tinycv.Refused, match="index"):
        placement.tile(len(got))


def test_the_valid_area_is_within_the_canvas(image):
    _, placement = tinycv.letterbox(image, **TILES, content=(-5, 20, 30, 40))
    assert placement.valid == (0, 20, 25, 12)
    assert [placement.tile(i).valid[2:] for i in (0, 4, -1)] == [
        (16, 0), (9, 12), (0, 12)]


def test_patches(image):
    got, placement = tinycv.letterbox(image, **PATCHES, patch_count=30)
    blocks = cut(call("letterbox", image, size=PATCHES["size"]), 8)
    want = np.concatenate([cut(block, 4) for block in blocks])
    want = want.transpose(0, 3, 1, 2)[:, :, None].repeat(2, 2).reshape(24, -1)
    assert_equal(got, np.pad(want, ((0, 6), (0, 0))))
    assert (placement.patches, placement.size) == ((6, 4), (24, 16))


@pytest.mark.parametrize("options", [
    {**TILES, "overview": "last", "planar": True, "type": "f32"},
    {**TILES, "patch": 8}, PATCHES, {"size": 9, "pad_channels": 4}])
def test_batches_and_out(image, options):
    recipe = tinycv.Recipe(**options)
    frames = np.stack([image, image[::-1], ~image])
    want = np.stack([recipe(frame)[0] for frame in frames])
    assert_equal(recipe(frames)[0], want)
    assert_equal(recipe(frames.transpose(0, 3, 1, 2).copy(), layout="chw")[0],
                 want)

    room = np.zeros((*want.shape, 2), want.dtype)
    for out in np.zeros_like(want), room[..., 1]:
        assert recipe(frames, out=out)[0] is out
        assert np.array_equal(out, want)
    assert not room[..., 0].any()
    assert_equal(recipe(image, out=np.zeros_like(want[:1]))[0], want[:1])
    with pytest.raises(tinycv.Refused, match="shape"):
        recipe(image, out=want[0].ravel())


def test_raw_frames_in_tiles(rng):
    frames = rng.integers(0, 256, (3, 30, 32), np.uint8)
    recipe = tinycv.Recipe(**TILES)
    got, _ = recipe(frames.tobytes(), in_format="nv12", in_size=(32, 20))
    assert_equal(got, np.stack([recipe(each, in_format="nv12")[0]
                                for each in frames]))


def test_crops_in_patches(image):
    crops = [(0, 0, 9, 9), (3, 4, 20, 7)]
    got, placements = tinycv.letterbox_crops(image, crops, **PATCHES)
    for crop, tensor, placement in zip(crops, got, placements):
        want = tinycv.letterbox(image, crop=crop, **PATCHES)
        assert_equal(tensor, want[0])
        assert placement == want[1]


def test_tiles_of_any_number_are_collated(image):
    placements = [
        tinycv.letterbox(image, **{**TILES, "size": size}, overview="last")[1]
        for size in (16, (48, 32))]
    batch = collate(placements)
    assert batch.split() == placements and batch.overview == [1, 6]
    assert list(zip(*batch.valid)) == [each.valid for each in placements]
    assert batch.split()[1].tile(2) == placements[1].tile(2)


def test_types_that_numpy_lacks_or_has(image):
    want = call("letterbox", image, size=8, type="f32")
    assert_equal(call("letterbox", image, size=8, type=np.int16),
                 want.astype(np.int16))
    # Eight bits of precision hold 0 to 255 exactly.
    bits = (want.view(np.uint32) >> 16).astype(np.uint16)
    assert_equal(call("letterbox", image, size=8, type="bf16"), bits)
    assert_equal(call("letterbox", image, size=8, type="bfloat16",
                      out=np.zeros_like(bits)), bits)


@pytest.mark.parametrize("options", [
    {"size": 16000, "tile": 16}, {"size": 16384, "pad_channels": 4096},
    {"let": {"size.width": "width * 1e6", "size.height": 9}}])
def test_absurd_sizes_allocate_nothing(image, options):
    tracemalloc.start()
    try:
        with pytest.raises(tinycv.Refused):
            tinycv.letterbox(image, **options)
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()
