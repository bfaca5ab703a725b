# SPDX-License-Identifier: MIT
"""Strides, other libraries' objects, out=, threads and processes."""

import array
import errno
import multiprocessing
import pickle
import sys
import threading
import tracemalloc
from operator import attrgetter

import numpy as np
import pytest
from PIL import Image

import tinycv

SHAPE = (3, 200, 300, 3)
TAKEN = {
    "whole": lambda a: a,
    "window": lambda a: a[:, 5:150, 7:200],
    "every other row": lambda a: a[:, ::2],
    "every other image": lambda a: a[::2],
    "one image": lambda a: a[1, 3:, 3:],
}
COPIED = {
    "upside down": lambda a: a[:, ::-1],
    "reversed channels": lambda a: a[..., ::-1],
    "every other column": lambda a: a[:, :, ::2],
    "one channel": lambda a: a[..., 1:2],
    "transposed": lambda a: a.transpose(0, 2, 1, 3),
    "reversed batch": lambda a: a[::-1],
    "fortran": np.asfortranarray,
}


class Foreign:
    """As a PyTorch tensor is seen: by DLPack alone."""

    def __init__(self, values):
        self.values = values

    def __dlpack__(self, **options):
        return self.values.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.values.__dlpack_device__()


def peak_bytes(function):
    function()
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.fixture
def images(rng):
    return rng.integers(0, 256, SHAPE, np.uint8)


@pytest.mark.parametrize("name", [*TAKEN, *COPIED])
def test_strides(images, name):
    view = {**TAKEN, **COPIED}[name]
    source = view(images)
    want = tinycv.orient(source.copy(), flip="h")
    assert np.array_equal(want, source[..., ::-1, :])

    whole = np.zeros(SHAPE, np.uint8)
    out = view(whole)
    peak = peak_bytes(lambda: tinycv.orient(source, flip="h", out=out))
    assert np.array_equal(out, want)
    assert (peak < 10000) == (name in TAKEN)
    out[...] = 0
    assert not whole.any()


def test_broadcast(images):
    for source in (np.broadcast_to(images[0], SHAPE),
                   np.broadcast_to(images[0, 0], SHAPE)):
        assert np.array_equal(tinycv.rotl(source, 8), source)


def test_planar_needs_no_copy(images):
    planes = images.transpose(0, 3, 1, 2).copy()[..., 2:, :-5]
    out = np.empty((3, 3, 20, 99), np.uint8)[..., :20]
    for job in (lambda: tinycv.resize(planes, 20, layout="chw", out=out),
                lambda: tinycv.letterbox(images, 20, planar=True, out=out),
                lambda: tinycv.letterbox(images.transpose(0, 3, 1, 2), 20,
                                         layout="chw", out=out)):
        assert peak_bytes(job) < 10000
    assert np.array_equal(out, tinycv.letterbox(images, 20, planar=True)[0])


def test_other_objects(images):
    image = images[0]
    want = tinycv.resize(image, 9)
    for source in (Foreign(image), memoryview(image), Image.fromarray(image)):
        assert np.array_equal(tinycv.resize(source, 9), want)
    assert peak_bytes(lambda: tinycv.resize(Foreign(image), 9)) < 10000
    assert tinycv.resize(b"\0\310", (4, 1)).tolist() == [0, 50, 150, 200]
    assert tinycv.rotl(array.array("H", [1]), 9).tolist() == [512]


def test_out(images):
    want = tinycv.resize(images[0], 9)
    behind = np.zeros_like(want)
    foreign = Foreign(behind)
    assert tinycv.resize(images[0], 9, out=foreign) is foreign
    assert np.array_equal(behind, want)

    raw = bytearray(want.size)
    tinycv.resize(images[0], 9, out=memoryview(raw).cast("B", want.shape))
    assert raw == want.tobytes()

    batch = np.zeros((1, 3, 9, 9), np.float32)
    tinycv.letterbox(images[0], 9, planar=True, type="f32", out=batch)
    assert batch.all()


