# SPDX-License-Identifier: MIT
"""Recipes from configurations, beside the same work in Pillow and NumPy."""

import itertools
import math

import numpy as np
import pytest
import tinycv
from PIL import Image

from tools.testing.models.checkpoints import CHECKPOINTS, box, config

HALF = 0.5, 0.5
IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
OPENAI = ((0.48145466, 0.4578275, 0.40821073),
          (0.26862954, 0.26130258, 0.27577711))


def planar(picture, mean, std):
    return ((np.asarray(picture) / 255 - mean) / std).transpose(2, 0, 1)


def short_side(picture, length, resample=Image.BICUBIC):
    return picture.resize([length * side // min(picture.size)
                           for side in picture.size], resample)


def centre(picture, length, rounding=math.floor):
    x, y = (rounding((side - length) / 2) for side in picture.size)
    return picture.crop((x, y, x + length, y + length))


def on_canvas(picture, size, colour):
    canvas = Image.new("RGB", size, colour)
    canvas.paste(picture, ((size[0] - picture.width) // 2,
                           (size[1] - picture.height) // 2))
    return canvas


def tiles(picture, side):
    return [picture.crop((x, y, x + side, y + side))
            for y in range(0, picture.height, side)
            for x in range(0, picture.width, side)]


def detr(picture):
    short, long = sorted(picture.size)
    exact = min(480, 800 * short / long)
    size = [round(exact) if side == short else int(exact * side / short)
            for side in picture.size]
    if round(exact) != short:
        picture = picture.resize(size, Image.BILINEAR)
    return planar(picture, *IMAGENET)


def depth_anything(picture):
    scale = min((518 / side for side in picture.size[::-1]),
                key=lambda scale: abs(1 - scale))
    size = [round(scale * side / 14) * 14 for side in picture.size]
    return planar(picture.resize(size, Image.BICUBIC), *IMAGENET)


def sam(picture):
    width, height = (int(side * (1024 / max(picture.size)) + 0.5)
                     for side in picture.size)
    values = planar(picture.resize((width, height), Image.BILINEAR), *IMAGENET)
    return np.pad(values, [(0, 0), (0, 1024 - height), (0, 1024 - width)])


def llava(picture):
    square = on_canvas(picture, [max(picture.size)] * 2, (122, 116, 104))
    return planar(square.resize((336, 336), Image.BICUBIC), *OPENAI)


def qwen(picture):
    size, area = np.array(picture.size), picture.width * picture.height
    units = np.rint(size / 28)
    if units.prod() > 256:
        units = np.floor(size / math.sqrt(area / 200704) / 28)
    elif units.prod() < 64:
        units = np.ceil(size * math.sqrt(50176 / area) / 28)
    scaled = picture.resize(tuple(units.astype(int) * 28), Image.BICUBIC)
    return [planar(patch, *OPENAI).repeat(2, 0).ravel()
            for block in tiles(scaled, 28) for patch in tiles(block, 14)]


def siglip2(picture):
    low, high = 1e-6, 100
    while high - low >= 1e-5:
        middle = (low + high) / 2
        count = np.ceil(np.multiply(picture.size, middle) / 16).prod()
        low, high = (middle, high) if count <= 256 else (low, middle)
    size = [math.ceil(side * low / 16) * 16 for side in picture.size]
    rows = [np.ravel(patch) / 127.5 - 1
            for patch in tiles(picture.resize(size, Image.BILINEAR), 16)]
    return np.pad(rows, [(0, 256 - len(rows)), (0, 0)])


def smolvlm(picture):
    def scaled(picture, multiple):
        aspect = picture.width / picture.height
        sides = (256, int(256 / aspect)) if aspect >= 1 else (
            int(256 * aspect), 256)
        return picture.resize([math.ceil(side / multiple) * multiple
                               for side in sides], Image.LANCZOS)

    canvas = scaled(scaled(picture, 2), 64)
    return [planar(each, *HALF) for each in
            (*tiles(canvas, 64), canvas.resize((64, 64), Image.LANCZOS))]


def llava_next(picture):
    def merit(canvas):
        fit = min(np.divide(canvas, picture.size))
        kept = int(picture.width * fit) * int(picture.height * fit)
        return min(kept, math.prod(picture.size)), -math.prod(canvas)

    canvas = max([(672, 336), (336, 672), (672, 672), (336, 1008), (1008, 336)],
                 key=merit)
    fit = min(np.divide(canvas, picture.size))
    size = [min(math.ceil(side * fit), room)
            for side, room in zip(picture.size, canvas)]
    padded = on_canvas(picture.resize(size, Image.BICUBIC), canvas, 0)
    return [planar(each, *OPENAI) for each in
            (picture.resize((336, 336), Image.BICUBIC), *tiles(padded, 336))]


def internvl(picture):
    grids = [grid for grid in itertools.product(range(1, 13), repeat=2)
             if math.prod(grid) <= 12]
    errors = [abs(picture.width / picture.height - a / b) for a, b in grids]
    equal = sorted((grid for grid, error in zip(grids, errors)
                    if error == min(errors)), key=math.prod)
    filled = [grid for grid in equal
              if 2 * math.prod(picture.size) > 64 * 64 * math.prod(grid)]
    across, down = (filled or equal[:1])[-1]
    parts = tiles(picture.resize((across * 64, down * 64), Image.BICUBIC), 64)
    if len(parts) > 1:
        parts.append(picture.resize((64, 64), Image.BICUBIC))
    return [planar(each, *OPENAI) for each in parts]


MODELS = {
    "vit": (CHECKPOINTS["vit"], lambda picture: planar(
        picture.resize((384, 384), Image.BILINEAR), *HALF)),
    "clip": (config("CLIP"), lambda picture: planar(
        centre(short_side(picture, 224), 224), *OPENAI)),
    "dinov2": (CHECKPOINTS["dinov2"], lambda picture: planar(
        centre(short_side(picture, 256), 224), *IMAGENET)),
    "convnext": (CHECKPOINTS["convnext"], lambda picture: planar(
        centre(short_side(picture, 256), 224), *IMAGENET)),
    "mobilevit": (CHECKPOINTS["mobilevit"], lambda picture: planar(
        centre(short_side(picture, 288, Image.BILINEAR), 256), 0, 1)[::-1]),
    "timm": ({"input_size": [3, 224, 224], "crop_pct": 0.95}, lambda picture:
             planar(centre(short_side(picture, 235), 224, round), *IMAGENET)),
    "timm-squash": (
        {"input_size": [3, 96, 96], "crop_mode": "squash"}, lambda picture:
        planar(centre(picture.resize((109, 109), Image.BICUBIC), 96, round),
               *IMAGENET)),
    "detr": (CHECKPOINTS["detr"], detr),
    "depth-anything": (CHECKPOINTS["depth-anything"], depth_anything),
    "sam": (config("Sam"), sam),
    "llava": (CHECKPOINTS["llava"], llava),
    "qwen2-vl": (CHECKPOINTS["qwen2-vl-small"], qwen),
    "siglip2": (config("Siglip2"), siglip2),
    "smolvlm": (config("SmolVLM", size={"longest_edge": 256},
                       max_image_size={"longest_edge": 64}), smolvlm),
    "llava-next": (CHECKPOINTS["llava-next"], llava_next),
    "internvl": (config("GotOcr2", size=box(64, 64),
                        processor_class="InternVLProcessor"), internvl),
}


@pytest.mark.parametrize("name", MODELS)
def test_model(name, rng, noise, saved):
    settings, by_hand = MODELS[name]
    recipe = saved(settings)
    for size in [(853, 481), (130, 130), *rng.integers(60, 600, (2, 2))]:
        picture = noise(*size, "RGBA")
        made, wanted = recipe(picture)[0], by_hand(picture.convert("RGB"))
        assert made.shape == np.shape(wanted) and made.dtype == np.float32
        assert np.abs(made - wanted).max() <= 1e-5


def test_transparency_over_white(noise, saved):
    picture = noise(400, 390, "RGBA")
    shown = Image.alpha_composite(Image.new("RGBA", picture.size, "white"),
                                  picture).convert("RGB")
    made = saved(config("Idefics2"))(picture)[0]
    assert np.abs(made - planar(shown, *HALF)).max() <= 1e-5


def test_frame_that_outgrows_the_padding(noise, saved):
    recipe = saved(config("Detr", do_resize=False, pad_size=box(64, 48)))
    assert recipe(noise(64, 40))[1].valid == (0, 0, 64, 40)
    with pytest.raises(tinycv.Refused):
        recipe(noise(65, 40))
