# SPDX-License-Identifier: MIT
"""Keywords give what the command's options do."""

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import LENS, TILT, TURN, assert_equal, call

ANY_TYPE = [
    ("resize", {"size": (31, 17), "filter": "nearest", "crop": "20x9+3+2"}),
    ("border", {"pad": [1, 2, 3, 40], "mode": "reflect"}),
    ("border", {"pad": 2, "value": [1, 2, 3]}),
    ("border", {"pad": [1, 2, 3, 4], "value": 7, "in_place": True}),
    ("orient", {"rotate": 90, "flip": "h"}),
    ("orient", {"rotate": 180, "transpose": True}),
    ("rotl", {"bits": 3}),
    ("warp", {"size": (30, 20), "transform": TILT, "filter": "nearest"}),
    ("undistort", {**LENS, "fisheye": True, "filter": "nearest", "value": 9}),
]
BYTES = [
    ("resize", {"size": 50, "coords": "align-corners"}),
    ("resize", {"size": (9, 7), "filter": "area", "out_format": "bgra"}),
    ("resize", {"size": (9, 7), "filter": "bicubic", "out_format": "gray"}),
    ("orient", {"rotate": 90, "out_format": "bgr"}),
    ("orient", {"flip": "h", "out_format": "argb"}),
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
    ("warp", {"size": 16, "transform": TILT, "planar": True, "type": "s8"}),
    ("undistort", {**LENS, "mode": "replicate", "rescale": "1/255"}),
    ("letterbox", {**LENS, "size": 32, "rotate": 90, "camera_size": (37, 23)}),
    ("letterbox", {"size": 64, "planar": True, "type": "f32", "std": 255}),
    ("letterbox", {"size": 64, "multiple": 16, "fill": [1, 2, 3]}),
    ("letterbox", {"size": 16, "short_side": 20, "filter": "antialias",
                   "type": "f16", "mean": [1, 2, 3]}),
    ("letterbox", {"size": 16, "fit": "cover", "align": "top-left",
                   "type": "s8", "out_format": "gray"}),
    ("letterbox", {"size": 16, "fit": "stretch", "type": "s8",
                   "zero_point": -100, "rotate": 270, "flip": "v"}),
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


@pytest.mark.parametrize("format", ["nv12", "yuyv", "bgr"])
@pytest.mark.parametrize("scan", [
    {"in_aspect": "64:45"}, {"in_fields": "top-first"},
    {"in_aspect": "1:2", "in_fields": "bottom-first"}])
@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": (13, 9)}), ("orient", {"rotate": 90}),
    ("warp", {"size": 9, "transform": TURN}),
    ("letterbox", {"size": 40, "multiple": 4})])
