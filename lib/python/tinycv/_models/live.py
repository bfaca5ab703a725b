# SPDX-License-Identifier: MIT
"""Objects of transformers, timm and torchvision: read, and then probed."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from functools import partial
from importlib import import_module
from typing import Any

from . import processors, transforms
from .pipeline import Pipeline
from .probe import compare
from .settings import refuse

# PyTorch's 8-bit resize has coarser weights than Pillow's. On noise, each of
# its two passes can be a level off.
LEVELS_PER_RESIZE = 2


def library_class(thing: object) -> type | None:
    """The class of transformers that it is, or derives from unchanged."""
    kinds = type(thing).__mro__
    for index, kind in enumerate(kinds):
        if kind.__module__.startswith("transformers."):
            break
    else:
        return None
    for own in kinds[:index]:
        for name, member in vars(own).items():
            if (hasattr(member, "__get__") and hasattr(kind, name)
                    and name not in ("__init__", "__dict__", "__weakref__")):
                refuse(own.__name__,
                       f"it overrides {name}() of {kind.__name__}")
    return kind


def with_attributes(kind: type, attributes: Mapping[str, Any]) -> Any:
    """Skips the constructor, which may download, or change its class."""
    processor: Any = object.__new__(kind)
    vars(processor).update(attributes)
    return processor


def pixels(processor: Any, picture: Any) -> Any:
    """Callers convert to RGB for a processor that does not."""
    if picture.mode != "RGB" and getattr(processor, "do_convert_rgb", None):
        try:
            return first_tensor(processor(picture))
        except ValueError:
            pass
    return first_tensor(processor(picture.convert("RGB")))


def first_tensor(output: Any) -> Any:
    if isinstance(output, Mapping):
        return output["pixel_values" if "pixel_values" in output else "images"]
    return output


def call_settings(holder: Any, kind: type) -> dict[str, Any]:
    """What a multimodal processor gives its image processor on each call."""
    options = getattr(sys.modules[kind.__module__], f"{kind.__name__}Kwargs", 0)
    defaults = getattr(options, "_defaults", {}).get("images_kwargs", {})
    return {**{key: value for key, value in defaults.items()
               if hasattr(holder.image_processor, key)},
            **processors.holder_settings(
                {**vars(holder), "processor_class": kind.__name__})}


def from_processor(processor: Any, kind: type,
                   holder: tuple[Any, type] | None = None) -> Pipeline:
    name = kind.__name__
    if name == "TimmWrapperImageProcessor":
        return from_transform(processor.val_transforms)

    attributes = dict(vars(processor))
    if holder:
        attributes.update(call_settings(*holder))
    config = {key: asdict(value) if is_dataclass(value) else value
              for key, value in attributes.items()}
    # Once a processor is made, these act only together.
    if None in (config.get("min_pixels"), config.get("max_pixels")):
        config.update(min_pixels=None, max_pixels=None)
    config.update(image_size=None, use_square_size=None, auto_map=None)
    # A checkpoint may leave attributes that are no setting of its class. The
    # probes show whether they matter.
    family = processors.find_family(name)
    taken = attributes.get("_valid_kwargs_names", attributes)
    config = {key: value for key, value in config.items() if key in taken
              or callable(value) or processors.is_known(family, key)}
    pipeline = processors.translate(name, config)

    attributes["apply_ocr"] = False
    own = partial(pixels, with_attributes(type(processor), attributes))
    if (getattr(processor, "backend", None) != "torchvision"
            and not name.endswith("Fast")):
        compare(pipeline, own)
        return pipeline

    twin_name = f"{processors.family_name(name)}ImageProcessorPil"
    twin = getattr(sys.modules["transformers"], twin_name, None)
    advice = ("; where the two back ends disagree, tinycv follows Pillow's: "
              'load it with backend="pil"' if twin else "")
    if twin:
        compare(pipeline, partial(pixels, with_attributes(twin, attributes)),
                advice=advice)
    compare(pipeline, own, LEVELS_PER_RESIZE * len(pipeline.steps), advice)
    return pipeline


def from_transform(transform: Any) -> Pipeline:
    pipeline = transforms.from_transform(transform)
    compare(pipeline, lambda picture: transform(picture.convert("RGB")))
    return pipeline


def from_timm_model(model: Any) -> Pipeline:
    pipeline = transforms.from_timm(model.pretrained_cfg)
    data: Any = import_module("timm.data")
    transform = data.create_transform(**data.resolve_model_data_config(model))
    compare(pipeline, lambda picture: transform(picture.convert("RGB")))
    return pipeline


def from_object(thing: Any) -> Pipeline:
    name = transforms.name_of(thing)
    if name == "timm.PretrainedCfg":
        return transforms.from_timm(vars(thing))
    if isinstance(getattr(thing, "pretrained_cfg", None), Mapping):
        return from_timm_model(thing)

    kind = library_class(thing)
    inner = getattr(thing, "image_processor", None)
    inner_kind = library_class(inner)
    if kind and inner_kind:
        return from_processor(inner, inner_kind, (thing, kind))
    if kind and hasattr(thing, "preprocess") and inner is None:
        return from_processor(thing, kind)
    if isinstance(thing, (partial, type)):
        maker: Any = getattr(thing, "func", thing)
        refuse(getattr(maker, "__name__", name), "it has yet to be called; "
               "give what it returns, as in weights.transforms()")
    if callable(thing) and not kind:
        return from_transform(thing)
    refuse(type(thing).__name__, "give an image processor, a transform such as "
           "weights.transforms(), a model of timm, a configuration, or a "
           "model's folder")
