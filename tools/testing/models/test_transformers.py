# SPDX-License-Identifier: MIT
"""Every image processor of transformers, beside its recipe."""

import copy
import json
import sys
from pathlib import Path

import numpy as np
import pytest
import tinycv
import tokenizers
import transformers
from tinycv._models import families, files, processors
from transformers.models.auto.image_processing_auto import (
    IMAGE_PROCESSOR_MAPPING_NAMES)

from tools.testing.manual import examples
from tools.testing.models.checkpoints import CHECKPOINTS, box, config

PIL = "ImageProcessorPil"
CLASSES = sorted(name.removesuffix(PIL) for name in dir(transformers)
                 if name.endswith(PIL))
# With its defaults, each of these is refused for this reason.
REFUSED = {**families.UNMATCHED, "Chameleon": "do_convert_rgb",
           "LlavaNext": "image_grid_pinpoints"}
MATCHED = {**{name: config(name) for name in CLASSES if name not in REFUSED},
           **CHECKPOINTS,
           "chameleon-opaque": config("Chameleon", do_convert_rgb=False)}
# Settings under which a class is quick, or is matched at all.
SMALLER = {"Chameleon": {"do_convert_rgb": False},
           "Donut": {"size": box(192, 256)}, "Fuyu": {"size": box(192, 108)},
           "LlavaNext": {"size": 336, "crop_size": 336}}


def make(settings, ending=PIL):
    name = processors.family_name(files.type_of(settings))
    kind = getattr(transformers, name + ending)
    # Qwen2-VL's constructor writes into the size of its class.
    size = copy.deepcopy(getattr(kind, "size", None))
    processor = kind.from_dict(copy.deepcopy(settings))
    if size:
        processor.size = copy.deepcopy(processor.size)
        kind.size.update(size)
    processor.apply_ocr = False
    return processor


def outputs(processor, picture):
    """None if the model rejects the picture."""
    if not processor.do_convert_rgb or "SegGpt" in type(processor).__name__:
        picture = picture.convert("RGB")
    try:
        made = processor(picture)
    except ValueError:
        return None
    return {"pixel_values": made} if isinstance(made, list) else dict(made)


def check_pixels(made, given):
    wanted = np.asarray(given.get("pixel_values", given.get("images")))
    if made.ndim == 2:
        wanted = wanted.reshape(-1, made.shape[1])
    assert made.squeeze().shape == wanted.squeeze().shape
    assert np.abs(made.squeeze() - wanted.squeeze()).max() <= 1e-5


def check_the_rest(name, placement, given):
    """What the model takes beside the pixels follows from the placement."""
    x, y, width, height = placement.valid
    across, down = placement.patches or (0, 0)
    tiles = np.prod(placement.tiles) + (placement.overview is not None)
    mask = np.zeros(placement.size[::-1], bool)
    mask[y:y + height, x:x + width] = True
    wanted = {"image_grid_thw": [1, down, across],
              "spatial_shapes": [down, across], "num_patches": tiles,
              "grids": placement.tiles[::-1],
              "reshaped_input_sizes": [height, width],
              "image_unpadded_heights": height, "image_unpadded_widths": width}
    # BridgeTower's mask takes the bars of its crop for a part of the picture.
    if name != "BridgeTower":
        wanted["pixel_mask"] = mask
    for key in wanted.keys() & given.keys():
        assert np.array_equal(np.squeeze(given[key]), wanted[key]), key
    if "spatial_shapes" in given:
        assert np.sum(given["pixel_attention_mask"]) == across * down
    if "image_position_ids" in given:
        last = np.max(given["image_position_ids"], axis=(0, 1))
        assert tuple(last + 1) == (across, down)


def test_most_are_matched():
    assert len(set(CLASSES) - set(REFUSED)) >= 70


@pytest.mark.parametrize("name", sorted(set(CLASSES) & set(REFUSED)))
def test_refused(name):
    processor = make(config(name))
    processor.save_pretrained(".")
    for model in (processor, ".", config(name)):
        with pytest.raises(tinycv.Refused) as refusal:
            tinycv.Recipe.from_model(model)
        assert name in str(refusal.value)
        assert REFUSED[name] in str(refusal.value)


@pytest.mark.parametrize("name", MATCHED)
def test_exact(name, rng, noise, saved):
    processor = make(MATCHED[name])
    recipe = saved(processor)
    processor.save_pretrained("model")
    assert saved("model") == recipe
    assert saved(MATCHED[name]) == recipe

    sizes = [(1280, 720, "RGB"), (*rng.integers(40, 900, 2), "RGB"),
             (*rng.integers(150, 500, 2), "RGBA"), (200, 200, "RGB")]
    for size in sizes:
        picture = noise(*size)
        if given := outputs(processor, picture):
            made, placement = recipe(picture)
            check_pixels(made, given)
            check_the_rest(name, placement, given)
        else:
            assert size is sizes[1]


