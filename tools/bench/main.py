# SPDX-License-Identifier: MIT
"""Build and run the benchmarks, print their tables, and update the manual."""

import argparse
import os
import re
import subprocess
import sys

from tools.bench import arm, model
from tools.bench.chart import chart
from tools.bench.tables import (Results, binding_tables, modelled_tables, parse,
                                raced, table, tables)
from tools.build import setup
from tools.build.host import (ROOT, Command, Failure, build_dir, output,
                              run_main, say)
from tools.build.make import make

PAGE = ROOT / "Documentation/performance.rst"
CHART = PAGE.with_suffix(".svg")
PEER_PACKAGES = ("libopencv-imgproc-dev", "libyuv-dev", "libxnnpack-dev",
                 "python3-pil")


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


def machine() -> str:
    cpu = dict(re.findall(r"^(.+?): +(.*)$",
                          output(["env", "LC_ALL=C", "lscpu"]), re.MULTILINE))
    facts = [f"{name} {cpu[name]}" for name in ("CPU family", "Model", "CPU(s)",
                                                "Hypervisor vendor")
             if name in cpu]
    versions = output(["dpkg-query", "--show", "--showformat",
                       "${Package} ${source:Upstream-Version}\n",
                       *PEER_PACKAGES]).splitlines()
    return (f":Processor: {cpu['Model name']} ({', '.join(facts)})\n"
            f":Compiler: {output(['gcc', '--version']).splitlines()[0]}\n"
            f":Peers: {', '.join(versions)}\n"
            f":Load average: {os.getloadavg()[0]:.0f}, the benchmark included")


def time_natively(cases: list[str], save: bool) -> dict[str, str]:
    setup.require(["bench"])
    make(["bench-race", "bench-pieces"], native=False)
    programs = build_dir() / "bench"
    results: Results = {}
    if cases != ["pieces"]:
        results |= records([programs / "bench-race", "--", *cases])
    if not cases or "pieces" in cases:
        results |= records([programs / "bench-pieces"])

    made = tables(results, "us")
    if save:
        made["machine"] = machine()
        CHART.write_text(chart(raced(results)))
    return made


def time_bindings() -> dict[str, str]:
    setup.require(["bench-bindings"])
    make(["bench-elements", "gstreamer-plugin", "python-package"], native=False)
    out = build_dir()
    return binding_tables(records([
        "env", f"GST_PLUGIN_PATH={out}/lib/gstreamer-1.0",
        f"GST_REGISTRY={out}/bench/registry", out / "bench/bench-elements",
    ]) | records(["env", f"PYTHONPATH={out}/python", sys.executable, "-m",
                  "tools.bench.calls"]))


def model_cycles(cases: list[str]) -> dict[str, str]:
    modelled = arm.run(cases)
    return modelled_tables({core: modelled[core] for core in model.CORES})


def count_instructions(cases: list[str]) -> dict[str, str]:
    """Through the driver or, for the cases that are named, with NEON."""
    if cases and cases != ["driver"]:
        counts = arm.run([] if cases == ["neon"] else cases)[model.INSTRUCTIONS]
        return tables(counts, "1000 instructions")
    return tables(records([
        ROOT / "tools/vm/run", "--icount", "--timeout", "3600", "--make",
        "bench-driver", "--", build_dir() / "bench/bench-driver"]), "")


def update_page(made: dict[str, str]) -> None:
    """Replace what lies between ".. measured NAME" and ".. end"."""
    page = PAGE.read_text()
    for name, text in made.items():
        start = f".. measured {name}\n"
        before, found, rest = page.partition(start)
        if not found:
            raise Failure(f"{PAGE} has no line '{start.strip()}'")
        page = f"{before}{start}\n{text}\n\n{rest[rest.index('.. end'):]}"
    PAGE.write_text(page)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("bench", "bench-arm", "bench-icount",
                                         "bench-bindings", "bench-profile"))
    parser.add_argument("--core", choices=model.CORES, default="A55",
                        help="what bench-profile models")
    parser.add_argument("--save", action="store_true",
                        help=f"put the results in {PAGE.name}")
    args = parser.parse_args()
    words = os.environ.get("TINYCV_BENCH_CASES", "").split(",")
    cases = [word.strip() for word in words if word.strip()]
    whole = args.task == "bench-icount" and cases == ["driver"]
    if args.save and cases and not whole:
        raise Failure("SAVE needs whole tables: leave out CASES")

    if args.task == "bench-profile":
        if not cases:
            raise Failure("name what to profile in CASES")
        for rows in arm.profile(cases, args.core):
            print(table(rows), flush=True)
        return 0
    if args.task == "bench":
        made = time_natively(cases, args.save)
    elif args.task == "bench-arm":
        made = model_cycles(cases)
    elif args.task == "bench-bindings":
        made = time_bindings()
    else:
        made = count_instructions(cases)
    print("\n\n".join(made.values()))
    if args.save:
        update_page(made)
    return 0


if __name__ == "__main__":
    run_main("bench", main)
