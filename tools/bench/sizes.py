# SPDX-License-Identifier: MIT
"""Seeded sizes, like those that cameras and data sets give and models take."""

from random import Random

Size = tuple[int, int]

CAMERAS = [(640, 480), (800, 600), (1280, 720), (1280, 960), (1600, 1200),
           (1920, 1080), (2592, 1944), (3840, 2160), (4000, 3000)]
# The longer side in ImageNet, COCO, Open Images and photographs on the web.
PICTURES = [500, 500, 640, 640, 1024, 1600]

SQUARES = [224, 256, 336, 384, 448, 512]
SHORT_SIDES = [224, 232, 256, 384, 518]
LONG_SIDES = [512, 640, 1024]
# Models that take any shape round it to their patches.
PATCHES = [14, 28, 32]

# One job in this many shrinks a camera's frame by a whole ratio.
WHOLE_EVERY = 8


def picture(random: Random) -> Size:
    long = random.choice(PICTURES)
    short = round(long * random.uniform(0.55, 0.9))
    return (short, long) if random.random() < 0.25 else (long, short)


def with_short_side(size: Size, side: int) -> Size:
    return size[0] * side // min(size), size[1] * side // min(size)


def model_input(random: Random, source: Size, turn: int) -> Size:
    """The ways to choose it take turns, so that a short list has them all."""
    square, side = random.choice(SQUARES), random.choice(LONG_SIDES)
    step = random.choice(PATCHES)
    width, height = (each * side // max(source) for each in source)
    ways = [(square, square),
            with_short_side(source, random.choice(SHORT_SIDES)),
            (width, height), (square, square),
            (round(width / step) * step, round(height / step) * step)]
    result = ways[turn % len(ways)]
    return ways[0] if result == source else result


def sources(seed: str, count: int) -> list[Size]:
    """Distinct sizes: of a picture and of a camera's frame, in turn."""
    random = Random(seed)
    cameras = random.sample(CAMERAS, len(CAMERAS))
    found: list[Size] = []
    while len(found) < count:
        size = cameras.pop() if len(found) % 2 else picture(random)
        if size not in found:
            found.append(size)
    return found


def resizes(seed: str, frames: list[Size]) -> list[tuple[Size, Size]]:
    """Each of the frames, with a size to scale it to."""
    random = Random(seed)
    jobs = []
    for number, (width, height) in enumerate(frames):
        result = model_input(random, (width, height), number)
        if (number + 1) % WHOLE_EVERY == 0:
            ratio = random.choice([n for n in (2, 3, 4)
                                   if width % n == height % n == 0])
            result = width // ratio, height // ratio
        jobs.append(((width, height), result))
    return jobs
