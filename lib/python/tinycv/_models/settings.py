# SPDX-License-Identifier: MIT
"""A model's settings, checked as they are read."""

from __future__ import annotations

import errno
import numbers
import reprlib
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from .._errors import from_errno

# By Pillow's number, and by the name in timm and torchvision.
FILTERS = {1: "lanczos", 2: "pillow-bilinear", 3: "bicubic",
           "lanczos": "lanczos", "bilinear": "pillow-bilinear",
           "bicubic": "bicubic"}
SIZE_FORMS = ({"width", "height"}, {"shortest_edge", "longest_edge"},
              {"max_width", "max_height"})
LARGEST = 2**40


def refuse(step: str, why: str) -> NoReturn:
    message = f"{step}: {why}"
    raise from_errno(errno.EOPNOTSUPP, message, message)


def is_number(value: Any) -> bool:
    real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return real and bool(abs(value) <= LARGEST)


class Settings:
    """Only numbers that pass these checks reach a recipe's text."""

    def __init__(self, owner: str, values: Mapping[str, Any]) -> None:
        self.owner = owner
        self.values = dict(values)

    def __getitem__(self, key: str) -> Any:
        value: Any = self.values.get(key)
        return value.tolist() if hasattr(value, "tolist") else value

    def refuse(self, key: str, why: str) -> NoReturn:
        refuse(self.owner, f"{key} is {reprlib.repr(self[key])}, {why}")

    def allow_only(self, known: Collection[str]) -> None:
        for key, value in self.values.items():
            if key not in known and value is not None:
                self.refuse(key, "and tinycv does not know this setting; "
                            "remove it if it does not change the pixels")

    def flag(self, key: str) -> bool:
        if self[key] not in (True, False, None):
            self.refuse(key, "not true or false")
        return bool(self[key])

    def wholes(self, key: str, given: Any, counts: Collection[int],
               least: int = 1) -> list[int]:
        """The numbers in ``given``, which is the value of ``key`` or a part."""
        items = given if isinstance(given, (list, tuple)) else [given]
        if len(items) not in counts:
            self.refuse(key, "which has the wrong number of values")
        if not all(is_number(n) and n == int(n) >= least for n in items):
            self.refuse(key, f"but needs whole numbers from {least}")
        return [int(n) for n in items]

    def whole(self, key: str, least: int = 1) -> int:
        return self.wholes(key, self[key], [1], least)[0]

    def pair(self, key: str) -> tuple[int, int]:
        """(width, height), from one number or from [height, width]."""
        sides = self.wholes(key, self[key], [1, 2])
        return sides[-1], sides[0]

    def positive(self, key: str) -> float:
        if not is_number(self[key]) or self[key] < 1 / LARGEST:
            self.refuse(key, "not a positive number")
        return float(self[key])

    def channels(self, key: str) -> list[float]:
        """A number for each of red, green and blue."""
        given = self[key]
        items = given if isinstance(given, (list, tuple)) else [given]
        if len(items) not in (1, 3) or not all(map(is_number, items)):
            self.refuse(key, "not one number or three")
        return [float(n) for n in items] * (3 // len(items))

    def filter(self, key: str) -> str:
        name = getattr(self[key], "value", self[key])
        if not isinstance(name, (int, str)) or name not in FILTERS:
            self.refuse(key, "and of Pillow's filters tinycv has bilinear (2), "
                        "bicubic (3) and lanczos (1); if other pixels will do, "
                        "choose one, or write a recipe with filter = nearest")
        return FILTERS[name]

    def edges(self, key: str) -> dict[str, int]:
        """A size of transformers, with its older forms brought up to date."""
        given = self[key]
        if isinstance(given, Mapping):
            edges = {name: self.wholes(key, value, [1])[0]
                     for name, value in given.items() if value is not None}
            if not any(edges.keys() <= names for names in SIZE_FORMS):
                self.refuse(key, "which is no form of size that tinycv knows")
            return edges
        if (key == "size" and is_number(given)
                and not self.flag("default_to_square")):
            edges = {"shortest_edge": self.whole(key)}
            if self["max_size"] is not None:
                edges["longest_edge"] = self.whole("max_size")
            return edges
        return dict(zip(("width", "height"), self.pair(key)))

    def edge(self, key: str, name: str) -> int:
        edges = self.edges(key)
        if name not in edges:
            self.refuse(key, f"which lacks {name}")
        return edges[name]

    def box(self, key: str) -> tuple[int, int]:
        return self.edge(key, "width"), self.edge(key, "height")
