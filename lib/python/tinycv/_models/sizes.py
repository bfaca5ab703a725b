# SPDX-License-Identifier: MIT
"""Rules for the size that a picture is scaled to, as formulas.

Each keeps the order in which its models multiply and divide, since another
order rounds to another pixel on some frames.
"""

from __future__ import annotations

from collections.abc import Sequence

SHORT, LONG = "min(width, height)", "max(width, height)"


def fixed(width: int, height: int) -> str:
    return f"content.width = {width}\ncontent.height = {height}"


def adjusted(rule: str, formula: str) -> str:
    """The formula goes on from the rule's result, which it calls scaled_$."""
    return f"{rule.replace('content.', 'scaled_')}\ncontent.$ = {formula}"


def rounded_up(rule: str, multiple: int) -> str:
    return adjusted(rule, f"ceil(scaled_$ / {multiple}) * {multiple}")


def rounded_down(rule: str, multiple: int) -> str:
    return adjusted(rule, f"scaled_$ // {multiple} * {multiple}")


def short_side(length: int) -> str:
    return f"content.$ = int({length} * $ / {SHORT})"


def short_side_then_limit(length: int, most: int) -> str:
    """The limit applies to sides that are whole already."""
    long = "max(scaled_width, scaled_height)"
    return adjusted(short_side(length),
                    f"int(min({most}, {long}) * scaled_$ / {long})")


def short_side_within(length: int, most: int, kept: str = "short") -> str:
    """The frame is left as it is if the side ``kept`` has the new length."""
    return f"""
        short = {SHORT}
        long = {LONG}
        exact = {most} * short / long if long / short * {length} > {most}
            else {length}
        content.$ = $ if {kept} == short and short == round(exact)
            else round(exact) if $ == short else int(exact * $ / short)"""


def short_side_to_nearest(length: int, most: int) -> str:
    return f"""
        first_$ = {length} if $ == {SHORT} else {length} / {SHORT} * $
        shrink = min(1, {most} / max(first_width, first_height))
        content.$ = int(shrink * first_$ + 0.5)"""


def inside(width: int, height: int, enlarge: bool = True) -> str:
    most = "" if enlarge else ", 1"
    return f"""
        scale = min({width} / width, {height} / height{most})
        content.$ = int($ * scale)"""


def between(width: int, height: int, weight: float) -> str:
    """Covers the box at a weight of 0, and lies inside it at 1."""
    ratios = f"width / {width}, height / {height}"
    return f"""
        ratio = max({ratios}) * {weight!r} + min({ratios}) * {1 - weight!r}
        content.$ = round($ / ratio)"""


def least_change(width: int, height: int, multiple: int, keep: bool) -> str:
    """With ``keep``, both sides take the scale that is nearer to 1."""
    if not (keep or width % multiple or height % multiple):
        return fixed(width, height)
    scale = ("(scale_width if abs(1 - scale_width) < abs(1 - scale_height) "
             "else scale_height)" if keep else "scale_$")
    return f"""
        scale_width = {width} / width
        scale_height = {height} / height
        content.$ = round({scale} * $ / {multiple}) * {multiple}"""


def long_side_to_even(length: int) -> str:
    return f"""
        aspect = width / height
        other = int({length} / aspect if width >= height else {length} * aspect)
        even = max(other + other % 2, 1)
        content.width = {length} if width >= height else even
        content.height = even if width >= height else {length}"""


def sides_between(least: int, most: int) -> str:
    return f"""
        aspect = width / height
        content.width = max({least}, width if {LONG} <= {most}
            else {most} if width >= height else int({most} * aspect))
        content.height = max({least}, height if {LONG} <= {most}
            else {most} if height > width else int({most} / aspect))"""


def thumbnail(width: int, height: int) -> str:
    return f"""
        most_width = min(width, {width})
        most_height = min(height, {height})
        content.width = int(width * most_height / height) if height > width
            else most_width
        content.height = int(height * most_width / width) if width > height
            else most_height"""


def area_between(least: int, most: int, unit: int, frames: int = 1,
                 start: str = "start_$ = $") -> str:
    """The nearest multiples of a unit, unless their area is out of bounds."""
    return f"""
        {start}
        given = {frames} * start_width * start_height
        near_$ = round(start_$ / {unit}) * {unit}
        area = {frames} * near_width * near_height
        less_$ = floor(start_$ / sqrt(given / {most}) / {unit}) * {unit}
        more_$ = ceil(start_$ * sqrt({least} / given) / {unit}) * {unit}
        content.$ = max(less_$, {unit}) if area > {most}
            else more_$ if area < {least} else near_$"""


