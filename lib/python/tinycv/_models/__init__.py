# SPDX-License-Identifier: MIT
"""From a model's preprocessing to the recipe that does the same."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from .._recipe import Recipe
from . import files, live


def from_model(model: object) -> Recipe:
    if isinstance(model, (str, bytes, os.PathLike)):
        return files.from_path(Path(os.fsdecode(model))).recipe()
    if isinstance(model, Mapping):
        return files.from_config(model).recipe()
    return live.from_object(model).recipe()
