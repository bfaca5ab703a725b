# SPDX-License-Identifier: MIT
"""Configurations as people have them, python -m tinycv, and the manual."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tinycv
from tinycv._models import families

from tools.build.host import ROOT, build_dir, output
from tools.testing.manual import examples
from tools.testing.models.checkpoints import CHECKPOINTS, box, config

from_model = tinycv.Recipe.from_model
DINOV2 = CHECKPOINTS["dinov2"]
# Tests run in another folder, where a relative PYTHONPATH would fail.
ENVIRONMENT = {**os.environ,
               "PYTHONPATH": str(Path(tinycv.__file__).parents[1])}


def folder(name="model", encoding="utf-8", **files):
    Path(name).mkdir()
    for stem, content in files.items():
        Path(name, f"{stem}.json").write_text(json.dumps(content), encoding)
    return name


def python(*words):
    return subprocess.run([sys.executable, *words], env=ENVIRONMENT, text=True,
                          capture_output=True)


def test_every_family_and_checkpoint_runs(noise):
    names = set(families.FAMILIES) - {"Chameleon", "Donut", "LlavaNext"}
    for settings in (*map(config, sorted(names)), *CHECKPOINTS.values()):
        assert from_model(settings)(noise(64, 48))[0].any()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_forms_of_a_path(encoding):
    name = folder("a model; #1", encoding, preprocessor_config=DINOV2)
    Path("renamed.txt").write_text(json.dumps(DINOV2), encoding)
    for path in (name, Path(name), os.fsencode(name), "renamed.txt",
                 f"{name}/preprocessor_config.json"):
        assert from_model(path) == from_model(DINOV2)


def test_class_from_the_model_type():
    name = folder(preprocessor_config={"size": 384},
                  config={"model_type": "swin"})
    for path in (name, f"{name}/preprocessor_config.json",
                 f"{name}/config.json"):
        assert from_model(path) == from_model(config("ViT", size=box(384, 384)))


def test_nested_configuration_comes_first():
    nested = {"image_processor": DINOV2}
    name = folder(processor_config=nested, preprocessor_config=config("ViT"))
    assert from_model(name) == from_model(nested) == from_model(DINOV2)
    assert from_model(f"{name}/preprocessor_config.json") == from_model(
        config("ViT"))


def test_multimodal_processor_sets_the_patch():
    name = folder(preprocessor_config=config("Pixtral", patch_size=14),
                  processor_config={"processor_class": "PixtralProcessor",
                                    "patch_size": 14, "spatial_merge_size": 2})
    assert from_model(name) == from_model(config("Pixtral", patch_size=28))


def test_older_name_of_a_class():
    assert from_model(config("Qwen2_5_VL")) == from_model(config("Qwen2VL"))


def test_timm_folder():
    data = {"input_size": [3, 160, 160], "crop_pct": 0.95}
    name = folder(config={"architecture": "resnet18", "pretrained_cfg": {
        **data, "test_input_size": [3, 224, 224], "num_classes": 1000}})
    assert from_model(name) == from_model(data)


@pytest.mark.parametrize("settings, words", [
    ({}, "no image_processor_type"),
    (config("Future"), "FutureImageProcessor: tinycv does not know"),
    (config("Owlv2"), "Owlv2ImageProcessor: .* SciPy"),
    (config("CLIP", auto_map={"AutoImageProcessor": "own.Code"}), "auto_map"),
    ({"auto_map": {"AutoImageProcessor": "own.Code"},
      "image_processor": DINOV2}, "auto_map"),
    (config("CLIP", size=336, use_square_size=True), "use_square_size"),
    (config("CLIP", do_sharpen=True), "do_sharpen is True"),
    (config("CLIP", crop_pct=0.9), "crop_pct is 0.9"),
    (config("CLIP", resample=0), "resample is 0"),
    (config("CLIP", do_resize="false"), "do_resize is 'false'"),
    (config("CLIP", size="224\nbgr = true"), "size is"),
    (config("CLIP", size=-1), "size is -1"),
    (config("CLIP", size={"longest_edge": 9}), "size is .* lacks"),
    (config("CLIP", size={"shortest_edge": 9, "height": 9}), "no form of size"),
    (config("CLIP", crop_size=10**6), "size"),
    (config("CLIP", image_std=[1, 0, 1]), "deviation is 0"),
    (config("CLIP", image_mean=[0.5] * 4), "image_mean"),
    (config("CLIP", rescale_factor=float("nan")), "rescale_factor is nan"),
    (config("Gemma3", do_pan_and_scan=True), "do_pan_and_scan"),
    (config("Idefics2", do_image_splitting=True), "do_image_splitting"),
    (config("GotOcr2", crop_to_patches=True, max_patches=10**6), "max_patches"),
    (config("LlavaNext"), "image_grid_pinpoints"),
    ({"input_size": [3, 8, 8], "interpolation": "random"}, "interpolation"),
    ({"input_size": [3, 8, 8], "crop_mode": "tile"}, "crop_mode"),
    ({"input_size": [3, 8, 8], "crop_border_pixels": 2}, "crop_border_pixels"),
    ({"input_size": [6, 8, 8]}, "input_size"),
    (42, "int: give an image processor"),
    (abs, "abs: tinycv does not know"),
])
def test_refused(settings, words):
    with pytest.raises(tinycv.Refused, match=words):
        from_model(settings)


def test_any_value_of_any_setting_is_taken_or_refused():
    strange = (None, True, 0, -1, 0.5, 10**400, "x", [], [[]], [1, 2], {},
               {"height": []})
    refused = 0
    for name, family in {id(each): (name, each) for name, each
                         in families.FAMILIES.items()}.values():
        for key in family.defaults:
            for value in strange:
                try:
                    from_model(config(name, **{key: value}))
                except tinycv.Refused:
                    refused += 1
    assert refused > 1000


def test_nothing_else_is_imported():
    name = folder(preprocessor_config=DINOV2)
    done = python("-c", f"""if True:
        import sys, tinycv
        assert "tinycv._models" not in sys.modules
        tinycv.Recipe.from_model({name!r})
        assert not {{"PIL", "timm", "torch", "transformers"}} & set(sys.modules)
        """)
    assert done.returncode == 0, done.stderr


def test_shell():
    name = folder(preprocessor_config=DINOV2)
    assert python("-m", "tinycv", name, "out.recipe").returncode == 0
    assert tinycv.Recipe.load("out.recipe") == from_model(DINOV2)
    assert python("-m", "tinycv", name, "-").stdout == str(from_model(DINOV2))


@pytest.mark.parametrize("model, out, words", [
    ("facebook/dinov2-small", "old.recipe", "does not download"),
    (".", "old.recipe", "has no preprocessor_config.json"),
    ("old.recipe", "old.recipe", "old.recipe: it is not JSON"),
    ("/dev/zero", "old.recipe", "over 32 MiB"),
    ("own", "old.recipe", "auto_map"),
    ("model", "absent/out.recipe", "absent/out.recipe: No such file"),
    ("model", "model/preprocessor_config.json", "a recipe is not JSON"),
])
def test_shell_errors(model, out, words):
    folder(preprocessor_config=DINOV2)
    folder("own", preprocessor_config={
        "auto_map": {"AutoFeatureExtractor": "own.Code"}})
    Path("old.recipe").write_text("size = 8\n")
    done = python("-m", "tinycv", model, out)
    assert done.returncode and words in done.stderr
    assert "Traceback" not in done.stderr
    assert Path("old.recipe").read_text() == "size = 8\n"


PROGRAM = """
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <tinycv_recipe.h>

