# SPDX-License-Identifier: MIT
"""A cut or damaged video is an error, unless --skip-broken is given."""

import re
import struct
from pathlib import Path

import numpy as np
import pytest

import clips
from arrays import assert_same
from clips import FASTSTART, FRAMES, H264, H265, MJPEG
from conftest import BUILD, Command
from files import put

WIDE = f"{H265}:allow-non-conformance=1:ctu=16 -pix_fmt yuv420p"
VIDEOS = [
    ("a.mp4", f"{H264} {FASTSTART}"), ("a.mkv", H264), ("a.ts", H264),
    ("a.avi", MJPEG), ("a.avi", "-c:v mpeg4 -g 4"), ("a.h264", H264),
    ("a.y4m", "-pix_fmt yuv420p")]


def refused(sanitized, data):
    """From a file, and from a pipe."""
    for command, source in [(sanitized, put("clip", data)),
                            (Command(BUILD / "bin/tinycv"), "-")]:
        said = command.fails(1, "", "orient", source, "out.npy",
                             input=data).stderr
        assert re.fullmatch(rb"tinycv: .*: (truncated|bad [\w.-]+): .*\n", said)


def spoil(name, packet):
    """Ends a frame's data early, and fills the rest with zeros."""
    data = bytearray(Path(name).read_bytes())
    at, size = clips.packets(name)[packet]
    data[at + size // 2:at + size] = b"\xff\xd9".ljust(size - size // 2, b"\0")
    return bytes(data)


@pytest.mark.parametrize("name, options", VIDEOS)
def test_a_video_that_ends_inside_a_frame(sanitized, name, options):
    at, size = clips.packets(clips.make(name, options))[8]
    refused(sanitized, Path(name).read_bytes()[:at + size * 3 // 4])


@pytest.mark.parametrize("name, options, header", [
    ("a.mp4", f"{H264} {FASTSTART}", 0), ("a.mkv", H264, 3),
    ("a.avi", MJPEG, 8), ("a.y4m", "-pix_fmt yuv420p", 2)])
def test_a_video_that_ends_before_a_frames_data(sanitized, name, options,
                                                header):
    at, _ = clips.packets(clips.make(name, options))[7]
    refused(sanitized, Path(name).read_bytes()[:at - header])


def test_an_mp4_without_its_index(sanitized):
    data = clips.encode("a.mp4", H264)
    refused(sanitized, data[:data.index(b"moov") - 4])


@pytest.mark.parametrize("name, options", [
    ("a.mp4", f"{H264} {FASTSTART}"), ("a.avi", MJPEG),
    ("a.avi", "-c:v mpeg4 -g 4"), ("a.mkv", "-c:v ffv1 -level 3")])
def test_a_damaged_frame(sanitized, name, options):
    refused(sanitized, spoil(clips.make(name, options), 4))


@pytest.mark.parametrize("name, options, header", [
    ("a.avi", MJPEG, 8), ("a.mkv", f"{MJPEG} -cluster_size_limit 1", 3)])
def test_a_frame_that_the_container_loses(sanitized, name, options, header):
    at, _ = clips.packets(clips.make(name, options))[4]
    data = bytearray(Path(name).read_bytes())
    data[at - header:at] = bytes(header)
    refused(sanitized, bytes(data))

    whole = sanitized.read(name)
    got = sanitized.apply("orient", put("clip", data), skip_broken=True)
    assert_same(got, np.delete(whole, 4, 0))
    assert "11 frames, 1 skipped" in sanitized.report


def test_a_stream_that_starts_between_key_frames(sanitized):
    whole = sanitized.read(clips.make("a.ts", H264))
    data = Path("a.ts").read_bytes()
    starts = [at for at, _ in clips.packets("a.ts")]
    refused(sanitized, data[:starts[0]] + data[starts[1]:])
    assert_same(sanitized.apply("orient", "clip", skip_broken=True), whole[4:])
    assert "8 frames, 3 skipped" in sanitized.report


@pytest.mark.parametrize("lengths, broken", [(True, 0), (False, 5),
                                             (True, FRAMES - 1)])
def test_a_cameras_broken_frame_is_skipped(sanitized, lengths, broken):
    data = clips.encode("a.mjpeg", MJPEG)
    want = np.delete(sanitized.read(put("a.mjpeg", data)), broken, 0)
    jpegs = re.findall(rb"\xff\xd8.*?\xff\xd9", data, re.DOTALL)
    jpegs[broken] = jpegs[broken][:-200]
    put("clip", clips.multipart(jpegs, lengths))

    cause = f"picture {broken + 1}: " if broken else "JPEG"
    sanitized.fails(1, cause, "orient", "clip", "out.npy")
    assert_same(sanitized.apply("orient", "clip", skip_broken=True), want)
    assert "11 frames, 1 skipped" in sanitized.report


@pytest.mark.parametrize("name, options", [
    ("a.mp4", H264), ("a.mp4", f"{H264} -x264-params open-gop=1"),
    ("a.avi", "-c:v mpeg4 -g 4")])
def test_frames_that_need_a_broken_one_are_skipped(sanitized, name, options):
    whole = sanitized.read(clips.make(name, options, frames=24))
    got = sanitized.apply("orient", put("clip", spoil(name, 0)),
                          skip_broken=True)
    assert 12 <= len(got) <= 20
    assert_same(got, whole[-len(got):])
    assert f"{len(got)} frames, {24 - len(got)} skipped" in sanitized.report


def test_skipping_keeps_what_a_cut_file_has(sanitized):
    whole = sanitized.read(clips.make("a.mp4", f"{H264} {FASTSTART}"))
    at, size = clips.packets("a.mp4")[8]
    put("clip", Path("a.mp4").read_bytes()[:at + size // 2])
    assert_same(sanitized.apply("orient", "clip", skip_broken=True), whole[:8])
    assert "8 frames, 4 skipped" in sanitized.report


def test_skipping_needs_one_sound_frame(sanitized):
    put("clip", spoil(clips.make("a.avi", MJPEG, frames=1), 0))
    sanitized.fails(1, "every frame is broken", "orient", "clip", "-",
                    "--skip-broken")


@pytest.mark.parametrize("name", ["a.ts", "a.mkv"])
def test_a_frame_past_the_limit_is_refused(sanitized, name):
    clips.make(name, WIDE, frames=1, size="16400x16")
    sanitized.fails(1, "limit 16384", "resize", name, "-", "--size=8")


def test_a_frame_may_be_larger_than_its_container_says(sanitized):
    data = bytearray(clips.encode("a.mp4", WIDE, 1, "16400x16"))
    struct.pack_into(">H", data, data.rindex(b"hev1") + 28, 16)
    sanitized.fails(1, "limit 16384", "resize", put("clip", data), "-",
                    "--size=8")
