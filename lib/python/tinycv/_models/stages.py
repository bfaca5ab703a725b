# SPDX-License-Identifier: MIT
"""The stages of transformers' image processors, from their settings."""

from __future__ import annotations

import math
from collections.abc import Callable

from . import sizes
from .pipeline import BLACK, CORNER, CROP_FLOOR, PAD_CENTRED, Pipeline
from .settings import Settings
from .sizes import LONG, SHORT

Stage = Callable[[Pipeline, Settings], None]
Rule = Callable[[Settings], str]

SQUARE = "max(content.width, content.height)"
# More grids than these tiles allow do not fit in a step's formulas.
MOST_GRID_TILES = 48


def when(key: str) -> Callable[[Stage], Stage]:
    def decorate(stage: Stage) -> Stage:
        return lambda out, s: stage(out, s) if s.flag(key) else None
    return decorate


def scaling(rule: Rule) -> Stage:
    """The stage that resizes by a rule."""
    return when("do_resize")(
        lambda out, s: out.resize(s.filter("resample"), rule(s)))


def colour(s: Settings, key: str, scale: int = 1) -> list[int]:
    levels = [int(value * scale) for value in s.channels(key)]
    if not 0 <= min(levels) <= max(levels) <= 255:
        s.refuse(key, "which is no colour for the padding")
    return levels


# Resizing


def usual_size(s: Settings) -> str:
    edges = s.edges("size")
    if "shortest_edge" in edges and "longest_edge" in edges:
        return sizes.short_side_within(edges["shortest_edge"],
                                       edges["longest_edge"])
    if "shortest_edge" in edges:
        return sizes.short_side(edges["shortest_edge"])
    if "max_height" in edges:
        return sizes.inside(s.edge("size", "max_width"), edges["max_height"])
    return sizes.fixed(*s.box("size"))


resize = scaling(usual_size)


@scaling
def resize_up_to_divisor(s: Settings) -> str:
    divisor = s.whole("size_divisor", 0)
    if s["size_divisibility"] not in (None, divisor):
        s.refuse("size_divisibility", "which transformers no longer reads; "
                 "rename it size_divisor")
    rule = usual_size(s)
    return sizes.rounded_up(rule, divisor) if divisor else rule


@scaling
def resize_down_to_divisor(s: Settings) -> str:
    return "content.$ = $ // {0} * {0}".format(s.whole("size_divisor"))


@scaling
def resize_down_to_16(s: Settings) -> str:
    edges = s.edges("size")
    if "longest_edge" not in edges:
        return usual_size(s)
    return sizes.rounded_down(sizes.short_side_within(
        s.edge("size", "shortest_edge"), edges["longest_edge"], "height"), 16)


@scaling
def resize_like_detection(s: Settings) -> str:
    length = s.edge("size", "shortest_edge")
    return sizes.rounded_down(
        sizes.short_side_to_nearest(length, int(1333 / 800 * length)),
        s.whole("size_divisor"))


@scaling
def resize_by_256_over_224(s: Settings) -> str:
    length = s.edges("size").get("shortest_edge")
    return (sizes.short_side(int(256 / 224 * length)) if length
            else usual_size(s))


@scaling
def resize_by_crop_pct(s: Settings) -> str:
    if s["crop_pct"] is None:
        return usual_size(s)
    length = s.edges("size").get("shortest_edge")
    box = (length, length) if length else s.box("size")
    width, height = (int(side / s.positive("crop_pct")) for side in box)
    return (sizes.short_side(width) if box[0] == box[1]
            else sizes.fixed(width, height))


@when("do_resize")
def crop_or_stretch_from_384(out: Pipeline, s: Settings) -> None:
    length = s.edge("size", "shortest_edge")
    out.resize(s.filter("resample"),
               sizes.fixed(length, length) if length >= 384 else
               sizes.short_side(int(length / s.positive("crop_pct"))))
    out.place((length, length), CROP_FLOOR, BLACK)


@scaling
def resize_least(s: Settings) -> str:
    return sizes.least_change(*s.box("size"), s.whole("ensure_multiple_of"),
                              s.flag("keep_aspect_ratio"))


@scaling
def resize_long_side(s: Settings) -> str:
    length = s.edge("size", "longest_edge")
    return f"content.$ = int($ * ({length} / {LONG}) + 0.5)"


@scaling
def resize_long_side_down(s: Settings) -> str:
    length = s.edges("size").get("longest_edge")
    return (f"content.$ = int({length} * ($ / {LONG}))" if length
            else usual_size(s))


@scaling
def resize_long_side_to_even(s: Settings) -> str:
    length = s.edges("size").get("longest_edge")
    if length and length > 4096:
        s.refuse("size", "beyond the 4096 at which the model scales again")
    return sizes.long_side_to_even(length) if length else usual_size(s)


@scaling
def resize_into_square(s: Settings) -> str:
    length = s.edge("size", "height")
    return (f"content.$ = max(round($ * ({length} / {LONG})), "
            f"{s.whole('min_size', 0)})")


@scaling
def resize_between_edges(s: Settings) -> str:
    edges = s.edges("size")
    if "longest_edge" not in edges:
        return usual_size(s)
    return sizes.sides_between(s.edge("size", "shortest_edge"),
                               edges["longest_edge"])


