# SPDX-License-Identifier: MIT
"""A PIL image gives what the command gives for its file."""

import copy
import io
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin

import tinycv
from tools.testing.python.calls import TURN, assert_equal, call

SIZE = (13, 9)
ORIENTATION = 274
JOBS = [
    ("resize", {"size": 7, "filter": "nearest"}),
    ("resize", {"size": 7, "out_format": "rgb", "background": [9, 90, 200]}),
    ("resize", {"size": 7, "out_format": "gray"}),
    ("pool", {"op": "max", "kernel": 2}),
    ("border", {"pad": 1}),
    ("blur", {"kernel": 3}),
    ("orient", {"rotate": 90}),
    ("rotl", {"bits": 1}),
    ("warp", {"size": 7, "transform": TURN}),
    ("warp", {"size": 7, "transform": TURN, "planar": True}),
    ("letterbox", {"size": 16}),
    ("letterbox", {"size": 16, "type": "f32", "background": "none"}),
    ("letterbox", {"size": 16, "out_format": "rgba"}),
]
# The mode, the file, and how it is saved.
FILES = [
    ("1", "png", {}), ("1", "png", {"transparency": 0}), ("1", "tif", {}),
    ("L", "png", {}), ("L", "png", {"transparency": 85}), ("L", "jpg", {}),
    ("LA", "png", {}), ("LA", "tif", {}),
    ("P", "png", {}), ("P", "png", {"transparency": 85}),
    ("P", "png", {"transparency": bytes(range(0, 200))}), ("P", "bmp", {}),
    ("P", "gif", {}), ("P", "gif", {"transparency": 85, "optimize": False}),
    ("P", "tif", {}), ("PA", "tif", {}),
    ("RGB", "png", {}), ("RGB", "png", {"transparency": (85, 0, 255)}),
    ("RGB", "jpg", {}), ("RGBA", "png", {}), ("RGBA", "tif", {}),
    ("RGBA", "webp", {"lossless": True}), ("RGBX", "tif", {}),
    ("CMYK", "jpg", {}), ("CMYK", "tif", {}), ("YCbCr", "jpg", {}),
    ("I;16", "png", {}),
    ("I;16", "tif", {}), ("I;16B", "tif", {}),
    ("I", "pgm", {}), ("I", "tif", {}), ("F", "tif", {}),
]
# No file opens in these modes, so each stands beside a file in another.
UNSTORED = {"La": "LA", "RGBa": "RGBA", "HSV": "RGB", "YCbCr": "RGB"}


def picture(rng, mode):
    """It has four levels, so that a transparent colour occurs in it."""
    if mode in ("I", "F"):
        return Image.fromarray(rng.integers(0, 60000, SIZE[::-1]).astype(
            "i4" if mode == "I" else "f4"))
    if mode == "RGBX":
        return picture(rng, "RGB").convert(mode)
    count = len(Image.new(mode, SIZE).tobytes())
    image = Image.frombytes(mode, SIZE, rng.integers(0, 4, count, "u1") * 85)
    if mode in ("P", "PA"):
        image.putpalette(rng.bytes(768))
    if mode == "RGB":
        image.paste((85, 0, 255), (0, 0, 4, 4))
    return image


def exif(orientation):
    block = Image.Exif()
    block[ORIENTATION] = orientation
    return block


def xmp(orientation):
    return f'<x:xmpmeta><d tiff:Orientation="{orientation}"/></x:xmpmeta>'


def texts(**chunks):
    info = PngImagePlugin.PngInfo()
    for key, text in chunks.items():
        info.add_itxt(key, text)
    return info


def save_with_xmp(image, path, orientation, **how):
    packet = xmp(orientation)
    if path.endswith("png"):
        how["pnginfo"] = texts(**{"XML:com.adobe.xmp": packet})
    elif path.endswith("jpg"):
        body = b"http://ns.adobe.com/xap/1.0/\0" + packet.encode()
        how["extra"] = b"\xff\xe1" + (len(body) + 2).to_bytes(2, "big") + body
    elif path.endswith("tif"):
        how["tiffinfo"] = {700: packet.encode()}
    else:
        how["xmp"] = packet.encode()
    image.save(path, **how)


