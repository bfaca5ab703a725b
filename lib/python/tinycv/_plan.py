# SPDX-License-Identifier: MIT
"""What a recipe makes of a frame, kept for the next frame of that kind."""

from __future__ import annotations

from . import _native
from ._native import SHAPES
from ._placement import Placement, parts_text, placement


class Plan:
    """Its tensor exists only if the recipe has the flag SHAPES."""

    tensor: _native.Tensor | None = None
    placement: Placement | None = None

    def __init__(self, recipe: _native.Recipe, frame: _native.Frame) -> None:
        self.frame = frame
        self.output = recipe.output(frame)
        if recipe.flags & SHAPES:
            self.tensor = recipe.tensor(frame)

    def place(self, recipe: _native.Recipe,
              geometry: _native.Geometry) -> Placement:
        """The placement of the whole frame, or of one of its crops."""
        if not self.tensor:
            return placement(geometry, self.output[:2], self.frame[:2])
        _, size, grid, patches, overview = self.tensor
        count = self.output[-1]
        tiles = recipe.tiles(self.frame, count) if count else []
        return placement(geometry, size, self.frame[:2], grid, patches,
                         parts_text(tiles, overview))


def plan_for(recipe: _native.Recipe, frame: _native.Frame) -> Plan:
    plan: Plan | None = recipe.last_plan
    if plan is None or plan.frame != frame:
        plan = recipe.last_plan = Plan(recipe, frame)
    return plan
