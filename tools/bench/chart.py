# SPDX-License-Identifier: MIT
"""A bar chart of the library's lead over its best peer, as SVG."""

import math
from html import escape

from tools.bench.results import OURS, Results
from tools.bench.tables import PEERS, lead, thousands

LABELS, PLOT, MARGIN, ROW, BAR = 300, 380, 50, 20, 14
AHEAD, BEHIND, GRID = "#2166ac", "#b2182b", "#ccc"
TITLE = "The fastest peer's time over tinycv's, and tinycv's time, when cold"


def text(x: float, y: float, anchor: str, words: str) -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">'
            f"{escape(words)}</text>")


def chart(results: Results) -> str:
    """Each case that has peers, but for the camera's, which have a table."""
    leads = [(name, lead(row), row[OURS]) for title, group in results.items()
             for name, row in group.items()
             if title != "camera" and row.keys() & PEERS]
    powers = [0, *(math.log2(ratio) for _, ratio, _ in leads)]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    width, bottom = LABELS + PLOT + 2 * MARGIN, MARGIN + ROW * len(leads)

    def place(ratio: float) -> float:
        return LABELS + PLOT * (math.log2(ratio) - low) / (high - low)

    parts = ['<rect width="100%" height="100%" fill="white"/>',
             text(width / 2, ROW, "middle", TITLE)]
    for ratio in (2.0 ** power for power in range(low, high + 1)):
        parts += [f'<path d="M{place(ratio):.0f} {MARGIN - 5}V{bottom}" '
                  f'stroke="{GRID}"/>',
                  text(place(ratio), MARGIN - 10, "middle", f"{ratio:g}x")]
    for index, (name, ratio, time) in enumerate(leads):
        top = MARGIN + ROW * index
        left, right = sorted((place(1), place(ratio)))
        parts += [text(LABELS - 10, top + BAR - 3, "end", name),
                  f'<rect x="{left:.0f}" y="{top}" width="{right - left:.0f}" '
                  f'height="{BAR}" fill="{AHEAD if ratio >= 1 else BEHIND}"/>',
                  text(right + 5, top + BAR - 3, "start",
                       f"{ratio:.1f}x, {thousands(time)} us")]
    return "\n".join([
        "<!-- SPDX-License-Identifier: MIT -->",
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{bottom + ROW}" font-family="sans-serif" font-size="12">',
        *parts, "</svg>", ""])
