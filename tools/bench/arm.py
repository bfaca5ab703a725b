# SPDX-License-Identifier: MIT
"""The benchmark for arm64, beside Debian 13's peers: checked and modelled."""

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from tools.bench import model
from tools.bench.results import Results, source_pixels
from tools.build import cache, setup
from tools.build.host import (ARCHES, CPUS, ROOT, Command, Failure, build_dir,
                              clean_environment, output, progress, say)
from tools.build.sysroot import sysroot

# What is modelled, unless other cases are asked for.
CASES = ["filters:", "camera:", "bilinear:", "area:", "pooling:", "copies:",
         "blur RGB 1280x720", "blur gray 1920x1080"]

# QEMU's processors, and what is modelled from the code that each is given. It
# has no Cortex-A55, but its A76 has the same extensions, dot products included.
TRACED = {"cortex-a76": ["A55", "N1", model.INSTRUCTIONS],
          "cortex-a53": ["A53"]}

# A profile leaves out a function with less than this share of the instructions.
LEAST_SHARE = 0.005
FUNCTION_SAMPLES = 8

# For each core, and for instructions, the figures of the cases.
Modelled = dict[str, Results]


def peers() -> Path:
    return sysroot(ARCHES["arm64"], "sysroot-bench", ("trixie",))


def emulator(cpu: str) -> Command:
    # Installing these two would have linked them into the usual folder.
    folders = ":".join(f"/usr/lib/aarch64-linux-gnu/{name}"
                       for name in ("blas", "lapack"))
    return ["qemu-aarch64", "-cpu", cpu, "-L", peers(),
            "-E", f"LD_LIBRARY_PATH={folders}"]


def program(name: str) -> Path:
    return build_dir() / "modelled" / (
        "" if ARCHES["arm64"].native else "arm64") / "bench" / name


def build(*programs: str) -> None:
    setup.require(["bench-arm"])
    output(["make", "-C", ROOT, f"-j{CPUS}", f"O={build_dir()}/modelled",
            "GUEST=arm64", f"PEERS={peers()}", *programs],
           env=clean_environment())


def trace(name: str, cpu: str, cases: Iterable[str],
          code: model.Code) -> tuple[list[list[str]], list[model.Trace]]:
    """The group, row and column of each trace, and the traces."""
    lines, traces = model.trace(emulator(cpu), [program(name), *cases], code)
    if not lines and name == "bench-trace":
        raise Failure("no case has such a name")
    return [line.split("\t")[:3] for line in lines], traces


def measure(name: str, cpu: str, cases: Iterable[str]) -> Modelled:
    code = model.Code()
    labels, traces = trace(name, cpu, cases, code)
    modelled: Modelled = {core: {} for core in TRACED[cpu]}
    for core, results in modelled.items():
        totals = code.totals(traces, core) if traces else []
        for (group, row, column), value in zip(labels, totals, strict=True):
            results.setdefault(group, {}).setdefault(row, {})[column] = value
    return modelled


def measure_peers(cpu: str, group: str, rows: Iterable[str]) -> Modelled:
    """They take minutes, and change only with their cases and their code."""
    cases = [f"{group}: {row}" for row in rows]

    def fill(folder: Path) -> None:
        say(f"Modelling the peers, once: {group}, on a {cpu}")
        (folder / "figures.json").write_text(json.dumps(
            measure("bench-trace-peers", cpu, cases)))

    sources = [path.read_text() for pattern in ("peer_*.c*", "model.py")
               for path in sorted(Path(__file__).parent.glob(pattern))]
    folder = cache.entry("modelled/" + cache.digest(
        cpu, *cases, peers().name, *sources), fill)
    figures: Modelled = json.loads((folder / "figures.json").read_text())
    return figures


def race(cpu: str, cases: list[str]) -> Modelled:
    """Check each contender's output, and then model it."""
    output([*emulator(cpu), program("bench-race"), "-t", "0", "--", *cases])
    modelled = measure("bench-trace", cpu, cases)
    for group, names in modelled[TRACED[cpu][0]].items():
        for core, results in measure_peers(cpu, group, names).items():
            for row, columns in results.get(group, {}).items():
                modelled[core][group][row] |= columns
    return modelled


def run(cases: list[str]) -> Modelled:
    build("bench-race", "bench-trace", "bench-trace-peers")
    with ProcessPoolExecutor(min(CPUS, len(TRACED))) as pool:
        raced = pool.map(race, TRACED, repeat(cases or CASES))
        with progress(lambda: "checking and modelling"):
            return {core: results for modelled in raced
                    for core, results in modelled.items()}


def profile_rows(code: model.Code, whole: model.Trace, core: str,
                 pixels: int) -> Iterator[list[str]]:
    def length(part: model.Trace) -> int:
        return sum(code.length(each) * runs for each, runs in part.items())

    def row(name: str, part: model.Trace, cycles: int) -> list[str]:
        return [name, f"{length(part) / 1000:.1f}", f"{cycles / 1000:.1f}",
                f"{cycles / pixels:.2f}"]

    least = length(whole) * LEAST_SHARE
    parts = {name: part for name, part in code.by_function(whole).items()
             if length(part) >= least}
    cycles = dict(zip(parts, code.totals(list(parts.values()), core,
                                         FUNCTION_SAMPLES)))
    yield row("whole job", whole, code.totals([whole], core)[0])
    for name in sorted(parts, key=cycles.__getitem__, reverse=True):
        yield row(name or "the C library", parts[name], cycles[name])


def profile(cases: list[str], core: str) -> Iterator[list[list[str]]]:
    """For the library alone, a table of each case's cycles by function."""
    build("bench-trace")
    code = model.Code()
    cpu = next(cpu for cpu, cores in TRACED.items() if core in cores)
    for (_, row, column), whole in zip(*trace("bench-trace", cpu, cases, code)):
        yield [[f"{row}: {column}", "1000 instructions", f"1000 {core} cycles",
                "For each source pixel"],
               *profile_rows(code, whole, core, source_pixels(row))]
