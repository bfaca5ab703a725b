# SPDX-License-Identifier: MIT
"""Every configuration of timm, and torchvision's transforms."""

from pathlib import Path

import numpy as np
import pytest
import timm
import tinycv
import torch
import torchvision
import transformers
from timm.models._hub import save_config_for_hf
from torchvision import transforms as v1
from torchvision.transforms import v2

from tools.testing.python.test_memory import peak_bytes

NORMAL = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def timm_configurations():
    """Each distinct one, with the pretrained_cfg of every model that has it."""
    found = {}
    for name in timm.list_models(include_tags=True):
        config = timm.get_pretrained_cfg(name)
        if config:
            data = timm.data.resolve_data_config({}, config.to_dict())
            found.setdefault(repr(data), (name, data, []))[2].append(config)
    return [pytest.param(data, configs, id=name)
            for name, data, configs in found.values()]


def torchvision_presets():
    found = {}
    for model in torchvision.models.list_models():
        for weights in torchvision.models.get_model_weights(model):
            preset = weights.transforms()
            found.setdefault(repr(preset), (preset, str(weights)))
    return [pytest.param(preset, id=name) for preset, name in found.values()]


@pytest.fixture
def check(rng, noise):
    def compare(recipe, transform):
        for size in rng.integers(30, 700, (2, 2)):
            picture = noise(*size)
            made, wanted = recipe(picture)[0], np.asarray(transform(picture))
            assert (made.shape, made.dtype) == (wanted.shape, wanted.dtype)
            # Values in the hundreds have no float32 that is nearer.
            assert np.abs(made - wanted.astype("f4")).max() <= max(
                1e-5, 2e-7 * np.abs(wanted).max())
    return compare


@pytest.mark.parametrize("data, configs", timm_configurations())
def test_timm(data, configs, saved, check):
    transform = timm.data.create_transform(**data)
    recipe = saved(data)
    check(recipe, transform)
    check(saved(transform), transform)
    for config in configs:
        assert tinycv.Recipe.from_model(config) == recipe
    assert tinycv.Recipe.from_model(configs[0].to_dict()) == recipe


@pytest.mark.parametrize("mode", ["center", "squash", "border"])
@pytest.mark.parametrize("size", [(3, 64, 64), (3, 48, 80)])
@pytest.mark.parametrize("crop_pct", [0.875, 1.15])
def test_timm_modes(mode, size, crop_pct, saved, check):
    data = {"input_size": size, "crop_mode": mode, "crop_pct": crop_pct,
            "interpolation": "bicubic"}
    transform = timm.data.create_transform(**data)
    for _ in range(10):
        check(saved(data), transform)
    check(saved(transform), transform)


def test_timm_model(saved, check):
    model = timm.create_model("test_resnet.r160_in1k")
    save_config_for_hf(model, Path("config.json"))
    recipe = saved(model)
    assert saved(".") == saved("config.json") == recipe
    check(recipe, timm.data.create_transform(
        **timm.data.resolve_model_data_config(model)))
    check(recipe, transformers.AutoImageProcessor.from_pretrained(
        ".").val_transforms)
    check(saved(transformers.AutoImageProcessor.from_pretrained(".")),
          lambda picture: recipe(picture)[0])


@pytest.mark.parametrize("preset", torchvision_presets())
def test_weights(preset, saved, check):
    if type(preset).__name__ in ("VideoClassification", "OpticalFlow"):
        with pytest.raises(tinycv.Refused, match=type(preset).__name__):
            saved(preset)
    else:
        check(saved(preset), preset)


