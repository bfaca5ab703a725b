# SPDX-License-Identifier: MIT
"""The cookbook's commands and calls, on each engine, beside their models."""

import os
import re
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image

from tools.build.host import ROOT, build_dir, output
from tools.testing.cookbook.calls import CALLS
from tools.testing.manual import blocks

ENGINES = ("accel", "cpu", "user")
# What the accelerator leaves to the CPU.
DECLINED = re.compile(r"area|warp|camera|logits")
WIDTH, HEIGHT = 500, 375

PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
#include <tinycv.h>

static unsigned char photo[%(height)d][%(width)d][3];
static float logits[21][33][33], input[3][640][640];

static void load(const char *name, void *to, size_t size)
{
    FILE *file = fopen(name, "rb");

    if (!file || fread(to, size, 1, file) != 1)
        abort();
}

int main(int argc, char **argv)
{
    struct tinycv_image frame = {
        .planes[0].data = photo, .width = %(width)d, .height = %(height)d,
        .format = TINYCV_FORMAT_RGB,
    };
    struct tinycv *ctx;
    uint64_t size;
    int err = tinycv_open(&ctx, NULL);

    load("photo.raw", photo, sizeof(photo));
    load("logits.raw", logits, sizeof(logits));
    switch (err ? -1 : atoi(argv[argc - 1])) {
    %(cases)s
    }
    fprintf(stderr, "%%s\\n", tinycv_last_error());
    return 1;
}
"""
CASE = """
case %d: {
%s
if (err || tinycv_image_size(&tensor, &size))
    break;
return fwrite(input, size, 1, stdout) != 1;
}
"""


def read_recipes():
    """Each title under "Other models", with its command and its call."""
    page = (ROOT / "Documentation/cookbook.rst").read_text()
    parts = re.split(r"\n(.+)\n-+\n", page.partition("Other models\n=")[2])
    recipes = {title: [code.strip() for code in blocks(body, "(?:sh|c)")]
               for title, body in zip(parts[1::2], parts[2::2])}
    for title, call in CALLS.items():
        recipes[title].append(call)
    return recipes


RECIPES = read_recipes()


def make_photo():
    """Shapes with hard edges, and grain."""
    rng = np.random.default_rng(1)
    coarse = rng.integers(0, 256, (15, 20, 3), "uint8")
    shapes = cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    grain = rng.integers(-20, 21, shapes.shape)
    return np.clip(shapes // 64 * 85 + grain, 0, 255).astype("uint8")


PHOTO = make_photo()
LOGITS = np.random.default_rng(2).normal(0, 5, (1, 21, 33, 33)).astype("f4")


def planar(picture, mean=0, std=1):
    return ((picture - np.array(mean, float)) / std).transpose(2, 0, 1)


def padded(picture, top, bottom, right=0):
    return cv2.copyMakeBorder(picture, top, bottom, 0, right,
                              cv2.BORDER_CONSTANT, value=(114, 114, 114))


def yolo(bar):
    picture = padded(cv2.resize(PHOTO, (640, 480)), bar, bar)
    return planar(picture, 0, 255), 1 / 255


def mobilenet():
    real = cv2.resize(PHOTO, (224, 224)) / 127.5 - 1
    return np.clip(np.rint(real / 0.0078125) - 1, -128, 127), 2


def arcface():
    transform = np.array([[0.52, 0.09, -91.4], [-0.09, 0.52, -17.3]])
    return planar(cv2.warpAffine(PHOTO, transform, (112, 112)), 127.5, 127.5), 0


def plate():
    matrix = np.array([[0.8, 0.06, -184], [-0.085, 0.91, -200.5],
                       [0.0002, -0.0002, 1]])
    picture = cv2.warpPerspective(PHOTO[..., ::-1], matrix, (94, 24))
    return planar(picture, 127.5, 128), 1 / 128


def lens():
    camera = np.array([[300., 0, 250], [0, 300, 187], [0, 0, 1]])
    scaling = np.array([[0.64, 0, -0.18], [0, 0.64, -0.18], [0, 0, 1]])
    maps = cv2.initUndistortRectifyMap(camera, (-0.3, 0.1, 0.001, 0), None,
                                       scaling @ camera, (320, 240), cv2.CV_32F)
    picture = cv2.remap(PHOTO, *maps, cv2.INTER_LINEAR)
    return planar(padded(picture, 40, 40), 0, 255), 8 / 255


def gray():
    small = cv2.resize(cv2.cvtColor(PHOTO, cv2.COLOR_RGB2GRAY), (96, 96),
                       interpolation=cv2.INTER_AREA)
    return small - 128.0, 1


def ocr():
    line = cv2.resize(PHOTO[100:136, 20:200, ::-1], (240, 48))
    right = [(0, 0), (0, 0), (0, 80)]
    return np.pad(planar(line, 127.5, 127.5), right), 2 / 255


def logits():
    planes = [cv2.resize(plane, (129, 129)) for plane in LOGITS[0]]
    return np.array(planes), 1e-5 * np.abs(LOGITS).max()


# Each gives what training would have made, and the difference that is allowed.
MODELS = {
    "YOLOv8": lambda: yolo(80),
    "YOLOv8, rectangular": lambda: yolo(0),
    "YOLOX": lambda: (
        planar(padded(cv2.resize(PHOTO[..., ::-1], (416, 312)), 0, 104)), 1),
    "SSD, quantised": lambda: (cv2.resize(PHOTO, (300, 300)), 1),
    "MobileNet, quantised": mobilenet,
    "ArcFace": arcface,
    "A licence plate": plate,
    "A wide-angle lens": lens,
    "A gray classifier": gray,
    "An OCR line": ocr,
    "Segmentation logits": logits,
}


def build_calls(folder):
    cases = "".join(CASE % (number, call) for number, (_, call)
                    in enumerate(RECIPES.values()))
    (folder / "calls.c").write_text(
        PROGRAM % {"width": WIDTH, "height": HEIGHT, "cases": cases})
    library = build_dir() / "lib"
    output(["cc", "-Wall", "-Werror", "-I", ROOT / "lib/libtinycv/include",
            "calls.c", "-o", "calls", "-L", library, "-ltinycv",
            "-Xlinker", "-rpath", "-Xlinker", library], cwd=folder)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A folder with the output of each form of each recipe on each engine."""
    folder = tmp_path_factory.mktemp("cookbook")
    Image.fromarray(PHOTO).save(folder / "photo.png")
    np.save(folder / "logits.npy", LOGITS)
    PHOTO.tofile(folder / "photo.raw")
    LOGITS.tofile(folder / "logits.raw")
    build_calls(folder)
    script = "".join(
        f"export TINYCV_ENGINE={engine}\n"
        f"if {command} 2>{number}-{engine}.log; then\n"
        f"mv input.npy {number}-{engine}.npy\n"
        f"./calls {number} >{number}-{engine}.raw\nfi\n"
        for number, (command, _) in enumerate(RECIPES.values())
        for engine in ENGINES)
    done = subprocess.run(
        [ROOT / "tools/vm/run", "--share", folder, "--", "sh",
         "-ec", f'cd "$0"\n{script}', os.fspath(folder)],
        text=True, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_every_recipe_has_a_model():
    assert list(RECIPES) == list(MODELS)


@pytest.mark.parametrize("number, title", enumerate(RECIPES))
def test_recipe(results, number, title):
    made = np.load(results / f"{number}-user.npy")
    for engine in ENGINES:
        stem = results / f"{number}-{engine}"
        report = stem.with_suffix(".log").read_text()
        if engine == "accel" and DECLINED.search(RECIPES[title][0]):
            assert "engine does not support" in report
            continue
        assert f"engine {engine}," in report and "warning" not in report
        assert np.load(stem.with_suffix(".npy")).tobytes() == made.tobytes()
        assert stem.with_suffix(".raw").read_bytes() == made.tobytes()

    want, bound = MODELS[title]()
    assert made.squeeze().shape == want.shape
    assert np.abs(made.squeeze() - want.astype(float)).max() <= bound + 2e-6
