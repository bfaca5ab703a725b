# SPDX-License-Identifier: MIT
"""Race the Python package with zimg, PyTorch, torchvision, OpenCV 5 and Pillow.

It runs in a Python that has them all, and prints records as bench-race does.
"""

import argparse
import os
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tools.bench import sizes, warps, zimg
from tools.bench.pictures import (MEAN, NEAR, STD, TENSOR, blocks, from_tensor,
                                  luma_and_chroma)
from tools.bench.results import OURS, Row
from tools.bench.sizes import Size
from tools.bench.stopwatch import (ROUGHLY, Array, Call, Contender, bytes_of,
                                   compare, memory_alone, race, take_turns)
from tools.build.host import Failure, build_dir, output, run_main

tinycv, torch, cv2, v2, Image = map(import_module, (
    "tinycv", "torch", "cv2", "torchvision.transforms.v2", "PIL.Image"))

RESIZES, TENSORS = 16, 8

# PyTorch's name for each filter, and OpenCV's nearest to it when enlarging.
FILTERS = {"pillow-bilinear": ("bilinear", cv2.INTER_LINEAR),
           "bicubic": ("bicubic", cv2.INTER_CUBIC),
           "lanczos": ("lanczos", cv2.INTER_LANCZOS4)}

SHORT_SIDE, CROP = 256, 224

PHOTO, PHOTO_SECONDS = (4000, 3000), 2

ZIMG_CPU = zimg.AVX2 if os.environ.get("TINYCV_SIMD") == "avx2" else zimg.WIDEST