def halved(least: int, most: int, unit: int) -> str:
    """Half the size at which the sides would lie between two lengths."""
    return f"""
        lift = max(1, {least} / {SHORT})
        scale = {most} / {LONG} if {LONG} * lift > {most} else lift
        near_$ = max(1, round($ // 2 * scale / {unit})) * {unit}
        excess = max(1, max(near_width, near_height) / {most})
        content.$ = max(1, floor(near_$ / excess / {unit})) * {unit}"""


def padded_units_between(least: int, most: int, unit: int) -> str:
    """Also gives canvas_$, which holds between so many whole units."""
    def across(rows: str) -> str:
        return f"ceil(max(1, floor(width * {rows} / height)) / {unit})"

    return f"""
        units_$ = ceil($ / {unit})
        lift = sqrt({least * unit**2} / (width * height))
        more_$ = ceil(ceil($ * lift) / {unit})
            if units_width * units_height < {least} else units_$
        rows = floor(bisect(0, height + 1, 0.5, {across('floor(candidate)')}
            * ceil(floor(candidate) / {unit}) <= {most}))
        less_width = {across('rows')}
        less_height = max(1, ceil(rows / {unit}))
        canvas_$ = {unit} * (less_$ if more_width * more_height > {most}
            else more_$)
        fit = min(canvas_width / width, canvas_height / height)
        scale = fit if width * height < {least * unit**2} else min(fit, 1)
        content.$ = max(1, min(canvas_$, floor($ * scale)))"""


def most_patches(count: int, patch: int) -> str:
    """The largest scale, to within 1e-5, at which the patches are so few."""
    return f"""
        patches_$ = ceil($ * candidate / {patch})
        scale = bisect({1e-5 / 10!r}, 100, 1e-5,
            patches_width * patches_height <= {count})
        content.$ = ceil($ * scale / {patch}) * {patch}"""


def most_units(count: int, unit: int) -> str:
    """Scales to the area of so many units, and rounds down to at least one."""
    return f"""
        scale = sqrt({count * unit**2} / (width * height))
        units_$ = floor(scale * $ / {unit})
        content.$ = {unit} * (units_$ if units_width and units_height
            else min(floor($ / {SHORT}), {count}))"""


def whole_tiles(tile: int) -> str:
    return f"""
        aspect = width / height
        long = ceil({LONG} / {tile}) * {tile}
        other = int(long / aspect if width >= height else long * aspect)
        short = ceil(other / {tile}) * {tile}
        content.width = long if width >= height else short
        content.height = short if width >= height else long"""


def picked(name: str, index: str, sizes: Sequence[Sequence[int]]) -> str:
    widths, heights = (", ".join(map(str, side)) for side in zip(*sizes))
    return f"""
        {name}_width = pick({index}, {widths})
        {name}_height = pick({index}, {heights})"""


def best_canvas(canvases: Sequence[Sequence[int]]) -> str:
    """Also gives canvas_$: the smallest of those that keep the most pixels."""
    weight = max(width * height for width, height in canvases)
    return f"""
        {picked('trial', 'candidate', canvases)}
        fit = min(trial_width / width, trial_height / height)
        kept = min(int(width * fit) * int(height * fit), width * height)
        choice = best({len(canvases)},
            kept * {weight} - trial_width * trial_height)
        {picked('canvas', 'choice', canvases)}
        scale = min(canvas_width / width, canvas_height / height)
        tight = canvas_width / width < canvas_height / height
        content.width = canvas_width if tight
            else min(ceil(width * scale), canvas_width)
        content.height = min(ceil(height * scale), canvas_height) if tight
            else canvas_height"""


def closest_grid(least: int, most: int, width: int, height: int) -> str:
    """Stretches to the grid of such tiles whose shape is nearest the frame's.

    Of equals, the largest wins of which the frame fills over half, or else the
    smallest. So the grids are tried twice: downwards on that condition, and
    then upwards. The result is also grid_$, in tiles.
    """
    grids = sorted(((across, down) for across in range(1, most + 1)
                    for down in range(1, most // across + 1)
                    if across * down >= least), key=lambda g: g[0] * g[1])
    count = len(grids)
    return f"""
        index = {count - 1} - candidate if candidate < {count}
            else candidate - {count}
        {picked('trial', 'index', grids)}
        allowed = candidate >= {count} or
            2 * width * height > {width * height} * trial_width * trial_height
        turn = best({2 * count},
            -abs(width / height - trial_width / trial_height) if allowed
            else -1e9)
        choice = {count - 1} - turn if turn < {count} else turn - {count}
        {picked('grid', 'choice', grids)}
        content.width = grid_width * {width}
        content.height = grid_height * {height}"""
