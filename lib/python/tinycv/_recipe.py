# SPDX-License-Identifier: MIT
"""An operation with its options, apart from any image."""

from __future__ import annotations

import os
import pathlib
import shutil
from collections.abc import Iterable
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import misuse
from ._job import apply
from ._map import Map
from ._memory import Array
from ._options import CallOptions, Path
from ._placement import Placement

if TYPE_CHECKING:
    from typing_extensions import Unpack

CALL_KEYWORDS = frozenset(CallOptions.__annotations__)
# The operations whose results can be mapped back to their frames.
PLACING = ("letterbox", "warp", "undistort")


def unexpected(function: str, keywords: Iterable[str]) -> TypeError:
    return TypeError(f"{function}() got an unexpected keyword argument "
                     f"{min(keywords)!r}")


def update(native: _native.Recipe, keywords: dict[str, Any]) -> dict[str, Any]:
    """Sets those that are its options, and returns the others."""
    if "map" in keywords and native.operation == "remap":
        given = keywords.pop("map")
        if given is not None and not isinstance(given, Map):
            given = Map(given)
        native.set_map(given)
    return native.update(keywords)


def prepare(function: str, operation: str,
            keywords: dict[str, Any]) -> tuple[_native.Recipe, dict[str, Any]]:
    """The recipe that a function's keywords make, and those that remain."""
    base = keywords.pop("recipe", None)
    if base is None:
        native = _native.Recipe(operation)
    elif not isinstance(base, Recipe):
        native = _native.Recipe(operation, path=os.fsencode(base))
    elif base.operation == operation:
        native = base._native.copy()
    else:
        raise misuse(f"the recipe is for {base.operation}, not for {operation}")
    rest = update(native, keywords)
    if rest and not rest.keys() <= CALL_KEYWORDS:
        raise unexpected(function, rest.keys() - CALL_KEYWORDS)
    return native, rest


class Recipe:
    """An operation with its options, to apply to any image or to save.

    It cannot be changed, and can be compared and pickled. ``str()`` gives the
    text of its file.

    :param operation: The name of one of this module's operations.
    :param options: That function's arguments, but for the input's.
    """

    __module__ = "tinycv"

    def __init__(self, operation: str = "letterbox", **options: Any) -> None:
        self._adopt("Recipe", _native.Recipe(operation), options)

    def _adopt(self, function: str, native: _native.Recipe,
               options: dict[str, Any]) -> Recipe:
        rest = update(native, options)
        if rest:
            raise unexpected(function, rest)
        native.check()
        self._native = native
        return self

    @classmethod
    def load(cls, path: Path, operation: str | None = None,
             **options: Any) -> Recipe:
        """Read a recipe file.

        :param operation: What it has to be for. A file that does not say is for
            this, or else for letterbox.
        :param options: These override the file's.
        """
        return cls.__new__(cls)._adopt(
            "Recipe.load", _native.Recipe(operation, path=os.fsencode(path)),
            options)

    @classmethod
    def parse(cls, text: str | bytes, operation: str | None = None,
              **options: Any) -> Recipe:
        """Read the text of a recipe file, as :meth:`load` does."""
        data = (text.encode(errors="replace") if isinstance(text, str)
                else bytes(memoryview(text)))
        return cls.__new__(cls)._adopt(
            "Recipe.parse", _native.Recipe(operation, text=data), options)

    @classmethod
    def from_model(cls, model: object) -> Recipe:
        """The recipe that makes the tensor that a model was trained on.

        What cannot be matched exactly is refused, with the name of the step.

        :param model: An image processor of transformers, its
            ``preprocessor_config.json`` or its folder; a timm configuration or
            transform; or torchvision's ``Compose`` or ``weights.transforms()``.
        """
        from ._models import from_model
        return from_model(model)

    def save(self, path: Path) -> None:
        """Write a recipe file, which states every option but a remap's map.

        A failure leaves an existing file as it was.
        """
        target = pathlib.Path(path).resolve()
        if os.path.exists(path) and not os.path.isfile(path):
            pathlib.Path(path).write_text(str(self))
            return
        with TemporaryDirectory(dir=target.parent) as folder:
            new = pathlib.Path(folder, target.name)
            new.write_text(str(self))
            if target.exists():
                # A rename alone would bypass its write protection.
                target.open("a").close()
                shutil.copymode(target, new)
            new.replace(target)

    @property
    def operation(self) -> str:
        """Such as "letterbox"."""
        return self._native.operation

    def __call__(self, array: Any, **options: Unpack[CallOptions]
                 ) -> tuple[Array, Placement | None]:
        """The result, and the placement of a letterbox, warp or undistort."""
        if not options.keys() <= CALL_KEYWORDS:
            raise unexpected("recipe", options.keys() - CALL_KEYWORDS)
        return apply(self._native, array, options, self.operation in PLACING)

    def __str__(self) -> str:
        return self._native.text()

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Recipe)
                and self.__getstate__() == other.__getstate__())

    def __hash__(self) -> int:
        return hash(str(self))

    def __getstate__(self) -> tuple[str, Map | None]:
        return str(self), self._native.map

    def __setstate__(self, state: tuple[str, Map | None]) -> None:
        self._native = _native.Recipe(None, text=state[0].encode())
        update(self._native, {"map": state[1]})
