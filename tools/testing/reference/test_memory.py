# SPDX-License-Identifier: MIT
"""The command needs memory for its input and its output, and little more."""

import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import clips
from arrays import assert_same

SIDE = 4096
IMAGE = SIDE * SIDE * 3
# The program and its libraries. Less than an image, so a copy does not fit.
PROGRAM = 24 << 20


def within(pixel_bytes):
    limit = PROGRAM + pixel_bytes
    return dict(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS,
                                                      (limit, limit)))


@pytest.fixture(scope="module")
def image():
    """Squares, which compress quickly and show a row that is out of place."""
    ramp = (np.arange(SIDE) // 16).astype("uint8")
    return np.dstack([np.add.outer(ramp, ramp)] * 3)


@pytest.mark.parametrize("name", ["in.npy", "in.png", "in.jpg", "in.tif",
                                  "in.npz"])
def test_the_input_is_held_once(tinycv, image, name):
    if name == "in.npy":
        np.save(name, image)
    elif name == "in.npz":
        np.savez_compressed(name, image)
    else:
        Image.fromarray(image).save(name, compress_level=1)
        image = np.asarray(Image.open(name))
    tinycv.ok("resize", name, "out.npy", "--size=256x256", "--filter=nearest",
              "--coords=asymmetric", **within(IMAGE))
    assert_same(np.load("out.npy"), image[::16, ::16])


@pytest.mark.parametrize("source", [
    "in.npy", "in.raw --in-format=rgb --in-size=256x256",
    "- --in-format=rgb --in-size=256x256"])
def test_the_output_is_held_once(tinycv, image, source):
    small = image[::16, ::16]
    np.save("in.npy", small)
    Path("in.raw").write_bytes(small.tobytes())
    tinycv.ok("resize", *source.split(), "out.npy", f"--size={SIDE}x{SIDE}",
              "--filter=nearest", input=small.tobytes(), **within(IMAGE))
    assert_same(np.load("out.npy"), image)


def test_a_job_in_place_needs_one_image(tinycv, image):
    np.save("in.npy", image)
    tinycv.ok("border", "in.npy", "out.npy", "--pad=1,0,0,0", "--in-place",
              **within(IMAGE))
    assert_same(np.load("out.npy")[1:], image[1:])


@pytest.mark.parametrize("frames, side", [(1, 16384), (256, 1024)])
def test_an_output_that_cannot_fit_is_refused_whole(tinycv, frames, side):
    """The size in the message is the total, not how far the work had come."""
    Path("in.raw").write_bytes(bytes(frames))
    tinycv.fails(1, f"out of memory for {3 << 30} bytes", "letterbox",
                 "in.raw", "out.idx", "--in-format=gray", "--in-size=1x1",
                 f"--size={side}x{side}", "--type=f32", **within(IMAGE))


def peak_bytes(*words):
    with subprocess.Popen(words) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0
    return usage.ru_maxrss << 10


def test_a_batch_is_not_held_for_a_npy_file(tinycv):
    Path("in.raw").write_bytes(bytes(range(200)))
    tinycv.ok("resize", "in.raw", "out.npy", "--in-format=gray",
              "--in-size=1x1", "--size=256", **within(0))
    got = np.load("out.npy", mmap_mode="r")
    assert got.shape == (200, 256, 256, 3)
    assert list(got[:, -1, -1, -1]) == list(range(200))


def test_a_long_video_needs_no_more_memory(tinycv):
    part = clips.encode("a.h264", clips.H264, size="160x120")
    peaks = []
    for repeats in [4, 50]:
        Path("a.h264").write_bytes(part * repeats)
        peaks.append(peak_bytes(tinycv.program, "resize", "a.h264", "out.npy",
                                "--size=64", "--quiet"))
    assert len(np.load("out.npy", mmap_mode="r")) == 50 * clips.FRAMES
    assert peaks[1] - peaks[0] < 2 << 20
