# SPDX-License-Identifier: MIT
"""The jobs of bench-filters whose only peer is OpenCV: geometry and Bayer."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from tools.bench.pictures import (MEAN, NEAR, STD, TENSOR, blocks, from_tensor,
                                  luma_and_chroma)
from tools.bench.results import OURS
from tools.bench.sizes import Size
from tools.bench.stopwatch import Array, Call, Contender, bytes_of, memory_alone

tinycv, cv2 = map(import_module, ("tinycv", "cv2"))

VGA, HD, FULL_HD, PLATE = (640, 480), (1280, 720), (1920, 1080), (256, 64)

# A name, channels, the element type and the filter.
PIXELS = (("gray", 1, "uint8", "linear"), ("RGB", 3, "uint8", "linear"),
          ("RGBA", 4, "uint8", "linear"), ("f32", 1, "float32", "linear"),
          ("labels", 1, "uint8", "nearest"))
INTERPOLATION = {"linear": cv2.INTER_LINEAR, "nearest": cv2.INTER_NEAREST}

# A lens of about 100 degrees, with its focal length in frame widths.
FOCAL, DISTORTION = 0.52, (-0.3, 0.08, 0.001, -0.0005)
SIDE, FILL = 640, 114

Job = tuple[str, str, Size, Size, Callable[[], list[Contender]]]


def camera_of(size: Size) -> Array:
    width, height = size
    return np.array([[FOCAL * width, 0, (width - 1) / 2],
                     [0, FOCAL * width, (height - 1) / 2], [0, 0, 1]])


def lens_maps(source: Size, result: Size) -> list[tuple[Array, Array]]:
    """In floats and in fixed point: OpenCV is timed with each."""
    return [cv2.initUndistortRectifyMap(camera_of(source), np.array(DISTORTION),
                                        None, camera_of(result), result, form)
            for form in (cv2.CV_32FC1, cv2.CV_16SC2)]


def alone(source: Size, result: Size, pixel: tuple[int, str],
          ours: Callable[..., Any],
          theirs: list[Callable[..., Any]]) -> list[Contender]:
    channels, dtype = pixel
    picture = blocks(source, 8, planes=channels).astype(dtype)
    out = np.empty((*result[::-1], channels), dtype)
    pixels = bytes_of(picture.view(np.uint8))

    def contender(name: str, function: Callable[..., Any],
                  keyword: str) -> Contender:
        return Contender(name, pixels, lambda memory: partial(
            function, memory.view(dtype).reshape(picture.shape),
            **{keyword: out}), lambda _: out.copy(), NEAR)

    return [contender(OURS, ours, "out"),
            *(contender("OpenCV", each, "dst") for each in theirs),
            memory_alone(pixels, out.nbytes)]


def perspective(source: Size, result: Size, pixel: tuple[int, str],
                name: str) -> list[Contender]:
    """A tilted quadrangle: most of the frame, or a licence plate in it."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    tilted = np.array([(0.1, 0.05), (0.95, -0.02), (1.02, 0.97), (0.02, 0.9)])
    corners = (tilted + (result != source)) * result
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32),
                                         (square * result).astype(np.float32))
    return alone(source, result, pixel,
                 partial(tinycv.warp, size=result, transform=matrix,
                         filter=name),
                 [partial(cv2.warpPerspective, M=matrix, dsize=result,
                          flags=INTERPOLATION[name], hint=hint)
                  for hint in (cv2.ALGO_HINT_ACCURATE, cv2.ALGO_HINT_APPROX)])


def remap(size: Size, pixel: tuple[int, str], name: str) -> list[Contender]:
    maps = lens_maps(size, size)
    if name == "nearest":
        maps[1] = cv2.convertMaps(*maps[0], cv2.CV_16SC2, nninterpolation=True)
    return alone(size, size, pixel,
                 partial(tinycv.remap, map=tinycv.Map(*maps[0]), filter=name),
                 [partial(cv2.remap, map1=first, map2=second,
                          interpolation=INTERPOLATION[name])
                  for first, second in maps])


