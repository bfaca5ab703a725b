# SPDX-License-Identifier: MIT

import os

import numpy as np
import pytest
import tinycv
from PIL import Image

from tools.build.host import ROOT, build_dir, output
from tools.testing.reference.conftest import rng, scratch_folder

__all__ = ["rng", "scratch_folder"]

os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture
def noise(rng):
    return lambda width, height, mode="RGB": Image.frombytes(
        mode, (width, height), rng.bytes(width * height * len(mode)))


@pytest.fixture
def saved():
    """The recipe of a model, as it comes back from a file."""
    def through_file(model):
        tinycv.Recipe.from_model(model).save("model.recipe")
        return tinycv.Recipe.load("model.recipe")
    return through_file


@pytest.fixture(scope="session")
def measure(tmp_path_factory):
    """A row for each frame's size, as measure.c prints it."""
    program = tmp_path_factory.mktemp("measure") / "measure"
    library = build_dir() / "lib"
    output(["cc", "-I", ROOT / "lib/libtinycv/include", "-o", program,
            ROOT / "tools/testing/models/measure.c", "-L", library, "-ltinycv",
            "-Xlinker", "-rpath", "-Xlinker", library])

    def run(recipe, sizes):
        recipe.save("measured.recipe")
        said = output([program, "measured.recipe", *np.ravel(sizes)])
        return np.array(said.split(), int).reshape(len(sizes), -1)
    return run
