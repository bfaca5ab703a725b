# SPDX-License-Identifier: MIT
"""The examples in Python. They hold their own assertions."""

import pytest
from PIL import Image

from tools.testing.manual import examples


@pytest.mark.parametrize("page", ["README.md", "Documentation/python.rst"])
def test_examples(rng, page):
    Image.fromarray(rng.integers(0, 256, (375, 500, 3), "u1")).save("photo.jpg")
    names = {}
    exec("".join(examples(page, "python")), names)
    assert names["tensor"].shape == (3, 640, 640)