@scaling
def shrink_into_box(s: Settings) -> str:
    return sizes.inside(*s.box("size"), enlarge=False)


@scaling
def shrink_to_whole_patches(s: Settings) -> str:
    length = s.edges("size").get("longest_edge")
    width, height = (length, length) if length else s.box("size")
    across, down = s.box("patch_size")
    return f"""
        patch_width = {across}
        patch_height = {down}
        ratio = max(width / {width}, height / {height}, 1)
        content.$ = ceil(floor($ / ratio) / patch_$) * patch_$"""


def fit_page(out: Pipeline, s: Settings) -> None:
    # As a list, this size alone is [width, height].
    width, height = s.box("size")[::-1 if isinstance(s["size"], list) else 1]
    if s.flag("do_resize"):
        out.resize(s.filter("resample"), sizes.short_side(min(width, height)))
    if s.flag("do_thumbnail"):
        out.resize(s.filter("resample"), sizes.thumbnail(width, height))
    if s.flag("do_pad"):
        out.place((width, height), PAD_CENTRED, BLACK, may_crop=False)


def fit_max_image_size(out: Pipeline, s: Settings) -> None:
    most, least = s.whole("max_image_size"), s.whole("min_image_size", 0)
    out.resize(s.filter("resample"), f"""
        other = max(int({SHORT} * ({most} / {LONG})), {least})
        content.width = {most} if width >= height else other
        content.height = other if width >= height else {most}""")
    out.place((most, most), CORNER, BLACK)


# Cropping and padding


@when("do_center_crop")
def crop(out: Pipeline, s: Settings) -> None:
    out.place(s.box("crop_size"), CROP_FLOOR, BLACK)


@when("do_center_crop")
def crop_to_shortest_edge(out: Pipeline, s: Settings) -> None:
    length = s.edge("crop_size", "shortest_edge")
    out.place((length, length), CROP_FLOOR, BLACK)


@when("do_center_crop")
def crop_in_proportion(out: Pipeline, s: Settings) -> None:
    out.place(tuple(f"int({part} / {whole} * {SHORT})" for part, whole
                    in zip(s.box("size"), s.box("crop_size"))),
              CROP_FLOOR, BLACK)


def pad_always(out: Pipeline, s: Settings) -> None:
    """Without a size, it pads to the largest of a batch: one picture's own."""
    if s["pad_size"] is not None:
        out.place(s.box("pad_size"), CORNER, None, may_crop=False)


pad = when("do_pad")(pad_always)


@when("do_pad")
def pad_to_divisor(out: Pipeline, s: Settings) -> None:
    if s["size_divisor"] is not None:
        out.place("ceil(content.$ / {0}) * {0}".format(s.whole("size_divisor")),
                  PAD_CENTRED, None)


@when("do_pad")
def pad_to_square(out: Pipeline, s: Settings) -> None:
    out.place(SQUARE, PAD_CENTRED, colour(s, "image_mean", 255))


@when("do_pad")
def pad_to_size(out: Pipeline, s: Settings) -> None:
    out.place(s.box("size"), CORNER, colour(s, "padding_value"), may_crop=False)


@when("do_pad")
def pad_to_edges(out: Pipeline, s: Settings) -> None:
    height = s.edge("size", "shortest_edge")
    width = s.edges("size").get("longest_edge", height)
    out.place((f"max(content.$, {width})", f"max(content.$, {height})"),
              CORNER, BLACK)


# Values


@when("do_rescale")
def rescale(out: Pipeline, s: Settings) -> None:
    out.multiply(s.positive("rescale_factor"))
    if s.flag("rescale_offset"):
        out.normalise([1] * 3, [1] * 3)


def normalise(out: Pipeline, s: Settings) -> None:
    """Rescales first."""
    rescale(out, s)
    if s.flag("do_normalize"):
        out.normalise(s.channels("image_mean"), s.channels("image_std"))
    if s.flag("include_top"):
        out.normalise([0] * 3, s.channels("image_std"))


def to_bgr(out: Pipeline, s: Settings) -> None:
    out.reverse_channels()


flip_channels = when("do_flip_channel_order")(to_bgr)


@when("do_convert_rgb")
def over_white(out: Pipeline, s: Settings) -> None:
    out.options["background"] = 255


@when("do_convert_rgb")
def opaque_only(out: Pipeline, s: Settings) -> None:
    s.refuse("do_convert_rgb", "and this model blends transparency with a "
             "rounding of its own; make it false, and give opaque pictures")


# Patches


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
def resize_to_area(s: Settings) -> str:
    return sizes.area_between(*pixel_bounds(s), unit(s))


@scaling
def resize_to_area_of_frames(s: Settings) -> str:
    return sizes.area_between(
        *pixel_bounds(s), unit(s), s.whole("temporal_patch_size"),
        f"start_$ = int($ * max({unit(s)} / {SHORT}, 1))")


@scaling
def resize_to_area_from_one_unit(s: Settings) -> str:
    least = unit(s)
    return sizes.area_between(*pixel_bounds(s), least, start=f"""
        tall = max(height, {least})
        wide = round(width * tall / height)
        start_width = max(wide, {least})
        start_height = round(tall * start_width / wide)""")


@scaling
def resize_to_half(s: Settings) -> str:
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


# Tiles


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
