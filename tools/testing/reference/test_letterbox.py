# SPDX-License-Identifier: MIT
"""Colour conversion and letterbox beside OpenCV's chain of calls."""

import cv2
import numpy as np
import pytest

import arrays
import frames
from arrays import assert_same, assert_within

pytestmark = pytest.mark.usefixtures("kernels")

TYPES = {"u8": "uint8", "s8": "int8", "f16": "float16", "f32": "float32"}


def exact_resize(rgb, size):
    return cv2.resize(rgb, size, interpolation=cv2.INTER_LINEAR_EXACT)


def chain(rgb, size, fill=(114, 114, 114), resize=exact_resize):
    """Returns the letterbox, and its content as the command reports it."""
    height, width = rgb.shape[:2]
    ratio = min(size[0] / width, size[1] / height)
    w, h = max(1, round(width * ratio)), max(1, round(height * ratio))
    x, y = (size[0] - w) // 2, (size[1] - h) // 2
    boxed = cv2.copyMakeBorder(resize(rgb, (w, h)), y, size[1] - h - y, x,
                               size[0] - w - x, cv2.BORDER_CONSTANT,
                               value=fill)
    return boxed, f"content {w}x{h}+{x}+{y}\n"


def every_chroma(rng):
    """YUV planes in which every U meets every V, under random luma."""
    u, v = np.meshgrid(*[np.arange(256, dtype="uint8")] * 2)
    return arrays.noise(rng, (512, 512)), u, v


def convert(tinycv, planes, **options):
    return tinycv.apply("resize", frames.pack("i420", *planes),
                        in_format="i420", in_size=(512, 512), size=(512, 512),
                        **options)


def test_bt601_equals_opencv_for_every_chroma(tinycv, rng):
    planes = every_chroma(rng)
    assert_same(convert(tinycv, planes), frames.opencv_rgb("i420", *planes))


@pytest.mark.parametrize("matrix, span", [("bt601", "full"),
                                          ("bt709", "limited"),
                                          ("bt709", "full")])
def test_other_matrices_follow_the_standards(tinycv, rng, matrix, span):
    planes = every_chroma(rng)
    kr, kb = (0.299, 0.114) if matrix == "bt601" else (0.2126, 0.0722)
    kg = 1 - kr - kb
    luma, chroma, black = (1, 1, 0) if span == "full" else (
        255 / 219, 255 / 224, 16)
    weights = np.array([
        [luma, 0, 2 * (1 - kr) * chroma],
        [luma, -2 * (1 - kb) * kb / kg * chroma,
         -2 * (1 - kr) * kr / kg * chroma],
        [luma, 2 * (1 - kb) * chroma, 0]])
    yuv = np.dstack([np.maximum(planes[0].astype(int) - black, 0)] + [
        plane.astype(int).repeat(2, 0).repeat(2, 1) - 128
        for plane in planes[1:]])

    fixed = (yuv @ np.round(weights.T * 2**20).astype(int) + 2**19) >> 20
    got = convert(tinycv, planes, matrix=matrix, range=span)
    assert_same(got, fixed.clip(0, 255).astype("uint8"))
    assert_within(got, (yuv @ weights.T).clip(0, 255), 0.501)


@pytest.mark.parametrize("name", frames.FORMATS)
def test_resize_converts_then_crops(tinycv, rng, name):
    for _ in range(10):
        in_size, size = arrays.size(rng, 250), arrays.size(rng, 250)
        data, rgb = frames.random_frame(rng, name, in_size)
        part, crop = arrays.crop(rng, rgb)
        got = tinycv.apply("resize", data, in_format=name, in_size=in_size,
                           crop=crop, size=size)
        assert_same(got, exact_resize(part, size), (in_size, crop, size))


