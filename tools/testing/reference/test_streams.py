# SPDX-License-Identifier: MIT
"""Raw frames, from files and through pipes."""

import os
import resource
import select
import subprocess
from pathlib import Path
from subprocess import PIPE

import cv2
import numpy as np
import pytest

import frames
from arrays import assert_same
from clips import FFMPEG
from conftest import TIMEOUT, spell

SIZE = 34, 22
RAW = ["--in-format=nv12", "--in-size=34x22"]


@pytest.fixture
def clip(rng):
    """The bytes of three frames, and their RGB form."""
    data, rgb = zip(*(frames.random_frame(rng, "nv12", SIZE) for _ in "abc"))
    return b"".join(data), np.stack(rgb)


@pytest.mark.parametrize("name", ["nv12", "yuyv", "rgb", "bgra"])
@pytest.mark.parametrize("subcommand, options", [
    ("resize", dict(size=(9, 7))),
    ("pool", dict(op="avg", kernel=(3, 2))),
    ("border", dict(pad=[1, 2, 3, 4], value=[5, 6, 7])),
    ("border", dict(pad=[1, 2, 3, 4], mode="wrap", in_place=True)),
    ("letterbox", dict(size=(20, 20), planar=True, type="f16")),
    ("orient", dict(rotate=90)),
    ("blur", dict(kernel=(3, 5))),
    ("warp", dict(size=(9, 7), transform=[0.8, 0.3, -1, -0.2, 1.1, 2])),
    ("rotl", dict(bits=3))])
def test_every_subcommand_sees_rgb(sanitized, rng, subcommand, options, name):
    data, rgb = zip(*(frames.random_frame(rng, name, (33, 21)) for _ in "ab"))
    want = sanitized.apply(subcommand, np.stack(rgb), **options)
    options = dict(options, in_format=name, in_size=(33, 21))
    result = sanitized.ok(subcommand, "-", "-", *spell(options),
                          input=b"".join(data))
    assert result.stdout == want.tobytes()
    assert b"2 frames" in result.stderr


@pytest.mark.parametrize("stride", [None, 20])
@pytest.mark.parametrize("subcommand, options", [
    ("resize", dict(size=(4, 3))), ("pool", dict(op="max", kernel=2)),
    ("letterbox", dict(size=9, type="f32")), ("orient", dict(rotate=90))])
def test_gray16_keeps_its_samples(sanitized, rng, subcommand, options, stride):
    stored = rng.integers(1 << 16, size=(2, 5, 10 if stride else 7, 1),
                          dtype="uint16")
    assert_same(sanitized.apply(subcommand, stored.tobytes(), in_size=(7, 5),
                                in_format="gray16", in_stride=stride,
                                **options),
                sanitized.apply(subcommand, stored[:, :, :7], **options))


def test_several_frames_make_a_batch_whatever_their_name(sanitized, clip):
    Path("clip.png").write_bytes(clip[0])
    sanitized.ok("orient", "clip.png", "out.npy", *RAW)
    assert_same(np.load("out.npy"), clip[1])
    sanitized.fails(1, "not a batch", "orient", "clip.png", "out.png", *RAW)


def test_a_partial_last_frame_is_an_error(sanitized, clip):
    data, cause = clip[0][:-22], "frame 3 is partial, with 1100 of 1122 bytes"
    result = sanitized.fails(1, cause, "orient", "-", "-", *RAW, input=data)
    assert result.stdout == clip[1][:2].tobytes()

    sanitized.fails(1, cause, "orient", "-", "out.npy", *RAW, input=data)
    Path("clip").write_bytes(data)
    sanitized.fails(1, cause, "orient", "clip", "out.npy", *RAW)
    sanitized.fails(1, "empty", "orient", "-", "-", *RAW, input=b"")


def test_a_reader_that_leaves_is_an_error(tinycv, clip):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        tinycv.fails(1, "Broken pipe", "orient", "-", "-", *RAW, input=clip[0],
                     stdout=pipe)


def test_each_frame_leaves_before_the_next_arrives(tinycv, rng):
    with subprocess.Popen([tinycv.program, "orient", "-", "-", *RAW],
                          stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        for _ in range(3):
            data, rgb = frames.random_frame(rng, "nv12", SIZE)
            process.stdin.write(data)
            assert select.select([process.stdout], [], [], TIMEOUT)[0]
            assert process.stdout.read(rgb.size) == rgb.tobytes()
        process.stdin.close()
        assert process.wait(TIMEOUT) == 0


def test_a_long_stream_needs_no_more_memory(tinycv):
    def little_memory():
        resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))

    result = tinycv.ok("orient", "-", "-", "--in-format=gray",
                       "--in-size=200x200", input=bytes(1000 * 200 * 200),
                       stdout=subprocess.DEVNULL, preexec_fn=little_memory)
    assert b"1000 frames" in result.stderr


def test_between_two_ffmpeg_processes(tinycv):
    decode = [*FFMPEG, "-f", "lavfi", "-i", "testsrc2=size=320x180",
              "-frames:v", "12", "-f", "rawvideo", "-pix_fmt", "nv12", "-"]
    resize = [tinycv.program, "resize", "-", "-", "--in-format=nv12",
              "--in-size=320x180", "--size=200x113"]
    encode = [*FFMPEG, "-f", "rawvideo", "-pixel_format", "rgb24",
              "-video_size", "200x113", "-i", "-", "%02d.png"]
    with subprocess.Popen(decode, stdout=PIPE) as first, \
            subprocess.Popen(resize, stdin=first.stdout, stdout=PIPE) as ours:
        subprocess.run(encode, stdin=ours.stdout, check=True, timeout=TIMEOUT)
    assert first.returncode == ours.returncode == 0

    clip = np.frombuffer(subprocess.check_output(decode), "uint8")
    for frame, path in zip(clip.reshape(12, 270, 320),
                           sorted(Path().glob("*.png")), strict=True):
        want = cv2.resize(cv2.cvtColor(frame, cv2.COLOR_YUV2BGR_NV12),
                          (200, 113), interpolation=cv2.INTER_LINEAR_EXACT)
        assert_same(cv2.imread(str(path)), want)
