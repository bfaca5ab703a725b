# SPDX-License-Identifier: MIT
"""The transforms of torchvision and timm, and timm's configuration.

They are matched as they treat a PIL image.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import sizes
from .families import IMAGENET
from .pipeline import BLACK, CROP_EVEN, Pipeline
from .settings import Settings, refuse

TIMM_DEFAULTS = {"input_size": (3, 224, 224), "interpolation": "bicubic",
                 "mean": IMAGENET["image_mean"], "std": IMAGENET["image_std"],
                 "crop_pct": 0.875, "crop_mode": "center"}
# What timm's own resolve_data_config() leaves out by default.
TIMM_IDLE = """
    architecture classifier custom_load description file first_conv
    fixed_input_size global_pool hf_hub_filename hf_hub_id label_descriptions
    label_names label_offset labels license min_input_size notes num_classes
    num_features origin_url paper_ids paper_name pool_size source state_dict tag
    test_crop_pct test_input_size test_pool_size url""".split()


def from_timm(config: Mapping[str, Any]) -> Pipeline:
    given = {key: value for key, value in config.items() if value is not None}
    s = Settings("timm", {**TIMM_DEFAULTS, **given})
    s.allow_only({*TIMM_DEFAULTS, *TIMM_IDLE})
    channels, height, width = s.wholes("input_size", s["input_size"], [3])
    across, down = (math.floor(side / s.positive("crop_pct"))
                    for side in (width, height))
    mean, std = s.channels("mean"), s.channels("std")
    filter, fill = s.filter("interpolation"), list(BLACK)

    if channels != 3:
        s.refuse("input_size", "not of three channels")
    if s["crop_mode"] == "squash":
        rule = sizes.fixed(across, down)
    elif s["crop_mode"] == "border":
        rule = sizes.between(across, down, 1)
        fill = [round(255 * value) for value in mean]
    elif s["crop_mode"] != "center":
        s.refuse("crop_mode", "not center, squash or border")
    elif across == down:
        rule = sizes.short_side(across)
    else:
        # Here timm does not pass its interpolation on.
        rule, filter = sizes.between(across, down, 0), "pillow-bilinear"

    out = Pipeline("timm")
    out.resize(filter, rule)
    out.place((width, height), CROP_EVEN, fill)
    out.multiply(1 / 255)
    out.normalise(mean, std)
    return out


# A transform's picture is a PIL image for as long as it is not planar.


def expect(out: Pipeline, s: Settings, tensor: bool) -> None:
    if out.options["planar"] and not tensor:
        refuse(s.owner, "it comes after the picture has become a tensor, where "
               "PyTorch's arithmetic is not Pillow's; put it before that step")
    if tensor and not out.options["planar"]:
        refuse(s.owner, "it needs a tensor, and tinycv matches transforms of "
               "PIL images; put ToTensor or PILToTensor before it")


def resize(out: Pipeline, s: Settings) -> None:
    expect(out, s, tensor=False)
    if s["size"] is None:
        rule = f"content.$ = int({s.whole('max_size')} * $ / {sizes.LONG})"
    elif len(s.wholes("size", s["size"], [1, 2])) == 2:
        rule = sizes.fixed(*s.pair("size"))
    elif s["max_size"] is None:
        rule = sizes.short_side(s.whole("size"))
    else:
        rule = sizes.short_side_then_limit(s.whole("size"), s.whole("max_size"))
    out.resize(s.filter("interpolation"), rule)


def resize_keeping_ratio(out: Pipeline, s: Settings) -> None:
    expect(out, s, tensor=False)
    for key in ("random_scale_prob", "random_aspect_prob"):
        if s[key]:
            s.refuse(key, "which makes it random")
    out.resize(s.filter("interpolation"),
               sizes.between(*s.pair("size"), float(s["longest"])))


def fill_of(out: Pipeline, s: Settings) -> list[int] | None:
    if s["padding_mode"] not in (None, "constant"):
        s.refuse("padding_mode", "not constant")
    if not s["fill"]:
        return None
    expect(out, s, tensor=False)
    return s.wholes("fill", s["fill"], [1, 3], 0)


def crop(out: Pipeline, s: Settings) -> None:
    out.place(s.pair("size"), CROP_EVEN, fill_of(out, s))


def pad(out: Pipeline, s: Settings) -> None:
    sides = s.wholes("padding", s["padding"], [1, 2, 4], 0)
    left, top, right, bottom = sides * (4 // len(sides))
    out.place((f"content.$ + {left + right}", f"content.$ + {top + bottom}"),
              (left, top), fill_of(out, s))


def to_bytes(out: Pipeline, s: Settings) -> None:
    out.options["planar"] = True


def to_floats(out: Pipeline, s: Settings) -> None:
    if not out.options["planar"]:
        out.multiply(1 / 255)
    to_bytes(out, s)


def convert(out: Pipeline, s: Settings) -> None:
    expect(out, s, tensor=True)
    if str(s["dtype"]) not in ("torch.float32", "torch.uint8"):
        s.refuse("dtype", "not float32; a recipe's type can be changed later")
    if str(s["dtype"]) == "torch.uint8":
        if out.options["type"] != "u8":
            s.refuse("dtype", "after the values have become floats")
    elif out.options["type"] == "u8":
        out.multiply(1 if s["scale"] is False else 1 / 255)


def normalise(out: Pipeline, s: Settings) -> None:
    expect(out, s, tensor=True)
    out.normalise(s.channels("mean"), s.channels("std"))


def normalise_three(out: Pipeline, s: Settings) -> None:
    if isinstance(s["mean"], (list, tuple)) and len(s["mean"]) == 1:
        s.refuse("mean", "which suits gray and RGB alike; repeat it three "
                 "times, and for a gray model load the saved recipe with "
                 'out_format="gray"')
    normalise(out, s)


def preset(out: Pipeline, s: Settings) -> None:
    """What weights.transforms() gives for a model of pictures."""
    if s["resize_size"] is not None:
        resize(out, Settings(s.owner, {**s.values, "size": s["resize_size"]}))
    if s["crop_size"] is not None:
        out.place(s.pair("crop_size"), CROP_EVEN, None)
    to_floats(out, s)
    if s["mean"] is not None:
        normalise(out, s)


def nothing(out: Pipeline, s: Settings) -> None:
    pass


TRANSFORMS: dict[str, Callable[[Pipeline, Settings], None]] = {
    "timm.CenterCropOrPad": crop,
    "timm.MaybePILToTensor": to_bytes,
    "timm.MaybeToTensor": to_floats,
    "timm.ResizeKeepRatio": resize_keeping_ratio,
    "torch.Identity": nothing,
    "torchvision.CenterCrop": crop,
    "torchvision.ConvertImageDtype": convert,
    "torchvision.Identity": nothing,
    "torchvision.ImageClassification": preset,
    "torchvision.Normalize": normalise_three,
    "torchvision.ObjectDetection": preset,
    "torchvision.PILToTensor": to_bytes,
    "torchvision.Pad": pad,
    "torchvision.RGB": nothing,
    "torchvision.Resize": resize,
    "torchvision.SemanticSegmentation": preset,
    "torchvision.ToDtype": convert,
    "torchvision.ToImage": to_bytes,
    "torchvision.ToPureTensor": nothing,
    "torchvision.ToTensor": to_floats,
}


def name_of(thing: object) -> str:
    """Its package and its own class, so a subclass has another name."""
    kind = type(thing)
    return f"{kind.__module__.partition('.')[0]}.{kind.__name__}"


def flattened(transform: Any) -> Iterator[Any]:
    if name_of(transform) == "torchvision.Compose":
        parts = transform.transforms
    elif name_of(transform) == "torch.Sequential":
        parts = list(transform)
    else:
        yield transform
        return
    for part in parts:
        yield from flattened(part)


def from_transform(transform: object) -> Pipeline:
    out = Pipeline(type(transform).__name__)
    out.options["planar"] = False
    for part in flattened(transform):
        title = getattr(part, "__name__", type(part).__name__)
        if "Rand" in title:
            refuse(title, "it is random; give the transform for evaluation")
        if name_of(part) == "torchvision.Grayscale":
            refuse(title, "Pillow's gray is not tinycv's; remove it, load the "
                   'saved recipe with out_format="gray", and give gray frames')
        if name_of(part) not in TRANSFORMS:
            refuse(title, "tinycv does not know this transform; if it only "
                   "converts to RGB, remove it, since the recipe does that")
        TRANSFORMS[name_of(part)](out, Settings(title, vars(part)))
    return out
