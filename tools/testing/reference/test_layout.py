# SPDX-License-Identifier: MIT
"""--layout, and the shapes that need it."""

from pathlib import Path

import numpy as np
import pytest

import arrays
from arrays import assert_same, assert_within
from files import idx, put

TURN = [0.8, 0.3, -1, -0.2, 1.1, 2]
ANY_CHANNELS = [
    ("resize", dict(size=(9, 7))),
    ("pool", dict(op="max", kernel=(3, 2))),
    ("border", dict(pad=[1, 2, 3, 4], value=9)),
    ("border", dict(pad=1, mode="wrap", in_place=True)),
    ("orient", dict(rotate=90)),
    ("rotl", dict(bits=3)),
    ("warp", dict(size=(9, 7), transform=TURN, value=9)),
    ("blur", dict(kernel=(3, 5))),
]
COLOURS = [
    ("resize", dict(size=(9, 7), out_format="bgr")),
    ("resize", dict(size=(9, 7), out_format="gray")),
    ("border", dict(pad=2, value=[5, 6, 7])),
    ("border", dict(pad=2, value=[5, 6, 7], in_place=True)),
    ("letterbox", dict(size=(9, 20), type="f32", mean=[1, 2, 3])),
    ("letterbox", dict(size=(9, 20), out_format="bgra")),
    ("warp", dict(size=(9, 7), transform=TURN, value=[5, 6, 7])),
    ("warp", dict(size=(9, 7), transform=TURN, type="f16", bgr=True)),
]


@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize("subcommand, options", ANY_CHANNELS + COLOURS)
def test_chw_is_hwc_transposed(sanitized, rng, subcommand, options, batch):
    array = arrays.noise(rng, (*batch, 11, 13, 3))
    want = sanitized.apply(subcommand, array, **options)
    got = sanitized.apply(subcommand, np.moveaxis(array, -1, -3).copy(),
                          layout="chw", **options)
    assert_same(got, np.moveaxis(want, -1, -3))
    assert "warning" not in sanitized.report


@pytest.mark.parametrize("subcommand, options", ANY_CHANNELS)
def test_nhw_is_a_batch_of_gray_images(sanitized, rng, subcommand, options):
    array = arrays.noise(rng, (6, 11, 13))
    want = sanitized.apply(subcommand, array[..., None], **options)
    assert_same(sanitized.apply(subcommand, array, layout="nhw", **options),
                want[..., 0])


@pytest.mark.parametrize("layout, shape", [
    ("chw", (5, 6, 7)), ("chw", (2, 5, 6, 7)), ("nhw", (5, 6, 7))])
def test_a_layout_in_fortran_order_or_idx(sanitized, rng, layout, shape):
    array = arrays.noise(rng, shape, "int16")
    for source in [np.asfortranarray(array), put("in.idx", idx(array))]:
        assert_same(sanitized.apply("orient", source, flip="v", layout=layout),
                    array[..., ::-1, :])
    sanitized.ok("orient", "in.idx", "out.idx", f"--layout={layout}")
    assert Path("out.idx").read_bytes() == idx(array)


def test_a_feature_map_is_pooled_as_in_pytorch(tinycv, rng):
    """avg_pool2d(x, (1, 5), stride=1, padding=(0, 2))"""
    array = rng.standard_normal((1, 3, 8, 21)).astype("float32")
    padded = np.pad(array.astype(float), [(0, 0)] * 3 + [(2, 2)])
    want = np.lib.stride_tricks.sliding_window_view(padded, 5, -1).mean(-1)
    assert_within(tinycv.apply("pool", array, layout="chw", op="avg",
                               kernel=(5, 1), stride=1, pad=[0, 2, 0, 2],
                               count_pad=True), want, 1e-6)


@pytest.mark.parametrize("shape, doubtful", [
    ((3, 32, 32), True), ((1, 3, 24, 32), True), ((1, 20, 30), True),
    ((100, 28, 28), True), ((10, 28, 28), True), ((1, 21, 65, 65), True),
    ((24, 32, 3), False), ((3, 3, 3), False), ((2, 24, 32, 4), False),
    ((7, 7, 512), False), ((40, 60, 16), False), ((3, 32), False)])
def test_a_doubtful_shape_needs_a_layout(tinycv, rng, shape, doubtful):
    array = arrays.noise(rng, shape)
    np.save("a.npy", array)
    np.savez("a.npz", array)
    # Three dimensions of IDX are a batch.
    names = [put("a.idx", idx(array))] if array.ndim == 4 else []
    for name in ["a.npy", "a.npz", *names]:
        if doubtful:
            tinycv.fails(1, "--layout is needed", "orient", name, "out.npy")
        got = tinycv.apply("orient", name, flip="v",
                           layout="hwc" if doubtful else None)
        assert_same(got, np.flip(array, -min(3, array.ndim)))
        assert "warning" not in tinycv.report


def test_the_command_s_own_planar_output(tinycv, rng):
    planar = tinycv.apply("letterbox", arrays.noise(rng, (9, 9, 3)), size=16,
                          planar=True)
    np.save("in.npy", planar)
    tinycv.fails(1, "--layout", "letterbox", "in.npy", "out.npy", "--size=4")


def test_nhw_is_for_three_dimensions(sanitized):
    np.save("in.npy", np.zeros((2, 2, 2, 2), "uint8"))
    sanitized.fails(1, "--layout nhw", "orient", "in.npy", "out.npy",
                    "--layout=nhw")