@pytest.mark.parametrize("name", sorted(set(CLASSES) - set(families.UNMATCHED)))
def test_each_common_setting(name, noise):
    """It is obeyed or ignored as the class does, or else refused."""
    picture, compared = noise(112, 84), 0
    for changes in (
            {"size": 96}, {"size": [64, 96]}, {"size": box(96, 64)},
            {"size": {"shortest_edge": 70, "longest_edge": 80}},
            {"do_center_crop": True}, {"do_center_crop": False},
            {"do_center_crop": True, "crop_size": box(61, 501)},
            {"do_pad": True, "pad_size": box(1400, 1100)}, {"do_pad": False},
            {"do_resize": False}, {"resample": 1}, {"do_rescale": False},
            {"do_normalize": False}, {"do_normalize": None},
            {"do_normalize": True, "rescale_factor": 0.005,
             "image_mean": [0.1, 0.2, 0.3], "image_std": [0.9, 0.8, 0.7]}):
        settings = config(name, **SMALLER.get(name, {}) | changes)
        try:
            made, _ = tinycv.Recipe.from_model(settings)(picture)
        except tinycv.Refused:
            continue
        try:
            given = outputs(make(settings), picture)
        except (AttributeError, TypeError, ValueError):
            continue
        if given:
            wanted = np.asarray(given.get("pixel_values", given.get("images")))
            assert made.size == wanted.size, changes
            assert np.allclose(made.flat, wanted.flat, 1e-6, 1e-5), changes
            compared += 1
    assert compared >= 6


class Measured(Exception):
    """Ends a processor's work where its geometry is known."""


def model_sizes(processor, monkeypatch, sizes):
    """For each frame, the sizes that it is scaled to, and its canvas."""
    def resize(image, size, **_):
        if image.shape[1:] != tuple(size):
            scaled.append(tuple(size[::-1]))
        if min(size) < 1 or max(size) > 16384:
            raise ValueError(size)
        return np.broadcast_to(np.uint8(0), (3, *size))

    def stop(image, *_, **__):
        raise Measured

    for module in ("transformers.image_processing_backends",
                   type(processor).__module__):
        for name in {"np_resize", "resize"} & vars(sys.modules[module]).keys():
            monkeypatch.setattr(sys.modules[module], name, resize)
    monkeypatch.setattr(np, "pad", lambda image, pad, *_, **__: np.broadcast_to(
        np.uint8(0), np.add(image.shape, np.sum(pad, axis=1))))
    processor.rescale, processor.do_rescale = stop, True
    if processor.do_pad and hasattr(processor, "pad_to_square"):
        processor.pad_to_square = lambda image, **_: np.broadcast_to(
            np.uint8(0), (3, *[max(image.shape[1:])] * 2))

    for width, height in sizes:
        scaled = []
        try:
            processor(np.broadcast_to(np.uint8(0), (3, height, width)),
                      input_data_format="channels_first")
        except Measured:
            pass
        except ValueError:
            scaled = None
        yield scaled


def follows_frame(name):
    return any(step.filter != "nearest" and not step.constant("content")
               for step in files.from_config(MATCHED[name]).steps)


@pytest.mark.parametrize("name", [*filter(follows_frame, MATCHED)])
def test_sizes(name, rng, measure, monkeypatch):
    """Round sides make the ties at which orders of arithmetic part."""
    sides = np.exp(rng.uniform(np.log(5), np.log(6000), (800, 2))).astype(int)
    units = rng.choice([14, 16, 50], (500, 1))
    sizes = [*sides, *rng.integers(200, 2500, (600, 2)),
             *rng.integers(1, 40, (500, 2)) * units,
             *rng.integers(5, 3000, (100, 1)).repeat(2, 1)]
    sizes = np.array(sizes).tolist()

    pipeline = files.from_config(MATCHED[name])
    tiled = "tile" in pipeline.options
    steps = [measure(pipeline.recipe(), sizes)]
    pipeline.options = {"out-format": "rgb", "type": "u8"}
    while pipeline.steps.pop() and pipeline.steps:
        steps.insert(0, measure(pipeline.recipe(), sizes))

    compared = 0
    for index, wanted in enumerate(
            model_sizes(make(MATCHED[name]), monkeypatch, sizes)):
        room = MATCHED[name].get("pad_size", box(16384, 16384))
        if wanted is None or any(across > room["width"] or down > room["height"]
                                 for across, down in wanted):
            continue
        made, size = [], tuple(sizes[index])
        for step in steps:
            if tuple(step[index, :2]) != size:
                made.append(tuple(step[index, :2]))
            size = tuple(step[index, 2:])
        # After its tiles, a model scales the overview.
        assert made == (wanted[:len(made)] if tiled else wanted), sizes[index]
        assert len(wanted) <= len(made) + 1
        compared += 1
    assert compared > len(sizes) / 2


