# SPDX-License-Identifier: MIT
"""Files of several pictures: pages, animations, and files end to end."""

import io
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence, TiffImagePlugin

import arrays
from arrays import assert_same
from files import (chunk, decoded, exif, film, jpeg, little_memory, picture,
                   png, put, read, refuses, smooth, upright, written)

SUBFILE_TYPE, REDUCED = 254, 1
CAMERA = b"Exif\0\0" + exif(1)


@pytest.fixture
def photos(rng):
    return [smooth(rng) for _ in range(3)]


def frames_of(data, mode):
    return np.stack([np.asarray(frame.convert(mode)) for frame in
                     ImageSequence.Iterator(Image.open(io.BytesIO(data)))])


def pages(*images):
    """A TIFF of (pixels, tags)."""
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for pixels, tags in images:
            Image.fromarray(pixels).save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
        return file.getvalue()


@pytest.mark.parametrize("kind, mode", [
    ("TIFF", "RGB"), ("GIF", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA"),
    ("WEBP", "RGB"), ("WEBP", "RGBA")])
def test_each_page_or_frame_is_read(sanitized, photos, kind, mode):
    if mode == "RGBA":
        photos = [np.dstack([one, one[::-1, :, 0]]) for one in photos]
    data = film(photos, kind)
    want = frames_of(data, mode)
    assert len(want) == 3
    assert_same(read(sanitized, data), want)
    assert sanitized.ok("orient", "-", "-", input=data).stdout == want.tobytes()
    assert_same(read(sanitized, data, page=2), want[1])
    sanitized.fails(1, "ends after picture 3", "orient", "picture", "out.npy",
                    "--page=4")
    sanitized.fails(1, "--page", "orient", "picture", "out.png")
    refuses(sanitized, "cut", data[:len(data) * 3 // 4], "cut: ")


def gif(palette, *frames):
    """Of 4x3 pixels. A frame is (x, y, indices, disposal, transparent)."""
    data = b"GIF89a" + struct.pack("<HHBBx", 4, 3, 0x86, 1) + palette.tobytes()
    for x, y, indices, disposal, transparent in frames:
        # With 128 colours a code is a byte, for as long as the table is small.
        codes = bytes([128, *indices.flat, 129])
        data += b"!\xf9\4" + struct.pack(
            "<B2xBxc4HxBB", disposal << 2 | (transparent is not None),
            transparent or 0, b",", x, y, *indices.shape[::-1], 7, len(codes))
        data += codes + b"\0"
    return data + b";"


@pytest.mark.parametrize("transparent", [None, 2])
@pytest.mark.parametrize("disposal", [1, 2, 3])
def test_frames_of_a_gif_are_put_together(sanitized, rng, disposal,
                                          transparent):
    palette = arrays.noise(rng, (128, 3))
    data = gif(palette, *[
        (x, y, rng.integers(4, size=shape), method, transparent)
        for x, y, shape, method in [
            (0, 0, (3, 4), 1), (1, 0, (2, 3), disposal), (0, 1, (2, 2), 0),
            (3, 2, (1, 1), 1)]])
    want = frames_of(data, "RGBA" if transparent else "RGB")
    assert_same(read(sanitized, data), want)
    assert_same(palette[read(sanitized, data, indices=True)[..., 0]],
                want[..., :3])


@pytest.mark.parametrize("blend", [0, 1])
@pytest.mark.parametrize("disposal", [0, 1, 2])
def test_frames_of_an_apng_are_put_together(sanitized, rng, disposal, blend):
    def control(number, pixels, x, y, disposal):
        return chunk(b"fcTL", struct.pack(">5I4xBB", number,
                                          *pixels.shape[1::-1], x, y, disposal,
                                          blend))

    first, *rest = [arrays.noise(rng, (*shape, 4))
                    for shape in [(5, 6), (3, 4), (2, 2)]]
    data = png(first, extra=chunk(b"acTL", struct.pack(">II", 3, 0)) +
               control(0, first, 0, 0, 0))[:-12]
    for i, pixels in enumerate(rest):
        data += control(2 * i + 1, pixels, 2 - i, 1, disposal)
        data += chunk(b"fdAT", struct.pack(">I", 2 * i + 2) +
                      png(pixels)[41:-16])
    data += chunk(b"IEND", b"")
    assert_same(read(sanitized, data), frames_of(data, "RGBA"))


def test_each_frame_is_turned_upright(sanitized, photos):
    for kind, options in [("PNG", {}), ("WEBP", {"lossless": True})]:
        data = film(photos, kind, exif=exif(6), **options)
        assert_same(read(sanitized, data),
                    np.stack([upright(one, 6) for one in photos]))


@pytest.mark.parametrize("kind", ["GIF", "PNG", "TIFF"])
def test_frames_stream_in_constant_memory(tinycv, kind):
    """They take 100 MB in all."""
    colours = [(1, 2, 3), (4, 5, 6)]
    frames = [Image.new("RGB", (400, 400), colour) for colour in colours]
    if kind == "GIF":
        frames = [frame.quantize(2) for frame in frames]
    data = film(frames * 105, kind, compression="packbits", compress_level=1)
    result = tinycv.ok("resize", put("film", data), "-", "--size=1x1",
                       "--filter=nearest", preexec_fn=little_memory)
    assert result.stdout == bytes(sum(colours, ())) * 105


def test_thumbnails_of_a_tiff_are_not_pages(sanitized, photos):
    small = photos[0][::2, ::2], {SUBFILE_TYPE: REDUCED}
    data = pages(small, (photos[0], {}), small, (photos[1], {}), small)
    assert_same(read(sanitized, data), np.stack(photos[:2]))


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_tiffs_end_to_end_are_refused(sanitized, photos, compression):
    data = picture(photos[0], "TIFF", compression=compression)
    refuses(sanitized, "two", data * 2, "end to end")


def test_planes_without_pages_are_refused(sanitized, photos):
    data = picture(photos[0], "TIFF", description="ImageJ=1.54\nimages=2\n")
    assert_same(read(sanitized, data), photos[0])
    refuses(sanitized, "a.tif", data + photos[1].tobytes(), "stack of planes")


def test_pictures_that_differ_are_read_one_at_a_time(sanitized, photos):
    first, second = photos[0], photos[1][1:]
    for data in [pages((first, {}), (second, {})), png(first) + png(second)]:
        refuses(sanitized, "two", data, "43x28, not 43x29; --page N")
        assert_same(read(sanitized, data, page=2), second)
    refuses(sanitized, "two", jpeg(first) + jpeg(second), "differs in size")
    refuses(sanitized, "two", png(first) + png(first[..., :1]), "in colours")


@pytest.mark.parametrize("kind, padding", [
    ("JPEG", b""), ("JPEG", bytes(9)), ("JPEG", b"\r\n\xff"), ("PNG", b""),
    ("PPM", b""), ("PPM", b"\n"), ("BMP", b""), ("WEBP", b""), ("GIF", b"")])
def test_files_end_to_end_are_frames(sanitized, photos, kind, padding):
    parts = [picture(one, kind) for one in photos]
    data = padding.join(parts) + padding
    want = np.stack([decoded(part, "RGB") for part in parts])
    assert_same(read(sanitized, data), want)
    assert sanitized.ok("orient", "-", "-", input=data).stdout == want.tobytes()


def test_a_picture_in_a_pipe_does_not_wait_for_the_next(tinycv, photos):
    words = ["timeout", "30", tinycv.program, "orient", "-", "-", "--quiet"]
    with subprocess.Popen(words, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as run:
        for one in photos:
            run.stdin.write(picture(one, "PPM"))
            run.stdin.flush()
            assert run.stdout.read(one.size) == one.tobytes()
    assert run.returncode == 0


def test_what_a_camera_appends_is_no_frame(sanitized, photos):
    photo = jpeg(photos[0], exif=CAMERA)
    for data in [photo + jpeg(photos[0][::2, ::2]),
                 photo + b"a video \xff\xd8\xff\1 by chance",
                 film(photos[:2], "MPO")]:
        assert_same(read(sanitized, data), decoded(data))
    for data in [photo + jpeg(photos[0][::2, ::2], exif=CAMERA),
                 film(photos[:2], "MPO") + photo]:
        refuses(sanitized, "two", data, "--page N")

    # An editor may drop the second view, and leave the count.
    stale = film(photos[:2], "MPO")
    stale = stale[:stale.index(b"\xff\xd9") + 2]
    assert len(read(sanitized, stale * 2)) == 2


BREAKS = {
    "cut in its pixels": lambda data: data[:-99],
    "cut in its tables": lambda data: data[:40],
    "cut in its first segment": lambda data: data[:9],
    "with no start": lambda data: data[200:],
    "of another size": lambda data: written(Image.new("RGB", (8, 8)), "JPEG"),
}


@pytest.mark.parametrize("fault", BREAKS)
def test_a_broken_frame_is_an_error_or_is_skipped(sanitized, photos, fault):
    parts = [jpeg(one) for one in photos]
    broken = BREAKS[fault](jpeg(~photos[0]))
    refuses(sanitized, "a.mjpeg", parts[0] + broken + parts[1], "picture 2: ")

    data = parts[0] + broken + parts[1] + parts[2] + broken
    got = sanitized.apply("orient", put("a.mjpeg", data), skip_broken=True)
    assert_same(got, np.stack([decoded(part) for part in parts]))


def test_the_first_frame_may_be_the_broken_one(sanitized, photos):
    data = jpeg(photos[0])
    assert_same(read(sanitized, data[:-99] + data, skip_broken=True),
                decoded(data))
