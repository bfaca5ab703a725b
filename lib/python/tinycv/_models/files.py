# SPDX-License-Identifier: MIT
"""Finds the configuration in a dict, a file or a model's folder.

Only JSON is read. Neither transformers nor timm is imported.
"""

from __future__ import annotations

import errno
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._errors import from_errno
from . import processors
from .pipeline import Pipeline
from .processors import Config
from .settings import refuse
from .transforms import from_timm

MODEL, HOLDER, IMAGES = NAMES = (
    "config.json", "processor_config.json", "preprocessor_config.json")
# The longest lists of labels take a few megabytes.
MOST_BYTES = 32 << 20


def read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        refuse(str(path), f"it has over {MOST_BYTES >> 20} MiB, so it is no "
               "configuration; give the model's folder")
    try:
        config = json.loads(data)
    except (ValueError, RecursionError) as error:
        refuse(str(path), f"it is not JSON: {error}")
    if not isinstance(config, dict):
        refuse(str(path), "it is not a JSON object")
    return config


def timm_part(config: Config) -> Config | None:
    if isinstance(config.get("pretrained_cfg"), Mapping):
        return dict(config["pretrained_cfg"])
    flat = "input_size" in config and "model_type" not in config
    return config if flat and not type_of(config) else None


def type_of(config: Config) -> Any:
    return next(filter(None, map(config.get, processors.TYPE_KEYS)), None)


def from_config(config: Config, where: str = "the configuration",
                holder: Config | None = None,
                model: Config | None = None) -> Pipeline:
    """``holder`` and ``model`` are the other files of its folder, if any."""
    if timm := timm_part(config):
        return from_timm(timm)
    if isinstance(config.get("image_processor"), Mapping):
        holder, config = config, config["image_processor"]
    holder = {"processor_class": config.get("processor_class"),
              **(holder or {})}
    processors.refuse_own_code(where, config)
    processors.refuse_own_code(where, holder)

    name = type_of(config)
    if not name and model:
        processors.refuse_own_code(where, model)
        name = (type_of(model)
                or processors.class_for_model(model.get("model_type")))
    if not isinstance(name, str):
        refuse(where, "it has no image_processor_type, such as "
               '"ViTImageProcessor", and no input_size as timm has')
    return processors.translate(
        name, {**config, **processors.holder_settings(holder)})


def from_path(path: Path) -> Pipeline:
    if not path.exists():
        message = (f"{path}: there is no such file or folder; tinycv does not "
                   "download models")
        raise from_errno(errno.ENOENT, message, message)
    whole = path.is_dir()
    given = {} if whole else read(path)
    if timm_part(given) or not (whole or path.name in NAMES):
        return from_config(given, str(path))

    folder = path if whole else path.parent
    model, holder, images = (read(folder / name) if (folder / name).is_file()
                             else None for name in NAMES)
    if whole and model and timm_part(model):
        return from_config(model)
    if holder and "image_processor" in holder and path != folder / IMAGES:
        images = holder
    if images is None:
        refuse(str(path), f"the folder has no {IMAGES}, no {HOLDER} with an "
               f"image_processor, and no {MODEL} of timm")
    return from_config(images, str(path), holder, model)
