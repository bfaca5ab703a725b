# SPDX-License-Identifier: MIT
"""The configuration of an image processor of transformers, as a pipeline."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .families import FAMILIES, MODEL_TYPES, UNMATCHED, Family
from .pipeline import Pipeline
from .settings import Settings, refuse

Config = Mapping[str, Any]

TYPE_KEYS = ("image_processor_type", "feature_extractor_type")
# Every processor takes these, and ignores those that its stages do not read.
COMMON = """
    crop_size default_to_square do_center_crop do_convert_rgb do_normalize
    do_pad do_rescale do_resize image_mean image_std pad_size resample
    rescale_factor size""".split()
# These are about labels, text, other outputs and where the work is done.
IDLE = re.compile(r"""
    _?processor_class | _valid_\w+ | transformers_version | device
    | disable_grouping | return_tensors | input_data_format | image_seq_length
    | format | do_convert_annotations | return_segmentation_masks | _max_size
    | (do_)?reduce_labels | num_labels | ignore_index | mask_(pad_)?size
    | class_info_file | metadata | num_text | repo_path
    | apply_ocr | ocr_lang | tesseract_config | prompt_scale_to_meter
    | codebook_\w+ | mask_group_\w+ | (input_size|total_mask)_patches
    | pan_and_scan_\w+ | return_row_col_info | video_sampling
    | patch_expand_factor | auto_map""", re.VERBOSE)
# Settings that a recipe can match at one value only, and what others ask for.
FIXED = {
    "aspect_ratio_setting": ("anyres", "tiles in another way"),
    "constant_values": (0, "pads with another value than 0"),
    "data_format": ("channels_first", "only older releases obey"),
    "do_align_long_axis": (False, "turns some pictures and not others"),
    "do_flip_channels": (True, "transformers no longer reads"),
    "do_grayscale": (False, "makes gray in floats, after the resize"),
    "do_image_splitting": (False, "scales each quarter on its own"),
    "do_pan_and_scan": (False, "scales several crops on their own"),
    "do_resize_and_center_crop": (True, "transformers no longer reads"),
    "do_split_image": (False, "cuts tiles that overlap"),
    "pad_and_return_pixel_mask": (True, "is do_pad by an older name"),
    "pad_mode": ("constant", "pads with the picture's own pixels"),
    "padding_mode": ("constant", "pads with the picture's own pixels"),
    "rescale": (True, "is do_rescale by an older name"),
    "return_codebook_pixels": (False, "makes a second tensor"),
    "return_image_mask": (False, "draws a random mask"),
    "split_image": (False, "scales each tile again"),
    "target_height": (1080, "transformers no longer reads; give size"),
    "target_width": (1920, "transformers no longer reads; give size"),
}
RENAMED = {"Qwen2_5_VL": "Qwen2VL"}
# Multimodal processors that turn tiles on, whatever the image processor says.
TILING = ("AyaVisionProcessor", "InternVLProcessor", "QianfanOCRProcessor")


def family_name(class_name: str) -> str:
    name = re.sub(r"(ImageProcessor|FeatureExtractor)(Fast|Pil)?$", "",
                  class_name)
    return RENAMED.get(name, name)


def class_for_model(model_type: object) -> str | None:
    plain = str(model_type).replace("_", "").replace("-", "")
    for name in (*FAMILIES, *UNMATCHED):
        if (name.lower().replace("_", "") == plain
                or name == MODEL_TYPES.get(str(model_type))):
            return f"{name}ImageProcessor"
    return None


def refuse_own_code(owner: str, config: Config) -> None:
    if re.search("Auto(ImageProcessor|FeatureExtractor)",
                 str(config.get("auto_map"))):
        refuse(owner, "auto_map names code of the model's own, which tinycv "
               "does not run and cannot match")


def holder_settings(holder: Config) -> dict[str, Any]:
    """What a multimodal processor passes to its image processor on each call.

    ``holder`` is the multimodal processor's configuration.
    """
    name = holder.get("processor_class")
    if name in TILING:
        return {"crop_to_patches": True}
    if name == "PixtralProcessor" and "patch_size" in holder:
        s = Settings(str(name), {"spatial_merge_size": 1, **holder})
        return {"patch_size":
                s.whole("patch_size") * s.whole("spatial_merge_size")}
    return {}


def find_family(class_name: str) -> Family:
    name = family_name(class_name)
    if name in UNMATCHED:
        refuse(class_name, f"no recipe matches it, since it {UNMATCHED[name]}")
    if name not in FAMILIES:
        refuse(class_name, "tinycv does not know this image processor")
    return FAMILIES[name]


def is_known(family: Family, key: str) -> bool:
    return bool(key in (*COMMON, *TYPE_KEYS, *FIXED, *family.defaults)
                or IDLE.fullmatch(str(key)))


def settings_of(class_name: str, family: Family, config: Config) -> Settings:
    """A key that is absent has its default. One that is null is off."""
    s = Settings(class_name, {**family.defaults, **config})
    for key in sorted(FIXED.keys() - family.defaults.keys()):
        value, why = FIXED[key]
        if s[key] not in (None, value):
            s.refuse(key, f"which {why}")
    s.allow_only([key for key in s.values if is_known(family, key)])

    if s.flag("use_square_size"):
        # Releases of transformers agree only at this size.
        if s.edges("size") != {"shortest_edge": 224}:
            s.refuse("use_square_size", "with another size than 224; give the "
                     "size as height and width instead")
        s.values["size"] = (224, 224)
    elif s["image_size"] is not None:
        s.values["size"] = s.pair("image_size")
    elif config.get("size") is None and "size" in family.defaults:
        s.values["size"] = family.defaults["size"]
        if config.get("max_size") is not None:
            s.refuse("max_size", "but there is no size; give both in size, as "
                     "shortest_edge and longest_edge")
    return s


def translate(class_name: str, config: Config) -> Pipeline:
    refuse_own_code(class_name, config)
    family = find_family(class_name)
    settings = settings_of(class_name, family, config)
    out = Pipeline(class_name)
    for stage in family.stages:
        stage(out, settings)
    return out
