# SPDX-License-Identifier: MIT
"""The image processors of transformers 5.17: their stages and defaults.

Names lack the ending "ImageProcessor".
"""

from __future__ import annotations

from typing import Any

from . import grids, resizes
from . import stages as do
from .stages import Stage, crop, normalise, pad, resize

LANCZOS, BILINEAR, BICUBIC = 1, 2, 3
HALF = {"image_mean": 0.5, "image_std": 0.5}
IMAGENET = {"image_mean": (0.485, 0.456, 0.406),
            "image_std": (0.229, 0.224, 0.225)}
OPENAI = {"image_mean": (0.48145466, 0.4578275, 0.40821073),
          "image_std": (0.26862954, 0.26130258, 0.27577711)}


class Family:
    """Its defaults also say which settings it knows, beyond the common ones."""

    def __init__(self, *stages: Stage, **defaults: Any) -> None:
        self.stages = stages
        self.defaults = {
            "do_resize": True, "resample": BICUBIC, "default_to_square": True,
            "do_rescale": True, "rescale_factor": 1 / 255, "do_normalize": True,
            **defaults}

    def but(self, *stages: Stage, **defaults: Any) -> Family:
        return Family(*(stages or self.stages), **{**self.defaults, **defaults})


def square(side: int) -> dict[str, Any]:
    return {"size": {"height": side, "width": side}}


def edges(shortest: int | None, longest: int | None = None) -> dict[str, Any]:
    return {"size": {"shortest_edge": shortest, "longest_edge": longest},
            "default_to_square": False}


def cropped(side: int, on: bool = True) -> dict[str, Any]:
    return {"crop_size": {"height": side, "width": side}, "do_center_crop": on}


UNPADDED = (resize, crop, normalise)
UNCROPPED = (resize, normalise)

VIT = Family(resize, crop, normalise, pad, **square(224), **HALF,
             resample=BILINEAR)
BLIP = VIT.but(**square(384), **OPENAI, resample=BICUBIC)
CLIP = BLIP.but(**edges(224), **cropped(224))
MOBILENET = VIT.but(**edges(256), **cropped(224))
DETR = Family(resize, normalise, pad, **edges(800, 1333), **IMAGENET,
              resample=BILINEAR, do_pad=True, max_size=1333)
MASKFORMER = DETR.but(resizes.up_to_divisor, normalise, do.pad_always,
                      do_pad=None, max_size=None, size_divisor=32,
                      size_divisibility=None)
DPT = Family(resizes.least, normalise, do.pad_to_divisor, **square(384),
             **HALF, keep_aspect_ratio=False, ensure_multiple_of=1,
             size_divisor=None)
VILT = Family(resizes.like_detection, normalise, **edges(384), **HALF,
              size_divisor=32)
JANUS = BLIP.but(resizes.into_square, do.pad_to_square, normalise,
                 do_pad=True, min_size=14, background_color=None)
GOT = BLIP.but(grids.closest_grid("last"), normalise, crop_to_patches=False,
               min_patches=1, max_patches=12)
IDEFICS3 = Family(resizes.long_side_to_even, grids.stretch_to_tiles, normalise,
                  size={"longest_edge": 1456}, **HALF, resample=LANCZOS,
                  max_image_size={"longest_edge": 364}, do_image_splitting=True)
GLM = Family(grids.to_area_of_frames, normalise, grids.patches, grids.merge,
             **edges(112**2, 28**2 * 15000), **OPENAI, patch_size=14,
             merge_size=2, temporal_patch_size=2)
ERNIE = GLM.but(grids.to_area, normalise, grids.patches, grids.merge,
                **edges(56**2, 28**2 * 6177), temporal_patch_size=1)
QWEN = ERNIE.but(**edges(56**2, 28**2 * 1280), temporal_patch_size=2,
                 min_pixels=None, max_pixels=None)

