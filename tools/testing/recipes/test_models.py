# SPDX-License-Identifier: MIT
"""Recipes with formulas, steps, tiles and patches, through each front end."""

import hashlib
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

import tinycv
from conftest import (FRAME, FRONT_ENDS, HEIGHT, SIZE, WIDTH, Refusal, run,
                      written)
from tools.build.host import build_dir

SAVED = Path(__file__).parent / "saved"
RAW = {"in_format": "nv12", "in_size": SIZE}
RAW_OPTIONS = ["--in-format=nv12", f"--in-size={SIZE}"]
# guest.sh checks the checksums of these two on the cpu engine.
MODELS = {
    "v1-patches.recipe": ({"image_processor_type": "Qwen2VLImageProcessor"},
                          (16, 1176), "tiles 1x1, patches 4x4"),
    "v1-steps.recipe": ({"image_processor_type": "SmolVLMImageProcessor",
                         "size": {"longest_edge": 144},
                         "max_image_size": {"longest_edge": 48}},
                        (10, 3, 48, 48), "tiles 3x3, patches 0x0"),
}


def status(*words, **how):
    return subprocess.run(words, capture_output=True, timeout=120, check=True,
                          **how).stderr.decode()


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_models_recipe_gives_the_same_bytes(front_end, name):
    tinycv.Recipe.from_model(MODELS[name][0]).save(name)
    digest = hashlib.sha256(front_end(name)).hexdigest()
    assert f"{digest}  {name}" in (SAVED / "outputs.digest").read_text()


@pytest.mark.parametrize("name", MODELS)
def test_each_front_end_tells_the_shape(name):
    _, shape, grids = MODELS[name]
    path = SAVED / name
    tensor, placement = tinycv.Recipe.load(path)(FRAME, **RAW)
    valid = "valid {2}x{3}+{0}+{1}".format(*placement.valid)
    assert tensor.shape == shape
    assert grids == "tiles {}x{}, patches {}x{}".format(*placement.tiles,
                                                        *placement.patches)
    assert status(build_dir() / "examples/recipe", path, "nv12", SIZE,
                  input=FRAME) == (
        f"shape {'x'.join(map(str, shape))}, {valid}, {grids}\n")

    said = status("tinycv", "letterbox", "-", "out.npy", *RAW_OPTIONS,
                  "--recipe", path, input=FRAME)
    own = grids.split(", ")[len(shape) == 2]
    assert f"-> {shape} f32" in said and f"{valid}, {own}" in said
    assert np.array_equal(np.load("out.npy"), tensor)


@pytest.mark.parametrize("name", MODELS)
def test_frames_and_arrays_add_a_dimension(name):
    recipe = tinycv.Recipe.load(SAVED / name)
    frames = FRAME + FRAME[::-1] + FRAME[1:] + b"\0"
    run("tinycv", "letterbox", "-", "out.npy", *RAW_OPTIONS, "--recipe",
        SAVED / name, input=frames)
    want, _ = recipe(frames, **RAW)
    assert want.shape == (3, *MODELS[name][1])
    assert np.array_equal(np.load("out.npy"), want)

    rgb = tinycv.resize(frames, (WIDTH, HEIGHT), **RAW)
    for array, layout, part in [(rgb, "hwc", want), (rgb[:1], "hwc", want[:1]),
                                (rgb.transpose(0, 3, 1, 2), "chw", want)]:
        np.save("in.npy", array.copy())
        run("tinycv", "letterbox", "in.npy", "out.npy", "--layout", layout,
            "--recipe", SAVED / name)
        assert np.array_equal(np.load("out.npy"), part)


@pytest.mark.parametrize("text", [
    "size = 20\nzero-fill\npad-channels = 4\ntype = s8",
    "size = 99\nno-enlarge\nalign = center-floor\ntype = bf16\nstd = 255",
    "size = 16\ntile = 8\noverview = first\npatch = 4\npatch-count = 7\n"
    "type = s16",
    "size = 16\ntile = 8\nout-format = gray\nplanar\nfilter = pillow-bilinear",
    "rotate = 90\nlet content.width = width // 2\nlet content.height = height",
    "crop = 9x8+1+2\nstep1.size = 30\nstep1.filter = lanczos\nsize = 12\n"
    "tile = 4",
])
def test_the_other_options(text):
    path = written(text)
    want, _ = tinycv.Recipe.load(path)(FRAME, **RAW)
    for front_end in FRONT_ENDS:
        assert front_end(path) == want.tobytes(), front_end

    lets = [line[4:] for line in text.splitlines() if line.startswith("let ")]
    options = ["--" + line.replace(" ", "") for line in text.splitlines()
               if not line.startswith("let ")]
    run("tinycv", "letterbox", "-", "out.npy", *RAW_OPTIONS, *options,
        "--let", ";".join(lets) or "none", input=FRAME)
    got = np.load("out.npy")
    assert got.dtype == want.dtype and np.array_equal(got, want)


def test_a_videos_tags_reach_the_formulas():
    """In square pixels the upright picture is 48x96, of the top field."""
    Path("in.y4m").write_bytes(
        f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F25:1 It A3:2 C420\nFRAME\n".encode()
        + FRAME)
    options = {"let": "content.width = width; content.height = height",
               "tile": 24, "rotate": 90}
    want, placement = tinycv.letterbox(
        FRAME, in_format="i420", in_size=SIZE, in_aspect=(3, 2),
        in_fields="top-first", **options)
    run("tinycv", "letterbox", "in.y4m", "out.npy",
        *(f"--{name}={value}" for name, value in options.items()))
    assert placement.tiles == (2, 4)
    assert np.array_equal(np.load("out.npy"), want)


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.idx"])
@pytest.mark.parametrize("option", ["--tile", "--patch", "--pad-channels"])
def test_only_arrays_hold_them(option, name):
    with pytest.raises(Refusal, match=f"{name}: {option} needs .npy"):
        run("tinycv", "letterbox", "-", name, *RAW_OPTIONS, "--size=4", option,
            "4", input=FRAME)
    assert not Path(name).exists()


@pytest.fixture
def little_memory():
    """Any attempt at these tensors fails with another message."""
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (700 << 20, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_DATA, limits)


@pytest.mark.parametrize("text, message", [
    ("size = 16000\ntile = 16", "gives 1000000 tiles; the most is 252"),
    ("let size.width = width * 250\nlet size.height = 16000\ntile = 16",
     "gives 1000000 tiles; the most is 252"),
    ("let content.width = width * 1e9\nlet content.height = 9",
     "content.width"),
    ("let size.width = width * 999\nlet size.height = 16000", "16384"),
    ("step1.let size.width = width * 999\nstep1.let size.height = 16000\n"
     "size = 8", "16384"),
    ("size = 16384\npatch = 4096", "elements to a patch"),
    ("size = 16384\npad-channels = 4096", "bytes; the most is"),
])
@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_absurd_recipes_are_refused(front_end, text, message, little_memory):
    with pytest.raises(Refusal, match=message):
        front_end(written(text))