@pytest.mark.parametrize("name", frames.FORMATS)
def test_letterbox_equals_the_opencv_chain(tinycv, rng, name):
    for turn in range(12):
        in_size, size = arrays.size(rng, 400), arrays.size(rng, 300)
        data, rgb = frames.random_frame(rng, name, in_size)
        part, crop = arrays.crop(rng, rgb) if turn % 2 else (rgb, None)
        fill = rng.integers(256, size=3).tolist()
        want, content = chain(part, size, fill)
        got = tinycv.apply("letterbox", data, in_format=name, in_size=in_size,
                           crop=crop, size=size, fill=fill)
        assert_same(got, want, (in_size, crop, size))
        assert content in tinycv.report


@pytest.mark.parametrize("in_size, size", [((1920, 1080), (640, 640)),
                                           ((1920, 1080), (416, 416)),
                                           ((1280, 720), (640, 640)),
                                           ((640, 480), (640, 640)),
                                           ((200, 5), (100, 100)),
                                           ((200, 7), (100, 100))])
def test_camera_sizes_and_ties_in_the_geometry(tinycv, rng, in_size, size):
    data, rgb = frames.random_frame(rng, "nv12", in_size)
    got = tinycv.apply("letterbox", data, in_format="nv12", in_size=in_size,
                       size=size, planar=True)
    assert_same(got, chain(rgb, size)[0].transpose(2, 0, 1))


@pytest.mark.parametrize("name", ["nearest", "area", "antialias", "bicubic"])
@pytest.mark.parametrize("source", ["nv12", "i420", "uyvy", "gray", "bgra"])
def test_other_filters_equal_their_own_chain(tinycv, rng, source, name):
    def resize(rgb, size):
        return tinycv.apply("resize", rgb, size=size, filter=name)

    for _ in range(3):
        size = arrays.size(rng, 200)
        data, rgb = frames.random_frame(rng, source, (301, 173))
        part, crop = arrays.crop(rng, rgb)
        got = tinycv.apply("letterbox", data, in_format=source, filter=name,
                           in_size=(301, 173), crop=crop, size=size)
        assert_same(got, chain(part, size, resize=resize)[0], (crop, size))


@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize("bgr", [False, True])
@pytest.mark.parametrize("name", TYPES)
def test_values_are_ordered_mapped_and_laid_out(tinycv, rng, name, bgr,
                                                planar):
    rgb = arrays.noise(rng, (70, 111, 3))
    boxed = chain(rgb, (97, 83), (1, 2, 250))[0][..., ::-1 if bgr else 1]
    floats = [([0], [255]), ([100, 0, 255], [2, 0.5, 2]),
              ([123.675, 116.28, 103.53], [58.395, 57.12, 57.375])]
    mappings = {"u8": [([0], [15]), ([20, 0, 255], [2, 0.75, -2])],
                "s8": [([0], [15]), ([100, 128, 255], [2, 0.75, 2])]}
    for mean, std in [(None, None), *mappings.get(name, floats)]:
        centre = np.array(mean or [128 if name == "s8" else 0], float)
        want = (boxed - centre) / np.array(std or [1])
        if name in ("u8", "s8"):
            limits = np.iinfo(TYPES[name])
            want = np.round(want).clip(limits.min, limits.max)
        want = want.astype(TYPES[name])
        got = tinycv.apply("letterbox", rgb, size=(97, 83), fill=[1, 2, 250],
                           type=name, bgr=bgr, planar=planar, mean=mean,
                           std=std)
        assert_same(got, want.transpose(2, 0, 1) if planar else want, mean)


@pytest.mark.parametrize("channels, order", [(1, [0, 0, 0]), (3, [0, 1, 2]),
                                             (4, [0, 1, 2])])
def test_a_batch_of_arrays_becomes_nchw(tinycv, rng, channels, order):
    source = arrays.noise(rng, (3, 31, 50, channels))
    want = np.stack([chain(image[..., order], (40, 44))[0]
                     for image in source])
    assert_same(tinycv.apply("letterbox", source, size=(40, 44), planar=True),
                want.transpose(0, 3, 1, 2))
