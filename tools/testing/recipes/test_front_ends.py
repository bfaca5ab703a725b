# SPDX-License-Identifier: MIT
"""One recipe through C, the command, Python and GStreamer."""

import pickle
import re
import typing

import numpy as np
import pytest

import tinycv
from conftest import (FRAME, FRONT_ENDS, SIZE, Refusal, run, through_c,
                      through_gstreamer, through_python, through_the_command,
                      written)
from tinycv import _native, _options

RAW = {"in_format": "nv12", "in_size": SIZE}
OPERATIONS = {
    "resize": {"size": (9, 7), "filter": "area", "out_format": "i420"},
    "pool": {"op": "avg", "kernel": (3, 2), "pad": 1, "ceil": True},
    "border": {"pad": (1, 2, 3, 4), "value": (5, 6, 7)},
    "letterbox": {"size": 32, "bgr": True},
    "orient": {"rotate": 90, "flip": "h"},
    "rotl": {"bits": 0},
    "warp": {"size": 8, "transform": [[0.9, 0.1, -3], [-0.1, 0.9, 1 / 3]]},
    "blur": {"sigma": (1.5, 0.7)},
    "undistort": {"camera": (40, 41, 20, 15), "distortion": (-0.3, 0.1, 0, 0),
                  "filter": "nearest"},
}


@pytest.mark.parametrize("options", [
    {"size": 40, "planar": True, "type": "f32", "std": 255},
    {"size": 24, "short_side": 28, "filter": "bicubic", "type": "f16",
     "mean": (123.675, 116.28, 103.53), "std": (58.395, 57.12, 57.375)},
    {"size": 24, "rescale": 1 / 255, "mean": (0.485, 0.456, 0.406),
     "std": (0.229, 0.224, 0.225), "background": "none"},
    {"size": (40, 64), "multiple": 8, "align": "top-left", "fill": (1, 2, 3),
     "bgr": True, "scale_first": True},
    {"size": 16, "content": (-3, 2, 30, 12), "crop": (-4, 5, 50, 60),
     "pad_crop": True, "rotate": 270, "flip": "v", "out_format": "rgba"},
    {"size": 16, "fit": "cover", "coords": "asymmetric", "type": "s8",
     "scale": 5 / 3, "zero_point": 0, "out_format": "gray"},
])
@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_saved_recipe_gives_the_same_bytes(front_end, options):
    tinycv.Recipe(**options).save("saved")
    want, _ = tinycv.letterbox(FRAME, **RAW, **options)
    assert front_end("saved") == want.tobytes()


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_takes_a_recipe(operation):
    recipe = tinycv.Recipe(operation, **OPERATIONS[operation])
    recipe.save("saved")
    function = getattr(tinycv, operation)
    want = through_the_command("saved", operation=operation)
    assert through_python("saved") == want
    for keywords in (OPERATIONS[operation], {"recipe": "saved"},
                     {"recipe": pickle.loads(pickle.dumps(recipe))}):
        got = function(FRAME, **RAW, **keywords)
        assert (got[0] if operation == "letterbox" else got).tobytes() == want
    assert tinycv.Recipe.load("saved") == recipe


def test_options_override_the_file():
    tinycv.Recipe(size=16, planar=True, short_side=20, filter="area").save("a")
    tinycv.Recipe(size=(24, 16), fit="cover", filter="area", bgr=True).save("b")
    want = through_c("b")
    assert want == through_the_command("a", "--size=24x16", "--planar=no",
                                       "--fit=cover", "--bgr")
    assert want == through_python("a", size=(24, 16), planar=False, fit="cover",
                                  bgr=True)
    assert want == through_gstreamer("a", "width=24", "planar=false",
                                     "fit=cover", "bgr=true")

    tinycv.Recipe(size=16, planar=True, filter="area").save("c")
    want = through_c("c")
    assert want == through_the_command("a", "--short-side=none")
    assert want == through_python("a", short_side=None)
    assert want == through_gstreamer("a", "short-side=0")