def test_frames_as_shown(command, rng, operation, options, scan, format):
    frame = rng.bytes(FRAMES[format] * 24 // 22)
    options = {**options, **scan, "in_format": format, "in_size": (38, 24)}
    assert_equal(call(operation, frame, **options),
                 command.apply(operation, frame, **options))


def test_pixels_that_are_not_square():
    frame = np.zeros((576 * 3 // 2, 720), np.uint8)
    _, placement = tinycv.letterbox(frame, 640, in_format="nv12",
                                    in_aspect=(64, 45))
    assert placement.content == (0, 140, 640, 360)
    assert placement.map_boxes([0, 140, 320, 320]).tolist() == [0, 0, 360, 288]


@pytest.mark.parametrize("height", [8, 10])
def test_fields_are_not_mixed(height):
    luma = np.full((height, 8), 81, np.uint8)
    chroma = np.tile(np.array([[90, 240], [240, 110]], np.uint8),
                     (-(-height // 4), 4))
    red, blue = (tinycv.resize((luma[:2], chroma[n:n + 1]), 1,
                               in_format="nv12")[0, 0] for n in (0, 1))
    options = {"size": (8, height), "in_format": "nv12",
               "in_fields": "bottom-first"}
    both = tinycv.resize((luma, chroma), **options)
    assert (both[::2] == red).all() and (both[1::2] == blue).all()
    assert (tinycv.letterbox((luma, chroma), **options)[0] == blue).all()
    if height % 4:
        with pytest.raises(tinycv.Refused, match="needs 6"):
            tinycv.resize((luma, chroma[:5]), **options)
        with pytest.raises(tinycv.Refused, match="in_fields"):
            tinycv.resize(np.vstack([luma, chroma[:5]]), **options)
    else:
        stacked = np.vstack([luma, chroma])
        assert_equal(tinycv.resize(stacked, out_format="nv12", **options),
                     stacked)


def test_a_model_cards_numbers(rng):
    image = rng.integers(0, 256, (9, 9, 3), np.uint8)
    card = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
    want = ((image / 255 - card["mean"]) / card["std"]).astype(np.float32)
    for rescale in (1 / 255, "1/255"):
        got, _ = tinycv.letterbox(image, 9, rescale=rescale, **card)
        assert got.dtype == want.dtype and np.allclose(got, want, atol=1e-6)
    assert tinycv.letterbox(image, 9, rescale=1, **card)[0].max() > 1000
    for job in (lambda: tinycv.letterbox(image, 9, **card),
                lambda: tinycv.warp(image, 9, TURN, **card),
                lambda: tinycv.letterbox_crops(image, ["4x4+0+0"], 9, **card),
                lambda: tinycv.Recipe(size=9, **card)(image)):
        with pytest.raises(tinycv.Refused, match="rescale"):
            job()


@pytest.mark.parametrize("mean, std", [(None, 255), (128, None)])
def test_normalised_values_are_floats(rng, mean, std):
    image = rng.integers(0, 256, (9, 9, 3), np.uint8)
    want = ((image - float(mean or 0)) / (std or 1)).astype(np.float32)
    assert_equal(tinycv.letterbox(image, 9, mean=mean, std=std)[0], want)
    with pytest.raises(tinycv.Refused, match="integer tensor"):
        tinycv.letterbox(image, 9, mean=mean, std=std, type="u8")


@pytest.mark.parametrize("shape", [(9, 13), (9, 13, 3), (9, 13, 4)])
@pytest.mark.parametrize("dtype", ["<u2", ">u2"])
def test_sixteen_bits_through_letterbox(command, rng, shape, dtype):
    image = rng.integers(0, 65536, shape).astype(dtype)
    rgb = np.atleast_3d(image)[..., :3]
    assert (tinycv.letterbox(image, (13, 9), type="f32")[0] == rgb).all()
    assert (tinycv.letterbox(image, (13, 9))[0] == rgb >> 8).all()
    options = {"size": 20, "mean": 30000, "std": 9000, "fill": 1000}
    want = command.apply("letterbox", image, **options)
    assert_equal(call("letterbox", image, **options), want)
    batch, _ = tinycv.letterbox_crops(image, [(0, 0, 13, 9)], **options)
    assert_equal(batch[0], want)


@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": (13, 9)}), ("orient", {"rotate": 90}),
    ("letterbox", {"size": 20, "type": "f32"})])
def test_gray16_frames(rng, operation, options):
    frames = rng.integers(0, 65536, (3, 22, 38), np.uint16)
    want = call(operation, frames, layout="nhw", **options)
    options = {**options, "in_format": "gray16"}
    assert_equal(call(operation, frames[0], **options), want[0])
    for raw in (frames, frames.tobytes()):
        assert_equal(call(operation, raw, in_size=(38, 22), **options), want)


def test_pytorchs_types():
    class Dtype:
        """NumPy makes nothing of PyTorch's, which prints like this."""

        def __repr__(self):
            return "torch.float16"

    tensor, _ = tinycv.letterbox(np.zeros((4, 4), np.uint8), 4, type=Dtype())
    assert tensor.dtype == np.float16
