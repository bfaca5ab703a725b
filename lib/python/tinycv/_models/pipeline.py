# SPDX-License-Identifier: MIT
"""From what a model does to a picture, in its order, to a recipe's text.

Formulas are lines of ``name = formula``. A line with ``$`` stands for two: one
with ``width`` in its place, and one with ``height``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Union

from .._errors import Refused
from .._recipe import Recipe
from .settings import refuse

SIDES = ("width", "height")
# One formula for both sides, or a number or a formula for each.
Pair = Union[str, tuple[Union[int, str], ...]]

# Where a picture goes on a canvas, along one side.
CORNER = "0"
PAD_CENTRED = "(size.$ - content.$) // 2"
CROP_FLOOR = "-((content.$ - size.$) // 2)"
CROP_EVEN = (f"{PAD_CENTRED} if content.$ < size.$ "
             "else -round((content.$ - size.$) / 2)")
BLACK = (0, 0, 0)


def definitions(formulas: str) -> dict[str, str]:
    """A line with no name continues the one before it."""
    lines = re.split(r"\n\s*(?=[a-z_.$]+ = )", formulas.strip())
    pairs = (" ".join(line.replace("$", side).split()).split(" = ")
             for line in lines for side in SIDES)
    return {name: formula for name, formula in pairs}


def each_side(pair: Pair) -> list[str]:
    both = (pair, pair) if isinstance(pair, str) else pair
    return [str(one).replace("$", side) for one, side in zip(both, SIDES)]


def listed(numbers: Sequence[float]) -> str:
    """One number stands for all, and then suits a gray tensor too."""
    return ", ".join(map(repr, numbers if len({*numbers}) > 1 else numbers[:1]))


@dataclass
class Step:
    """One letterbox. As it is made, it copies its input."""

    filter: str = "nearest"
    names: dict[str, str] = field(
        default_factory=lambda: definitions("content.$ = $"))
    fill: Sequence[int] | None = None

    @property
    def placed(self) -> bool:
        return "size.width" in self.names

    def constant(self, part: str) -> tuple[int, ...] | None:
        sides = [self.names.get(f"{part}.{side}", "") for side in SIDES]
        return tuple(map(int, sides)) if all(map(str.isdigit, sides)) else None

    def lines(self) -> Iterator[str]:
        """Plain options take the place of formulas where they can."""
        names = dict(self.names)
        yield f"filter = {self.filter}"
        if self.fill is not None:
            yield f"fill = {listed(self.fill)}"
        size = self.constant("size" if self.placed else "content")
        if size:
            yield "size = {}x{}".format(*size)
            if not self.placed:
                yield "fit = stretch"
                return
            for side, length in zip(SIDES, size):
                names = {name: formula.replace(f"size.{side}", str(length))
                         for name, formula in names.items()
                         if name != f"size.{side}"}
        for name, formula in names.items():
            yield f"let {name} = {formula}"


class Pipeline:
    """A value x becomes (x * rescale - mean) / std, after every step."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.steps: list[Step] = []
        self.rescale = 1.0
        self.mean = [0.0] * 3
        self.std = [1.0] * 3
        self.options: dict[str, object] = {
            "out-format": "rgb", "planar": True, "type": "u8",
            "background": "none"}

    @property
    def level(self) -> float:
        """The most that one 8-bit level amounts to in the tensor."""
        return self.rescale / min(abs(std) for std in self.std)

    def _add(self, step: Step) -> None:
        if "zero-fill" in self.options:
            refuse(self.owner, "it crops or pads again after it has padded "
                   "normalised values")
        self.steps.append(step)

    def resize(self, filter: str, formulas: str) -> None:
        """The formulas define content.width and content.height."""
        self._add(Step(filter, definitions(formulas)))

    def place(self, size: Pair, offset: Pair, fill: Sequence[int] | None,
              may_crop: bool = True) -> None:
        """Crop or pad. A picture that may not be cropped is refused instead.

        With no fill, the bars are zeros after the mapping so far.
        """
        last = self.steps[-1] if self.steps else None
        if last and last.constant("size" if last.placed else "content") == size:
            return
        if not last or last.placed:
            self._add(Step())

        step = self.steps[-1]
        step.names.update(zip(("size.width", "size.height"), each_side(size)))
        for axis, side, at in zip("xy", SIDES, each_side(offset)):
            step.names[f"content.{axis}"] = at if may_crop else (
                f"{at} if content.{side} <= size.{side} else 1 / 0")

        if fill is None and any(self.mean):
            self.options["zero-fill"] = True
        else:
            step.fill = fill or BLACK

    def multiply(self, factor: float) -> None:
        self.rescale *= factor
        self.mean = [mean * factor for mean in self.mean]
        self.options["type"] = "f32"

    def normalise(self, mean: Sequence[float], std: Sequence[float]) -> None:
        if "zero-fill" in self.options:
            refuse(self.owner, "it normalises again after it has padded "
                   "normalised values")
        if not all(std):
            refuse(self.owner, "a standard deviation is 0")
        self.mean = [a + b * c for a, b, c in zip(self.mean, mean, self.std)]
        self.std = [a * b for a, b in zip(self.std, std)]
        self.options["type"] = "f32"

    def reverse_channels(self) -> None:
        self.options["out-format"] = "bgr"
        self.mean.reverse()
        self.std.reverse()

    def tile(self, size: tuple[int, int], overview: str,
             when: str | None = None) -> None:
        self.options.update(tile="{}x{}".format(*size), overview=overview)
        if when:
            self.steps[-1].names["overview"] = when

    def text(self) -> str:
        *earlier, last = self.steps or [Step()]
        lines = [f"step{number}.{line}"
                 for number, step in enumerate(earlier, 1)
                 for line in step.lines()]
        lines += last.lines()
        lines += [f"{name} = {value}" for name, value in self.options.items()]
        if self.options["type"] != "u8":
            lines += [f"rescale = {self.rescale!r}",
                      f"mean = {listed(self.mean)}",
                      f"std = {listed(self.std)}"]
        return "\n".join(lines) + "\n"

    def recipe(self) -> Recipe:
        if len(self.steps) > 4:
            refuse(self.owner, f"it takes {len(self.steps)} steps, and a "
                   "recipe has at most 4")
        try:
            return Recipe.parse(self.text())
        except Refused as refusal:
            # The line is of a text that the caller never saw.
            refuse(self.owner, re.sub(r"^line \d+: ", "", str(refusal)))
