# SPDX-License-Identifier: MIT
"""Time whole calls of the Python package, on images of next to no pixels."""

from importlib import import_module
from timeit import timeit

import numpy as np

ROUNDS = 50000
CALLS = (
    'resize(rgb, (2, 2))',
    'resize(nv12, (2, 2), in_format="nv12")',
    'pool(rgb, "max", (2, 2))',
    'border(rgb, (1, 1, 1, 1))',
    'warp(rgb, (2, 2), (1, 0, 0, 0, 1, 0))',
    'letterbox(rgb, (2, 2))',
    'letterbox(nv12, (2, 2), in_format="nv12", planar=True)',
)


def main() -> None:
    names = {**vars(import_module("tinycv")),
             "rgb": np.zeros((4, 4, 3), np.uint8),
             "nv12": np.zeros((6, 4), np.uint8)}
    for call in CALLS:
        seconds = timeit(call, globals=names, number=ROUNDS)
        print(f"calls\t``{call}``\ttinycv\t{seconds / ROUNDS * 1e9:.0f}")


if __name__ == "__main__":
    main()
