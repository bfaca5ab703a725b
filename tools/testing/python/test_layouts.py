# SPDX-License-Identifier: MIT
"""The layouts that PyTorch's users hold: the same bytes, and no copy."""

import numpy as np
import pytest

import tinycv
from tools.testing.python.test_memory import Foreign, peak_bytes

# Far less than a frame, a plane of one, or a result.
NO_COPY = 10000
NORMAL = {"rescale": 1 / 255, "mean": (0.485, 0.456, 0.406),
          "std": (0.229, 0.224, 0.225)}
FILTERS = ["nearest", "linear", "area", "antialias", "pillow-bilinear",
           "bicubic", "lanczos"]
TRANSFORM = (0.4, 0.1, -3, -0.1, 0.5, 9)


def channels_last(nchw):
    return nchw.transpose(0, 2, 3, 1).copy().transpose(0, 3, 1, 2)


def within(nchw):
    larger = np.pad(nchw, ((1, 0), (0, 1), (2, 3), (4, 5)))
    return larger[1:, :3, 2:-3, 4:-5]


def backwards(store, *axes):
    return lambda nchw: np.flip(store(np.flip(nchw, axes)), axes)


# Each gives the same values in other memory.
STORES = {
    "contiguous": np.ascontiguousarray,
    "channels-last": channels_last,
    "window": within,
    "every other image": lambda a: a.repeat(2, axis=0)[::2],
    "channels outermost": lambda a: a.swapaxes(0, 1).copy().swapaxes(0, 1),
    "reversed planes": backwards(np.ascontiguousarray, 1),
    "reversed pixels": backwards(channels_last, 1),
}
MIRRORED = {
    "across": backwards(np.ascontiguousarray, 3),
    "down": backwards(channels_last, 2),
    "both, and channels": backwards(channels_last, 1, 2, 3),
}
CALLS = {
    "resize": lambda a, **more: tinycv.resize(a, (91, 70), **more),
    "resize to gray": lambda a, **more: tinycv.resize(
        a, (150, 97), out_format="gray", **more),
    "warp": lambda a, **more: tinycv.warp(a, 90, TRANSFORM, **more),
    "warp to a tensor": lambda a, **more: tinycv.warp(
        a, 90, TRANSFORM, value=(1, 2, 3), bgr=True, type="f16", **more),
    "letterbox": lambda a, **more: tinycv.letterbox(a, 96, **more)[0],
    "imagenet": lambda a, **more: tinycv.letterbox(
        a, 56, short_side=64, filter="pillow-bilinear", **NORMAL, **more)[0],
    "from bgr": lambda a, **more: tinycv.letterbox(
        a, 96, in_format="bgr", **more)[0],
}


@pytest.fixture
def nchw(rng):
    return rng.integers(0, 256, (2, 3, 150, 203), np.uint8)


def interleaved(nchw):
    return np.ascontiguousarray(np.moveaxis(nchw, -3, -1))


def check(call, stored, store_out=np.ascontiguousarray, **options):
    """With either order of its dimensions, as a packed HWC copy gives."""
    want = call(interleaved(stored), **options)
    got = call(Foreign(stored), layout="chw", **options)
    assert got.flags.c_contiguous and np.array_equal(interleaved(got), want)

    out = store_out(np.zeros_like(got))
    assert peak_bytes(
        lambda: call(stored, layout="chw", out=out, **options)) < NO_COPY
    assert np.array_equal(out, got)

    hwc, out = np.moveaxis(stored, -3, -1), np.zeros_like(want)
    assert peak_bytes(lambda: call(hwc, out=out, **options)) < NO_COPY
    assert np.array_equal(out, want)


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("call", CALLS)
def test_colours_are_read_where_they_lie(nchw, call, store):
    stored = STORES[store](nchw)
    assert np.array_equal(stored, nchw)
    check(CALLS[call], stored)
    check(CALLS[call], stored[1])