def with_opencv(name: str, frame: Array, source: Size, code: int,
                scale: Callable[..., Any], tolerance: float) -> Contender:
    """Convert, scale into bars that are there already, and normalise."""
    width, height = source
    rows = SIDE * height // width
    rgb = np.empty((height, width, 3), np.uint8)
    canvas = np.full((SIDE, SIDE, 3), FILL, np.uint8)
    planes = [np.empty((SIDE, SIDE), np.uint8) for _ in MEAN]
    out = np.empty((3, SIDE, SIDE), np.float32)

    # This is several times faster than dnn.blobFromImage().
    def run(memory: Array) -> None:
        cv2.cvtColor(memory.reshape(-1, width), code, rgb)
        scale(rgb, dst=canvas[(SIDE - rows) // 2:][:rows])
        for plane, to, mean, std in zip(cv2.split(canvas, planes), out, MEAN,
                                        STD):
            cv2.addWeighted(plane, 1 / 255 / std, plane, 0, -mean / std, to,
                            cv2.CV_32F)

    def bind(memory: Array) -> Call:
        return partial(run, memory)

    return Contender(name, frame, bind, lambda _: from_tensor(out), tolerance)


def to_tensor(source: Size, name: str, lens: bool) -> list[Contender]:
    """OpenCV undistorts and then resizes, or has one map for both."""
    width, height = source
    content = (SIDE, SIDE * height // width)
    luma, chroma = luma_and_chroma(source, 24)
    if name == "nv12":
        frame = bytes_of(np.vstack([luma, chroma.reshape(-1, width)]))
        code, options = cv2.COLOR_YUV2RGB_NV12, {"matrix": "bt601"}
    else:
        frame, code, options = bytes_of(luma), cv2.COLOR_BayerBG2RGB, {}
    if lens:
        options = dict(options, **{"camera": camera_of(source),
                                   "distortion": DISTORTION})
    out = np.empty((3, SIDE, SIDE), np.float32)
    straight = np.empty((height, width, 3), np.uint8)
    peer = partial(with_opencv, frame=frame, source=source, code=code,
                   tolerance=NEAR)

    def in_turn(maps: tuple[Array, Array], rgb: Array, dst: Array) -> None:
        cv2.resize(cv2.remap(rgb, *maps, cv2.INTER_LINEAR, straight), content,
                   dst)

    ours = Contender(OURS, frame, lambda memory: partial(
        tinycv.letterbox, memory.reshape(-1, width), (SIDE, SIDE),
        in_format=name, fill=FILL, out=out, **options, **TENSOR),
        lambda _: from_tensor(out))
    if not lens:
        return [ours, peer("OpenCV", scale=partial(cv2.resize, dsize=content)),
                memory_alone(frame, out.nbytes)]
    return [
        ours,
        *(peer("OpenCV", scale=partial(in_turn, maps))
          for maps in lens_maps(source, source)),
        *(peer("OpenCV, one map", scale=partial(
            cv2.remap, map1=first, map2=second,
            interpolation=cv2.INTER_LINEAR))
          for first, second in lens_maps(source, content)),
        memory_alone(frame, out.nbytes)]


def jobs() -> Iterator[Job]:
    """Each one's group, kind and sizes, and what makes its contenders."""
    for kind, channels, dtype, name in PIXELS:
        pixel = (channels, dtype)
        for size in (VGA, FULL_HD):
            yield "perspective", kind, size, size, partial(
                perspective, size, size, pixel, name)
            yield "remap", kind, size, size, partial(remap, size, pixel, name)
    yield "perspective", "RGB", FULL_HD, PLATE, partial(
        perspective, FULL_HD, PLATE, (3, "uint8"), "linear")
    for group, kind, name, lens in (("undistort", "NV12", "nv12", True),
                                    ("undistort", "Bayer", "bayer-rggb", True),
                                    ("bayer", "Bayer", "bayer-rggb", False)):
        for size in (HD, FULL_HD):
            yield group, kind, size, (SIDE, SIDE), partial(to_tensor, size,
                                                           name, lens)
