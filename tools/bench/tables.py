# SPDX-License-Identifier: MIT
"""The benchmarks' records as reStructuredText tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import geometric_mean

Row = dict[str, float]
Group = dict[str, Row]
Results = dict[str, Group]

OURS = "tinycv"
PEERS = ("OpenCV", "libyuv", "XNNPACK", "Pillow", "ACL")

# Groups whose cases are alike enough for a mean to say something.
AVERAGED = ("bilinear", "area", "bicubic", "floats", "warp", "blur", "pooling")

# Groups with peers that have tables of their own.
APART = ("camera", "sweep")


def parse(lines: Iterable[str]) -> Results:
    """Each line holds a group, a row, a column and a value, between tabs."""
    results: Results = {}
    for line in lines:
        group, row, column, value = line.split("\t")
        results.setdefault(group, {}).setdefault(row, {})[column] = int(value)
    return results


def table(rows: list[list[str]]) -> str:
    """The first row is the heading; columns after the first are numbers."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = "  ".join("=" * width for width in widths)
    lines = ["  ".join([row[0].ljust(widths[0]),
                        *map(str.rjust, row[1:], widths[1:])]).rstrip()
             for row in rows]
    return "\n".join([rule, lines[0], rule, *lines[1:], rule])


def thousands(value: float | None) -> str:
    """Nanoseconds as microseconds, or instructions in thousands."""
    if value is None:
        return ""
    return f"{value / 1000:.{1 if value < 100_000 else 0}f}"


def lead(row: Row) -> float:
    """How many times as long the best peer takes."""
    return min(row[peer] for peer in PEERS if peer in row) / row[OURS]


def raced(results: Results) -> Results:
    """The groups in which peers took part."""
    return {name: group for name, group in results.items()
            if name not in APART
            and all(row.keys() & PEERS for row in group.values())}


def peer_rows(results: Results, unit: str) -> Iterator[list[str]]:
    rows = [row for group in results.values() for row in group.values()]
    columns = [column for column in (OURS, *PEERS, "memcpy")
               if any(column in row for row in rows)]
    yield [f"Job ({unit})", *columns, "To OpenCV", "Ratio"]
    for title, group in results.items():
        for name, row in group.items():
            yield [name, *(thousands(row.get(column)) for column in columns),
                   f"{row['OpenCV'] / row[OURS]:.1f}" if "OpenCV" in row
                   else "",
                   f"{lead(row):.2f}"]
        if title in AVERAGED and len(group) > 1:
            mean = geometric_mean(map(lead, group.values()))
            yield [f"**{title}: geometric mean**", *[""] * (len(columns) + 1),
                   f"**{mean:.2f}**"]


def exact_lead(row: Row) -> float:
    return row["OpenCV"] / row[OURS]


def scale_first_lead(row: Row) -> float:
    return row["libyuv"] / row["scale-first"]


def lead_rows(groups: list[Group], leads: list[Callable[[Row], float]],
              columns: Sequence[str] = ()) -> Iterator[list[str]]:
    """Some figures of the first group, and each lead in each group."""
    ratios = {name: [of(group[name]) for of in leads for group in groups]
              for name in groups[0]}
    for name, row in groups[0].items():
        yield [name, *(thousands(row[column]) for column in columns),
               *(f"{ratio:.2f}" for ratio in ratios[name])]
    if len(ratios) > 1:
        yield ["**geometric mean**", *[""] * len(columns),
               *(f"**{geometric_mean(column):.2f}**"
                 for column in zip(*ratios.values()))]


def camera_rows(group: Group, unit: str) -> Iterator[list[str]]:
    yield [f"Job ({unit})", "Exact", "OpenCV", "Scale-first", "libyuv",
           "To OpenCV", "To libyuv"]
    yield from lead_rows([group], [exact_lead, scale_first_lead],
                         [OURS, "OpenCV", "scale-first", "libyuv"])


def sweep_rows(group: Group) -> Iterator[list[str]]:
    yield ["Kind", "Cases", "Mean", "Behind", "Worst", "Which is"]
    for kind in sorted({name.split()[0] for name in group}):
        leads = {name.removeprefix(f"{kind} "): exact_lead(row)
                 for name, row in group.items() if name.startswith(kind)}
        worst = min(leads, key=leads.__getitem__)
        yield [kind, str(len(leads)), f"{geometric_mean(leads.values()):.2f}",
               str(sum(ratio < 1 for ratio in leads.values())),
               f"{leads[worst]:.2f}", worst]


