# SPDX-License-Identifier: MIT
"""Bayer against OpenCV, and the rarer layouts of YUV and RGB against NumPy."""

import cv2
import numpy as np
import pytest

import arrays
import frames
from arrays import assert_same

FILTERS = ["linear", "nearest", "area", "antialias", "bicubic"]


def random_mosaic(rng, name, most=200):
    """OpenCV gives black for a side under 3."""
    size = tuple(side + 2 for side in arrays.size(rng, most))
    mosaic = arrays.harsh(rng, size[::-1])
    return mosaic.tobytes(), size, cv2.cvtColor(mosaic, frames.MOSAICS[name])


def random_source(rng, name):
    """The bytes of a frame, its size, and its RGB or RGBA form."""
    if name in frames.MOSAICS:
        return random_mosaic(rng, name)
    size = arrays.size(rng, 200)
    if name in frames.LAYOUTS:
        planes = frames.random_planes(rng, name, size)
        return (frames.lay_out(rng, name, *planes), size,
                frames.numpy_rgb(name, *planes))
    pixels = arrays.noise(rng, (*size[::-1], 4))
    return pixels.tobytes(), size, pixels[..., list(map(name.index, "rgba"))]


@pytest.mark.parametrize("name", frames.MOSAICS)
def test_bayer_and_its_crops_equal_opencv(tinycv, rng, kernels, name):
    for i in range(40):
        data, size, want = random_mosaic(rng, name, 400)
        want, crop = arrays.crop(rng, want) if i % 2 else (want, None)
        assert_same(tinycv.apply("resize", data, in_format=name, in_size=size,
                                 crop=crop, size=want.shape[1::-1]),
                    want, (size, crop))


@pytest.mark.parametrize("name", frames.MOSAICS)
@pytest.mark.parametrize("size", [(2, 2), (2, 7), (6, 2)])
def test_a_mosaic_too_small_for_opencv_keeps_its_colour(tinycv, name, size):
    colour = dict(r=200, g=100, b=50)
    tile = np.reshape([colour[letter] for letter in name[-4:]], (2, 2))
    mosaic = np.tile(tile, (4, 4))[:size[1], :size[0]].astype("uint8")
    got = tinycv.apply("resize", mosaic.tobytes(), in_format=name, in_size=size,
                       size=size)
    assert (got == [200, 100, 50]).all()


def test_a_mosaic_has_no_fields(tinycv, rng):
    with open("in.raw", "wb") as file:
        file.write(rng.bytes(64))
    tinycv.fails(1, "Bayer", "resize", "in.raw", "out.npy", "--size=4",
                 "--in-format=bayer-rggb", "--in-size=8",
                 "--in-fields=top-first")


@pytest.mark.parametrize("name", [*frames.LAYOUTS, *frames.MOSAICS, "argb",
                                  "abgr"])
def test_a_frame_gives_the_bytes_of_its_rgb(tinycv, rng, name):
    for i in range(2 * len(FILTERS)):
        data, in_size, rgb = random_source(rng, name)
        options = dict(size=arrays.size(rng, 150), filter=FILTERS[i // 2],
                       crop=arrays.crop(rng, rgb)[1] if i % 3 else None,
                       rotate=90 * rng.integers(4), out_format="bgra")
        plain = "rgba" if rgb.shape[2] == 4 else "rgb"
        assert_same(tinycv.apply("letterbox", data, in_format=name,
                                 in_size=in_size, **options),
                    tinycv.apply("letterbox", rgb.tobytes(), in_format=plain,
                                 in_size=in_size, **options),
                    (in_size, options))


@pytest.mark.parametrize("options", [dict(scale_first=True),
                                     dict(out_format="gray")])
def test_i010_gives_the_bytes_of_p010(tinycv, rng, options):
    for name in FILTERS:
        in_size, size = arrays.size(rng, 300), arrays.size(rng, 200)
        planes = frames.random_planes(rng, "i010", in_size)
        both = [tinycv.apply("letterbox", frames.lay_out(rng, it, *planes),
                             in_format=it, in_size=in_size, size=size,
                             filter=name, **options) for it in ("i010", "p010")]
        assert_same(*both, (in_size, size, name))


@pytest.mark.parametrize("name", FILTERS)
def test_ten_bits_are_scaled_alike_from_i010_and_p010(tinycv, rng, name):
    planes = frames.random_planes(rng, "i010", (67, 45))
    clean = np.dstack(planes[1:]).ravel()
    clean = (np.append(planes[0], clean) << 6).astype("<u2").tobytes()
    made = [tinycv.ok("resize", "-", "-", "--size=41x70", f"--filter={name}",
                      f"--in-format={it}", "--in-size=67x45",
                      "--out-format=i010", input=data).stdout
            for it, data in [("i010", frames.lay_out(rng, "i010", *planes)),
                             ("p010", clean)]]
    assert len(made[0]) == 2 * (41 * 70 + 2 * 21 * 35)
    assert made[0] == made[1]


@pytest.mark.parametrize("name", [*frames.MOSAICS, "i010", "i440", "y210",
                                  "abgr"])
def test_a_warp_of_a_frame_equals_opencv(tinycv, rng, name):
    for _ in range(5):
        data, in_size, rgb = random_source(rng, name)
        size = arrays.size(rng, 100)
        transform = cv2.getRotationMatrix2D((3, 2), rng.uniform(-40, 40),
                                            rng.uniform(0.5, 3))
        assert_same(tinycv.apply("warp", data, in_format=name, in_size=in_size,
                                 size=size, value=0, out_format="rgb",
                                 transform=transform.ravel().tolist()),
                    cv2.warpAffine(rgb[..., :3], transform, size), transform)
