# SPDX-License-Identifier: MIT
"""Frames as cameras and decoders leave them: with padding, or in Y4M."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import arrays
import frames
from arrays import assert_same
from clips import y4m
from conftest import spell
from files import put, refuses

# For each plane: the pixels across and down that share a unit, the bytes of
# that unit, and its stride as a part of the first plane's.
LUMA = (1, 1, 1, 1)
PLANES = {
    "nv12": [LUMA, (2, 2, 2, 1)], "nv21": [LUMA, (2, 2, 2, 1)],
    "i420": [LUMA, (2, 2, 1, 0.5), (2, 2, 1, 0.5)],
    "yv12": [LUMA, (2, 2, 1, 0.5), (2, 2, 1, 0.5)],
    "nv16": [LUMA, (2, 1, 2, 1)], "nv24": [LUMA, (1, 1, 2, 2)],
    "p010": [(1, 1, 2, 1), (2, 2, 4, 1)], "yuyv": [(2, 1, 4, 1)],
    "i444": [LUMA] * 3, "i210": [(1, 1, 2, 1), (2, 1, 2, 0.5), (2, 1, 2, 0.5)],
    "bayer-grbg": [LUMA], "gray": [LUMA], "rgb": [(1, 1, 3, 1)],
    "bgra": [(1, 1, 4, 1)],
}


def packed_and_padded(rng, name, size, stride, rows):
    """One frame twice over. The padding is noise."""
    packed = padded = b""
    for across, down, unit, part in PLANES[name]:
        row_bytes = -(-size[0] // across) * unit
        plane = arrays.noise(rng, (-(-(rows or size[1]) // down),
                                   int(stride * part) if stride else row_bytes))
        packed += plane[:-(-size[1] // down), :row_bytes].tobytes()
        padded += plane.tobytes()
    return packed, padded


@pytest.mark.parametrize("stride, rows", [(160, None), (None, 32), (144, 24)])
@pytest.mark.parametrize("name", PLANES)
def test_padding_is_left_out(sanitized, rng, name, stride, rows):
    size = 33, 21
    packed, padded = map(b"".join, zip(*(
        packed_and_padded(rng, name, size, stride, rows) for _ in "ab")))
    for subcommand, options in [("orient", {}), ("letterbox", dict(size=20))]:
        options = dict(options, in_format=name, in_size=size)
        assert_same(sanitized.apply(subcommand, padded, in_stride=stride,
                                    in_rows=rows, **options),
                    sanitized.apply(subcommand, packed, **options))


@pytest.mark.parametrize("name, size, stride", [
    ("i420", (456, 456), 512), ("rgb", (854, 480), 2564)])
def test_a_size_that_does_not_divide_suggests_a_stride(tinycv, rng, name, size,
                                                       stride):
    packed, padded = packed_and_padded(rng, name, size, stride, None)
    options = dict(in_format=name, in_size=size)
    assert_same(tinycv.apply("orient", padded, in_stride=stride, **options),
                tinycv.apply("orient", packed, **options))
    tinycv.fails(1, "give --in-stride", "orient", put("in.raw", padded),
                 "out.npy", *spell(options))


@pytest.mark.parametrize("alias, name", [
    ("NV12", "nv12"), ("yuv420p", "i420"), ("YUY2", "yuyv"),
    ("yuyv422", "yuyv"), ("p010le", "p010"), ("rgb24", "rgb")])
def test_other_names_of_formats(tinycv, rng, alias, name):
    data, _ = packed_and_padded(rng, name, (6, 6), None, None)
    assert_same(tinycv.apply("orient", data, in_format=alias, in_size=6),
                tinycv.apply("orient", data, in_format=name, in_size=(6, 6)))


@pytest.mark.parametrize("space, name", [
    (" X" + "comment" * 100, "i420"), (" C420jpeg", "i420"),
    (" C420mpeg2", "i420"),
    (" C422", "i422"), (" C444", "i444"), (" Cmono", "gray")], ids=range(6))
def test_y4m_equals_its_raw_frames(sanitized, rng, space, name):
    chroma = {"i420": (11, 17), "i422": (21, 17), "i444": (21, 33),
              "gray": (0, 0)}[name]
    stored = []
    for _ in range(3):
        y, uv = arrays.noise(rng, (21, 33)), arrays.noise(rng, (2, *chroma))
        stored.append(y.tobytes() + uv.tobytes())

    data = y4m(f"W33 H21 F25:1 Ip A1:1{space}", *stored)
    want = sanitized.apply("resize", b"".join(stored), size=20, in_format=name,
                           in_size=(33, 21))
    assert_same(sanitized.apply("resize", put("clip", data), size=20), want)
    assert sanitized.ok("resize", "-", "-", "--size=20",
                        input=data).stdout == want.tobytes()


@pytest.mark.parametrize("header, options, meant", [
    (" XCOLORRANGE=FULL", {}, dict(range="full")),
    (" XCOLORRANGE=FULL", dict(range="limited"), {}),
    (" XCOLORRANGE=LIMITED", dict(matrix="bt709"), dict(matrix="bt709"))])
def test_the_colours_of_y4m(tinycv, rng, header, options, meant):
    frame = rng.bytes(96)
    put("a.y4m", y4m(f"W8 H8{header}", frame))
    assert_same(tinycv.apply("orient", "a.y4m", **options),
                tinycv.apply("orient", frame, in_format="i420", in_size=8,
                             **meant))


@pytest.mark.parametrize("data, cause", [
    (y4m("W2 H2"), "no frames"),
    (y4m("W2", bytes(6)), "height is 0"),
    (y4m("W-2 H2"), 'malformed header at "W-2"'),
    (y4m("W2 H4294967298"), "limit 16384"),
    (y4m("W2 H2 Crgb"), "unknown pixel format"),
    (y4m("W2 H2 Im", bytes(6)), "give --in-fields"),
    (y4m("W2 H2 X" + "x" * 2000), "more than 1024 bytes"),
    (y4m("W2 H2", bytes(6), bytes(5)), "frame 2: truncated"),
    (y4m("W2 H2", bytes(7), bytes(6)), "frame 2: bad Y4M"),
    (b"YUV4MPEG2 W2", "truncated")], ids=range(10))
def test_bad_y4m_is_refused_by_cause(sanitized, data, cause):
    refuses(sanitized, "a.y4m", data, cause)


@pytest.mark.parametrize("container, codec, pixels", [
    ("yuv4mpegpipe", "wrapped_avframe", "yuv420p"),
    ("mjpeg", "mjpeg", "yuvj422p")])
def test_what_ffmpeg_writes(tinycv, container, codec, pixels):
    data = subprocess.check_output([
        "ffmpeg", "-nostdin", "-loglevel", "error", "-f", "lavfi", "-i",
        "color=0x4080c0:size=64x48", "-frames:v", "4", "-pix_fmt", pixels,
        "-c:v", codec, "-f", container, "-"])
    tinycv.ok("resize", "-", "out.npy", "--size=8x6", input=data)
    arrays.assert_within(np.load("out.npy"),
                         np.tile([0x40, 0x80, 0xc0], (4, 6, 8, 1)), 3)


@pytest.mark.parametrize("target", ["out.yuv", "out.nv12", "-"])
def test_yuv_is_written_as_raw_frames(sanitized, rng, target):
    y, uv = arrays.noise(rng, (2, 5, 7)), arrays.noise(rng, (2, 2, 3, 4))
    put("a.y4m", y4m("W7 H5", *(y[n].tobytes() + uv[n].tobytes()
                                for n in range(2))))
    result = sanitized.ok("resize", "a.y4m", target, "--size=7x5",
                          "--out-format=nv12")
    assert (result.stdout or Path(target).read_bytes()) == b"".join(
        y[n].tobytes() + np.dstack(uv[n]).tobytes() for n in range(2))


@pytest.mark.parametrize("space, name, narrow", [
    ("420", "i010", "i420"), ("422", "i210", "i422"), ("444", "i410", "i444")])
def test_ten_bits_are_kept_or_rounded(sanitized, rng, space, name, narrow):
    planes = frames.random_planes(rng, name, (33, 21))
    samples = np.concatenate([plane.ravel() for plane in planes])
    put("a.y4m", y4m(f"W33 H21 C{space}p10",
                     frames.lay_out(rng, name, *planes)))
    for out, want in [(name, samples.astype("<u2")),
                      (narrow, np.rint(samples / 4).clip(0, 255).astype("u1"))]:
        assert sanitized.ok("resize", "a.y4m", "-", "--size=33x21",
                            f"--out-format={out}").stdout == want.tobytes()
