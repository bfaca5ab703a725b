# SPDX-License-Identifier: MIT
"""Ratios to peers, and tables of them in reStructuredText."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from tools.bench.results import COLD, OURS, Group, Results, Row

PEERS = ("OpenCV", "libyuv", "XNNPACK", "ACL")


def table(rows: Sequence[Sequence[str]], texts: int = 1) -> str:
    """The first row is the heading. Columns after the texts are numbers."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = "  ".join("=" * width for width in widths)
    lines = ["  ".join([*map(str.ljust, row[:texts], widths),
                        *map(str.rjust, row[texts:], widths[texts:])]).rstrip()
             for row in rows]
    return "\n".join([rule, lines[0], rule, *lines[1:], rule])


def thousands(value: float | None) -> str:
    """Nanoseconds as microseconds, or instructions in thousands."""
    if value is None:
        return ""
    return f"{value / 1000:.{1 if value < 100_000 else 0}f}"


def lead(row: Row, peers: Sequence[str] = PEERS, ours: str = OURS) -> float:
    """How many times as long the fastest of those peers takes."""
    return min(row[peer] for peer in peers if peer in row) / row[ours]


def spread(leads: Sequence[float], digits: int = 2) -> str:
    """The geometric mean, with the worst case after it."""
    if not leads:
        return ""
    mean = f"{geometric_mean(leads):.{digits}f}x"
    return f"{mean} ({min(leads):.{digits}f}x)" if leads[1:] else mean


@dataclass(frozen=True)
class Summary:
    """Cases that are alike enough for a mean to say something."""

    label: str
    group: str
    peers: Sequence[str] = PEERS
    ours: str = OURS
    takes: Callable[[str], bool] = bool

    def rows(self, results: Results) -> list[Row]:
        return [row for name, row in results.get(self.group, {}).items()
                if self.takes(name) and self.ours in row]

    def leads(self, results: Results) -> list[float]:
        return [lead(row, self.peers, self.ours) for row in self.rows(results)]


def summary_table(summaries: Sequence[Summary],
                  columns: Mapping[str, Results]) -> str:
    """Those that have cases in the results of the first column."""
    lines = [["Job", "Beside", "Cases", *columns]]
    for each in summaries:
        if rows := each.rows(next(iter(columns.values()))):
            lines.append([
                each.label, ", ".join(peer for peer in each.peers if
                                      any(peer in row for row in rows)),
                str(len(rows)),
                *(spread(each.leads(results)) for results in columns.values())])
    return table(lines, 2) if lines[1:] else ""


def case_table(group: Group, heading: str, peers: Sequence[str] = PEERS) -> str:
    """Every contender's figure in each case, but for the cold ones."""
    columns = sorted(
        {column: None for row in group.values() for column in row
         if not column.startswith(COLD)},
        key=lambda column: (column != OURS, column == "memory"))
    if not columns:
        return ""
    return table([[heading, *columns, "Ratio"], *(
        [name, *(thousands(row.get(column)) for column in columns),
         f"{lead(row, peers):.2f}" if row.keys() & peers else ""]
        for name, row in group.items())])
