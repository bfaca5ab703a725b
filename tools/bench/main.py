# SPDX-License-Identifier: MIT
"""Build and run the benchmarks, print their tables, and update the manual."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable

from tools.bench import arm, model, pages, reports
from tools.bench.chart import chart
from tools.bench.reports import Report
from tools.bench.results import Results, parse
from tools.bench.tables import table
from tools.build import conda, setup
from tools.build.host import (ROOT, Command, Failure, build_dir, output,
                              run_main, say)
from tools.build.make import make

PEER_PACKAGES = ("libopencv-imgproc-dev", "libyuv-dev", "libxnnpack-dev")
FILTER_PEERS = [*conda.PYTORCH, "py-opencv=5", "zimg=3.0"]

# One thread, and no page faults for a peer that allocates in each call.
FAIR = ["OMP_NUM_THREADS=1", "MALLOC_MMAP_MAX_=0",
        f"MALLOC_TRIM_THRESHOLD_={1 << 31}"]
# filters.py holds zimg to what TINYCV_SIMD says.
AVX2_ALONE = ["TINYCV_SIMD=avx2", "ATEN_CPU_CAPABILITY=avx2",
              "OPENCV_CPU_DISABLE=AVX512-SKX", "OPENCV_IPP=avx2"]


def records(command: Command) -> Results:
    """Run a benchmark, naming each row as it ends."""
    lines: list[str] = []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True,
                          stdout=subprocess.PIPE, cwd=ROOT) as child:
        assert child.stdout
        for line in child.stdout:
            row = line.split("\t")[:2]
            if row[0] == "sweep":
                row.pop()
            if not lines or row != lines[-1].split("\t")[:len(row)]:
                say("  " + ": ".join(row))
            lines.append(line)
    if child.returncode:
        raise Failure(f"{command[0]} ended with status {child.returncode}")
    return parse(lines)


def processor() -> dict[str, str]:
    return dict(re.findall(r"^(.+?): +(.*)$",
                           output(["env", "LC_ALL=C", "lscpu"]), re.MULTILINE))


def has_avx512() -> bool:
    return "avx512f" in processor().get("Flags", "").split()


def machine(peers: Iterable[str]) -> str:
    cpu = processor()
    facts = [f"{name} {cpu[name]}" for name in ("CPU family", "Model", "CPU(s)",
                                                "Hypervisor vendor")
             if name in cpu] + ["AVX-512"] * has_avx512()
    return (f":Processor: {cpu['Model name']} ({', '.join(facts)})\n"
            f":Compiler: {output(['gcc', '--version']).splitlines()[0]}\n"
            f":Peers: {', '.join(peers)}\n"
            f":Load average: {os.getloadavg()[0]:.0f}, the benchmark included")


def time_natively(cases: list[str], save: bool) -> Report:
    setup.require(["bench"])
    make(["bench-race", "bench-pieces"], native=False)
    programs = build_dir() / "bench"
    results: Results = {}
    if cases != ["pieces"]:
        results |= records([programs / "bench-race", "--", *cases])
    if not cases or "pieces" in cases:
        results |= records([programs / "bench-pieces"])

    report = reports.timed(results, whole=not cases)
    if save:
        report.tables["machine"] = machine(output([
            "dpkg-query", "--show", "--showformat",
            "${Package} ${source:Upstream-Version}\n",
            *PEER_PACKAGES]).splitlines())
        pages.CHART.write_text(chart(reports.all_cold(results)))
    return report


def time_filters(cases: list[str], seed: int) -> Report:
    """With the widest vectors and then AVX2, or as TINYCV_SIMD asks."""
    setup.require(["python"])
    make(["all", "python-package"], native=False)
    prefix = conda.prefix("bench", FILTER_PEERS)

    def run(settings: list[str]) -> Results:
        return records(["env", f"PYTHONPATH={build_dir()}/python", *FAIR,
                        *settings, prefix / "bin/python", "-m",
                        "tools.bench.filters", f"--seed={seed}", "--", *cases])

    simd = os.environ.get("TINYCV_SIMD")
    widest = run(AVX2_ALONE if simd == "avx2" else [])
    avx2 = None
    if not simd and "avx2" in processor().get("Flags", "").split():
        avx2 = run(AVX2_ALONE) if has_avx512() else widest

    report = reports.filtered(widest, avx2)
    report.tables["filters machine"] = machine(
        " ".join(path.name.rsplit("-", 2)[:2])
        for name in ("zimg", "pytorch", "torchvision", "py-opencv", "pillow")
        for path in prefix.glob(f"conda-meta/{name}-[0-9]*.json"))
    return report


def time_bindings() -> Report:
    setup.require(["bench-bindings"])
    make(["bench-elements", "gstreamer-plugin", "python-package"], native=False)
    out = build_dir()
    return reports.bindings(records([
        "env", f"GST_PLUGIN_PATH={out}/lib/gstreamer-1.0",
        f"GST_REGISTRY={out}/bench/registry", out / "bench/bench-elements",
    ]) | records(["env", f"PYTHONPATH={out}/python", sys.executable, "-m",
                  "tools.bench.calls"]))


def model_cycles(cases: list[str]) -> Report:
    modelled = arm.run(cases)
    return reports.modelled({core: modelled[core] for core in model.CORES})


def profile(cases: list[str], core: str) -> Report:
    if not cases:
        raise Failure("name what to profile in CASES")
    return Report(list(map(table, arm.profile(cases, core))))


def count_instructions(cases: list[str]) -> Report:
    """Through the driver or, for the cases that are named, with NEON."""
    if cases and cases != ["driver"]:
        counts = arm.run([] if cases == ["neon"] else cases)[model.INSTRUCTIONS]
        return Report(reports.case_tables(counts, "1000 instructions"))
    return reports.driver(records([
        ROOT / "tools/vm/run", "--icount", "--timeout", "3600", "--make",
        "bench-driver", "--", build_dir() / "bench/bench-driver"]))


def main() -> int:
    words = os.environ.get("TINYCV_BENCH_CASES", "").split(",")
    cases = [word.strip() for word in words if word.strip()]
    tasks: dict[str, Callable[[], Report]] = {
        "bench": lambda: time_natively(cases, args.save),
        "bench-filters": lambda: time_filters(cases, args.seed),
        "bench-arm": lambda: model_cycles(cases),
        "bench-profile": lambda: profile(cases, args.core),
        "bench-icount": lambda: count_instructions(cases),
        "bench-bindings": time_bindings,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--core", choices=model.CORES, default="A55",
                        help="what bench-profile models")
    parser.add_argument("--seed", type=int, default=0,
                        help="of the sizes that bench-filters draws")
    parser.add_argument("--save", action="store_true",
                        help="put the results in the manual and the README")
    args: argparse.Namespace = parser.parse_args()
    whole = not cases or (args.task == "bench-icount" and cases == ["driver"])
    if args.save and (not whole or args.seed or os.environ.get("TINYCV_SIMD")):
        raise Failure("SAVE needs the usual tables, whole: leave out CASES, "
                      "SEED and TINYCV_SIMD")

    report = tasks[args.task]()
    print(report)
    if args.save:
        pages.save(report)
    return 0


if __name__ == "__main__":
    run_main("bench", main)
