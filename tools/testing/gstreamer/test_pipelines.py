# SPDX-License-Identifier: MIT
"""gst-launch-1.0 with the elements, beside the command and videoscale."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tools.build.host import build_dir
from tools.testing.manual import examples

NAMES = {"YUY2": "yuyv", "GRAY8": "gray", "P010_10LE": "p010", "BGRx": "bgra"}
SOURCE = "videotestsrc num-buffers=2 horizontal-speed=7"


@pytest.fixture(autouse=True)
def environment(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GST_PLUGIN_PATH", f"{build_dir()}/lib/gstreamer-1.0")
    monkeypatch.setenv("GST_REGISTRY", os.fspath(
        tmp_path_factory.getbasetemp() / "registry"))
    monkeypatch.setenv("G_DEBUG", "fatal-warnings")


def run(line):
    done = subprocess.run(shlex.split(line), capture_output=True, text=True,
                          timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def launch(caps, elements, media="raw"):
    """Leaves the frames in the file in, and returns the output."""
    run(f"gst-launch-1.0 {SOURCE} ! video/x-{media},{caps} ! tee name=t "
        f"! queue ! filesink location=in t. ! queue ! {elements} "
        "! filesink location=out")
    return Path("out").read_bytes()


def command(operation, format, size, options):
    run(f"tinycv {operation} in want.raw --in-size {size} "
        f"--in-format {NAMES.get(format, format)} {options}")
    return Path("want.raw").read_bytes()


@pytest.mark.parametrize("width, stride", [(1280, 1280), (1278, 1280),
                                           (1277, 1280)])
def test_a_camera_frame_gives_the_commands_tensor(width, stride):
    got = launch(f"format=NV12,width={width},height=720",
                 "tinycvtensor width=640 height=640 planar=true")
    assert got == command(
        "letterbox", "NV12", f"{width}x720",
        f"--in-stride {stride} --matrix bt709 --size 640 --planar")


@pytest.mark.parametrize("options", [
    "type=f32 mean=123.675,116.28,103.53 std=58.395,57.12,57.375 planar=true",
    "type=f16 std=255 bgr=true fit=cover filter=area",
    "type=s8", "type=s8 zero-point=0 std=2",
    "type=s8 scale=1.5 zero-point=-100",
    "out-format=gray fit=stretch filter=bicubic mean=3",
    "out-format=bgra align=top-left fill=1,2,3",
    "short-side=80 filter=antialias", "content=90x70-9+5 coords=asymmetric",
    "crop=100x90-7+40 pad-crop=true rotate=270 flip=h fill=9",
    "multiple=8 scale-first=true", "matrix=bt709 range=full filter=nearest",
    "out-format=GRAY8 align=top_left type=float32 filter=nearest-neighbour",
    "rescale=1/255 mean=0.485,0.456,0.406 std=0.229,0.224,0.225", "mean=128",
    "in-aspect=64:45 multiple=8", "in-fields=bottom-first rotate=90",
    "camera=120,120,80,48 distortion=-0.3,0.1,0.001,0.002 rotate=90",
    "camera=90,90,80,48 distortion=0.1,0,0,0 fisheye=true crop=80x60+9+7",
    "threads=2 engine=user crop=30x40+5+7",
])
def test_properties_are_the_commands_options(options):
    got = launch("format=I420,width=160,height=96",
                 f"tinycvtensor width=64 height=64 {options}")
    spelled = " ".join(f"--{option.removesuffix('=true')}"
                       for option in options.split())
    assert got == command("letterbox", "I420", "160x96", f"--size 64 {spelled}")


@pytest.mark.parametrize("source, target", [
    *((name, "RGB") for name in "NV12 NV21 I420 YV12 P010_10LE NV16 NV24 YUY2 "
      "UYVY GRAY8 RGB BGR RGBA BGRA BGRx RGBP BGRP".split()),
    *(("NV12", name) for name in "BGR RGBA BGRA GRAY8 NV12 I420".split()),
    ("YV12", "NV12"), ("P010_10LE", "I420"), ("YUY2", "Y42B"), ("BGR", "NV21"),
    ("Y42B", "RGB"), ("I420_10LE", "YUY2"),
])
def test_scale_gives_the_commands_bytes(source, target):
    got = launch(f"format={source},width=160,height=96", "tinycvscale ! "
                 f"video/x-raw,format={target},width=56,height=42")
    assert got == command("resize", source, "160x96", "--size 56x42 "
                          f"--out-format {NAMES.get(target, target)}")


@pytest.mark.parametrize("target", ["RGBP", "BGRP"])
@pytest.mark.parametrize("rotate", [0, 90])
def test_scale_writes_planes(target, rotate):
    caps = "width=56,height=56,pixel-aspect-ratio=1/1"
    scale = f"tinycvscale rotate={rotate} ! video/x-raw,{caps},format="
    source = "format=NV12,width=160,height=96"
    assert (launch(source, f"{scale}{target} ! videoconvert ! "
                   "video/x-raw,format=RGB") == launch(source, f"{scale}RGB"))


@pytest.mark.parametrize("elements, operation, options", [
    ("tinycvtensor width=64 height=64 rescale=1/65535 out-format=gray",
     "letterbox", "--size 64 --rescale 1/65535 --out-format gray"),
    ("tinycvtensor width=64 height=64", "letterbox", "--size 64"),
    ("tinycvscale ! video/x-raw,width=56,height=42", "resize", "--size 56x42"),
    ("tinycvscale ! video/x-raw,format=RGB,width=56,height=42", "letterbox",
     "--size 56x42 --fit stretch"),
])
def test_16_bits_give_the_commands_bytes(elements, operation, options):
    got = launch("format=GRAY16_LE,width=160,height=96", elements)
    assert got == command(operation, "gray16", "160x96", options)


@pytest.mark.parametrize("colorimetry, options", [
    ("bt601", ""), ("bt709", "--matrix bt709"), ("1:4:0:0", "--range full"),
    ("1:3:5:1", "--matrix bt709 --range full"),
])
def test_colorimetry(colorimetry, options):
    got = launch(f"format=NV12,width=160,height=96,colorimetry={colorimetry}",
                 "tinycvscale uncached=true filter=area ! "
                 "video/x-raw,format=RGB,width=40,height=24")
    assert got == command("resize", "NV12", "160x96",
                          f"--size 40x24 --filter area {options}")


@pytest.mark.parametrize("pattern", ["bggr", "grbg"])
def test_bayer_gives_the_commands_bytes(pattern):
    caps = f"format={pattern},width=158,height=96"
    options = "--in-stride 160 --size 64"
    assert (launch(caps, "tinycvtensor width=64 height=64", "bayer") ==
            command("letterbox", f"bayer-{pattern}", "158x96", options))


def test_a_recipe_undistorts():
    Path("model.recipe").write_text(
        "size = 64\ncamera = 120,120,80,48\ndistortion = -0.3,0.1,0,0\n")
    got = launch("format=NV12,width=160,height=96",
                 "tinycvtensor recipe=model.recipe")
    assert got == command("letterbox", "NV12", "160x96",
                          "--recipe model.recipe")
    assert got != command("letterbox", "NV12", "160x96", "--size 64")


@pytest.mark.parametrize("target", ["RGB", "NV12"])
def test_fields_give_the_commands_bytes(target):
    got = launch("format=I420,width=160,height=96,interlace-mode=interleaved",
                 "tinycvscale ! "
                 f"video/x-raw,format={target},width=56,height=40")
    assert got == command("resize", "I420", "160x96", "--size 56x40 "
                          f"--out-format {target} --in-fields bottom-first")


@pytest.mark.parametrize("flip", ["", "flip-"])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_tags_mean_what_they_do_to_videoflip(flip, degrees):
    caps = "format=NV12,width=160,height=96"
    tag = f"taginject tags=image-orientation={flip}rotate-{degrees}"
    upright = "videoflip video-direction=auto"
    want = launch(caps, f"{tag} ! {upright}")
    assert launch(caps, f"{tag} ! tinycvscale ! {upright}") == want
    assert launch(caps, f"{tag} ! tinycvscale") == want


@pytest.mark.parametrize("line, options, degrees", [
    ("rotate = 0", "", 90), ("rotate = 180", "", 180),
    ("rotate = 180", "rotate=0", 0)])
def test_a_recipes_rotation_and_a_tag(line, options, degrees):
    Path("model.recipe").write_text(f"size = 64\n{line}\n")
    got = launch("format=NV12,width=160,height=96",
                 "taginject tags=image-orientation=rotate-90 ! "
                 f"tinycvtensor recipe=model.recipe {options}")
    assert got == command("letterbox", "NV12", "160x96",
                          f"--size 64 --rotate {degrees}")


def negotiated(elements, wanted, aspect="1/1"):
    said = run(f"gst-launch-1.0 -v {SOURCE} pattern=white ! video/x-raw,"
               f"format=NV12,width=320,height=180,pixel-aspect-ratio={aspect} "
               f"! {elements} ! video/x-raw,{wanted} "
               "! filesink name=end location=out")
    caps = re.findall(r"end.GstPad:sink: caps = (.*)", said)[-1]
    return ({key: re.search(rf"{key}=\(\w+\)([\w/]+)", caps)[1] for key in
             ("format", "width", "height", "pixel-aspect-ratio")},
            np.fromfile("out", np.uint8).astype(int))


@pytest.mark.parametrize("wanted", [
    "width=96,height=96", "width=160", "height=60", "format=BGRx",
    "width=160,pixel-aspect-ratio=1/1", "height=360,pixel-aspect-ratio=1/1",
    "width=[8,64],pixel-aspect-ratio=1/1",
    "format=RGBA,width=64,height=64,pixel-aspect-ratio=1/1",
    "format=I420,width=192,height=72,pixel-aspect-ratio=1/1",
    "format=NV12,width=64,height=64,pixel-aspect-ratio=1/1",
])
def test_caps_and_bars_are_those_of_videoscale(wanted):
    ours, picture = negotiated("tinycvscale", wanted)
    theirs, model = negotiated("videoconvertscale", wanted)
    assert ours == theirs
    assert np.abs(picture - model).max() <= 3


@pytest.mark.parametrize("degrees", [0, 90])
@pytest.mark.parametrize("wanted", [
    "format=NV12", "width=96,height=96", "width=96", "pixel-aspect-ratio=1/1",
    "width=192,pixel-aspect-ratio=1/1", "height=96,pixel-aspect-ratio=1/1",
    "format=RGB,width=96,height=96,pixel-aspect-ratio=1/1",
    "format=I420,width=96,height=96,pixel-aspect-ratio=1/1",
])
def test_wide_pixels_are_shown_as_by_videoscale(wanted, degrees):
    tag = f"taginject tags=image-orientation=rotate-{degrees}"
    ours, picture = negotiated(f"{tag} ! tinycvscale", wanted, "3/2")
    theirs, model = negotiated(f"{tag} ! videoflip video-direction=auto "
                               "! videoconvertscale", wanted, "3/2")
    assert ours == theirs
    assert np.abs(picture - model).max() <= 3


def beside_stock(source, ours, stock, rest=""):
    """Both ways lead to like RGB of 160x90, through frames of one size."""
    run(f"gst-launch-1.0 {SOURCE} pattern=smpte75 ! {source} ! tee name=t " +
        " ".join(f"t. ! queue ! {elements} ! tee name={name} ! queue ! "
                 f"filesink location={name}.raw {name}. ! queue {rest} "
                 f"! filesink location={name}"
                 for name, elements in [("ours", ours), ("stock", stock)]))
    assert os.path.getsize("ours.raw") == os.path.getsize("stock.raw")
    got, want = (np.fromfile(name, np.uint8).astype(int).reshape(2, 90, 160, 3)
                 for name in ["ours", "stock"])
    # The bars' edges depend on where a scaler puts its samples and chroma.
    flat = np.all([np.abs(np.roll(want, step, 2) - want).max(3) <= 3
                   for step in [-3, 3]], 0)
    assert flat.mean() > 0.5 and want.std() > 60
    assert np.percentile(np.abs(got - want)[flat], 99) <= 8
    assert np.abs(got - want).mean() < 4


@pytest.mark.parametrize("size", ["320,height=180", "1280,height=720"])
@pytest.mark.parametrize("format, codec", [
    ("YUY2", "x264enc quantizer=5 pass=quant ! avdec_h264"),
    ("BGR", "x264enc quantizer=5 pass=quant ! avdec_h264"),
    ("BGRx", "vp8enc min-quantizer=0 max-quantizer=2 ! vp8dec"),
])
def test_an_encoder_gets_the_stock_elements_picture(format, codec, size):
    small = "video/x-raw,width=160,height=90"
    beside_stock(f"video/x-raw,format={format},width={size}",
                 f"tinycvscale ! {small}",
                 f"videoconvert ! videoscale ! {small}",
                 f"! {codec} ! videoconvert ! video/x-raw,format=RGB")


@pytest.mark.parametrize("format, codec", [
    ("Y42B", "jpegenc quality=95 ! jpegdec"),
    # That decoder may give I420. This one wants its input marked as parsed.
    ("Y42B", "jpegenc quality=95 ! capssetter caps=image/jpeg,parsed=true "
     "! avdec_mjpeg ! video/x-raw,format=Y42B"),
    ("I420_10LE", "x264enc quantizer=5 pass=quant ! avdec_h264 "
     "! video/x-raw,format=I420_10LE"),
])
def test_a_decoder_gives_the_stock_elements_tensor(format, codec):
    beside_stock(f"video/x-raw,format={format},width=320,height=180 ! {codec}",
                 "tinycvtensor width=160 height=90", "videoconvert ! "
                 "videoscale ! video/x-raw,format=RGB,width=160,height=90")


def test_an_encoder_does_not_hand_yuvs_colorimetry_back():
    caps = "format=I420,width=160,height=96,colorimetry=bt709"
    assert (launch(caps, "tinycvscale ! pngenc ! pngdec") ==
            launch(caps, "tinycvscale ! video/x-raw,format=RGB"))


@pytest.mark.parametrize("page, sizes", [
    ("README.md", [640 * 640 * 12]),
    ("Documentation/gstreamer.rst", [3 * 416 * 234 * 3, 3 * 224 * 224 * 12])])
def test_the_manuals_pipelines(page, sizes):
    for code in examples(page, "sh"):
        if code.strip().startswith("gst-launch"):
            run(code.replace("\\\n", ""))
    assert [p.stat().st_size for p in sorted(Path().glob("*.raw"))] == sizes


@pytest.mark.parametrize("element", ["tinycvscale", "tinycvtensor"])
def test_contiguous_memory_needs_the_driver(element):
    done = subprocess.run(shlex.split(
        f"gst-launch-1.0 {SOURCE} ! {element} engine=user contiguous=true "
        "! fakesink"), capture_output=True, text=True, timeout=120)
    assert done.returncode and re.search("contiguous.*driver", done.stderr)


def test_a_missing_engine_is_an_error():
    done = subprocess.run(shlex.split(
        f"gst-launch-1.0 {SOURCE} ! tinycvscale node=/dev/null ! fakesink"),
        capture_output=True, text=True, timeout=120)
    assert done.returncode and "/dev/null" in done.stderr
