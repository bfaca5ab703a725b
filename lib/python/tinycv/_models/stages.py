# SPDX-License-Identifier: MIT
"""The stages that transformers' image processors share, from their settings."""

from __future__ import annotations

from collections.abc import Callable

from . import sizes
from .pipeline import BLACK, CORNER, CROP_FLOOR, PAD_CENTRED, Pipeline
from .settings import Settings
from .sizes import SHORT

Stage = Callable[[Pipeline, Settings], None]
Rule = Callable[[Settings], str]

SQUARE = "max(content.width, content.height)"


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
