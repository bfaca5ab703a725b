# SPDX-License-Identifier: MIT
"""Arrays as people have them: with NumPy's default types, and in archives."""

import gzip
import io
import zipfile

import numpy as np
import pytest

import arrays
from arrays import assert_same
from files import idx, little_memory, npy_of_shape, put, refuses, saved

DOT = np.zeros((1, 1), "uint8")


def npz(*members, save=np.savez):
    file = io.BytesIO()
    save(file, *members)
    return file.getvalue()


def zipped(data, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("a.npy", data)
    return file.getvalue()


def endless_gzip(header):
    """Inflates to the header and 4 GiB of zeros."""
    return gzip.compress(header) + gzip.compress(bytes(1 << 20)) * 4096


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("stored, read_as, rounded, values", [
    ("f8", "f4", True, [0.1, -3e38, 1e-60, np.inf, np.nan]),
    ("f8", "f4", False, [0.5, 2**24, -np.inf, np.nan]),
    ("i8", "i4", False, [-2**31, -1, 2**31 - 1]),
    ("u8", "u4", False, [0, 2**32 - 1]), ("?", "u1", False, [False, True])])
def test_narrowing_is_said_if_a_value_changes(sanitized, rng, stored, read_as,
                                              rounded, values, order):
    array = rng.choice(np.array(values, order + stored), (70, 99))
    for source in [array, np.asfortranarray(array)]:
        assert_same(sanitized.read(source), array.astype(read_as))
        assert sanitized.report.count("warning") == rounded


def test_idx_of_float64(sanitized):
    data = b"\0\0\x0e\1\0\0\0\2" + np.array([0.1, -2], ">f8").tobytes()
    assert_same(sanitized.read(put("a.idx", data)), np.array([0.1, -2], "f4"))


@pytest.mark.parametrize("subcommand, options, dtype", [
    ("resize", dict(size=4), "int16"),
    ("resize", dict(size=4, filter="nearest"), "int32"),
    ("pool", dict(op="avg", kernel=2), "int16"),
    ("border", dict(pad=1), "int32"),
    ("letterbox", dict(size=4), "uint8"),
    ("blur", dict(kernel=3), "uint8")])
def test_int64_becomes_what_the_operation_takes(tinycv, rng, subcommand,
                                                options, dtype):
    array = rng.integers(256, size=(6, 7, 3))
    assert_same(tinycv.apply(subcommand, array, **options),
                tinycv.apply(subcommand, array.astype(dtype), **options))


@pytest.mark.parametrize("value, dtype, line, cause", [
    (2**31, "int64", "orient", "value 2147483648 does not fit in s32"),
    (-2**31 - 1, "int64", "orient", "value -2147483649 does not fit in s32"),
    (-2**63, "int64", "orient", "value -9223372036854775808 does not fit"),
    (2**32, "uint64", "orient", "value 4294967296 does not fit in u32"),
    (1e39, "float64", "orient", "value 1e+39 does not fit in f32"),
    (32768, "int64", "resize --size 2", "value 32768 does not fit in s16"),
    (-1, "int64", "letterbox --size 2", "value -1 does not fit in u8")])
def test_a_value_that_does_not_fit_is_an_error(sanitized, value, dtype, line,
                                               cause):
    array = np.zeros((70, 99), dtype)
    array[-1, -1] = value
    np.save("in.npy", array)
    sanitized.fails(1, cause, *line.split(), "in.npy", "out.npy")


ARCHIVES = {
    "a.npz": npz,
    "compressed.npz": lambda array: npz(array, save=np.savez_compressed),
    "plain.zip": lambda array: zipped(saved(array)),
    "a.npy.gz": lambda array: gzip.compress(saved(array)),
    "images-idx3-ubyte.gz": lambda array: gzip.compress(idx(array)),
    "joined.gz": lambda array: (gzip.compress(idx(array)[:99]) +
                                gzip.compress(idx(array)[99:])),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_array_in_an_archive(sanitized, rng, name):
    digits = arrays.noise(rng, (99, 28, 28))
    data = ARCHIVES[name](digits)
    got = sanitized.apply("orient", put(name, data), flip="v", layout="nhw")
    assert_same(got, digits[:, ::-1])
    piped = sanitized.ok("orient", "-", "-", "--layout=nhw", input=data)
    assert piped.stdout == digits.tobytes()


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_damaged_archive_is_an_error(sanitized, rng, name):
    data = ARCHIVES[name](arrays.noise(rng, (40, 30, 3)))
    half = len(data) // 2
    for kept in [5, 25, half]:
        refuses(sanitized, name, data[:kept], "truncated")
    refuses(sanitized, name,
            data[:half] + bytes([data[half] ^ 1]) + data[half + 1:],
            "bad archive")


def test_bad_archives_are_refused_by_cause(sanitized):
    for data, cause in [
            (npz(DOT, DOT), "more than one array"),
            (zipped(b"a document"), "holds no .npy or IDX"),
            (zipped(saved(DOT), zipfile.ZIP_BZIP2), "compression method 12"),
            (gzip.compress(gzip.compress(saved(DOT))), "holds no .npy or IDX"),
            (gzip.compress(saved(DOT))[:-1], "truncated"),
            (gzip.compress(saved(DOT)[:-1]), "truncated")]:
        refuses(sanitized, "bad", data, cause)


@pytest.mark.parametrize("header, cause", [
    (idx(DOT, (4, 16384, 16385)), "limit 16384"),
    (idx(DOT, (16, 16384, 16384)), "inflates to 4294967296 bytes"),
    (npy_of_shape((5, 16384, 16384, 1)), "the limit is 1073741824"),
    (saved(DOT), "more than the 1 data bytes")], ids=range(4))
def test_inflating_stops_at_the_limit(tinycv, header, cause):
    refuses(tinycv, "a.gz", endless_gzip(header), cause,
            preexec_fn=little_memory)


def test_an_npz_is_judged_by_its_array_s_header(tinycv):
    data = zipped(npy_of_shape((5, 16384, 16384, 1), bytes(1 << 20)))
    refuses(tinycv, "a.npz", data, "too large: it inflates to",
            preexec_fn=little_memory)
