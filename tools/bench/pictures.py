# SPDX-License-Identifier: MIT
"""The pictures and the tensor that the races in Python share."""

from typing import Any

import numpy as np

from tools.bench.sizes import Size
from tools.bench.stopwatch import Array

MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
TENSOR = {"planar": True, "rescale": 1 / 255, "mean": MEAN, "std": STD}

# A mean difference in levels, where rounding and chroma differ by design.
NEAR = 2.5


def blocks(size: Size, side: int, spread: int = 80, planes: int = 3) -> Array:
    """Random squares. The size of a result's pixels tells filters apart."""
    width, height = size
    levels = np.random.default_rng(1).integers(
        128 - spread, 128 + spread, dtype=np.uint8,
        size=(height // side + 1, width // side + 1, planes))
    return levels.repeat(side, 0).repeat(side, 1)[:height, :width]


def luma_and_chroma(size: Size, side: int) -> tuple[Array, Array]:
    """The two planes of an NV12 frame."""
    return (blocks(size, side, 50, 1)[..., 0],
            blocks((size[0] // 2, size[1] // 2), 16 * side, 15, 2))


def from_tensor(tensor: Any) -> Array:
    levels: Array = (np.asarray(tensor).transpose(1, 2, 0) * STD + MEAN) * 255
    return levels
