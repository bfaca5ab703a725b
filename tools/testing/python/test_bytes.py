# SPDX-License-Identifier: MIT
"""Keywords give what the command's options do."""

import numpy as np
import pytest

import tinycv

TURN = [0.9, 0.2, -3.5, -0.2, 0.9, 6]
ANY_TYPE = [
    ("resize", {"size": (31, 17), "filter": "nearest", "crop": "20x9+3+2"}),
    ("border", {"pad": [1, 2, 3, 40], "mode": "reflect"}),
    ("border", {"pad": 2, "value": [1, 2, 3]}),
    ("border", {"pad": [1, 2, 3, 4], "value": 7, "in_place": True}),
    ("orient", {"rotate": 90, "flip": "h"}),
    ("orient", {"rotate": 180, "transpose": True}),
    ("rotl", {"bits": 3}),
]
BYTES = [
    ("resize", {"size": 50, "coords": "align-corners"}),
    ("resize", {"size": (9, 7), "filter": "area", "out_format": "bgra"}),
    ("resize", {"size": (9, 7), "filter": "bicubic", "out_format": "gray"}),
    ("pool", {"op": "max", "kernel": (3, 2), "stride": 2, "ceil": True}),
    ("pool", {"op": "avg", "kernel": 3, "pad": [1, 0, 1, 2], "count_pad": True,
              "dilation": (2, 1)}),
    ("pool", {"op": "l2", "global": True}),
    ("blur", {"kernel": (5, 3), "mode": "replicate"}),
    ("blur", {"sigma": [1.5, 0.7]}),
    ("warp", {"size": (30, 20), "transform": TURN, "value": [9, 8, 7]}),
    ("warp", {"size": 16, "transform": TURN, "inverse": True,
              "mode": "replicate"}),
    ("warp", {"size": 16, "transform": TURN, "planar": True, "type": "f32",
              "bgr": True, "mean": 127.5, "std": [1, 2, 3]}),
    ("letterbox", {"size": 64, "planar": True, "type": "f32", "std": 255}),
    ("letterbox", {"size": 64, "multiple": 16, "fill": [1, 2, 3]}),
    ("letterbox", {"size": 16, "short_side": 20, "filter": "antialias",
                   "type": "f16", "mean": [1, 2, 3]}),
    ("letterbox", {"size": 16, "fit": "cover", "align": "top-left",
                   "type": "s8", "out_format": "gray"}),
    ("letterbox", {"size": 16, "fit": "stretch", "type": "s8",
                   "zero_point": 0, "rotate": 270, "flip": "v"}),
    ("letterbox", {"size": 24, "content": "30x20-4+2", "out_format": "rgba",
                   "crop": "30x30-5-6", "pad_crop": True}),
    ("letterbox", {"size": 24, "type": "s8", "scale": 2, "zero_point": -9}),
]
LAYOUTS = [("hwc", (23, 37, 3)), ("hwc", (2, 23, 37, 3)), ("chw", (3, 23, 37)),
           ("chw", (2, 3, 23, 37))]
# Bytes of a 38x22 frame.
FRAMES = {"nv12": 1254, "nv21": 1254, "i420": 1254, "yv12": 1254, "p010": 2508,
          "nv16": 1672, "nv24": 2508, "yuyv": 1672, "uyvy": 1672, "gray": 836,
          "bgr": 2508, "bgra": 3344}


def call(operation, source, **options):
    result = getattr(tinycv, operation)(source, **options)
    return result[0] if operation == "letterbox" else result


def assert_equal(got, want):
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert got.flags.c_contiguous and got.tobytes() == want.tobytes()


@pytest.mark.parametrize("layout, shape", LAYOUTS)
@pytest.mark.parametrize("operation, options", ANY_TYPE + BYTES)
def test_operations(command, rng, operation, options, layout, shape):
    image = rng.integers(0, 256, shape, np.uint8)
    want = command.apply(operation, image, layout=layout, **options)
    assert_equal(call(operation, image, layout=layout, **options), want)


@pytest.mark.parametrize("dtype", "i1 u2 i2 u4 i4 f2 f4 >u2".split())
@pytest.mark.parametrize("operation, options", ANY_TYPE[:3] + ANY_TYPE[4:])
def test_types(command, rng, operation, options, dtype):
    image = rng.integers(0, 100, (23, 37, 3)).astype(dtype)
    assert_equal(call(operation, image, **options),
                 command.apply(operation, image, **options))


def test_wide_types_may_name_the_format_that_they_have(rng):
    image = rng.integers(0, 9999, (23, 37, 3), np.uint16)
    assert_equal(tinycv.resize(image, 9, out_format="rgb"),
                 tinycv.resize(image, 9))
    with pytest.raises(tinycv.Refused, match="u8 only"):
        tinycv.resize(image, 9, out_format="bgr")


