# SPDX-License-Identifier: MIT
"""Each front end as a function from a recipe file and a frame to bytes."""

import os
import subprocess
from pathlib import Path

import pytest

import tinycv
from tools.build.host import build_dir

WIDTH, HEIGHT = 64, 48
FRAME = bytes((i * i // 7 + i * 13) % 251
              for i in range(WIDTH * HEIGHT * 3 // 2))
SIZE = f"{WIDTH}x{HEIGHT}"


class Refusal(Exception):
    pass


def run(*words, **how):
    done = subprocess.run(words, capture_output=True, timeout=120, **how)
    assert done.returncode >= 0, done.stderr
    if done.returncode:
        raise Refusal(done.stderr.decode(errors="replace"))
    return done.stdout


def through_c(path):
    return run(build_dir() / "examples/recipe", path, "nv12", SIZE, input=FRAME)


def through_the_command(path, *options, operation="letterbox"):
    return run("tinycv", operation, "-", "-", "--in-format=nv12",
               f"--in-size={SIZE}", "--recipe", path, *options, input=FRAME)


def through_python(path, **options):
    try:
        recipe = tinycv.Recipe.load(path, **options)
        return recipe(FRAME, in_format="nv12", in_size=SIZE)[0].tobytes()
    except tinycv.Refused as refusal:
        raise Refusal(str(refusal)) from refusal


def through_gstreamer(path, *properties):
    # gst-launch can miss an error while a sink prerolls, and then never ends.
    return run("gst-launch-1.0", "-q", "fdsrc", "!", "rawvideoparse",
               "format=nv12", f"width={WIDTH}", f"height={HEIGHT}", "!",
               "tinycvtensor", *properties, f"recipe={path}", "!", "fdsink",
               "async=false", input=FRAME)


FRONT_ENDS = [through_c, through_the_command, through_python, through_gstreamer]


def written(text):
    path = Path("model.recipe")
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


@pytest.fixture(autouse=True)
def environment(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GST_PLUGIN_PATH", f"{build_dir()}/lib/gstreamer-1.0")
    monkeypatch.setenv("GST_REGISTRY", os.fspath(
        tmp_path_factory.getbasetemp() / "registry"))
    monkeypatch.setenv("G_DEBUG", "fatal-warnings")
