# SPDX-License-Identifier: MIT
"""The benchmark for arm64, beside Debian 13's peers: checked and modelled."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.bench import model
from tools.bench.tables import Results
from tools.build import cache, setup
from tools.build.host import (ARCHES, CPUS, ROOT, Command, Failure, build_dir,
                              clean_environment, output, progress, say)
from tools.build.sysroot import sysroot

# The groups that are modelled, unless others are asked for.
GROUPS = ["bilinear:", "area:", "pooling:", "border:", "camera:"]

# For each core, and for instructions, the figures of the cases.
Modelled = dict[str, Results]


def peers() -> Path:
    return sysroot(ARCHES["arm64"], "sysroot-bench", ("trixie",))


def emulator() -> Command:
    # Installing these two would have linked them into the usual folder.
    folders = ":".join(f"/usr/lib/aarch64-linux-gnu/{name}"
                       for name in ("blas", "lapack"))
    return ["qemu-aarch64", "-cpu", "cortex-a53", "-L", peers(),
            "-E", f"LD_LIBRARY_PATH={folders}"]


def program(name: str) -> Path:
    return build_dir() / "modelled" / (
        "" if ARCHES["arm64"].native else "arm64") / "bench" / name


def build() -> None:
    setup.require(["bench-arm"])
    output(["make", "-C", ROOT, f"-j{CPUS}", f"O={build_dir()}/modelled",
            "GUEST=arm64", f"PEERS={peers()}", "bench-race", "bench-trace"],
           env=clean_environment())


def measure(side: str, cases: list[str], cores: Iterable[str]) -> Modelled:
    code = model.Code()
    lines, traces = model.trace(
        emulator(), [program("bench-trace"), side, *cases], code)
    if not lines and side == "ours":
        raise Failure("no case has such a name")
    modelled: Modelled = {core: {} for core in cores}
    with ThreadPoolExecutor(CPUS) as pool:
        totals = pool.map(lambda core: code.totals(traces, core), modelled)
    for results, values in zip(modelled.values(), totals):
        for line, value in zip(lines, values, strict=True):
            group, row, column, _ = line.split("\t")
            results.setdefault(group, {}).setdefault(row, {})[column] = value
    return modelled


def measure_peers(cases: list[str]) -> Modelled:
    """They take minutes, and change only with the benchmark itself."""
    def fill(folder: Path) -> None:
        say("Modelling the peers, once")
        (folder / "figures.json").write_text(json.dumps(
            measure("peers", cases, [*model.CORES, model.INSTRUCTIONS])))

    sources = [path.read_text() for pattern in ("*.[ch]", "*.cpp", "model.py")
               for path in sorted(Path(__file__).parent.glob(pattern))]
    folder = cache.entry(
        f"modelled/{cache.digest(*cases, peers().name, *sources)}", fill)
    figures: Modelled = json.loads((folder / "figures.json").read_text())
    return figures


def run(cases: list[str]) -> Modelled:
    cases = cases or GROUPS
    build()
    with progress(lambda: "checking each contender's output"):
        output([*emulator(), program("bench-race"), "-t", "0", "--", *cases])
    with progress(lambda: "modelling"):
        ours = measure("ours", cases, [*model.CORES, model.INSTRUCTIONS])
        for core, results in measure_peers(cases).items():
            for group, rows in results.items():
                for row, columns in rows.items():
                    ours[core][group][row] |= columns
    return ours