def modelled_tables(cores: dict[str, Results]) -> dict[str, str]:
    """Thousands of the first core's cycles, and the lead on each core."""
    first = next(iter(cores.values()))
    made = {}
    rows = [[f"Job (1000 {next(iter(cores))} cycles)", OURS, "Fastest peer",
             *cores]]
    for title, group in raced(first).items():
        for name, own, *ratios in lead_rows(
                [results[title] for results in cores.values()], [lead], [OURS]):
            row = group.get(name, {})
            best = min(row.keys() & PEERS, key=row.__getitem__, default="")
            rows.append([name, own, best, *ratios])
    if rows[1:]:
        made["modelled"] = table(rows)
    if "camera" in first:
        made["modelled camera"] = table([
            [rows[0][0], "Exact", "Scale-first",
             *(f"{core} to {peer}" for peer in PEERS[:2] for core in cores)],
            *lead_rows([results["camera"] for results in cores.values()],
                       [exact_lead, scale_first_lead], [OURS, "scale-first"])])
    return made


def set_rows(group: Group, size: int, heading: str) -> Iterator[list[str]]:
    """Jobs come in sets of one size, and are compared with the first."""
    yield ["Job", "us", heading]
    first = 0.0
    for index, (name, row) in enumerate(group.items()):
        if index % size == 0:
            first = row[OURS]
        yield [name, thousands(row[OURS]),
               f"{row[OURS] / first:.1f}" if index % size else ""]


def thread_rows(group: Group) -> Iterator[list[str]]:
    yield ["Job (us)", "One thread", "Two threads", "Ratio"]
    for name, row in group.items():
        one, two = row[OURS], row["two threads"]
        yield [name, thousands(one), thousands(two), f"{one / two:.2f}"]


def piece_rows(group: Group) -> Iterator[list[str]]:
    yield ["Operation", "Shapes tried", "Longest piece (us)"]
    for name, row in group.items():
        yield [name, f"{row['jobs']:.0f}", thousands(row["longest"])]


def driver_rows(group: Group) -> Iterator[list[str]]:
    yield ["Job: engine (1000 instructions)", "Cost", "Beside user", "p50",
           "p99"]
    jobs = list(dict.fromkeys(name.partition(": ")[0] for name in group))
    for job in jobs:
        for engine in ("user", "cpu", "accel"):
            row = group[f"{job}: {engine}"]
            share = row["cost"] / group[f"{job}: user"]["cost"]
            yield [f"{job}: {engine}", thousands(row["cost"]), f"{share:.3f}",
                   thousands(row["p50"]), thousands(row["p99"])]


def tables(results: Results, unit: str) -> dict[str, str]:
    """A table for the groups with peers, and one for each other group."""
    rows = {
        "camera": lambda group: camera_rows(group, unit),
        "sweep": sweep_rows,
        "threads": thread_rows,
        "turned": lambda group: set_rows(group, 4, "Beside upright"),
        "hinted": lambda group: set_rows(group, 2, "Beside no hint"),
        "growth": lambda group: set_rows(group, 2, "With 10x the pixels"),
        "windows": lambda group: set_rows(group, 2, "With 100x the window"),
        "pieces": piece_rows,
        "driver": driver_rows,
    }
    made = {}
    if with_peers := raced(results):
        made["peers"] = table(list(peer_rows(with_peers, unit)))
    for name, group in results.items():
        if name in rows:
            made[name] = table(list(rows[name](group)))
    return made


def binding_tables(results: Results) -> dict[str, str]:
    peer = "videoconvertscale"
    leads = {name: row[peer] / row[OURS]
             for name, row in results["elements"].items()}
    return {
        "elements": table([
            ["Frame (us)", "tinycvscale", peer, "Ratio"],
            *([name, thousands(row[OURS]), thousands(row[peer]),
               f"{leads[name]:.2f}"]
              for name, row in results["elements"].items()),
            ["**geometric mean**", "", "",
             f"**{geometric_mean(leads.values()):.2f}**"]]),
        "calls": table([["Call", "us"], *(
            [name, thousands(row[OURS])]
            for name, row in results["calls"].items())]),
    }