def save_with_raw_profile(image, path, orientation):
    block = exif(orientation).tobytes()
    image.save(path, pnginfo=texts(**{
        "Raw profile type exif": f"\nexif\n{len(block):8}\n{block.hex()}\n"}))


def compare(command, image, path):
    """Only samples of over 8 bits may be refused, and never by all jobs."""
    for operation, options in JOBS:
        try:
            got = call(operation, image, **options)
        except tinycv.Refused as refusal:
            assert image.mode[0] in "IF"
            assert operation not in ("border", "orient")
            assert f"mode {image.mode}" in str(refusal)
        else:
            assert_equal(got, command.apply(operation, path, **options))


@pytest.mark.parametrize("mode, suffix, how", FILES, ids=[
    "-".join([mode, suffix, *how]) for mode, suffix, how in FILES])
def test_modes(command, rng, mode, suffix, how):
    path = f"in.{suffix}"
    picture(rng, mode).save(path, **how)
    compare(command, Image.open(path), path)


@pytest.mark.parametrize("mode", UNSTORED)
def test_modes_of_no_file(command, rng, mode):
    image = picture(rng, UNSTORED[mode]).convert(mode)
    image.convert(UNSTORED[mode]).save("in.png")
    compare(command, image, "in.png")


@pytest.mark.parametrize("mode, dtype", [("I;16L", "<u2"), ("I;16B", ">u2")])
def test_byte_orders(command, rng, mode, dtype):
    values = rng.integers(0, 65536, SIZE[::-1], np.uint16)
    Image.fromarray(values).save("in.png")
    image = Image.frombytes(mode, SIZE, values.astype(dtype))
    compare(command, image, "in.png")


def test_a_transparent_gray_of_sixteen_bits(command, rng):
    """Pillow 9 does not write the chunk, which goes after the header."""
    file = io.BytesIO()
    picture(rng, "I;16").save(file, "png")
    chunk = b"tRNS\x55\x55"
    Path("in.png").write_bytes(
        file.getvalue()[:33] + b"\0\0\0\2" + chunk
        + zlib.crc32(chunk).to_bytes(4, "big") + file.getvalue()[33:])
    assert not tinycv.orient(Image.open("in.png"))[..., 1].all()
    compare(command, Image.open("in.png"), "in.png")


def test_a_palette_with_alpha(command, rng):
    image = picture(rng, "RGBA").quantize()
    image.save("in.png")
    compare(command, image, "in.png")


def test_lab(command, rng):
    """The command refuses such a file, so Pillow's RGB stands for it."""
    picture(rng, "LAB").save("in.tif")
    image = Image.open("in.tif")
    image.convert("RGB").save("in.png")
    compare(command, image, "in.png")


@pytest.mark.parametrize("dtype, sample_format",
                         [("i1", 2), ("i2", 2), ("u4", 1)])
def test_tiff_samples_keep_their_type(command, dtype, sample_format):
    limits = np.iinfo(dtype)
    values = np.array([[limits.min, 1, limits.max]], dtype)
    tags = {256: 3, 257: 1, 258: limits.bits, 259: 1, 262: 1, 273: 8, 277: 1,
            278: 1, 279: values.nbytes, 339: sample_format}
    entries = np.array([(tag, 3, 1, 0, value, 0)
                        for tag, value in tags.items()], "<u2")
    with open("in.tif", "wb") as file:
        file.write(b"II*\0\x14\0\0\0" + values.tobytes().ljust(12, b"\0")
                   + bytes([len(tags), 0]) + entries.tobytes() + bytes(4))
    assert_equal(command.read("in.tif"), values)
    try:
        image = Image.open("in.tif")
    except Image.UnidentifiedImageError:
        pytest.skip(f"this Pillow does not open {dtype}")
    assert_equal(tinycv.orient(image), values)


