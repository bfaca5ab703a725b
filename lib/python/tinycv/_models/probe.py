# SPDX-License-Identifier: MIT
"""Runs a recipe beside a model's own code, and refuses it if they differ."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import numpy as np

from .._errors import Refused
from .._memory import Array
from .pipeline import Pipeline
from .settings import refuse

# Width, height and mode: sizes that are odd, enlarged, reduced and upright.
PROBES = ((853, 481, "RGB"), (131, 389, "RGB"), (61, 47, "RGB"),
          (301, 298, "RGBA"))
TOLERANCE = 1e-5


def pictures() -> Iterator[Any]:
    """Noise, in which a shift of one pixel changes nearly every value."""
    image: Any = import_module("PIL.Image")
    random = np.random.default_rng(0)
    for width, height, mode in PROBES:
        yield image.frombytes(mode, (width, height),
                              random.bytes(width * height * len(mode)))


def difference(made: Array, wanted: Array, allowed: float = 0) -> str | None:
    """Dimensions of 1 do not count, nor how a patch's values are nested."""
    made, wanted = made.squeeze(), wanted.squeeze()
    if made.ndim == 2 and wanted.ndim > 2:
        wanted = wanted.reshape(len(wanted), -1)
    if made.shape != wanted.shape:
        return f"the shape {made.shape}, not {wanted.shape}"
    error = np.abs(np.subtract(made, wanted, dtype=np.float32)).max()
    # Beyond 10, a float32 of the model's is itself less exact than that.
    if not error <= allowed + max(TOLERANCE, 1e-6 * np.abs(wanted).max()):
        return f"values that differ by up to {error:.3g}"
    return None


def compare(pipeline: Pipeline, model: Callable[[Any], Any], levels: int = 0,
            advice: str = "") -> None:
    """``model`` may reject some pictures, but not most."""
    recipe, failures = pipeline.recipe(), []
    for picture in pictures():
        what = f"a {picture.width}x{picture.height} {picture.mode} picture"
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                wanted = np.asarray(model(picture))
        except Exception as error:
            failures.append(f"it fails on {what}: {error}")
            continue
        try:
            wrong = difference(recipe(picture)[0], wanted,
                               levels * pipeline.level)
        except Refused as refusal:
            wrong = f"a refusal: {refusal}"
        if wrong:
            refuse(pipeline.owner, "it does not do what its settings say: on "
                   f"{what}, their recipe gives {wrong}{advice}")
    if 2 * len(failures) > len(PROBES):
        refuse(pipeline.owner, failures[0])