@pytest.mark.parametrize("filter", FILTERS)
@pytest.mark.parametrize("call", ["resize", "letterbox"])
def test_every_filter(nchw, call, filter):
    for store in (np.ascontiguousarray, channels_last):
        check(CALLS[call], store(nchw), filter=filter, crop=(3, 5, 190, 131))


def test_a_channels_last_out(nchw):
    check(CALLS["imagenet"], nchw, channels_last)
    check(CALLS["resize"], channels_last(nchw), channels_last)
    for values in (nchw, nchw.astype("f4")):
        check(lambda a, **more: tinycv.blur(a, 3, **more),
              channels_last(values), channels_last)


def test_gray_alpha_and_16_bits(nchw, rng):
    check(CALLS["imagenet"], nchw[:, :1])
    check(CALLS["imagenet"], np.lib.stride_tricks.as_strided(
        nchw, strides=(nchw.strides[0], 0, *nchw.strides[2:])))
    check(CALLS["imagenet"], np.concatenate([nchw, nchw[:, :1]], axis=1))
    deep = rng.integers(0, 65536, nchw.shape, np.uint16)
    for options in ({}, {"out_format": "gray"}, {"filter": "bicubic"}):
        check(CALLS["letterbox"], deep, type="f32", **options)


def test_what_is_copied_gives_the_same(nchw):
    rgba = np.concatenate([nchw, nchw[:, :1]], axis=1)
    for call, stored, options in (
            (CALLS["letterbox"], rgba, {"out_format": "bgra"}),
            (CALLS["letterbox"], nchw[..., ::2], {}),
            (CALLS["resize"], channels_last(rgba), {}),
            (CALLS["resize"], channels_last(nchw.astype("f4")), {}),
            (CALLS["resize"], nchw.astype("i1"), {"in_format": "rgb"}),
            (CALLS["warp"], nchw[:, :, ::-1], {})):
        assert np.array_equal(
            interleaved(call(stored, layout="chw", **options)),
            call(interleaved(stored), **options))


def test_floats_copy_their_result_and_not_their_source(nchw):
    stored = channels_last(nchw.astype("f4"))
    assert peak_bytes(lambda: tinycv.resize(stored, 9, layout="chw")) < NO_COPY


@pytest.mark.parametrize("store", MIRRORED)
@pytest.mark.parametrize("options", [
    {}, {"filter": "bicubic", "crop": (3, 9, 120, 131)},
    {"rotate": 90, "flip": "h", "crop": (-5, 20, 99, 140), "pad_crop": True},
    {"rotate": 180, "filter": "nearest", "coords": "asymmetric"},
    {"step1": {"size": (70, 50)}, "filter": "area", "rotate": 270}])
def test_a_letterbox_flips_for_itself(nchw, store, options):
    stored = MIRRORED[store](nchw)
    check(CALLS["letterbox"], stored, **options)
    assert (tinycv.letterbox(stored, 96, layout="chw", **options)[1]
            == tinycv.letterbox(nchw, 96, layout="chw", **options)[1])


def test_a_refusal_has_the_callers_numbers(nchw):
    with pytest.raises(tinycv.Refused, match="is 204; the most is 203"):
        tinycv.letterbox(nchw[..., ::-1], 8, layout="chw", crop=(0, 0, 204, 9))


@pytest.mark.parametrize("options", [
    {"tile": 32, "overview": "first", "planar": True},
    {"patch": 8, "merge": 2}, {"pad_channels": 4}])
def test_tiles_and_patches(nchw, options):
    recipe = tinycv.Recipe(size=(96, 64), filter="bicubic", **options)
    want, placement = recipe(interleaved(nchw))
    for store in (*STORES.values(), *MIRRORED.values()):
        got, placed = recipe(store(nchw), layout="chw")
        assert np.array_equal(got, want) and placed == placement


