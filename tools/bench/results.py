# SPDX-License-Identifier: MIT
"""The benchmarks' records: a value for a group, a row and a column."""

import re
from collections.abc import Iterable

Row = dict[str, float]
Group = dict[str, Row]
Results = dict[str, Group]

OURS = "tinycv"
COLD = "cold "


def parse(lines: Iterable[str]) -> Results:
    """Each line holds a group, a row, a column and a value, between tabs."""
    results: Results = {}
    for line in lines:
        group, row, column, value = line.split("\t")
        results.setdefault(group, {}).setdefault(row, {})[column] = int(value)
    return results


def cold(row: Row) -> Row:
    """The times on sources that were not in the cache, by contender."""
    return {column.removeprefix(COLD): value for column, value in row.items()
            if column.startswith(COLD)}


def sizes(name: str) -> list[tuple[int, int]]:
    """A row's name gives its source's size, and then any other."""
    return [(int(width), int(height))
            for width, height in re.findall(r"\b(\d+)x(\d+)", name)]


def source_pixels(name: str) -> int:
    width, height = sizes(name)[0]
    return width * height