@pytest.mark.parametrize("call, kind, words", [
    (lambda a: tinycv.resize(a, 20000), ValueError, "16384"),
    (lambda a: tinycv.resize(a, (0, 4)), ValueError, "the least is 1"),
    (lambda a: tinycv.resize(a, 2 ** 32 + 4), ValueError, "4294967300"),
    (lambda a: tinycv.resize(a, 4.5), TypeError, "size takes integers"),
    (lambda a: tinycv.resize(a, ["4"]), TypeError, "size takes integers"),
    (lambda a: tinycv.resize(a, ()), TypeError, "size takes integers"),
    (lambda a: tinycv.resize(a), ValueError, "size WxH is required"),
    (lambda a: tinycv.resize(a, (1, 2, 3)), ValueError, "size '1x2x3'"),
    (lambda a: tinycv.resize(a, 4, filter="best"), ValueError, "|nearest|"),
    (lambda a: tinycv.resize(a, 4, filtre="area"), TypeError,
     "resize() got an unexpected keyword argument 'filtre'"),
    (lambda a: tinycv.resize(a, 4, crop=(0, 0, 0, 0)), ValueError, "0x0"),
    (lambda a: tinycv.resize(a, 4, crop=(299, 0, 2, 2)), tinycv.Refused,
     "the width of crop is 2; the most is 1"),
    (lambda a: tinycv.resize(a / 2, 4), TypeError, "float64"),
    (lambda a: tinycv.resize(a[:0], 4), ValueError, "empty"),
    (lambda a: tinycv.resize(a[None, None], 4), ValueError, "not an image"),
    (lambda a: tinycv.resize([1, 2], 4), TypeError, "list"),
    (lambda a: tinycv.resize(a, 4, out=np.empty((4, 4, 3))), ValueError,
     "float64"),
    (lambda a: tinycv.resize(a, 4, out=np.empty((4, 5, 3), "u1")), ValueError,
     "(4, 4, 3)"),
    (lambda a: tinycv.resize(b"ab", (2, 1), out=b"cd"), ValueError,
     "read-only"),
    (lambda a: tinycv.orient(a, flip="h", out=a), tinycv.Refused, "overlap"),
    (lambda a: tinycv.resize(a, 4, matrix="bt709"), ValueError, "YUV"),
    (lambda a: tinycv.resize(a, 4, in_format="gray"), ValueError, "channels"),
    (lambda a: tinycv.resize(a, 4, in_format="nv12"), ValueError, "in_size"),
    (lambda a: tinycv.resize(np.zeros((0, 4), "u1"), 4, in_format="nv12"),
     ValueError, "in_size"),
    (lambda a: tinycv.resize(bytes(25), 4, in_format="nv12", in_size=4),
     ValueError, "24 bytes"),
    (lambda a: tinycv.resize(bytes(24), 4, in_format="nv12", in_size=4,
                             in_stride=2), ValueError, "in_stride"),
    (lambda a: tinycv.resize((a[..., 0], a[:9, :, 0]), 4, in_format="nv12"),
     ValueError, "plane 1"),
    (lambda a: tinycv.letterbox(a[..., :2], 4), ValueError, "2 channels"),
    (lambda a: tinycv.letterbox(a, 4, fill=256), ValueError, "fill"),
    (lambda a: tinycv.letterbox(a, 4, mean=(1, 2)), ValueError, "mean"),
    (lambda a: tinycv.letterbox(a, 4, std=0), tinycv.Refused, "std '0'"),
    (lambda a: tinycv.border(a, 1, value=300), tinycv.Refused, "300"),
    (lambda a: tinycv.border(a, 2 ** 31 - 1), ValueError, "16384"),
    (lambda a: tinycv.pool(a, "max"), ValueError, "kernel"),
    (lambda a: tinycv.warp(a, 4, [0] * 6), tinycv.Refused, "transform"),
    (lambda a: tinycv.resize(a, 4, threads=65), tinycv.Refused, "threads"),
    (lambda a: tinycv.warp(a, 4, np.eye(3, 2)), ValueError, "2x3 or 3x3"),
    (lambda a: tinycv.border(a, ((1, 2), (3, 4))), ValueError, "pad is a flat"),
    (lambda a: tinycv.border(a > 9, 1, value=2), ValueError, "0 or 1"),
    (lambda a: tinycv.letterbox(a[:1, :, 0], 4, in_format="gray16"), ValueError,
     "uint8 does not suit"),
    (lambda a: tinycv.letterbox(bytes(24), 4), ValueError, "in_size"),
    (lambda a: tinycv.resize(np.zeros((6, 4), "u2"), 4, in_format="nv12"),
     TypeError, "not uint16"),
])
def test_mistakes(images, call, kind, words):
    before = images.copy()
    with pytest.raises(kind) as caught:
        call(images[0])
    assert words in str(caught.value)
    assert np.array_equal(images, before)


@pytest.mark.parametrize("name", [
    "blur", "border", "letterbox", "letterbox_crops", "orient", "pool",
    "remap", "resize", "rotl", "undistort", "warp", "Recipe", "Recipe.load",
    "recipe"])
def test_a_mistyped_keyword_names_the_function(images, name):
    recipe = tinycv.Recipe(size=4)
    recipe.save("saved")
    function = recipe if name == "recipe" else attrgetter(name)(tinycv)
    arguments = {"letterbox_crops": [images, []], "Recipe": [],
                 "Recipe.load": ["saved"]}.get(name, [images])
    with pytest.raises(TypeError) as caught:
        function(*arguments, syze=4)
    assert str(caught.value) == (
        f"{name}() got an unexpected keyword argument 'syze'")


def test_failures_have_an_errno_and_can_be_pickled(images):
    with pytest.raises(tinycv.Error, match="/missing") as caught:
        tinycv.resize(images, 4, node="/missing")
    assert not isinstance(caught.value, ValueError)
    again = pickle.loads(pickle.dumps(caught.value))
    assert type(again) is tinycv.Error and again.errno == errno.ENOENT


def test_it_releases_the_gil():
    """With no forced switches, the main thread runs only if the other waits."""
    image = np.zeros((1000, 1000, 3), np.uint8)
    out, seen, done = np.empty_like(image), [], []

    def work():
        while not seen and len(done) < 200:
            done.append(tinycv.blur(image, 31, out=out))

    worker = threading.Thread(target=work)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        seen.append(len(done))
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen[0] < 200


def tensor_of(image):
    return tinycv.letterbox(image, 640, threads=2, type="f32")


def test_forked_workers(images):
    """As a DataLoader's: the parent's threads are gone, and results pickled."""
    want = [tensor_of(image) for image in images]
    with multiprocessing.get_context("fork").Pool(2) as workers:
        got = workers.map_async(tensor_of, images).get(60)
    for (tensor, placement), (wanted, place) in zip(got, want):
        assert np.array_equal(tensor, wanted) and placement == place
    assert tinycv.last_engine() == "user"
