# SPDX-License-Identifier: MIT
"""YUV from the command: its bytes, its matrix and range, and Y4M files."""

import json
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import arrays
import clips
import frames

SHARES = {"bt601": ("0.299", "0.114"), "bt709": ("0.2126", "0.0722")}


def weights(matrix, span, chroma_span):
    """By the manual: green takes what the rounding of the others leaves."""
    def rounded(value):
        return int(value * 2**14 / 255 + Fraction(1, 2))

    red, blue = map(Fraction, SHARES[matrix])
    yr, yb = rounded(span * red), rounded(span * blue)
    half = rounded(Fraction(chroma_span) / 2)
    ur = rounded(chroma_span * red / (2 - 2 * blue))
    vb = rounded(chroma_span * blue / (2 - 2 * red))
    return np.array([[yr, rounded(Fraction(span)) - yr - yb, yb],
                     [-ur, ur - half, half], [half, vb - half, -vb]])


def planes_420(rgb, matrix="bt601", full=False, bits=8):
    extra = bits - 8
    span = Fraction(2**bits - 1, 2**extra)
    rows = weights(matrix, *((span, span) if full else (219, 224)))
    y = (rgb @ rows[0] + (0 if full else 16 << 14) +
         (2**13 >> extra)) >> 14 - extra
    even = np.pad(rgb.astype(int), [(0, len(rgb) % 2), (0, rgb.shape[1] % 2),
                                    (0, 0)], "edge")
    sums = even[::2, ::2] + even[::2, 1::2] + even[1::2, ::2] + even[1::2, 1::2]
    u, v = (np.minimum((sums @ row + (128 << 16) + (2**15 >> extra)) >>
                       16 - extra, 2**bits - 1) for row in rows[1:])
    return [plane.astype("<u2" if extra else "u1") for plane in (y, u, v)]


def joined(planes):
    return b"".join(plane.tobytes() for plane in planes)


def made(tinycv, words, name="out.yuv"):
    subcommand, source, *options = words.split()
    tinycv.ok(subcommand, source, name, *options)
    return Path(name).read_bytes()


def probe(name):
    return json.loads(subprocess.check_output([
        "ffprobe", "-loglevel", "error", "-count_frames", "-show_streams",
        "-of", "json", name]))["streams"][0]


@pytest.fixture
def rgb(rng):
    pixels = arrays.noise(rng, (35, 67, 3))
    np.save("in.npy", pixels)
    return pixels


@pytest.mark.parametrize("matrix", SHARES)
@pytest.mark.parametrize("span", ["limited", "full"])
def test_rgb_gives_the_bytes_of_the_manual(tinycv, kernels, rgb, matrix, span):
    for name, bits in (("i420", 8), ("i010", 10)):
        assert made(tinycv, f"resize in.npy --size 67x35 --out-format {name} "
                    f"--out-matrix {matrix} --out-range {span}") == \
            joined(planes_420(rgb, matrix, span == "full", bits))


@pytest.mark.parametrize("words", [
    "resize in.npy --size 41x30 --filter lanczos",
    "letterbox in.npy --size 50x49 --rotate 90 --fill 200,10,30",
    "warp in.npy --size 45x33 --transform 0.9,0.2,3,-0.1,1.1,2 --value 9,99,9",
    "orient in.npy --rotate 270 --flip h",
    "orient in.npy --transpose --flip v",
    "orient in.npy --rotate 180"])
def test_each_operation_encodes_its_rgb(tinycv, rgb, words):
    made(tinycv, words, "out.npy")
    want = frames.pack("nv12", *planes_420(np.load("out.npy")))
    assert made(tinycv, f"{words} --out-format nv12") == want


def test_planar_and_gray_arrays_are_sources(tinycv, rgb):
    words = "resize in.npy --size 67x35 --out-format i420"
    np.save("in.npy", rgb.transpose(2, 0, 1))
    assert made(tinycv, f"{words} --layout chw") == joined(planes_420(rgb))
    np.save("in.npy", rgb[..., 0])
    assert made(tinycv, words) == joined(planes_420(rgb[..., [0, 0, 0]]))