FAMILIES = {
    "Aria": Family(resizes.fit_max_image_size, normalise, **HALF,
                   max_image_size=980, min_image_size=336,
                   split_resolutions=None),
    "Beit": VIT.but(*UNPADDED, **cropped(224, False), resample=BICUBIC),
    "Bit": CLIP,
    "Blip": BLIP.but(size_divisor=None),
    "BridgeTower": VILT.but(
        resizes.like_detection, do.crop_to_shortest_edge, normalise,
        **edges(288), **OPENAI, do_center_crop=True,
        crop_size={"shortest_edge": 288}),
    "CLIP": CLIP.but(use_square_size=False),
    "Chameleon": CLIP.but(
        do.opaque_only, *CLIP.stages, **edges(512), **cropped(512),
        resample=LANCZOS, rescale_factor=0.0078, image_mean=1, image_std=1,
        do_convert_rgb=True),
    "ChineseCLIP": CLIP,
    "CohereCompass": QWEN,
    "ConditionalDetr": DETR,
    "ConvNext": Family(resizes.crop_or_stretch_from_384, crop, normalise,
                       **edges(384), **HALF, crop_pct=224 / 256),
    "Cosmos3Edge": GLM.but(*GLM.stages, grids.interleave, **HALF,
                           **edges(256**2, 4096**2), patch_size=16,
                           temporal_patch_size=1),
    "DPT": DPT,
    "DeepseekVL": JANUS,
    "DeformableDetr": DETR,
    "DeiT": VIT.but(**square(256), **cropped(224), resample=BICUBIC),
    "Detr": DETR,
    "Donut": VIT.but(resizes.fit_page, crop, normalise, do_thumbnail=True,
                     do_pad=True, size={"height": 2560, "width": 1920}),
    "EfficientNet": Family(*UNPADDED, **square(346), **cropped(289, False),
                           **HALF, rescale_offset=False, include_top=True),
    "Eomt": Family(resize, do.pad_to_edges, normalise, **edges(640, 640),
                   **IMAGENET, resample=BILINEAR),
    "Ernie4_5_VLMoe": ERNIE,
    "Ernie4_5_VL_Moe": ERNIE,
    "Flava": BLIP.but(*UNPADDED, **square(224), **cropped(224)),
    "Fuyu": VIT.but(resizes.shrink_into_box, do.pad_to_size, normalise,
                    size={"height": 1080, "width": 1920}, do_pad=True,
                    padding_value=1, patch_size=None),
    "GLPN": Family(resizes.down_to_divisor, normalise, resample=BILINEAR,
                   do_normalize=False, size_divisor=32),
    "Gemma3": VIT.but(*UNCROPPED),
    "Gemma4": Family(grids.patches_up_to_tokens, normalise, do_normalize=False,
                     image_mean=0, image_std=1, patch_size=16,
                     max_soft_tokens=280, pooling_kernel_size=3),
    "Glm46V": GLM,
    "Glm4v": GLM,
    "Glm5Next": Family(grids.fit_tokens, normalise, grids.patches, grids.merge,
                       **OPENAI, patch_size=14, merge_size=2,
                       temporal_patch_size=2, min_image_tokens=16,
                       max_image_tokens=8000),
    "GlmImage": QWEN.but(grids.to_half, normalise, grids.patches, grids.merge),
    "Glmga": GLM,
    "GotOcr2": GOT,
    "GroundingDino": DETR,
    "HunYuanVL": QWEN.but(grids.ignore_resample, grids.to_area, normalise,
                          grids.patches, **edges(512**2, 2048**2),
                          patch_size=16, temporal_patch_size=1,
                          spatial_patch_size=None),
    "Idefics": BLIP.but(**square(224), image_size=None,
                        image_num_channels=None),
    "Idefics2": VIT.but(do.over_white, resizes.between_edges, normalise,
                        **edges(378, 980), do_convert_rgb=True),
    "Idefics3": IDEFICS3,
    "Janus": JANUS,
    "LayoutLMv2": Family(resize, do.to_bgr, **square(224), resample=BILINEAR),
    "LayoutLMv3": VIT.but(*UNPADDED),
    "Levit": CLIP.but(resizes.by_256_over_224, crop, normalise, pad,
                      **IMAGENET),
    "Llava": CLIP.but(do.pad_to_square, *UNPADDED),
    "LlavaNext": CLIP.but(grids.pad_to_tiles, normalise, image_grid_pinpoints=[
        [336, 672], [672, 336], [672, 672], [1008, 336], [336, 1008]]),
    "LlavaOnevision": BLIP.but(
        grids.pad_to_tiles, normalise, default_to_square=False,
        image_grid_pinpoints=[[384 * down, 384 * across] for down in range(1, 7)
                              for across in range(1, 7)]),
    "Mask2Former": MASKFORMER,
    "MaskFormer": MASKFORMER,
    "MobileNetV1": MOBILENET,
    "MobileNetV2": MOBILENET.but(*UNPADDED),
    "MobileViT": Family(resize, crop, do.rescale, do.flip_channels,
                        **edges(224), **cropped(256),
                        do_flip_channel_order=True),
    "OneFormer": Family(*UNCROPPED, **edges(800, 1333), **IMAGENET,
                        resample=BILINEAR),
    "Ovis2": GOT.but(grids.closest_grid("first"), crop, normalise,
                     use_covering_area_grid=True),
    "OwlViT": BLIP.but(**square(768), **cropped(768, False)),
    "PPChart2Table": BLIP.but(**square(1024)),
    "PaddleOCRVL": QWEN.but(grids.to_area_from_one_unit, normalise,
                            grids.patches, **edges(384**2, 1536**2),
                            temporal_patch_size=1),
    "Perceiver": Family(do.crop_in_proportion, resize, normalise, **square(224),
                        **cropped(256), **IMAGENET),
    "Pixtral": Family(resizes.shrink_to_whole_patches, crop, normalise,
                      **OPENAI, size={"longest_edge": 1024},
                      patch_size={"height": 16, "width": 16}),
    "PoolFormer": CLIP.but(resizes.by_crop_pct, crop, normalise, pad,
                           **IMAGENET, crop_pct=0.9),
    "PromptDepthAnything": DPT,
    "Pvt": VIT.but(**IMAGENET, resample=BICUBIC),
    "Qwen2VL": QWEN,
    "RTDetr": Family(*DETR.stages, **square(640), **IMAGENET, resample=BILINEAR,
                     default_to_square=False, do_normalize=False),
    "Sam": VIT.but(resizes.long_side, crop, normalise, pad, **IMAGENET,
                   size={"longest_edge": 1024}, do_pad=True,
                   pad_size={"height": 1024, "width": 1024}),
    "Sam2": VIT.but(**square(1024), **IMAGENET),
    "Sam3": VIT.but(**square(1008)),
    "SegGpt": Family(*UNCROPPED, **square(448), **IMAGENET),
    "Segformer": VIT.but(*UNCROPPED, **square(512), **IMAGENET),
    "Siglip": VIT.but(resample=BICUBIC, default_to_square=False),
    "Siglip2": Family(grids.patches_up_to_count, normalise, **HALF,
                      resample=BILINEAR, patch_size=16, max_num_patches=256),
    "SmolVLM": IDEFICS3,
    "SuperPoint": Family(resize, do.rescale, resample=BILINEAR,
                         size={"height": 480, "width": 640},
                         default_to_square=False),
    "TextNet": VIT.but(resizes.short_side_up_to_divisor, crop, normalise,
                       **edges(640), **cropped(224, False), **IMAGENET,
                       size_divisor=32),
    "Tvp": VIT.but(resizes.long_side_down, crop, normalise, pad,
                   do.flip_channels, **edges(None, 448), **cropped(448),
                   do_pad=True, pad_size={"height": 448, "width": 448},
                   do_flip_channel_order=True),
    "ViT": VIT,
    "VideoLlama3": QWEN.but(**HALF, merge_size=1, temporal_patch_size=1),
    "VideoMAE": VIT.but(*UNPADDED, **edges(224), **cropped(224)),
    "Vilt": VILT,
    "Yolos": DETR.but(resizes.down_to_16, normalise, pad),
}

