# SPDX-License-Identifier: MIT
"""Pooling beside a plain model in exact rational arithmetic."""

import math
from fractions import Fraction

import numpy as np
import pytest

import arrays
from arrays import assert_same
from conftest import spell

pytestmark = pytest.mark.usefixtures("kernels")

OPS = ["max", "avg", "l2"]
FLOATS = ["float16", "float32"]
CANONICAL_NAN = {"float16": 0x7e00, "float32": 0x7fc00000}
# Bits below the binary point of a root: far more than f32 has.
ROOT_BITS = 200


def axis_windows(length, kernel, stride, dilation, before, after, ceil):
    """For each window, its real taps and how many lie in the padded extent."""
    room = length + before + after - (dilation * (kernel - 1) + 1)
    count = (room + (stride - 1 if ceil else 0)) // stride + 1
    if ceil and (count - 1) * stride >= length + before:
        count -= 1
    taps = [[i * stride - before + tap * dilation for tap in range(kernel)]
            for i in range(count)]
    return [([at for at in window if 0 <= at < length],
             sum(at < length + after for at in window)) for window in taps]


def windows(shape, options):
    """The windows down and across, or None if the job is to be refused."""
    top, right, bottom, left = options["pad"]
    axes = [axis_windows(shape[axis], options["kernel"][1 - axis],
                         options["stride"][1 - axis],
                         options["dilation"][1 - axis], *pad, options["ceil"])
            for axis, pad in enumerate([(top, bottom), (left, right)])]
    if all(axis and all(real for real, _ in axis) for axis in axes):
        return axes
    return None


def each_window(source, options):
    """Yields the output index, the elements and the divisor."""
    down, across = windows(source.shape, options)
    for y, (rows, padded_rows) in enumerate(down):
        for x, (columns, padded_columns) in enumerate(across):
            part = source[rows][:, columns].reshape(-1, source.shape[2])
            count = (padded_rows * padded_columns if options["count_pad"]
                     else len(part))
            for c in range(source.shape[2]):
                yield (y, x, c), part[:, c].tolist(), count


def random_options(rng, most):
    return dict(kernel=arrays.size(rng, most), stride=arrays.size(rng, 4),
                dilation=arrays.size(rng, 2),
                pad=[arrays.length(rng, 4) - 1 for _ in range(4)],
                ceil=rng.random() < 0.5, count_pad=rng.random() < 0.5)


def usual_options(kernel, stride, pad=0):
    return dict(kernel=kernel, stride=stride, dilation=(1, 1), pad=[pad] * 4,
                ceil=False, count_pad=False)


def random_jobs(rng, count):
    """Shapes and options, starting with those that networks use."""
    yield (6, 40, 3), usual_options((2, 2), (2, 2))
    yield (5, 6, 40), usual_options((3, 3), (2, 2), 1)
    yield (4, 5, 33), usual_options((3, 3), (1, 1), 1)
    yield (7, 7, 70), usual_options((7, 7), (7, 7))
    yield (21, 24, 1), usual_options((19, 17), (1, 1), 2)
    while count:
        shape = (*arrays.size(rng, 16), arrays.length(rng, 20))
        options = random_options(rng, 7)
        if windows(shape, options):
            count -= 1
            yield shape, options