def test_sixteen_bits_reach_the_tensor():
    Image.fromarray(np.full((4, 4), 1000, np.uint16)).save("in.png")
    tensor, _ = tinycv.letterbox(Image.open("in.png"), 4, type="f32")
    assert (tensor == 1000).all()
    with pytest.raises(tinycv.Refused, match="mode I,.*I;16"):
        tinycv.letterbox(Image.new("I", (4, 4), 7), 4)


def test_black_strokes_on_nothing():
    image = Image.new("RGBA", (2, 1))
    image.putpixel((0, 0), (0, 0, 0, 255))
    for options, behind in [({}, 255), ({"background": 9}, 9),
                            ({"background": None}, 0),
                            ({"background": "none"}, 0)]:
        want = [[[0] * 3, [behind] * 3]]
        recipe = tinycv.Recipe(size=(2, 1), **options)
        assert tinycv.letterbox(image, (2, 1), **options)[0].tolist() == want
        assert recipe(image)[0].tolist() == want
        assert tinycv.letterbox_crops(image, [(0, 0, 2, 1)], (2, 1),
                                      **options)[0].tolist() == [want]
    assert not tinycv.letterbox(np.asarray(image), (2, 1))[0].any()


@pytest.mark.parametrize("mode, suffix, how", [
    ("P", "png", {}), ("P", "png", {"transparency": 85}), ("PA", "tif", {}),
    ("L", "png", {}), ("LA", "png", {}), ("1", "png", {})])
def test_indices(command, rng, mode, suffix, how):
    image, path = picture(rng, mode), f"in.{suffix}"
    image.save(path, exif=exif(3), **how)
    numbers = np.atleast_3d(np.asarray(image).astype("u1"))[::-1, ::-1, 0]
    assert_equal(tinycv.orient(Image.open(path), indices=True), numbers)
    for operation in ("resize", "letterbox"):
        options = {"size": 20, "filter": "nearest", "indices": True}
        assert_equal(call(operation, Image.open(path), **options),
                     command.apply(operation, path, **options))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("place", [
    "jpg", "png", "webp", "tif", "lzw.tif", "gray.tif", "xmp.png", "xmp.jpg",
    "xmp.webp", "xmp.tif", "raw.png"])
def test_orientations(command, rng, place, orientation):
    stored = picture(rng, "L" if "gray" in place else "RGB")
    path = f"in.{place}"
    if place.startswith("xmp"):
        save_with_xmp(stored, path, orientation)
    elif place.startswith("raw"):
        save_with_raw_profile(stored, path, orientation)
    else:
        stored.save(path, exif=exif(orientation),
                    compression="tiff_lzw" if "lzw" in place else None)
    want = command.read(path)
    assert want.shape[:2] == (SIZE if orientation > 4 else SIZE[::-1])

    image = Image.open(path)
    images = [image]
    assert_equal(tinycv.orient(image), want)
    # In Pillow 9, a copy loses the XMP of these, and exif_transpose() turns a
    # TIFF for a second time.
    if place not in ("xmp.jpg", "xmp.tif"):
        images.append(image.copy())
    if place != "xmp.jpg" and not place.endswith("tif"):
        turned = ImageOps.exif_transpose(Image.open(path))
        images += [turned, turned.convert("RGB")]
    for each in images:
        assert_equal(tinycv.orient(each), want)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_tag_in_both_exif_and_xmp_counts_once(command, rng, suffix):
    path = f"in.{suffix}"
    save_with_xmp(picture(rng, "RGB"), path, 6, exif=exif(6))
    want = command.read(path)
    turned = ImageOps.exif_transpose(Image.open(path))
    for image in (Image.open(path), Image.open(path).copy(), turned):
        assert_equal(tinycv.orient(image), want)
    try:
        assert_equal(tinycv.orient(turned.copy()), want)
    except tinycv.Refused as refusal:
        assert suffix == "png" and "turned already" in str(refusal)