@pytest.mark.parametrize("layout, shape", [
    ("hwc", (37,)), ("hwc", (23, 37)), ("hwc", (23, 37, 1)),
    ("hwc", (23, 37, 4)), ("nhw", (5, 23, 37)), ("chw", (1, 23, 37))])
@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": (9, 1)}), ("resize", {"size": 9}),
    ("resize", {"size": 9, "out_format": "gray"}), ("letterbox", {"size": 9}),
    ("letterbox", {"size": 9, "out_format": "gray", "planar": True}),
    ("warp", {"size": 9, "transform": TURN, "planar": True})])
def test_dimensions(command, rng, operation, options, layout, shape):
    image = rng.integers(0, 256, shape, np.uint8)
    assert_equal(call(operation, image, layout=layout, **options),
                 command.apply(operation, image, layout=layout, **options))


@pytest.mark.parametrize("format", FRAMES)
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": (13, 9)}), ("orient", {"rotate": 90}),
    ("letterbox", {"size": 20, "planar": True})])
def test_raw_frames(command, rng, operation, options, format, count):
    frames = rng.bytes(FRAMES[format] * count)
    options = {**options, "in_format": format, "in_size": (38, 22)}
    assert_equal(call(operation, frames, **options),
                 command.apply(operation, frames, **options))


@pytest.mark.parametrize("format, size", [("nv12", 1536), ("i420", 1536),
                                          ("nv24", 3072)])
def test_padded_frames(command, rng, format, size):
    options = {"size": 20, "in_format": format, "in_size": (21, 13),
               "in_stride": 64, "in_rows": 16, "matrix": "bt709",
               "range": "full", "scale_first": True}
    frame = rng.bytes(size)
    assert_equal(call("letterbox", frame, **options),
                 command.apply("letterbox", frame, **options))


@pytest.mark.parametrize("format, shape, dtype", [
    ("nv12", (33, 38), "u1"), ("i420", (33, 38), "u1"),
    ("nv16", (44, 38), "u1"), ("nv24", (66, 38), "u1"),
    ("p010", (33, 38), "u2"), ("yuyv", (22, 38, 2), "u1"),
    ("bgr", (22, 38, 3), "u1")])
def test_frames_with_a_shape(rng, format, shape, dtype):
    raw = rng.bytes(FRAMES[format])
    want = tinycv.resize(raw, 15, in_format=format, in_size=(38, 22))
    frame = np.frombuffer(raw, dtype).reshape(shape)
    padded = np.concatenate([frame, frame], 1)[:, :38]
    for array in (frame, padded, np.asfortranarray(frame)):
        assert_equal(tinycv.resize(array, 15, in_format=format), want)


def test_planes_of_odd_sizes(rng):
    y, u, v = (rng.integers(0, 256, shape, np.uint8)
               for shape in [(7, 9), (4, 5), (4, 5)])
    want = tinycv.resize(y.tobytes() + u.tobytes() + v.tobytes(), 15,
                         in_format="i420", in_size=(9, 7))
    for format, planes in [("i420", (y, u, v)), ("yv12", [y, v, u]),
                           ("nv12", (y, np.dstack([u, v])))]:
        assert_equal(tinycv.resize(planes, 15, in_format=format), want)


@pytest.mark.parametrize("size, shape", [((12, 8), (12, 12)), ((5, 3), (27,))])
@pytest.mark.parametrize("format", ["nv12", "i420"])
def test_frames_as_output(command, rng, format, size, shape):
    frame = rng.bytes(FRAMES["nv21"])
    want = command.ok("resize", "-", "-", "--in-format=nv21", "--in-size=38x22",
                      "--size=%dx%d" % size, "--out-format", format,
                      input=frame).stdout
    got = tinycv.resize(frame, size, in_format="nv21", in_size=(38, 22),
                        out_format=format)
    assert (got.shape, got.tobytes()) == (shape, want)


@pytest.mark.parametrize("count", [0, 1, 300])
def test_crops(rng, count):
    image = rng.integers(0, 256, (60, 80, 3), np.uint8)
    crops = rng.integers(1, 30, (count, 4))
    options = {"size": (8, 6), "planar": True, "type": np.float32}
    batch, placements = tinycv.letterbox_crops(image, crops, **options)
    assert batch.shape == (count, 3, 6, 8) and len(placements) == count
    for crop, got, placement in zip(crops, batch, placements):
        want = tinycv.letterbox(image, crop=crop, **options)
        assert_equal(got, want[0])
        assert placement == want[1]


def test_crops_that_warp_or_fail(rng):
    image = rng.integers(1, 256, (60, 80, 3), np.uint8)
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