def test_a_call_leaves_its_recipe_alone():
    recipe = tinycv.Recipe(size=8)
    image = np.zeros((4, 6), np.uint8)
    assert tinycv.letterbox(image, 3, recipe=recipe)[0].shape == (3, 3, 3)
    batch, _ = tinycv.letterbox_crops(image, [(0, 0, 2, 2)], recipe=recipe)
    tensor, placement = recipe(image)
    assert batch.shape == (1, 8, 8, 3) and tensor.shape == (8, 8, 3)
    assert placement.content == (0, 1, 8, 5)
    with pytest.raises(tinycv.Refused, match="for letterbox, not for resize"):
        tinycv.resize(image, recipe=recipe)
    with pytest.raises(TypeError, match="'size'"):
        recipe(image, size=4)


@pytest.mark.parametrize("text, message", [
    ("short-side = 8\nfit = cover", "line 3: {short-side} excludes {fit}"),
    ("align = top-left\ncontent = 4x4+0+0",
     "line 3: {content} excludes {align}"),
    ("zero-point = 1\ntype = f32", "line 3: {zero-point} needs {type} u8"),
    ("mean = 0.5\nstd = 0.5", "line 2: {mean} has 0.5, for values of 0..1: "
     "add {rescale} 1/255"),
    ("std = 255\ntype = u8", "line 2: {std} has 255, which leaves an integer "
     "tensor almost flat: give {type} f32"),
    ("mean = 128\ntype = u8", "line 2: {mean} has 128, which clips much"),
    ("short-side = 0", "line 2: {short-side} '0': the least is 1"),
    ("\nfilter = best", "line 3: {filter} 'best': expected linear|"),
    ("std = 0,5", "line 2: {std} '0,5': expected 1 or 3 numbers"),
    ("short-sid = 8", "line 2: unknown option 'short-sid'"),
    ("count-pad = true", "line 2: letterbox takes no option {count-pad}"),
    ("in-size = 8", "line 2: {in-size} goes with a frame or a call"),
    ("version = 2", "line 2: version 2 needs a newer tinycv"),
    ("crop = 9x9+60+0", "line 2: the width of {crop} is 9; the most is 4, "
     "except for letterbox with {pad-crop}"),
    ("zero-point = -1", "line 2: {zero-point} is -1; the least is 0"),
    ("filter = area\ncoords = asymmetric", "line 3: {coords} is asymmetric"),
])
@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_wrong_recipe_gets_the_same_refusal(front_end, text, message):
    def spell(name):
        if front_end is through_python:
            return name[1].replace("-", "_")
        return "--" * (front_end is through_the_command) + name[1]

    with pytest.raises(Refusal) as caught:
        front_end(written("size = 16\n" + text))
    assert ("model.recipe: " + re.sub(r"{(.*?)}", spell, message)
            in str(caught.value))


def test_a_refusal_is_data_in_python():
    with pytest.raises(tinycv.Refused) as caught:
        tinycv.Recipe.load(written("size = 8\nshort-side = 70000"))
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (refusal.option, refusal.value, refusal.limit, refusal.line,
            refusal.part) == ("short_side", "70000", "65536", 2, None)
    assert str(refusal) == str(caught.value)


@pytest.mark.parametrize("operation", [*OPERATIONS, "remap"])
def test_the_type_hints_have_every_option(operation):
    function = getattr(tinycv, operation)
    hints = dict(function.__annotations__)
    keywords = getattr(_options, re.search(r"opt\.(\w+)", hints["options"])[1])
    names = {*hints, *typing.get_type_hints(keywords, None, vars(tinycv))}
    names -= {"array", "options", "return", "step1", "step2", "step3",
              "map_y", *_options.Common.__annotations__}
    assert {name.rstrip("_") for name in names} == {
        name.replace("-", "_") for name, _, _ in _native.options(operation)}


def test_the_element_has_every_option():
    listing = run("gst-inspect-1.0", "tinycvtensor").decode()
    properties = re.findall(r"^  ([a-z-]+) +: ", listing, re.MULTILINE)
    assert {name for name, _, _ in _native.options("letterbox")} - {
        *properties} == {"size", "background", "indices", "fast-decode"}
