# SPDX-License-Identifier: MIT
"""The Python package with the driver. guest.sh runs this."""

import fcntl
import gc
import os
import struct
import subprocess

import numpy as np
import pytest

import tinycv
from tools.testing.manual import examples

FRAME = np.random.default_rng(1).integers(0, 256, (72, 64), np.uint8)
OPTIONS = {"size": 32, "in_format": "nv12", "planar": True, "type": "f32"}
WANT = tinycv.letterbox(FRAME, engine="user", **OPTIONS)[0]
# As in tools/testing/mock/mock.h.
MOCK_IMPORT, MOCK_CONTIGUOUS = 0x40086d00, 4


def holding(values):
    buffer = tinycv.DmaBuf.zeros(values.shape, values.dtype)
    with buffer.mapped(write=True) as view:
        view[...] = values
    return buffer


def contents(buffer):
    with buffer.mapped() as view:
        return view.copy()


@pytest.mark.parametrize("engine", ["accel", "cpu", "user"])
def test_arrays_on_a_named_engine(engine):
    got, _ = tinycv.letterbox(FRAME, engine=engine, **OPTIONS)
    assert tinycv.last_engine() == engine and np.array_equal(got, WANT)


def test_every_layout_on_the_cpu_engine():
    hwc = FRAME.reshape(48, 32, 3)
    chw = hwc.transpose(2, 0, 1)
    planes = chw.copy()
    for call in (lambda a, **kw: tinycv.resize(a, 20, filter="bicubic", **kw),
                 lambda a, **kw: tinycv.warp(a, 20, (1, 1, 3, 0, 2, 0), **kw),
                 lambda a, **kw: tinycv.letterbox(a, 20, type="f32", **kw)[0]):
        want = call(hwc, engine="user").transpose(2, 0, 1)
        for stored in (chw, planes, planes[::-1].copy()[::-1],
                       planes[..., ::-1].copy()[..., ::-1],
                       hwc[..., ::-1].copy()[..., ::-1].transpose(2, 0, 1)):
            got = call(stored, layout="chw", engine="cpu")
            assert tinycv.last_engine() == "cpu" and np.array_equal(got, want)

    out = tinycv.DmaBuf.zeros((3, 20, 20), np.float32)
    tinycv.letterbox(holding(planes), 20, layout="chw", type="f32", out=out)
    with out.mapped() as got:
        assert np.array_equal(got, want)


@pytest.mark.parametrize("engine, taken", [("auto", "accel"), ("cpu", "cpu"),
                                           ("user", "user")])
def test_dmabufs(engine, taken):
    out = tinycv.DmaBuf.zeros(WANT.shape, np.float32)
    got, _ = tinycv.letterbox(holding(FRAME), out=out, engine=engine, **OPTIONS)
    assert got is out and tinycv.last_engine() == taken
    assert np.array_equal(contents(out), WANT)


def test_a_descriptor_with_offset_and_strides():
    owner = holding(np.pad(FRAME, [(2, 0), (0, 16)]))
    fd = owner.fileno()
    planes = (tinycv.DmaBuf(fd, (48, 64), offset=160, strides=(80, 1)),
              tinycv.DmaBuf(fd, (24, 64), offset=4000, strides=(80, 1)))
    whole = tinycv.DmaBuf(fd, offset=160)
    owner.close()
    assert np.array_equal(tinycv.letterbox(planes, **OPTIONS)[0], WANT)
    assert np.array_equal(tinycv.letterbox(
        whole, in_size=(64, 48), in_stride=80, **OPTIONS)[0], WANT)


def read_with_no_iommu(buffer, size):
    with open("/dev/tinycv-mock", "r+b", buffering=0) as device:
        fcntl.ioctl(device, MOCK_IMPORT,
                    struct.pack("iI", buffer.fileno(), MOCK_CONTIGUOUS))
        return os.pread(device.fileno(), size, 0)


def test_a_contiguous_buffer():
    subprocess.run(["modprobe", "tinycv_mock"], check=True)
    want = tinycv.resize(FRAME, (1500, 1000), filter="nearest")
    out = tinycv.DmaBuf.zeros(want.shape, contiguous=True)
    tinycv.resize(FRAME, (1500, 1000), filter="nearest", out=out, engine="cpu")
    assert read_with_no_iommu(out, want.size) == want.tobytes()
    with pytest.raises(OSError, match="Invalid argument"):
        read_with_no_iommu(tinycv.DmaBuf.zeros([8 << 20]), 1)


def test_several_raw_frames():
    frames = np.stack([FRAME, FRAME[::-1]])
    options = {**OPTIONS, "in_size": (64, 48)}
    assert np.array_equal(tinycv.letterbox(holding(frames), **options)[0],
                          tinycv.letterbox(frames, **options)[0])


def test_the_manuals_example():
    code, = examples("Documentation/python.rst", "python", "driver")
    exec(code, {"np": np, "tinycv": tinycv})
    assert tinycv.last_engine() == "accel"


def test_mistakes():
    owner = holding(FRAME)
    with pytest.raises(tinycv.Refused, match="its buffer has"):
        tinycv.resize(tinycv.DmaBuf(owner.fileno(), (1000, 64)), 8)
    with pytest.raises(tinycv.Refused, match="copied"):
        tinycv.resize(tinycv.DmaBuf(owner.fileno(), (8, 8), strides=(1, 8)), 8)
    with open(__file__) as file, \
            pytest.raises(tinycv.Refused, match="not a dma-buf"):
        tinycv.resize(tinycv.DmaBuf(file.fileno(), (8, 8)), 8)


def test_no_descriptor_is_left():
    tinycv.resize(holding(FRAME), 8)
    gc.collect()
    before = os.listdir("/proc/self/fd")
    tinycv.resize(holding(FRAME), 8)
    assert os.listdir("/proc/self/fd") == before


def test_a_child_has_the_accelerator():
    frame, out = holding(FRAME), tinycv.DmaBuf.zeros(WANT.shape, np.float32)
    tinycv.resize(frame, 8)
    if not (child := os.fork()):
        try:
            tinycv.letterbox(frame, out=out, **OPTIONS)
        finally:
            os._exit(tinycv.last_engine() != "accel")
    assert os.waitpid(child, 0)[1] == 0
    assert np.array_equal(contents(out), WANT)