def test_crops(nchw):
    crops = [(3, 4, 50, 60), np.reshape(TRANSFORM, (2, 3))]
    want, _ = tinycv.letterbox_crops(interleaved(nchw[0]), crops, 40,
                                     planar=True)
    out = np.zeros_like(want)
    assert peak_bytes(lambda: tinycv.letterbox_crops(
        nchw[0], crops, 40, layout="chw", out=out)) < NO_COPY
    assert np.array_equal(out, want)
    got, _ = tinycv.letterbox_crops(MIRRORED["across"](nchw)[0], crops, 40,
                                    layout="chw")
    assert np.array_equal(got, want)


@pytest.mark.parametrize("order", ["rgb", "bgr"])
@pytest.mark.parametrize("operation, options", [
    ("resize", {"size": (40, 30)}), ("blur", {"kernel": 3}),
    ("resize", {"size": (40, 30), "in_fields": "top-first"}),
    ("letterbox", {"size": 40, "indices": True, "filter": "nearest"})])
def test_planar_formats(command, nchw, order, operation, options):
    def call(given, **more):
        result = getattr(tinycv, operation)(given, **options, **more)
        return result[0] if operation == "letterbox" else result

    want = call(interleaved(nchw), in_format=order)
    raw = {"in_format": f"{order}-planar", "in_size": (203, 150)}
    assert np.array_equal(call(nchw.tobytes(), **raw), want)
    assert np.array_equal(
        interleaved(call(nchw, in_format=f"{order}-planar")), want)
    assert np.array_equal(
        command.apply(operation, nchw.tobytes(), **raw, **options), want)


@pytest.mark.parametrize("dtype, operation, options", [
    ("u1", "letterbox", {"size": 40, "type": "f32"}),
    ("u2", "letterbox", {"size": 40, "type": "f32"}),
    ("u1", "letterbox", {"size": 40, "out_format": "rgba"}),
    ("u1", "resize", {"size": 40, "out_format": "bgr"}),
    ("f4", "resize", {"size": 40, "out_format": "rgb"}),
    ("u1", "warp", {"size": 40, "transform": [*TRANSFORM], "bgr": True})])
def test_the_command_on_planes(command, nchw, dtype, operation, options):
    planes = nchw.astype(dtype)
    got = command.apply(operation, planes, layout="chw", **options)
    assert np.array_equal(interleaved(got), command.apply(
        operation, interleaved(planes), **options))


def test_each_number_of_a_mapping_renews_its_table():
    """The library keeps the last one."""
    ramp = np.arange(256, dtype=np.uint8)[None]
    options = {"rescale": 1, "mean": [3, 4, 5], "std": [2, 2, 2], "scale": 1,
               "zero_point": 0, "type": "s16"}
    for change in ({}, {"mean": [3, 4, 9]}, {"std": [2, 2, 4]}, {"rescale": 2},
                   {"scale": 4}, {"zero_point": 7}, {"type": "u8"}):
        options.update(change)
        values = ramp[..., None] * float(options["rescale"]) - options["mean"]
        values = values / options["std"] / options["scale"]
        assert np.array_equal(tinycv.letterbox(ramp, (256, 1), **options)[0],
                              np.rint(values) + options["zero_point"])


@pytest.mark.parametrize("operation, view, layout", [
    (tinycv.resize, lambda a: a[..., ::-1], "hwc"),
    (tinycv.resize, lambda a: a[:32, :32, ::-1], "hwc"),
    (tinycv.letterbox, lambda a: a[:, ::-1], "hwc"),
    (tinycv.resize, lambda a: a, "chw")])
def test_a_view_of_the_output_is_copied_first(operation, view, layout):
    image = np.random.default_rng(1).integers(256, size=(64, 64, 3), dtype="u1")
    out = image.transpose(2, 0, 1) if layout == "chw" else image
    wanted = np.empty_like(out)
    operation(view(out).copy(), 64, layout=layout, out=wanted)
    operation(view(out), 64, layout=layout, out=out)
    assert np.array_equal(out, wanted)