def test_a_photo_that_was_turned_by_hand(rng):
    block = exif(6)
    block[34665] = dict(zip((40962, 40963), SIZE))
    picture(rng, "RGB").save("in.jpg", exif=block)
    image = Image.open("in.jpg")
    turned = image.rotate(-90, expand=True)
    assert_equal(tinycv.orient(image.copy()), np.asarray(turned))
    with pytest.raises(tinycv.Refused, match="turned already"):
        tinycv.orient(turned)


def test_damaged_exif_means_upright(rng):
    image = picture(rng, "RGB")
    image.save("in.png", exif=b"Exif\0\0nonsense")
    assert_equal(tinycv.orient(Image.open("in.png")), np.asarray(image))


def test_boxes_and_crops_are_of_the_upright_picture(rng):
    picture(rng, "CMYK").save("in.jpg", exif=exif(6))
    image = Image.open("in.jpg")
    upright = np.asarray(ImageOps.exif_transpose(image).convert("RGB"))
    tensor, placement = tinycv.Recipe(size=26)(image)
    assert_equal(tensor, tinycv.letterbox(upright, 26)[0])
    assert placement.map_boxes([0, 0, 26, 26]).tolist() == [0, 0, 9, 13]
    batch, _ = tinycv.letterbox_crops(image, [(1, 8, 5, 5)], 5)
    assert_equal(batch[0], upright[8:, 1:6])


@pytest.mark.parametrize("mode, how", [("RGBA", {}),
                                       ("P", {"transparency": 85})])
def test_the_image_is_not_changed(rng, mode, how):
    def state():
        return (image.mode, image.size, image.tobytes(), image.getpalette(None),
                mode == "P" and image.getpalette("RGBA"),
                copy.deepcopy(image.info), dict(image.getexif()))

    for orientation in (1, 6):
        picture(rng, mode).save("in.png", exif=exif(orientation), **how)
        image = Image.open("in.png")
        before = state()
        tinycv.letterbox(image, 8)
        assert state() == before


@pytest.mark.parametrize("suffix", ["tif", "gif", "png"])
def test_the_frame_that_it_is_at(command, suffix):
    first, *rest = (Image.new("RGB", SIZE, (n, 9, 9)) for n in (0, 100, 200))
    first.save(f"in.{suffix}", save_all=True, append_images=rest)
    image = Image.open(f"in.{suffix}")
    for frame in range(3):
        image.seek(frame)
        tensor, _ = tinycv.letterbox(image, SIZE)
        assert tensor[0, 0].tolist() == [100 * frame, 9, 9]
        assert image.tell() == frame
        assert_equal(tensor, command.apply("letterbox", f"in.{suffix}",
                                           size=SIZE, page=frame + 1))


@pytest.mark.parametrize("operation, options, words", [
    ("resize", {"size": 4, "layout": "chw"}, "see planar"),
    ("resize", {"size": 4, "in_format": "bgr"}, "in_format"),
    ("border", {"pad": 1, "in_place": True}, "in_place"),
    ("orient", {"indices": True}, "mode RGB"),
    ("resize", {"size": 4, "indices": True}, "nearest")])
def test_mistakes(rng, operation, options, words):
    with pytest.raises(tinycv.Refused, match=words):
        call(operation, picture(rng, "RGB"), **options)


def test_a_picture_too_large_is_not_decoded():
    Path("in.pgm").write_bytes(b"P5 20000 9 255\n")
    with pytest.raises(tinycv.Refused, match="16384"):
        tinycv.letterbox(Image.open("in.pgm"), 8)


def test_pillow_is_not_imported():
    subprocess.run([sys.executable, "-c", """if True:
        import sys
        sys.path.insert(0, sys.argv[1])
        import tinycv
        tinycv.rotl(b"a", 1)
        assert "PIL" not in sys.modules""", tinycv.__path__[0] + "/.."],
                   check=True)
