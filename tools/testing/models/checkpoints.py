# SPDX-License-Identifier: MIT
"""Settings of the kinds that checkpoints have, old forms included."""

from typing import Any

IMAGENET = {"image_mean": [0.485, 0.456, 0.406],
            "image_std": [0.229, 0.224, 0.225]}


def config(name: str, **settings: Any) -> dict[str, Any]:
    return {"image_processor_type": f"{name}ImageProcessor", **settings}


def old(name: str, **settings: Any) -> dict[str, Any]:
    return {"feature_extractor_type": f"{name}FeatureExtractor", **settings}


def box(width: int, height: int) -> dict[str, int]:
    return {"height": height, "width": width}


CHECKPOINTS = {
    "blip": config("Blip", size_divisor=32),
    "clip": old("CLIP", size=336, crop_size=336, resample=3),
    "convnext": old("ConvNext", size=224, crop_pct=0.875, **IMAGENET),
    "deit": old("DeiT", size=256, crop_size=224, do_center_crop=True),
    "depth-anything": config(
        "DPT", size=box(518, 518), keep_aspect_ratio=True, size_divisor=None,
        ensure_multiple_of=14, do_pad=False, **IMAGENET),
    "detr": old("Detr", size=480, max_size=800, format="coco_detection"),
    "detr-padded": config("Detr", size={"max_height": 320, "max_width": 416},
                          pad_size=box(416, 320), do_pad=True),
    "dinov2": config("Bit", size={"shortest_edge": 256}, **IMAGENET,
                     crop_size=box(224, 224), do_convert_rgb=True),
    "donut": old("Donut", size=[480, 640], do_align_long_axis=False),
    "donut-wide": config("Donut", size=box(640, 480)),
    "dpt-dinov2": config("DPT", do_resize=False, do_rescale=False, do_pad=True,
                         size_divisor=14, image_mean=[123.675, 116.28, 103.53],
                         image_std=[58.395, 57.12, 57.375]),
    "dpt-multiple": config("DPT", size=box(400, 336), ensure_multiple_of=32),
    "efficientnet": config("EfficientNet", size=box(289, 289), **IMAGENET,
                           rescale_factor=1 / 127.5, rescale_offset=True),
    "eomt": config("Eomt", do_pad=True),
    "florence-2": config("CLIP", size=box(768, 768), do_center_crop=False,
                         auto_map={"AutoProcessor": "own.Processor"}),
    "fuyu": config("Fuyu", target_height=1080, target_width=1920,
                   padding_mode="constant", padding_value=1.0),
    "gemma3": config("Gemma3", size=box(896, 896), image_seq_length=256,
                     do_convert_rgb=None, do_pan_and_scan=None,
                     processor_class="Gemma3Processor"),
    "gemma4-small": config("Gemma4", max_soft_tokens=70),
    "glm4v": config("Glm4v", size={"shortest_edge": 12544,
                                   "longest_edge": 9633792}),
    "glm5-small": config("Glm5Next", min_image_tokens=64, max_image_tokens=99),
    "idefics": config("Idefics", image_size=256, image_num_channels=3),
    "internvl": config("GotOcr2", size=box(448, 448), crop_to_patches=True,
                       max_patches=12, **IMAGENET),
    "internvl-large": config("GotOcr2", size=box(64, 48), crop_to_patches=True,
                             min_patches=2, max_patches=48),
    "kosmos-2": config("CLIP", size={"shortest_edge": 224},
                       use_square_size=True),
    "llava": config("Llava", size={"shortest_edge": 336}, do_pad=True,
                    crop_size=box(336, 336)),
    "llava-next": config("LlavaNext", size={"shortest_edge": 336},
                         crop_size=box(336, 336),
                         aspect_ratio_setting="anyres"),
    "mask2former": config("Mask2Former", size=box(384, 384), _max_size=1333,
                          ignore_index=255, reduce_labels=False),
    "mask2former-padded": config(
        "Mask2Former", size={"shortest_edge": 320, "longest_edge": 512},
        pad_size=box(512, 512)),
    "maskformer": old("MaskFormer", size=320, max_size=1280,
                      size_divisibility=32),
    "mobilevit": old("MobileViT", size=288, crop_size=256, resample=2,
                     do_flip_channels=True),
    "ovis2": config("Ovis2", crop_to_patches=True, max_patches=9,
                    use_covering_area_grid=False),
    "owlvit": old("OwlViT", size=[768, 768], crop_size=768, rescale=True),
    "pixtral": config("Pixtral", size={"longest_edge": 1540}, patch_size=28),
    "poolformer": old("PoolFormer", size=224, crop_pct=0.95,
                      do_resize_and_center_crop=True),
    "qwen2-vl": config("Qwen2VL", min_pixels=3136, max_pixels=12845056,
                       processor_class="Qwen2VLProcessor"),
    "qwen2-vl-small": config("Qwen2VL", min_pixels=50176, max_pixels=200704,
                             size={"min_pixels": 3136, "max_pixels": 1003520}),
    "qwen3-vl": config("Qwen2VL", patch_size=16, image_mean=[0.5] * 3, size={
        "shortest_edge": 65536, "longest_edge": 16777216}),
    "segformer": old("Segformer", size=512, reduce_labels=True),
    "siglip": config("Siglip", size=box(384, 384), do_convert_rgb=None),
    "siglip2": config("Siglip2", max_num_patches=1024),
    "smolvlm": config("SmolVLM", size={"longest_edge": 2048},
                      max_image_size={"longest_edge": 512},
                      video_sampling={"fps": 1, "max_frames": 64}),
    "smolvlm-one-tile": config("SmolVLM", size={"longest_edge": 512},
                               max_image_size={"longest_edge": 512}),
    "smolvlm-unsplit": config("Idefics3", do_image_splitting=False),
    "vit": old("ViT", size=384),
    "yolos": old("Yolos", size=512, max_size=864),
}
