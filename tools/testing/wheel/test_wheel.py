# SPDX-License-Identifier: MIT
"""What make wheel leaves, installed outside the checkout."""

import os
import re
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image

from tools.build import conda
from tools.build.host import ROOT, build_dir, clean_environment, output

RECIPE = ROOT / "tools/testing/guest/recipes/clip.recipe"
PROGRAM = """
import sys, numpy, tinycv
from importlib.metadata import version
assert tinycv.__file__.startswith(sys.prefix)
assert tinycv.__version__ == version("tinycv-accel")
maps = open("/proc/self/maps").read()
assert "libtinycv" not in maps and "libdrm" not in maps
tensor, placement = tinycv.Recipe.load(sys.argv[1])(numpy.load("photo.npy"))
numpy.save("got.npy", tensor)
assert placement.map_boxes(numpy.zeros((2, 4), "f4")).shape == (2, 4)
"""
NEWEST = ["python=3.15", "numpy", "pip"]
OLDEST = ["python=3.9", "numpy", "pip", "cython", "setuptools", "wheel"]


def product(pattern):
    (path,) = build_dir().glob(f"dist/{pattern}")
    return path


def python_with(packages):
    if not packages:
        return sys.executable
    return conda.prefix("python", packages) / "bin/python"


@pytest.fixture
def runs_a_recipe(tmp_path):
    def check(base, package):
        photo = np.random.default_rng(1).integers(0, 256, (375, 500, 3), "u1")
        np.save(tmp_path / "photo.npy", photo)
        Image.fromarray(photo).save(tmp_path / "photo.png")
        output([build_dir() / "bin/tinycv", "letterbox", "photo.png",
                "want.npy", "--recipe", RECIPE], tmp_path)

        env = clean_environment() | {"CFLAGS": "-O1"}
        env.pop("PYTHONPATH", None)
        # NumPy and the tools are the base's, since there may be no index.
        output([base, "-m", "venv", "--system-site-packages", "--without-pip",
                "env"], tmp_path, env)
        python = tmp_path / "env/bin/python"
        output([python, "-m", "pip", "install", "--no-index", "--no-cache-dir",
                "--no-build-isolation", package], tmp_path, env)
        output([python, "-c", PROGRAM, RECIPE], tmp_path, env)
        assert np.array_equal(np.load(tmp_path / "got.npy"),
                              np.load(tmp_path / "want.npy"))
        assert list(tmp_path.glob("env/lib/*/site-packages/tinycv/py.typed"))
    return check


@pytest.mark.parametrize("packages", [[], NEWEST], ids=["Debian", "newest"])
def test_one_wheel_for_every_python(runs_a_recipe, packages):
    runs_a_recipe(python_with(packages), product("tinycv*.whl"))


@pytest.mark.parametrize("packages", [[], OLDEST], ids=["Debian", "oldest"])
def test_the_sdist_builds(runs_a_recipe, packages):
    runs_a_recipe(python_with(packages), product("tinycv_accel-*.tar.gz"))


def test_the_wheel_needs_an_old_glibc_alone(tmp_path):
    path = product("tinycv*.whl")
    assert "-cp311-abi3-manylinux_2_28_" in path.name
    zipfile.ZipFile(path).extractall(tmp_path)
    (library,) = tmp_path.rglob("*.so*")
    assert library.name == "_native.abi3.so"
    needed = re.findall(r"NEEDED.*\[(\w+)", output(["readelf", "-d", library]))
    assert set(needed) <= {"libc", "libm", "libpthread", "ld"}
    minors = re.findall(r"@GLIBC_2\.(\d+)", output(["nm", "-D", library]))
    assert max(map(int, minors)) <= 28


def test_the_package_passes_its_tests_on_the_stable_abi(tmp_path):
    zipfile.ZipFile(product("tinycv*.whl")).extractall(tmp_path)
    output([sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider",
            "tools/testing/python"], ROOT,
           os.environ | {"PYTHONPATH": str(tmp_path)})