@pytest.mark.parametrize("name", [
    "dinov2", "depth-anything", "detr", "gemma3", "llava-next", "qwen2-vl",
    "siglip2", "smolvlm", "Sam", "RTDetr", "Pixtral", "Mask2Former"])
def test_torchvision_back_end(name, saved):
    processor = make(MATCHED[name], "ImageProcessor")
    assert processor.backend == "torchvision"
    processor.save_pretrained("model")
    assert saved(processor) == saved("model") == saved(MATCHED[name])


@pytest.mark.parametrize("name", ["Sam2", "Sam3"])
def test_without_pillow_back_end(name, noise, saved):
    processor, picture = make(config(name), "ImageProcessor"), noise(853, 481)
    assert saved(processor) == saved(config(name))
    error = saved(processor)(picture)[0] - np.asarray(
        processor(picture)["pixel_values"][0])
    levels = np.abs(error) * np.reshape(processor.image_std, (3, 1, 1)) * 255
    assert levels.max() < 1.001 and (levels > 0.001).mean() < 0.01


def test_back_ends_that_disagree():
    """They pad an odd number of pixels on opposite sides."""
    settings = config("ViT", do_center_crop=True, crop_size=227)
    with pytest.raises(tinycv.Refused, match='backend="pil"'):
        tinycv.Recipe.from_model(make(settings, "ImageProcessor"))


def test_subclasses():
    class Smaller(transformers.ViTImageProcessorPil):
        size = box(64, 32)

    class Brighter(transformers.ViTImageProcessorPil):
        def rescale(self, image, scale):
            return super().rescale(image, scale) + 0.1

    assert "size = 64x32" in str(tinycv.Recipe.from_model(Smaller()))
    with pytest.raises(tinycv.Refused, match=r"Brighter: .* rescale\(\)"):
        tinycv.Recipe.from_model(Brighter())


def test_attributes_that_the_class_never_reads():
    processor = make(config("ViT", left_over=1,
                            auto_map={"AutoImageProcessor": "own.Code"}))
    assert tinycv.Recipe.from_model(processor) == tinycv.Recipe.from_model(
        config("ViT"))


def test_probes_notice_changed_code(monkeypatch):
    kind = transformers.CLIPImageProcessorPil
    monkeypatch.setattr(kind, "convert_to_rgb",
                        transformers.Idefics2ImageProcessorPil.convert_to_rgb)
    with pytest.raises(tinycv.Refused, match="RGBA picture.* differ by"):
        tinycv.Recipe.from_model(kind())


def tokenizer(**tokens):
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer(tokenizers.models.WordLevel(
            {"?": 0}, "?")), pad_token="?", extra_special_tokens=tokens)


def holders():
    yield "clip", lambda: transformers.CLIPProcessor(
        make(config("CLIP")), tokenizer()), "?"
    yield "mistral3", lambda: transformers.PixtralProcessor(
        make(config("Pixtral", patch_size=14)), tokenizer(), patch_size=14,
        spatial_merge_size=2), "[IMG]"
    yield "internvl", lambda: transformers.InternVLProcessor(
        make(config("GotOcr2")), tokenizer(
            start_image_token="<a>", end_image_token="<z>",
            context_image_token="<i>", video_token="<v>"),
        transformers.InternVLVideoProcessor(), image_seq_length=1), "<i>"


@pytest.mark.parametrize("name, build, text", [*holders()])
def test_multimodal_processor(name, build, text, noise, saved):
    """Some tell their image processor to do other than its settings say."""
    holder, picture = build(), noise(850, 430)
    holder.save_pretrained("model")
    recipe = saved(holder)
    assert saved("model") == saved("model/processor_config.json") == recipe
    assert saved(json.loads(
        Path("model/processor_config.json").read_text())) == recipe
    check_pixels(recipe(picture)[0], holder(images=picture, text=text))


def test_model_types():
    known = 0
    for model_type, classes in IMAGE_PROCESSOR_MAPPING_NAMES.items():
        if ours := processors.class_for_model(model_type):
            assert ours in [name.removesuffix("Pil")
                            for name in classes.values()], model_type
            known += 1
    assert known >= len(CLASSES) + len(families.MODEL_TYPES) - 2


def test_cookbook(noise):
    make(CHECKPOINTS["qwen2-vl"]).save_pretrained("Qwen2-VL-2B-Instruct")
    noise(1280, 720).save("photo.jpg")
    exec("".join(examples("Documentation/cookbook.rst", "python")), {})
    assert tinycv.Recipe.load("model.recipe") == tinycv.Recipe.from_model(
        CHECKPOINTS["qwen2-vl"])
