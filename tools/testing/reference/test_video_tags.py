# SPDX-License-Identifier: MIT
"""A video's matrix, range, pixel shape, fields and rotation."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import clips
from arrays import assert_same, assert_within
from clips import H264, H265, HEIGHT, WIDTH, y4m
from files import picture, put

SIZE = WIDTH, HEIGHT
# Y, U and V in BT.601, and what they look like.
RED, BLUE = (81, 90, 240), (41, 240, 110)
COLOURS = {RED: (254, 0, 0), BLUE: (0, 0, 255)}
QUARTER_TURN = 0, 1, -1, 0
ORIENTATIONS = {
    "rotate 90": QUARTER_TURN, "rotate 180": (-1, 0, 0, -1),
    "rotate 270": (0, -1, 1, 0), "flip h": (-1, 0, 0, 1),
    "flip v": (1, 0, 0, -1), "rotate 90, flip h": (0, 1, 1, 0),
    "rotate 90, flip v": (0, -1, -1, 0)}
JOBS = [
    ("resize", dict(size=(20, 30), crop="30x50+7+9")),
    ("letterbox", dict(size=40, crop="30x50+7+9", flip="h")),
    ("warp", dict(size=30, transform=[0.8, 0.3, -1, -0.2, 1.1, 2])),
    ("pool", dict(op="avg", kernel=(3, 2))),
    ("border", dict(pad=[1, 2, 3, 4], in_place=True)),
    ("blur", dict(kernel=(3, 5))),
    ("orient", dict(transpose=True))]


def tagged(matrix, span):
    return (f"-vf scale=out_color_matrix={matrix.removesuffix('nc')}"
            f":out_range={span} -colorspace {matrix} -color_range {span}")


def rotated(matrix=QUARTER_TURN, options=H264, size=f"{WIDTH}x{HEIGHT}"):
    return clips.set_display_matrix(clips.make("a.mov", options, 2, size),
                                    *matrix)


def two_fields(height, order):
    """A Y4M of 4:2:0 with a red top field and a blue bottom one."""
    planes = [np.resize([RED[i], BLUE[i]], rows).repeat(columns)
              for i, (rows, columns) in enumerate(
                  [(height, 8)] + [((height + 1) // 2, 4)] * 2)]
    frame = np.concatenate(planes).astype("uint8").tobytes()
    return put("a.y4m", y4m(f"W8 H{height} {order}", frame)), frame


def assert_fields(got, top, bottom):
    for rows, colour in [(got[0::2], top), (got[1::2], bottom)]:
        assert_within(rows, np.broadcast_to(COLOURS[colour], rows.shape), 1)


@pytest.mark.parametrize("name, codec, matrix, span, said", [
    ("a.mp4", H264, "bt709", "tv", "bt709, range limited"),
    ("a.h264", H264, "bt709", "pc", "bt709, range full"),
    ("a.ts", H264, "smpte170m", "pc", "bt601, range full"),
    ("a.mkv", "-c:v ffv1 -pix_fmt yuv422p10le", "bt709", "pc",
     "bt709, range full"),
    ("a.mkv", "-c:v ffv1 -pix_fmt yuv420p", "smpte240m", "pc",
     "smpte240m, range full"),
    ("a.mp4", f"{H265} -pix_fmt yuv420p10le -color_trc arib-std-b67",
     "bt2020nc", "tv", "bt2020nc, range limited, transfer hlg (kept)"),
    ("a.avi", "-c:v mjpeg -pix_fmt yuv420p -strict -1", "bt470bg", "tv",
     "bt601, range limited")])
def test_colours_follow_the_tags(sanitized, name, codec, matrix, span, said):
    clips.make(name, f"{codec} {tagged(matrix, span)}", frames=2)
    assert_within(sanitized.read(name), clips.rgb(name), 2)
    assert f", matrix {said}\n" in sanitized.report


def test_a_container_may_give_jpegs_another_matrix(tinycv):
    clips.make("a.mkv", f"-c:v mjpeg -pix_fmt yuvj444p {tagged('bt709', 'pc')}")
    want = clips.rgb("a.mkv", options="-vf scale=in_color_matrix=bt709")
    assert_within(tinycv.read("a.mkv"), want, 1)


def test_what_is_assumed_is_said(tinycv):
    assumed = "matrix bt601 (assumed), range limited (assumed)\n"
    tinycv.read(clips.make("a.h264", H264))
    assert tinycv.report.endswith(f"input h264 64x48 yuv420p, {assumed}")
    tinycv.apply("orient", bytes(6), in_format="nv12", in_size=2)
    assert tinycv.report.endswith(f"input raw 2x2 nv12, {assumed}")
    tinycv.apply("orient", "a.h264", matrix="bt709")
    assert "matrix bt709, range limited (assumed)\n" in tinycv.report


@pytest.mark.parametrize("matrix", ["bt709", "bt2020nc", "ycgco"])
def test_options_override_the_tags(tinycv, matrix):
    clips.make("a.mp4", f"{H264} -colorspace {matrix} -color_range tv")
    meant = dict(matrix="bt601", range="full")
    assert_same(tinycv.apply("orient", "a.mp4", **meant),
                tinycv.apply("orient", clips.decode("a.mp4", "yuv420p"),
                             in_format="i420", in_size=SIZE, **meant))


def test_a_matrix_that_cannot_be_applied_is_refused(tinycv):
    clips.make("a.mp4", f"{H264} -colorspace ycgco -color_range tv")
    tinycv.fails(1, "unsupported matrix ycgco", "orient", "a.mp4", "-")


def test_yuv_output_needs_no_matrix(tinycv):
    clips.make("a.mp4", f"{H264} -colorspace bt2020nc -color_range tv")
    result = tinycv.ok("resize", "a.mp4", "-", "--size=64x48",
                       "--out-format=i420")
    assert result.stdout == clips.decode("a.mp4", "yuv420p")


def test_gray_of_limited_range_is_stretched(sanitized):
    put("a.y4m", y4m("W4 H1 Cmono XCOLORRANGE=LIMITED", b"\0\x10\x7e\xeb"))
    assert list(sanitized.read("a.y4m")[0, :, 0]) == [0, 0, 128, 255]


def test_tags_may_change_from_frame_to_frame(tinycv, sanitized):
    parts = [clips.encode("a.h264", options) for options in [
        f"{H264} {tagged('smpte170m', 'tv')}",
        f"{H264} {tagged('bt709', 'pc')}",
        f"{H264} -pix_fmt yuv444p {tagged('bt2020nc', 'tv')}",
        f"{H264} -flags ildct {tagged('bt709', 'tv')}"]]
    want = [tinycv.read(put("a.h264", part)) for part in parts]
    assert_same(sanitized.read(put("a.h264", b"".join(parts))),
                np.concatenate(want))


@pytest.mark.parametrize("options, size, cause", [
    ("", "32x32", "the size changes from 64x48 to 32x32"),
    ("-vf setsar=2", "64x48", "the shape of the pixels changes")])
def test_a_change_of_geometry_is_refused(sanitized, options, size, cause):
    put("a.h264", clips.encode("a.h264", H264) +
        clips.encode("a.h264", f"{H264} {options}", size=size))
    sanitized.fails(1, f"frame 13: {cause}", "letterbox", "a.h264", "out.npy",
                    "--size=8")


@pytest.mark.parametrize("name, codec", [
    ("a.y4m", "-pix_fmt yuv420p"), ("a.mp4", H264),
    ("a.mkv", "-c:v ffv1 -pix_fmt yuv420p")])
def test_letterbox_goes_by_the_shown_shape(tinycv, name, codec):
    clips.make(name, f"{codec} -vf setsar=64/45", frames=2, size="720x576")
    got = tinycv.apply("letterbox", name, size=640, filter="area")
    assert "content 640x360+0+140\n" in tinycv.report
    assert ", aspect 64:45" in tinycv.report

    shown = "-vf format=rgb24,scale=640:640/dar:flags=area+accurate_rnd"
    want = clips.rgb(name, 640, 360, shown)
    assert np.abs(got[:, 140:500].astype(int) - want).mean() < 0.5
    assert (got[:, :140] == 114).all() and (got[:, 500:] == 114).all()


def test_the_shape_of_pixels_may_be_given(tinycv):
    put("a.y4m", y4m("W8 H8 A2:1", bytes(96)))
    tinycv.apply("letterbox", "a.y4m", size=8, in_aspect="1:1")
    assert "content 8x8+0+0" in tinycv.report
    tinycv.apply("letterbox", bytes(96), size=8, in_format="nv12", in_size=8,
                 in_aspect="1:2")
    assert "content 4x8+2+0" in tinycv.report


@pytest.mark.parametrize("subcommand, options, height", [
    ("orient", {}, 8), ("orient", {}, 5), ("rotl", dict(bits=0), 6),
    ("border", dict(pad=0), 7), ("pool", dict(op="max", kernel=1), 8),
    ("blur", dict(kernel=(3, 1)), 8), ("resize", dict(size=(8, 8)), 8),
    ("resize", dict(size=(5, 4)), 6)])
def test_each_field_keeps_its_colour(sanitized, subcommand, options, height):
    name, _ = two_fields(height, "It")
    assert_fields(sanitized.apply(subcommand, name, **options), RED, BLUE)


@pytest.mark.parametrize("order, options, first", [
    ("It", {}, RED), ("Ib", {}, BLUE),
    ("Im", dict(in_fields="bottom-first"), BLUE)])
def test_a_tensor_takes_the_first_field(sanitized, order, options, first):
    name, _ = two_fields(6, order)
    got = sanitized.apply("letterbox", name, size=(4, 3), **options)
    assert_fields(got, first, first)
    assert f"fields {'top' if first == RED else 'bottom'}" in sanitized.report


def test_jpegs_of_one_field_each_are_woven(sanitized):
    fields = [picture(np.full((16, 16, 3), COLOURS[colour], "uint8"), "JPEG")
              for colour in [RED, BLUE]]
    put("a.jpg", b"".join(fields))
    subprocess.run([*clips.FFMPEG, "-f", "image2", "-i", "a.jpg", "-c", "copy",
                    "a.avi"], check=True)
    data = bytearray(Path("a.avi").read_bytes())
    data[data.index(b"strf") + 16] = 32
    got = sanitized.read(put("a.avi", data))
    assert got.shape == (32, 16, 3)
    assert_fields(got, BLUE, RED)
    assert_fields(sanitized.apply("letterbox", "a.avi", size=(4, 8)), RED, RED)


def test_raw_frames_may_be_interlaced(sanitized):
    _, frame = two_fields(8, "")
    assert_fields(sanitized.apply("orient", frame, in_format="i420", in_size=8,
                                  in_fields="top-first"), RED, BLUE)


@pytest.mark.parametrize("height", [8, 6])
def test_interlaced_yuv_is_written_in_the_usual_layout(sanitized, height):
    name, frame = two_fields(height, "It")
    assert sanitized.ok("resize", name, "-", f"--size=8x{height}",
                        "--out-format=i420").stdout == frame


@pytest.mark.parametrize("name, codec, order, said", [
    ("a.ts", "-c:v mpeg2video -flags ildct+ilme", "bff", "bottom"),
    ("a.mp4", f"{H264} -flags ildct", "tff", "top"),
    ("a.mkv", "-c:v huffyuv -pix_fmt yuv422p", "tff", "top")])
def test_a_codecs_fields_are_followed(tinycv, name, codec, order, said):
    tinycv.read(clips.make(name, f"{codec} -vf setfield={order}", frames=2))
    assert f", fields {said}-first\n" in tinycv.report


@pytest.mark.parametrize("said", ORIENTATIONS)
def test_a_rotated_video_is_upright(tinycv, said):
    name = rotated(ORIENTATIONS[said])
    size = SIZE[::-1] if "90" in said or "270" in said else SIZE
    assert_within(tinycv.read(name), clips.rgb(name, *size), 1)
    assert tinycv.report.endswith(f", {said}\n")


@pytest.mark.parametrize("options, size", [
    ("-c:v libx264 -pix_fmt yuv422p", "64x48"), ("-c:v png", "33x21"),
    ("-c:v ffv1 -pix_fmt yuv420p", "33x21"), (clips.MJPEG, "64x48"),
    (f"{H264} -colorspace bt2020nc", "64x48")])
def test_rotation_only_moves_pixels(tinycv, sanitized, options, size):
    stored = tinycv.read(clips.make("a.mov", options, 2, size))
    assert_same(sanitized.read(rotated(QUARTER_TURN, options, size)),
                np.rot90(stored, -1, (1, 2)))


@pytest.mark.parametrize("subcommand, options", JOBS)
def test_every_job_sees_the_upright_picture(tinycv, subcommand, options):
    name = rotated()
    want = tinycv.apply(subcommand, clips.decode(name, "yuv420p"),
                        in_format="i420", in_size=SIZE[::-1], **options)
    assert_same(tinycv.apply(subcommand, name, **options), want)


def test_rotate_replaces_the_tag(tinycv):
    stored = tinycv.read(clips.make("a.mov", H264, 2))
    name = rotated()
    assert_same(tinycv.apply("orient", name, rotate=0), stored)
    assert_same(tinycv.apply("rotl", name, bits=0, rotate=0), stored)
    for subcommand in ["letterbox", "resize"]:
        assert_same(tinycv.apply(subcommand, name, size=SIZE, rotate=180),
                    stored[:, ::-1, ::-1])

    for angle, turns in [(0, -1), (180, 2)]:
        put("recipe", f"rotate = {angle}\n".encode())
        assert_same(tinycv.apply("orient", name, recipe="recipe"),
                    np.rot90(stored, turns, (1, 2)))


def test_a_slanted_rotation_is_refused(tinycv):
    name = rotated((0.866, 0.5, -0.5, 0.866))
    tinycv.fails(1, "rotate by 30 degrees: give --rotate", "orient", name, "-")


def test_the_shape_of_pixels_rotates_too(tinycv):
    name = rotated(options=f"{H264} -vf setsar=3/2")
    tinycv.apply("letterbox", name, size=32)
    assert "content 16x32+8+0" in tinycv.report


@pytest.mark.parametrize("angle, height", [(90, 8), (180, 8), (180, 6),
                                           (180, 5)])
def test_the_first_field_survives_a_rotation(sanitized, angle, height):
    name, _ = two_fields(height, "It")
    got = sanitized.apply("warp", name, size=4, rotate=angle, mode="replicate",
                          transform=[1, 0, 0, 0, 1, 0])
    assert_fields(got, RED, RED)
