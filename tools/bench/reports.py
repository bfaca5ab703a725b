# SPDX-License-Identifier: MIT
"""What each benchmark prints, and what it gives the manual and the README."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import methodcaller

from tools.bench.results import (OURS, Group, Results, cold, sizes,
                                 source_pixels)
from tools.bench.tables import (PEERS, Summary, case_table, lead, spread,
                                summary_table, table, thousands)

# The README's columns.
TIMED, MODELLED = "x86-64, timed", "Cortex-A55, modelled"
AVX2_ALONE = ", with AVX2 alone"

# The sweep names each case below this ratio whose source has such sides.
SWEEP_FLOOR, SWEEP_SIDE = 0.9, 64

# Groups whose cases come in sets of a size, each compared with its first.
SETS = {"turned": (4, "upright"), "hinted": (2, "no hint"),
        "growth": (2, "a tenth of the pixels"),
        "windows": (2, "a hundredth of the window")}


def is_mild_nv12(name: str) -> bool:
    (width, _), (side, _) = sizes(name)
    return "NV12" in name and side <= width <= 4 * side


RACED = [
    Summary("Camera frame to a letterbox", "camera", ["OpenCV"]),
    Summary("Letterbox from NV12, at ratios of 1 to 4", "camera", ["OpenCV"],
            takes=is_mild_nv12),
    Summary("Camera frame to a letterbox, scaled first", "camera", ["libyuv"],
            "scale-first"),
    Summary("Bilinear resize", "bilinear"),
    Summary("Area resize", "area"),
    Summary("Bilinear resize of f32", "floats"),
    Summary("Warp", "warp"),
    Summary("Blur", "blur"),
    Summary("Pooling", "pooling"),
    Summary("Nearest, equal size, turn and border", "copies"),
]

STRONGEST = ("zimg", "PyTorch", "torchvision", "Pillow")
OPENCV_ALONE = ("perspective", "remap", "undistort", "bayer")
FILTERED = [
    Summary("DINOv2's input from an RGB picture", "dinov2", STRONGEST),
    Summary("Pillow's three filters on RGB", "rgb", STRONGEST),
    *(Summary(f"Only {name}", "rgb", STRONGEST,
              takes=methodcaller("startswith", name))
      for name in ("pillow-bilinear", "bicubic", "lanczos")),
    Summary("All three, beside other filters", "rgb", ["OpenCV"]),
    Summary("NV12 to a bicubic tensor", "nv12", STRONGEST),
    Summary("NV12 to a bicubic tensor, scaled first", "nv12", STRONGEST,
            "scale-first"),
    Summary("ImageNet's input from a PyTorch tensor", "imagenet", STRONGEST),
    *(Summary(f"Only {name}", "imagenet", STRONGEST,
              takes=methodcaller("startswith", name))
      for name in ("contiguous", "channels-last")),
    Summary("Perspective", "perspective", ["OpenCV"]),
    Summary("Remap", "remap", ["OpenCV"]),
    Summary("Wide-angle frame to an undistorted tensor", "undistort",
            ["OpenCV"]),
    Summary("Undistorted tensor, one map for both", "undistort",
            ["OpenCV, one map"]),
    Summary("Bayer frame to a tensor", "bayer", ["OpenCV"]),
    Summary("12-megapixel JPEG, decoded fast", "jpeg", STRONGEST),
]

ELEMENTS = Summary("`tinycvscale`, warm", "elements", ["videoconvertscale"])


@dataclass
class Report:
    # Printed, and kept nowhere.
    details: list[str] = field(default_factory=list)
    # The manual's tables, by the names of their places.
    tables: dict[str, str] = field(default_factory=dict)
    # The README's figures, by the label of a row and the heading of a column.
    headlines: dict[tuple[str, str], str] = field(default_factory=dict)

    def headline(self, summaries: Sequence[Summary], results: Results,
                 column: str, suffix: str = "") -> None:
        for each in summaries:
            if leads := each.leads(results):
                self.headlines[each.label + suffix, column] = spread(leads, 1)

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [*self.details, *self.tables.values()]))


def all_cold(results: Results) -> Results:
    return {title: {name: cold(row) for name, row in group.items()}
            for title, group in results.items()}


def case_tables(results: Results, unit: str,
                peers: Sequence[str] = PEERS) -> list[str]:
    return [case_table(group, f"{title} ({unit})", peers)
            for title, group in results.items()]


def camera_rows(group: Group) -> Iterator[list[str]]:
    yield ["Job (us)", "Warm", "Cold", "To OpenCV", "Scaled first", "To libyuv"]
    for name, both in group.items():
        row = cold(both)
        yield [name, thousands(both[OURS]), thousands(row[OURS]),
               f"{lead(row, ['OpenCV']):.2f}", thousands(row["scale-first"]),
               f"{lead(row, ['libyuv'], 'scale-first'):.2f}"]


def is_sizeable(name: str) -> bool:
    return min(sizes(name)[0]) >= SWEEP_SIDE


def sweep_rows(group: Group) -> Iterator[list[str]]:
    yield ["Kind", "Cases", "Ratio", "Not tiny", f"Below {SWEEP_FLOOR}x",
           "The worst of them"]
    for kind in sorted({name.split()[0] for name in group}):
        leads = {name.removeprefix(f"{kind} "): lead(row)
                 for name, row in group.items() if name.startswith(kind)}
        large = {name: leads[name] for name in filter(is_sizeable, leads)}
        yield [kind, str(len(leads)), spread(list(leads.values())),
               spread(list(large.values())),
               f"{sum(ratio < SWEEP_FLOOR for ratio in large.values())} of "
               f"{len(large)}", min(large, key=large.__getitem__, default="")]


def compared_rows(results: Results) -> Iterator[list[str]]:
    def line(name: str, beside: str, time: float, other: float) -> list[str]:
        return [name, beside, thousands(time), f"{time / other:.2f}"]

    for name, row in results.get("threads", {}).items():
        yield line(name, "one thread", row["two threads"], row[OURS])
    for title, (size, beside) in SETS.items():
        times = [(name, row[OURS])
                 for name, row in results.get(title, {}).items()]
        for index, (name, time) in enumerate(times):
            if index % size:
                yield line(name, beside, time, times[index - index % size][1])


def piece_rows(group: Group) -> list[list[str]]:
    """In two halves, side by side."""
    rows = [[name, f"{row['jobs']:.0f}", thousands(row["longest"])]
            for name, row in group.items()]
    half = (len(rows) + 1) // 2
    return [["Operation", "Shapes", "Longest (us)"] * 2,
            *(left + right for left, right
              in zip_longest(rows[:half], rows[half:], fillvalue=[""] * 3))]


def timed(results: Results, whole: bool) -> Report:
    """Unless the run was whole, a case may lack the one it is compared with."""
    cases = {title: group for title, group in results.items()
             if title not in ("sweep", "pieces")}
    report = Report([*case_tables(cases, "us, warm"),
                     *case_tables(all_cold(cases), "us, cold")])
    if sweep := results.get("sweep"):
        report.details.append(case_table(
            {name: row for name, row in sweep.items()
             if is_sizeable(name) and lead(row) < SWEEP_FLOOR},
            f"sweep, below {SWEEP_FLOOR}x (us)"))
        report.tables["sweep"] = table(list(sweep_rows(sweep)))
    if whole:
        report.tables["camera"] = table(list(camera_rows(results["camera"])))
        report.tables["compared"] = table(
            [["Job", "Beside", "us", "Time"], *compared_rows(results)], 2)
    if "pieces" in results:
        report.tables["pieces"] = table(piece_rows(results["pieces"]))
    report.tables["peers"] = summary_table(
        RACED, {"Warm": cases, "Cold": all_cold(cases)})
    report.headline(RACED, all_cold(cases), TIMED)
    return report


def filtered(widest: Results, avx2: Results | None) -> Report:
    report = Report()
    columns = {}
    for title, suffix, results in (("", "", widest),
                                   ("AVX2, ", AVX2_ALONE, avx2)):
        if results:
            for name, each in (("warm", results), ("cold", all_cold(results))):
                report.details += [
                    case_table(group, f"{kind} (us, {title}{name})",
                               ["OpenCV"] if kind in OPENCV_ALONE
                               else STRONGEST)
                    for kind, group in each.items()]
                columns[title + name if title else name.title()] = each
            report.headline(FILTERED, all_cold(results), TIMED, suffix)
    report.tables["filters"] = summary_table(FILTERED, columns)
    return report


def pixel_rows(cores: Mapping[str, Results]) -> Iterator[list[str]]:
    ways = {OURS: "", "scale-first": ", scaled first"}
    yield ["Job (cycles for each source pixel)",
           *(core + suffix for suffix in ways.values() for core in cores)]
    for name, row in next(iter(cores.values()))["filters"].items():
        yield [name.replace(" letterbox", ""), *(
            f"{results['filters'][name][way] / source_pixels(name):.1f}"
            if way in row else ""
            for way in ways for results in cores.values())]


def modelled(cores: Mapping[str, Results]) -> Report:
    report = Report([text for core, results in cores.items()
                     for text in case_tables(results, f"1000 {core} cycles")])
    if "filters" in cores["A55"]:
        report.tables["modelled filters"] = table(list(pixel_rows(cores)))
    report.tables["modelled"] = summary_table(RACED, cores)
    report.headline(RACED, cores["A55"], MODELLED)
    return report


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


def driver(results: Results) -> Report:
    return Report(tables={
        "driver": table(list(driver_rows(results["driver"])))})


def bindings(results: Results) -> Report:
    report = Report(tables={
        "elements": case_table(results["elements"], "Frame (us)",
                               ELEMENTS.peers),
        "calls": table([["Call", "us"], *(
            [name, thousands(row[OURS])]
            for name, row in results["calls"].items())])})
    report.headline([ELEMENTS], results, TIMED)
    return report
