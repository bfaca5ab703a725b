# SPDX-License-Identifier: MIT
"""The stages of the image processors that resize in ways of their own."""

from __future__ import annotations

from . import sizes
from .pipeline import BLACK, CORNER, CROP_FLOOR, PAD_CENTRED, Pipeline
from .settings import Settings
from .sizes import LONG, SHORT
from .stages import scaling, usual_size, when


@scaling
def up_to_divisor(s: Settings) -> str:
    divisor = s.whole("size_divisor", 0)
    if s["size_divisibility"] not in (None, divisor):
        s.refuse("size_divisibility", "which transformers no longer reads; "
                 "rename it size_divisor")
    rule = usual_size(s)
    return sizes.rounded_up(rule, divisor) if divisor else rule


@scaling
def short_side_up_to_divisor(s: Settings) -> str:
    return sizes.rounded_up(sizes.short_side(s.edge("size", "shortest_edge")),
                            s.whole("size_divisor"))


@scaling
def down_to_divisor(s: Settings) -> str:
    return "content.$ = $ // {0} * {0}".format(s.whole("size_divisor"))


@scaling
def down_to_16(s: Settings) -> str:
    edges = s.edges("size")
    if "longest_edge" not in edges:
        return usual_size(s)
    return sizes.rounded_down(sizes.short_side_within(
        s.edge("size", "shortest_edge"), edges["longest_edge"], "height"), 16)


@scaling
def like_detection(s: Settings) -> str:
    length = s.edge("size", "shortest_edge")
    return sizes.rounded_down(
        sizes.short_side_to_nearest(length, int(1333 / 800 * length)),
        s.whole("size_divisor"))


@scaling
def by_256_over_224(s: Settings) -> str:
    length = s.edges("size").get("shortest_edge")
    return (sizes.short_side(int(256 / 224 * length)) if length
            else usual_size(s))


@scaling
def by_crop_pct(s: Settings) -> str:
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
def least(s: Settings) -> str:
    return sizes.least_change(*s.box("size"), s.whole("ensure_multiple_of"),
                              s.flag("keep_aspect_ratio"))


@scaling
def long_side(s: Settings) -> str:
    length = s.edge("size", "longest_edge")
    return f"content.$ = int($ * ({length} / {LONG}) + 0.5)"


@scaling
def long_side_down(s: Settings) -> str:
    length = s.edges("size").get("longest_edge")
    return (f"content.$ = int({length} * ($ / {LONG}))" if length
            else usual_size(s))


@scaling
def long_side_to_even(s: Settings) -> str:
    length = s.edges("size").get("longest_edge")
    if length and length > 4096:
        s.refuse("size", "beyond the 4096 at which the model scales again")
    return sizes.long_side_to_even(length) if length else usual_size(s)


@scaling
def into_square(s: Settings) -> str:
    length = s.edge("size", "height")
    return (f"content.$ = max(round($ * ({length} / {LONG})), "
            f"{s.whole('min_size', 0)})")


@scaling
def between_edges(s: Settings) -> str:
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