OWN_STATISTICS = "normalises each picture by its own mean and deviation"
GRAY_PAIRS = "takes pairs of pictures, and makes them gray in floats"

# The processors that no recipe matches, with the step at fault.
UNMATCHED = {
    "DINOv3ViT": "resizes floats with PyTorch, not 8-bit pictures with Pillow",
    "DeepseekOcr2": "makes two tensors, of tiles and of the whole picture",
    "DeepseekVLHybrid": "makes two tensors of different sizes",
    "EfficientLoFTR": GRAY_PAIRS,
    "ImageGPT": "replaces each colour by the number of a cluster",
    "Kosmos2_5": OWN_STATISTICS,
    "LightGlue": GRAY_PAIRS,
    "MiniCPMV4_6": "packs slices of different sizes into one row",
    "Mllama": "adds tiles of zeros up to max_image_tiles",
    "Nougat": "crops the margin that it finds, and shrinks with reducing_gap",
    "Owlv2": "blurs and resizes floats with SciPy",
    "Pix2Struct": OWN_STATISTICS,
    "SuperGlue": GRAY_PAIRS,
    "Swin2SR": "pads by reflection; see tinycv.border()",
    "VitMatte": "adds a trimap as a fourth channel",
    "VitPose": "warps each box with SciPy",
    "ZoeDepth": "pads by reflection, and resizes floats with PyTorch",
}

# The processor of each model_type that is not named after it.
MODEL_TYPES = {model: name for name, models in {
    "Beit": "data2vec-vision",
    "Bit": "dinov2 focalnet hiera pixio",
    "Blip": "blip-2 instructblip",
    "CLIP": "aimv2 altclip git groupvit kosmos-2 vipllava xclip",
    "ConvNext": "convnextv2 cvt regnet resnet",
    "DPT": "depth_anything",
    "Detr": "table-transformer",
    "Donut": "donut-swin",
    "EfficientNet": "align",
    "MobileViT": "mobilevitv2",
    "Segformer": "upernet",
    "ViT": "clipseg dinat ijepa swiftformer swin swinv2 trocr vit_mae vit_msn",
    "VideoMAE": "timesformer",
}.items() for model in models.split()}
