# SPDX-License-Identifier: MIT
"""Put a report's figures in the manual and in the README."""

from collections.abc import Mapping

from tools.bench.reports import TIMED, Report
from tools.build.host import ROOT, Failure

PAGE = ROOT / "Documentation/performance.rst"
CHART = PAGE.with_suffix(".svg")
README = ROOT / "README.md"


def with_tables(page: str, tables: Mapping[str, str]) -> str:
    """Replace what lies between ".. measured NAME" and ".. end"."""
    for name, text in tables.items():
        start = f".. measured {name}\n"
        before, found, rest = page.partition(start)
        if not found:
            raise Failure(f"{PAGE} has no line '{start.strip()}'")
        page = f"{before}{start}\n{text}\n\n{rest[rest.index('.. end'):]}"
    return page


def cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")[1:-1]]


def headline_rows(lines: list[str]) -> range:
    """The lines of the README's table of speeds, from its heading on."""
    first = next((n for n, line in enumerate(lines) if TIMED in cells(line)),
                 None)
    if first is None:
        raise Failure(f"{README} has no table with a column '{TIMED}'")
    return range(first, lines.index("", first))


def with_headlines(readme: str, figures: Mapping[tuple[str, str], str]) -> str:
    """The README chooses its rows, and each benchmark fills in its own."""
    lines = readme.split("\n")
    rows = headline_rows(lines)
    heading = cells(lines[rows[0]])
    for number in rows:
        row = cells(lines[number])
        lines[number] = "|" + "".join(
            f" {figures.get((row[0], column), cell)}".rstrip() + " |"
            for column, cell in zip(heading, row, strict=True))
    return "\n".join(lines)


def save(report: Report) -> None:
    PAGE.write_text(with_tables(PAGE.read_text(), report.tables))
    README.write_text(with_headlines(README.read_text(), report.headlines))