static unsigned char pixels[1280 * 720 * 3 / 2];

int main(void)
{
    struct tinycv *ctx;

    if (tinycv_open(&ctx, NULL) ||
        !fread(pixels, sizeof(pixels), 1, fopen("frame.yuv", "rb")))
        return 1;
    %s
    return !fwrite(tensor.planes[0].data, size, 1, fopen("c.raw", "wb"));
}
"""


def test_manual(rng):
    """From a model's folder to the tensor of an NV12 frame, as it is shown."""
    page, library = "Documentation/cookbook.rst", build_dir() / "lib"
    folder("dinov2-small", preprocessor_config=DINOV2)
    frame = rng.integers(0, 256, (1080, 1280), "u1")
    frame.tofile("frame.yuv")
    frame.tofile("frames.yuv")
    Path("build").symlink_to(build_dir())
    Path("main.c").write_text(PROGRAM % examples(page, "c")[0])
    output(["cc", "-Wall", "-Werror", "-I", ROOT / "lib/libtinycv/include",
            "main.c", "-L", library, "-ltinycv", "-Xlinker", "-rpath",
            "-Xlinker", library])

    readme = re.sub(r"(?m)^(make|pip) .*\n", "", examples("README.md", "sh")[0])
    output(["sh", "-ec", f'python() {{ "$0" "$@"; }}\n{readme}rm model.recipe\n'
            + "".join(examples(page, "sh")[:2]) + "./a.out", sys.executable],
           env={**ENVIRONMENT, "PATH": f"{build_dir()}/bin:{os.defpath}"})

    rgb = tinycv.resize(frame, (1280, 720), in_format="nv12")
    wanted = from_model(DINOV2)(rgb)[0]
    assert Path("c.raw").read_bytes() == wanted.tobytes()
    assert Path("tensors.raw").read_bytes() == wanted.tobytes()
    assert np.abs(np.load("input.npy") - wanted).max() < 2e-3