def chains(t):
    yield [t.Resize(256), t.CenterCrop(224), t.ToTensor(), t.Normalize(*NORMAL)]
    yield [t.Resize((48, 64), t.InterpolationMode.LANCZOS)]
    yield [t.Resize(100, 3, max_size=130), t.PILToTensor()]
    yield [t.CenterCrop((301, 200)), t.Resize(50), t.Resize(70), t.ToTensor()]
    yield [t.Pad((1, 2, 3, 4), (9, 8, 7)), t.Compose([t.Resize(32)])]
    yield [t.ToTensor(), t.Normalize(*NORMAL), t.CenterCrop(333)]
    yield [t.ToTensor(), t.CenterCrop(333), t.Normalize(*NORMAL)]
    yield [t.PILToTensor(), t.ConvertImageDtype(torch.float32)]
    if t is v2:
        yield [t.RGB(), t.Resize(None, max_size=99), t.ToImage(),
               t.ToDtype(torch.float32, scale=True), t.Normalize(*NORMAL)]
        yield [t.ToImage(), t.ToDtype(torch.float32), t.ToPureTensor()]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("version", [v1, v2], ids=["v1", "v2"])
def test_compose(version, saved, check):
    for chain in chains(version):
        transform = version.Compose(chain)
        recipe = saved(transform)
        for _ in range(10):
            check(recipe, transform)


class Resize(v1.Resize):
    pass


@pytest.mark.parametrize("chain, words", [
    ([v1.RandomResizedCrop(224)], "RandomResizedCrop: it is random"),
    ([v2.RandomHorizontalFlip(0.001)], "RandomHorizontalFlip: it is random"),
    ([v1.Resize(8), v1.Grayscale()], "Grayscale"),
    ([v1.ToTensor(), v1.Normalize([0.1], [0.3])], "Normalize: mean .* gray"),
    ([v1.Lambda(abs)], "Lambda"),
    ([lambda picture: picture], "<lambda>"),
    ([Resize(8)], "Resize: tinycv does not know"),
    ([v1.Resize(8, v1.InterpolationMode.NEAREST)], "Resize: interpolation"),
    ([v1.ToTensor(), v1.Resize(8)], "Resize: it comes after"),
    ([v2.ToImage(), v2.Resize(8)], "Resize: it comes after"),
    ([v1.Normalize(*NORMAL)], "Normalize: it needs a tensor"),
    ([v1.Pad(3, padding_mode="edge")], "Pad: padding_mode"),
    ([v2.ToImage(), v2.ToDtype(torch.float16)], "ToDtype: dtype"),
    ([v1.Resize(side) for side in range(8, 13)], "5 steps"),
    ([timm.data.create_transform(224, is_training=True)], "it is random"),
])
def test_refused(chain, words):
    with pytest.raises(tinycv.Refused, match=words):
        tinycv.Recipe.from_model(v1.Compose(chain))


def test_preset_that_was_not_called():
    with pytest.raises(tinycv.Refused, match=r"weights.transforms\(\)"):
        tinycv.Recipe.from_model(
            torchvision.models.ResNet18_Weights.DEFAULT.transforms)


def test_probes_notice_a_hook():
    normalise = v1.Normalize(*NORMAL)
    normalise.register_forward_hook(lambda _, given, made: made + 1e-4)
    with pytest.raises(tinycv.Refused, match="differ by up to 0.0001"):
        tinycv.Recipe.from_model(v1.Compose([v1.ToTensor(), normalise]))


@pytest.mark.parametrize("memory_format", [torch.contiguous_format,
                                           torch.channels_last])
def test_tensors_are_read_and_written_in_place(noise, memory_format):
    recipe = tinycv.Recipe.from_model(
        torchvision.models.ResNet50_Weights.DEFAULT.transforms())
    picture = noise(500, 375)
    want = recipe(picture)[0]
    batch = v2.functional.pil_to_tensor(picture)[None].contiguous(
        memory_format=memory_format)
    out = torch.zeros(3, 224, 224)
    for given in (batch[0], torchvision.tv_tensors.Image(batch[0])):
        assert peak_bytes(lambda: recipe(given, layout="chw", out=out)) < 10000
        assert np.array_equal(out, want)
        out.zero_()