def detail(source: Size, result: Size) -> int:
    return 1 + max(source[0] // result[0], source[1] // result[1])


def with_zimg(planes: list[Array], pictures: list[zimg.Picture], name: str,
              **options: float) -> Contender:
    """The first step scales, and any other converts what that made."""
    graphs = [zimg.Graph(source, result, "nearest" if step else name, ZIMG_CPU)
              for step, (source, result)
              in enumerate(zip(pictures, pictures[1:]))]
    later = [graph.bind(before.memory)
             for before, graph in zip(graphs, graphs[1:])]

    def bind(memory: Array) -> Call:
        calls = [graphs[0].bind(memory), *later]
        return lambda: any(call() for call in calls)

    def levels(failed: bool) -> Array:
        if failed:
            raise zimg.last_error()
        last = pictures[-1]
        scale = 255 if last.dtype == np.float32 else 1
        picture: Array = np.dstack(last.planes(graphs[-1].memory)) * scale
        return picture

    return Contender("zimg", pictures[0].holding(planes), bind, levels,
                     **options)


def resize(name: str, source: Size, result: Size) -> list[Contender]:
    picture = blocks(source, detail(source, result))
    packed, out = bytes_of(picture), np.empty((*result[::-1], 3), np.uint8)
    mode, enlarging = FILTERS[name]
    # Its other filters skip pixels when they shrink.
    shrinks = result[0] <= source[0] and result[1] <= source[1]
    return [
        Contender(OURS, packed, lambda memory: partial(
            tinycv.resize, memory.reshape(picture.shape), result, filter=name,
            out=out), np.copy),
        with_zimg(list(picture.transpose(2, 0, 1)),
                  [zimg.Picture(source), zimg.Picture(result)], name),
        Contender("PyTorch", packed, lambda memory: partial(
            torch.nn.functional.interpolate,
            torch.from_numpy(memory).view(1, *picture.shape)
            .permute(0, 3, 1, 2), result[::-1], mode=mode, antialias=True),
            lambda tensor: np.asarray(tensor[0]).transpose(1, 2, 0)),
        Contender("OpenCV", packed, lambda memory: partial(
            cv2.resize, memory.reshape(picture.shape), result, out,
            interpolation=cv2.INTER_AREA if shrinks else enlarging),
            np.copy, ROUGHLY),
        memory_alone(packed, out.nbytes)]


def camera(source: Size, result: Size) -> list[Contender]:
    """zimg is given I420, and is spared the mean and the deviation."""
    width = source[0]
    luma, chroma = luma_and_chroma(source, detail(source, result))
    frame = bytes_of(np.vstack([luma, chroma.reshape(-1, width)]))
    out = np.empty((3, *result[::-1]), np.float32)

    def ours(name: str, scale_first: bool) -> Contender:
        return Contender(name, frame, lambda memory: partial(
            tinycv.letterbox, memory.reshape(-1, width), result, fit="stretch",
            in_format="nv12", matrix="bt601", filter="bicubic", out=out,
            scale_first=scale_first, **TENSOR),
            lambda _: from_tensor(out), NEAR)

    yuv = partial(zimg.Picture, family=zimg.YUV)
    # Straight to floats it would scale in floats, which is slower.
    ways = [yuv(result), yuv(result, "uint16")]
    if result[0] % 2 == result[1] % 2 == 0:
        ways.append(yuv(result, halved=True))
    return [
        ours(OURS, False), ours("scale-first", True),
        *(with_zimg([luma, chroma[..., 0], chroma[..., 1]],
                    [yuv(source, halved=True), between,
                     zimg.Picture(result, "float32")], "bicubic",
                    tolerance=NEAR) for between in ways),
        memory_alone(frame, out.nbytes)]


def centre(source: Size) -> tuple[float, ...]:
    """The source's left, top, width and height that the crop comes from."""
    scaled = sizes.with_short_side(source, SHORT_SIDE)
    steps = [whole / small for whole, small in zip(source, scaled)]
    return (*(round((small - CROP) / 2) * step
              for small, step in zip(scaled, steps)),
            *(CROP * step for step in steps))


def classify(name: str, source: Size, planar: bool,
             zimg_too: bool) -> list[Contender]:
    """Scale the short side, crop and normalise, from tensor to tensor."""
    picture = blocks(source, 1 + min(source) // SHORT_SIDE)
    planes = picture.transpose(2, 0, 1)
    pixels = bytes_of(planes if planar else picture)
    recipe = tinycv.Recipe(size=CROP, short_side=SHORT_SIDE, filter=name,
                           **TENSOR)
    transform = v2.Compose([
        v2.Resize(SHORT_SIDE, v2.InterpolationMode(FILTERS[name][0])),
        v2.CenterCrop(CROP), v2.ToDtype(torch.float32, scale=True),
        v2.Normalize(MEAN, STD, inplace=True)])

    def ours(tensor: Any) -> Any:
        return torch.from_numpy(recipe(tensor, layout="chw")[0])

    def bind(function: Callable[[Any], Any], memory: Array) -> Call:
        flat = torch.from_numpy(memory)
        return partial(function, flat.view(planes.shape) if planar
                       else flat.view(picture.shape).permute(2, 0, 1))

    contenders = [
        Contender(OURS, pixels, partial(bind, ours), from_tensor),
        Contender("torchvision", pixels, partial(bind, transform), from_tensor),
        memory_alone(pixels, CROP * CROP * 3 * 4)]
    if zimg_too:
        small = partial(zimg.Picture, (CROP, CROP))
        whole = zimg.Picture(source)
        whole.format.region = centre(source)
        contenders += [
            with_zimg(list(planes), [whole, small(between), small("float32")],
                      name) for between in ("uint8", "uint16")]
    return contenders


def cpu_time(call: Call) -> float:
    """Nanoseconds of this thread, and of the processes that the call runs."""
    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.thread_time() + children.ru_utime + children.ru_stime

    start = clock()
    call()
    return (clock() - start) * 1e9


def decode() -> Row:
    """The command's whole process, beside a Python that is running already."""
    # Detail at every scale gives a file about as large as a camera's.
    scene = sum(blocks(PHOTO, side, spread).astype(np.int16) - 128
                for side, spread in ((1, 10), (3, 12), (17, 25), (201, 60)))
    with TemporaryDirectory() as folder:
        photo, out = Path(folder, "photo.jpg"), Path(folder, "small.raw")
        Image.fromarray(np.add(scene, 128).astype(np.uint8)).save(
            photo, quality=90)

        def ours(*options: str) -> None:
            output([build_dir() / "bin/tinycv", "resize", photo, out, "--size",
                    f"{CROP}x{CROP}", "--filter", "bicubic", *options])

        def pillow() -> None:
            with Image.open(photo) as image:
                image.draft("RGB", (CROP, CROP))
                small = image.resize((CROP, CROP), Image.Resampling.BICUBIC)
                out.write_bytes(small.tobytes())

        ways: dict[str, Call] = {"whole decode": ours, "Pillow": pillow,
                                 OURS: partial(ours, "--fast-decode")}
        results = {}
        for name, call in ways.items():
            out.unlink(missing_ok=True)
            call()
            results[name] = np.fromfile(out, np.uint8).reshape(CROP, CROP, 3)
            compare(f"JPEG: {name}", results[name], results["whole decode"],
                    NEAR)
        times = take_turns([partial(cpu_time, call) for call in ways.values()],
                           PHOTO_SECONDS)
        return {name: min(each) for name, each in zip(ways, times)}


def jobs(seed: int) -> Iterator[tuple[str, str, Callable[[], Row]]]:
    """Each job's group and name, and what measures it."""
    def job(group: str, kind: str, source: Size, result: Size,
            make: Callable[[], list[Contender]]
            ) -> tuple[str, str, Callable[[], Row]]:
        name = "{} {}x{} to {}x{}".format(kind, *source, *result)
        return group, name, lambda: race(name, make())

    for name in FILTERS:
        frames = sizes.sources(f"{seed} {name}", RESIZES)
        for pair in sizes.resizes(f"{seed} {name} sizes", frames):
            yield job("rgb", name, *pair, partial(resize, name, *pair))
    for pair in sizes.resizes(f"{seed} nv12", sizes.CAMERAS[:TENSORS]):
        yield job("nv12", "bicubic", *pair, partial(camera, *pair))
    for group, name, layout in (
            ("dinov2", "bicubic", "channels-last"),
            ("imagenet", "pillow-bilinear", "channels-last"),
            ("imagenet", "pillow-bilinear", "contiguous")):
        for source in sizes.sources(f"{seed} {group}", TENSORS):
            yield job(group, layout, source, (CROP, CROP), partial(
                classify, name, source, layout == "contiguous",
                group == "dinov2"))
    for group, kind, source, result, make in warps.jobs():
        yield job(group, kind, source, result, make)
    yield "jpeg", "JPEG {}x{} to {}x{}".format(*PHOTO, CROP, CROP), decode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("words", nargs="*",
                        help='run the jobs whose "group: name" holds one')
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)

    chosen = [(group, name, measure) for group, name, measure in jobs(args.seed)
              if any(word in f"{group}: {name}" for word in args.words or [""])]
    if not chosen:
        raise Failure("no case has such a name")
    for group, name, measure in chosen:
        for column, value in measure().items():
            print(f"{group}\t{name}\t{column}\t{value:.0f}", flush=True)
    return 0


if __name__ == "__main__":
    run_main("bench-filters", main)
