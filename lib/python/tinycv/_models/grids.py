# SPDX-License-Identifier: MIT
"""The stages of the image processors that cut patches or tiles."""

from __future__ import annotations

import math

from . import sizes
from .pipeline import BLACK, CORNER, PAD_CENTRED, Pipeline
from .settings import Settings
from .sizes import LONG, SHORT
from .stages import Stage, resize, scaling, when

# With more, the list of grids would not fit in a step's formulas.
MOST_GRID_TILES = 48


def unit(s: Settings) -> int:
    return s.whole("patch_size") * s.whole("merge_size")


def pixel_bounds(s: Settings) -> tuple[int, int]:
    """These models count pixels in what others call edges."""
    least, most = (s.edge("size", edge) if s[key] is None else s.whole(key)
                   for key, edge in (("min_pixels", "shortest_edge"),
                                     ("max_pixels", "longest_edge")))
    return least, most


def ignore_resample(out: Pipeline, s: Settings) -> None:
    s.values["resample"] = "bicubic"


@scaling
def to_area(s: Settings) -> str:
    return sizes.area_between(*pixel_bounds(s), unit(s))


@scaling
def to_area_of_frames(s: Settings) -> str:
    return sizes.area_between(
        *pixel_bounds(s), unit(s), s.whole("temporal_patch_size"),
        f"start_$ = int($ * max({unit(s)} / {SHORT}, 1))")


@scaling
def to_area_from_one_unit(s: Settings) -> str:
    least = unit(s)
    return sizes.area_between(*pixel_bounds(s), least, start=f"""
        tall = max(height, {least})
        wide = round(width * tall / height)
        start_width = max(wide, {least})
        start_height = round(tall * start_width / wide)""")


@scaling
def to_half(s: Settings) -> str:
    least, most = (round(math.sqrt(area)) for area in pixel_bounds(s))
    return sizes.halved(least, most, unit(s))


@when("do_resize")
def fit_tokens(out: Pipeline, s: Settings) -> None:
    out.resize(s.filter("resample"), sizes.padded_units_between(
        s.whole("min_image_tokens"), s.whole("max_image_tokens"), unit(s)))
    out.place("canvas_$", CORNER, BLACK)


def patches(out: Pipeline, s: Settings) -> None:
    """Planar, row by row."""
    out.options.update(patch=s.whole("patch_size"), type="f32",
                       repeat=s.whole("temporal_patch_size"))


def merge(out: Pipeline, s: Settings) -> None:
    out.options["merge"] = s.whole("merge_size")


def interleave(out: Pipeline, s: Settings) -> None:
    if s.whole("temporal_patch_size") != 1:
        s.refuse("temporal_patch_size", "which repeats each value in place")
    out.options["planar"] = False


def patches_up_to_count(out: Pipeline, s: Settings) -> None:
    count, patch = s.whole("max_num_patches"), s.whole("patch_size")
    scaling(lambda s: sizes.most_patches(count, patch))(out, s)
    out.options.update({"patch": patch, "patch-count": count, "planar": False})


def patches_up_to_tokens(out: Pipeline, s: Settings) -> None:
    tokens, patch = s.whole("max_soft_tokens"), s.whole("patch_size")
    pool = s.whole("pooling_kernel_size")
    scaling(lambda s: sizes.most_units(tokens, pool * patch))(out, s)
    out.options.update({"patch": patch, "patch-count": tokens * pool**2,
                        "planar": False})


def stretch_to_tiles(out: Pipeline, s: Settings) -> None:
    tile = s.edge("max_image_size", "longest_edge")
    filter = s.filter("resample")
    if not s.flag("do_image_splitting"):
        out.resize(filter, sizes.fixed(tile, tile))
        return
    out.resize(filter, sizes.whole_tiles(tile))
    # The overview is made from the stretched picture, so that has a step.
    out.resize(filter, "content.$ = $")
    out.tile((tile, tile), "last", f"{LONG} > {tile}")


def pad_to_tiles(out: Pipeline, s: Settings) -> None:
    length = s.edges("size").get("shortest_edge")
    tile = (length, length) if length else s.box("size")
    if tile[0] != tile[1]:
        s.refuse("size", "which is not square")
    if s["crop_size"] is not None and s.box("crop_size") != tile:
        s.refuse("crop_size", "not the size, so each tile is scaled again")

    key = "image_grid_pinpoints"
    if not s[key] or not isinstance(s[key], (list, tuple)):
        s.refuse(key, "not a list of sizes")
    canvases = [s.wholes(key, each, [2])[::-1] for each in s[key]]
    if any(side % tile[0] for canvas in canvases for side in canvas):
        s.refuse(key, f"not multiples of the size, {tile[0]}, so the last "
                 "tiles are scaled again")
    out.resize(s.filter("resample"), sizes.best_canvas(canvases))
    out.place("canvas_$", PAD_CENTRED, BLACK)
    out.tile(tile, "first")


def closest_grid(overview: str) -> Stage:
    def stage(out: Pipeline, s: Settings) -> None:
        if not s.flag("crop_to_patches") or s.whole("max_patches") == 1:
            resize(out, s)
            return
        least, most = s.whole("min_patches"), s.whole("max_patches")
        if not least <= most <= MOST_GRID_TILES:
            s.refuse("max_patches", f"not from {least} to {MOST_GRID_TILES}")
        for key in ("use_covering_area_grid", "do_center_crop"):
            if s.flag(key):
                s.refuse(key, "which a recipe cannot do with crop_to_patches")
        out.resize(s.filter("resample"),
                   sizes.closest_grid(least, most, *s.box("size")))
        out.tile(s.box("size"), overview, "grid_width * grid_height > 1")
    return stage
