# SPDX-License-Identifier: MIT
"""Frames in the shapes that decoders give, and in those that encoders take."""

import numpy as np
import pytest

import tinycv
from tools.testing.python.calls import LENS, TILT, assert_equal, call

# The shape and the type of a 38x22 frame.
SHAPES = {"nv12": ((33, 38), "u1"), "i420": ((33, 38), "u1"),
          "nv16": ((44, 38), "u1"), "nv24": ((66, 38), "u1"),
          "i422": ((44, 38), "u1"), "i444": ((66, 38), "u1"),
          "p010": ((33, 38), "u2"), "i010": ((33, 38), "u2"),
          "yuyv": ((22, 38, 2), "u1"), "bgr": ((22, 38, 3), "u1")}
ONLY_IN = {"bayer-gbrg": ((22, 38), "u1"), "y210": ((22, 38, 2), "u2"),
           "vuya": ((22, 38, 4), "u1"), "argb": ((22, 38, 4), "u1")}
JOBS = [("resize", {"size": (38, 22)}), ("undistort", LENS),
        ("orient", {"flip": "h"}),
        ("letterbox", {"size": (38, 22), "rotate": 90}),
        ("warp", {"size": (38, 22), "transform": TILT})]


def noise(rng, shape, dtype):
    return rng.integers(0, np.iinfo(dtype).max, shape, dtype)


@pytest.mark.parametrize("format", {**SHAPES, **ONLY_IN})
@pytest.mark.parametrize("operation, options",
                         JOBS + [("border", {"pad": 1})])
def test_frames_with_a_shape(command, rng, format, operation, options):
    frame = noise(rng, *{**SHAPES, **ONLY_IN}[format])
    options = {**options, "in_format": format}
    want = command.apply(operation, frame.tobytes(), in_size=(38, 22),
                         **options)
    padded = np.concatenate([frame, frame], 1)[:, :38]
    for array in (frame, padded, np.asfortranarray(frame)):
        assert_equal(call(operation, array, **options), want)


@pytest.mark.parametrize("format, chroma, dtype", [
    ("i420", (4, 5), "u1"), ("i422", (7, 5), "u1"), ("i444", (7, 9), "u1"),
    ("i010", (4, 5), "u2")])
def test_planes_of_odd_sizes(rng, format, chroma, dtype):
    y, u, v = (noise(rng, shape, dtype) for shape in [(7, 9), chroma, chroma])
    want = tinycv.resize(y.tobytes() + u.tobytes() + v.tobytes(), 15,
                         in_format=format, in_size=(9, 7))
    forms = [(format, (y, u, v))]
    if format == "i420":
        forms += [("yv12", [y, v, u]), ("nv12", (y, np.dstack([u, v])))]
    if format == "i444":
        forms += [(format, np.stack([y, u, v])), (format, np.dstack([y, u, v]))]
    for name, planes in forms:
        assert_equal(tinycv.resize(planes, 15, in_format=name), want)


def test_planes_first_or_last(rng):
    cube = noise(rng, (3, 5, 3), "u1")
    with pytest.raises(tinycv.Refused, match="layout"):
        tinycv.resize(cube, 4, in_format="i444")
    for layout, planes in (("chw", cube), ("hwc", np.moveaxis(cube, 2, 0))):
        got = tinycv.resize(cube, 4, in_format="i444", layout=layout)
        assert_equal(got, tinycv.resize(tuple(planes), 4, in_format="i444",
                                        layout=layout))


def test_what_is_no_mosaic():
    with pytest.raises(tinycv.Refused, match="shape"):
        tinycv.resize(np.zeros((8, 8, 3), "u1"), 4, in_format="bayer-rggb")
    with pytest.raises(TypeError, match="uint16"):
        tinycv.resize(np.zeros((8, 8), "u2"), 4, in_format="bayer-rggb")


@pytest.mark.parametrize("format", [*SHAPES][:-1])
@pytest.mark.parametrize("operation, options", JOBS)
def test_frames_as_output(command, rng, format, operation, options):
    image = noise(rng, (22, 38, 3), "u1")
    np.save("in.npy", image)
    options = {**options, "out_format": format, "matrix": "bt709"}
    want = command.stream(operation, "in.npy", **options)
    got = call(operation, image, **options)
    assert (got.shape, got.dtype, got.tobytes()) == (*SHAPES[format], want)
    assert f"wrote {format}, bt709, limited range" in command.report


@pytest.mark.parametrize("source", ["hwc", "chw", "nv21", "bayer-rggb", "bgr"])
@pytest.mark.parametrize("size, shape", [((12, 8), (12, 12)), ((5, 3), (27,))])
@pytest.mark.parametrize("operation", ["resize", "letterbox"])
def test_batches_as_output(command, rng, source, size, shape, operation):
    options = {"size": size, "out_format": "nv12", "range": "full"}
    if source in ("hwc", "chw"):
        given = noise(rng, (2, 3, 9, 3), "u1")
        np.save("in", given)
        options["layout"] = source
    else:
        given = rng.bytes(2 * {"nv21": 36, "bgr": 72}.get(source, 24))
        open("in.npy", "wb").write(given)
        options |= {"in_format": source, "in_size": (6, 4)}
    got = call(operation, given, **options)
    assert got.shape == (2, *shape)
    assert got.tobytes() == command.stream(operation, "in.npy", **options)


@pytest.mark.parametrize("options, red", [
    ({}, [81, 90, 240]), ({"matrix": "bt709"}, [63, 102, 240]),
    ({"range": "full"}, [76, 85, 255])])
def test_the_matrix_and_the_range_of_an_output(options, red):
    image = np.full((2, 2, 3), (255, 0, 0), np.uint8)
    got = tinycv.resize(image, 2, out_format="i420", **options)
    assert np.abs(got.ravel()[3:] - red).max() <= 1


@pytest.mark.parametrize("format, want", [
    ("bgra", [10, 20, 30, 40]), ("argb", [10, 20, 30, 40]),
    ("abgr", [10, 20, 30, 40]), ("i444", [32, 134, 123])])
def test_the_order_of_a_constant(format, want):
    got = tinycv.warp(np.zeros((2, 2, 3), "u1"), 1, [1, 0, 9, 0, 1, 0],
                      out_format=format, value=[10, 20, 30, 40][:len(want)])
    assert got.ravel().tolist() == want


@pytest.mark.parametrize("name, word, other", [
    ("matrix", "bt709", "bt601"), ("range", "full", "limited")])
def test_ten_bits_with_their_colours_stated_twice(rng, name, word, other):
    frame = rng.integers(0, 1024, (6, 4), "u2")
    options = {"in_format": "i010", "out_format": "i010", name: word}
    assert_equal(tinycv.resize(frame, 4, **options, **{f"out_{name}": word}),
                 frame)
    with pytest.raises(tinycv.Refused, match="would keep only 8 bits"):
        tinycv.resize(frame, 4, **options, **{f"out_{name}": other})


@pytest.mark.parametrize("format, channels, dtype", [
    ("ayuv", 3, "u1"), ("yuyv", 3, "u1"), ("y210", 3, "u2"), ("i410", 3, "u1"),
    ("p010", 2, "u2")])
def test_pixels_of_another_size_are_no_frame(format, channels, dtype):
    with pytest.raises(tinycv.Refused, match="shape"):
        tinycv.resize(np.zeros((12, 8, channels), dtype), 4, in_format=format)