def integer_model(op, values, count, dtype):
    if op == "max":
        return max(values)
    if op == "avg":
        rounded = (2 * abs(sum(values)) + count) // (2 * count)
        return -rounded if sum(values) < 0 else rounded
    doubled_root = math.isqrt(4 * sum(v * v for v in values) // count)
    return min((doubled_root + 1) // 2, np.iinfo(dtype).max)


def nearest_half(exact):
    """The f16 nearest to a fraction, with ties to even."""
    unit = Fraction(1, 2**24)
    while abs(exact) >= 2048 * unit:
        unit *= 2
    return round(exact / unit) * unit


def special_model(op, values):
    """The result if IEEE 754 alone decides it, else None."""
    if any(map(math.isnan, values)):
        return math.nan
    if op == "max":
        return max(values, key=lambda v: (v, math.copysign(1, v)))
    if any(map(math.isinf, values)):
        return sum(values) if op == "avg" else math.inf
    return None


def check_float(op, got, values, count):
    special = special_model(op, values)
    if special is not None:
        want = np.array(special, got.dtype).view(f"u{got.itemsize}")
        if math.isnan(special):
            want = CANONICAL_NAN[got.dtype.name]
        assert got.view(f"u{got.itemsize}") == want, (got, values)
        return

    exact = sum(Fraction(v) ** (1 if op == "avg" else 2)
                for v in values) / count
    if op == "l2":
        exact = Fraction(math.isqrt(int(exact * 4**ROOT_BITS)), 2**ROOT_BITS)
    if op == "avg" and got.dtype == "float16":
        assert Fraction(float(got)) == nearest_half(exact), (got, values)
        return

    info = np.finfo(got.dtype)
    largest = max(*map(abs, values), float(info.tiny))
    last_place = math.ldexp(float(info.eps), math.frexp(largest)[1] - 1)
    assert abs(Fraction(float(got)) - exact) <= last_place, (got, values)


def check(tinycv, op, source, options):
    if op == "max":
        options = dict(options, count_pad=False)
    got = tinycv.apply("pool", source, op=op, layout="hwc", **options)
    down, across = windows(source.shape, options)
    assert got.shape == (len(down), len(across), source.shape[2])
    assert got.dtype == source.dtype
    for at, values, count in each_window(source, options):
        if source.dtype.kind == "f":
            check_float(op, got[at], values, count)
        else:
            want = integer_model(op, values, count, source.dtype)
            assert got[at] == want, (source.shape, options, at)


def floats(rng, shape, dtype, kind):
    info = np.finfo(dtype)
    if kind == "bits":
        return arrays.noise(rng, shape, dtype)
    if kind == "normal":
        return rng.normal(size=shape).astype(dtype)
    if kind == "subnormal":
        return (rng.normal(size=shape) * float(info.tiny) / 8).astype(dtype)
    pool = {"zeros": [0.0, -0.0, -0.0, -0.0, -1],
            "huge": [info.max, info.max, -info.max, info.smallest_subnormal],
            "special": [np.inf, -np.inf, np.nan, -np.nan] + [1, -2] * 12}
    return rng.choice(np.array(pool[kind], dtype), shape)


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("dtype", arrays.SMALL_INTEGERS)
def test_integers_are_exact(tinycv, rng, dtype, op):
    for shape, options in random_jobs(rng, 15):
        check(tinycv, op, arrays.harsh(rng, shape, dtype), options)


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("dtype", FLOATS)
def test_floats_keep_their_bounds(tinycv, rng, dtype, op):
    kinds = ["normal", "bits", "special", "subnormal", "huge", "zeros"]
    for turn, (shape, options) in enumerate(random_jobs(rng, 19)):
        check(tinycv, op, floats(rng, shape, dtype, kinds[turn % len(kinds)]),
              options)


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("dtype", arrays.SMALL_INTEGERS + FLOATS)
def test_a_huge_window_does_not_overflow(tinycv, dtype, op):
    info = np.finfo(dtype) if dtype in FLOATS else np.iinfo(dtype)
    source = np.full((1100, 4096, 1), info.max, dtype)
    got = tinycv.apply("pool", source, op=op, **{"global": True})
    assert_same(got, source[:1, :1])


@pytest.mark.parametrize("op", OPS[1:])
@pytest.mark.parametrize("dtype", FLOATS)
def test_the_order_of_floats_does_not_matter(tinycv, rng, dtype, op):
    values = rng.normal(size=63) * 2.0 ** rng.integers(-12, 12, 63)
    source = np.stack([rng.permutation(values) for _ in range(16)])
    got = tinycv.apply("pool", source.astype(dtype).reshape(16, 7, 9, 1),
                       op=op, **{"global": True})
    assert_same(got, got[:1].repeat(16, 0))


def test_jobs_with_no_output_or_an_empty_window_are_refused(tinycv, rng):
    refused = 0
    while refused < 25:
        shape, options = (*arrays.size(rng, 6), 1), random_options(rng, 4)
        if not windows(shape, options):
            refused += 1
            np.save("in.npy", arrays.noise(rng, shape))
            tinycv.fails(1, "pool: ", "pool", "in.npy", "out.npy", "--op=avg",
                         *spell(options))
