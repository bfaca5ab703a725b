# SPDX-License-Identifier: MIT
"""The wheel, outside the checkout."""

import os
import sys

import numpy as np
from PIL import Image

from tools.build.host import build_dir, output

PROGRAM = """
import sys, numpy, tinycv
from PIL import Image
assert tinycv.__file__.startswith(sys.prefix)
assert "libtinycv" not in open("/proc/self/maps").read()
tensor, _ = tinycv.letterbox(Image.open("photo.png"), size=(640, 640),
                             planar=True, type="f32", std=255)
numpy.save("got.npy", tensor)
print(tinycv.__version__)
"""


def test_in_a_new_environment(command, rng, tmp_path):
    Image.fromarray(rng.integers(0, 256, (375, 500, 3), "u1")).save("photo.png")
    env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    wheel, = build_dir().glob("dist/tinycv-*.whl")
    # NumPy, Pillow and pip are the system's, since there may be no index.
    output([sys.executable, "-m", "venv", "--system-site-packages",
            "--without-pip", "env"], tmp_path, env)
    python = tmp_path / "env/bin/python"
    output([python, "-m", "pip", "install", "--no-index", wheel], tmp_path, env)
    version = output([python, "-c", PROGRAM], tmp_path, env).strip()

    assert f"-{version}-" in wheel.name
    assert list(tmp_path.glob("env/lib/*/site-packages/tinycv/py.typed"))
    assert np.array_equal(np.load("got.npy"), command.apply(
        "letterbox", "photo.png", size=640, planar=True, type="f32", std=255))