def test_yuv_keeps_its_matrix_and_range_unless_told(tinycv, rng):
    y, u, v = arrays.noise(rng, (3, 6, 40))
    u, v = u[:, ::2], v[:, ::2]
    Path("in.raw").write_bytes(frames.pack("yuyv", y, u, v))
    words = ("resize in.raw --in-format yuyv --in-size 40x6 --size 40x6 "
             "--matrix bt709 --range full")
    means = [((plane[::2].astype(int) + plane[1::2] + 1) // 2).astype("u1")
             for plane in (u, v)]
    assert made(tinycv, f"{words} --out-format i420") == joined([y, *means])

    made(tinycv, words, "out.npy")
    assert made(tinycv, f"{words} --out-format i420 --out-range limited") == \
        joined(planes_420(np.load("out.npy"), "bt709"))


def test_ten_bits_are_kept_or_refused(tinycv, rng):
    planes = frames.random_planes(rng, "i010", (34, 6))
    Path("in.raw").write_bytes(joined(p.astype("<u2") for p in planes))
    raw = "in.raw out.yuv --in-format i010 --in-size 34x6 --out-format p010"
    tinycv.ok("orient", *raw.split(), "--rotate=90")
    y, u, v = (np.rot90(plane << 6, -1).astype("<u2") for plane in planes)
    assert Path("out.yuv").read_bytes() == frames.pack("nv12", y, u, v)

    for words in ("resize --size 8 --out-matrix bt709",
                  "warp --size 8 --transform 1,0,0,0,1,0"):
        tinycv.fails(1, "p010 would keep only 8 bits", *words.split(),
                     *raw.split())


@pytest.mark.parametrize("options, cause", [
    ("--out-format nv12 --mean 3", "--mean excludes a YUV --out-format"),
    ("--out-format nv12 --type f32", "--type excludes a YUV --out-format"),
    ("--out-format i420 --zero-fill", "--zero-fill excludes a YUV"),
    ("--out-format i444 --patch 2", "--patch excludes a YUV"),
    ("--out-range full", "--out-range needs a YUV --out-format")])
def test_what_only_suits_tensors_or_yuv_is_refused(tinycv, rgb, options, cause):
    tinycv.fails(2, cause, "letterbox", "in.npy", "out.yuv", "--size=8",
                 *options.split())


@pytest.mark.parametrize("name, pixels", [
    ("i420", "yuv420p"), ("i422", "yuv422p"), ("i444", "yuv444p"),
    ("i010", "yuv420p10le"), ("i410", "yuv444p10le")])
def test_ffmpeg_reads_a_batch_as_y4m(tinycv, rng, name, pixels):
    np.save("in.npy", arrays.noise(rng, (3, 9, 12, 3)))
    words = f"resize in.npy --size 12x7 --out-format {name}"
    made(tinycv, words, "out.y4m")
    assert clips.decode("out.y4m", pixels) == made(tinycv, words)
    stream = probe("out.y4m")
    assert (stream["pix_fmt"], stream["color_range"],
            stream["nb_read_frames"]) == (pixels, "tv", "3")


def test_y4m_has_the_tags_of_its_video(tinycv):
    clips.make("in.mp4", f"{clips.H264} -colorspace bt709 -color_range pc "
               "-vf setsar=4/3")
    made(tinycv, "resize in.mp4 --size 64x48", "out.y4m")
    stream = probe("out.y4m")
    assert (stream["r_frame_rate"], stream["sample_aspect_ratio"],
            stream["color_range"]) == ("5/1", "4:3", "pc")

    # It comes back with the same colours, and passes its tags on.
    assert made(tinycv, "resize out.y4m --size 64x48", "a.npy") == \
        made(tinycv, "resize in.mp4 --size 64x48", "b.npy")
    assert made(tinycv, "resize out.y4m --size 64x48", "again.y4m") == \
        Path("out.y4m").read_bytes()

    made(tinycv, "letterbox in.mp4 --size 64", "out.y4m")
    assert probe("out.y4m")["sample_aspect_ratio"] == "1:1"


def test_y4m_says_that_fields_were_kept(tinycv, rng):
    frame = arrays.noise(rng, (8 * 8 * 3 // 2,)).tobytes()
    Path("in.y4m").write_bytes(clips.y4m("W8 H8 F30000:1001 Ib C420", frame))
    assert made(tinycv, "resize in.y4m --size 8", "out.y4m") == clips.y4m(
        "W8 H8 F30000:1001 Ib A1:1 C420jpeg XCOLORRANGE=LIMITED", frame)


def test_a_matrix_that_the_library_lacks_is_not_relabelled(tinycv):
    clips.make("in.mp4", f"{clips.H264} -colorspace bt2020nc")
    tinycv.fails(1, "matrix bt2020nc", "resize", "in.mp4", "out.y4m",
                 "--size=8")
    words = "out.yuv --size=8 --out-format=i420".split()
    assert "wrote i420, bt2020nc" in tinycv.ok("resize", "in.mp4",
                                               *words).stderr.decode()

    Path("in.h264").write_bytes(b"".join(
        clips.encode("a.h264", f"{clips.H264} -colorspace {space}", 2)
        for space in ("bt709", "bt2020nc")))
    tinycv.fails(1, "the matrix changes", "resize", "in.h264", *words)


def test_a_video_that_turns_as_rgb_keeps_its_colours(tinycv):
    clips.make("in.mp4", "-c:v libx264 -pix_fmt yuv422p -colorspace bt709 "
               "-color_range pc", 1)
    clips.set_display_matrix("in.mp4", 0, 1, -1, 0)
    words = "resize in.mp4 --size 8 --out-format i420"
    assert made(tinycv, words) == \
        made(tinycv, f"{words} --out-matrix bt709 --out-range full")


def test_a_video_that_changes_its_matrix_keeps_the_first(tinycv):
    Path("in.h264").write_bytes(b"".join(
        clips.encode("a.h264", f"{clips.H264} -colorspace {space}", 2)
        for space in ("bt709", "smpte170m")))
    words = "resize in.h264 --size 64x48 --out-format i420"
    assert made(tinycv, words) == made(tinycv, f"{words} --out-matrix bt709")
    assert made(tinycv, words) != clips.decode("in.h264", "yuv420p")


@pytest.mark.parametrize("subcommand", ["resize", "letterbox"])
@pytest.mark.parametrize("name", ["nv12", "yuyv", "bayer-rggb"])
def test_frames_of_colours_have_no_indices(tinycv, subcommand, name):
    Path("in.raw").write_bytes(bytes(96))
    tinycv.fails(2, f"--indices needs gray or RGB, and the input is {name}",
                 subcommand, "in.raw", "out.npy", "--size=8", "--indices",
                 "--filter=nearest", "--in-size=4", f"--in-format={name}")


@pytest.mark.parametrize("name, options", [
    ("in.ts", clips.H264), ("in.h264", clips.H264),
    ("in.ts", "-c:v mpeg2video")])
def test_y4m_has_a_rate_that_only_the_codec_states(tinycv, name, options):
    clips.make(name, f"{options} -r 30000/1001", 1)
    assert b" F30000:1001 " in made(tinycv, f"resize {name} --size 8", "a.y4m")


@pytest.mark.parametrize("words, aspect", [
    ("orient in.y4m --rotate 180", b"4:3"),
    ("orient in.y4m --rotate 90", b"3:4"),
    ("orient in.y4m --transpose", b"3:4"),
    ("orient in.y4m --rotate 270 --transpose", b"4:3"),
    ("undistort in.y4m --camera 8,8,4,4 --distortion 0.1,0,0,0", b"4:3")])
def test_y4m_keeps_the_shape_of_pixels(tinycv, words, aspect):
    Path("in.y4m").write_bytes(clips.y4m("W8 H8 A4:3 C420", bytes(96)))
    assert b" A%s " % aspect in made(tinycv, words, "out.y4m")


@pytest.mark.parametrize("subcommand", ["resize", "letterbox"])
@pytest.mark.parametrize("name, options", [
    ("in.mkv", "-c:v ffv1 -pix_fmt gbrp10le"), ("in.png", "-pix_fmt rgb48be")])
def test_deep_rgb_promises_no_ten_bits(tinycv, subcommand, name, options):
    words = [subcommand, clips.make(name, options, 1), "out.yuv", "--size=8"]
    tinycv.fails(1, "would keep only 8 bits", *words, "--out-format=i010")
    tinycv.ok(*words, "--out-format=i420")
