# SPDX-License-Identifier: MIT
"""Run test suites, on the host and in guests, and add up their results."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from tools.build import setup
from tools.build.host import (CPUS, PROGRESS_SECONDS, ROOT, TARGETS, Failure,
                              build_dir, run_main)
from tools.build.make import build, environment, products
from tools.build.sysroot import emulator
from tools.testing.runner import suites
from tools.testing.runner.results import Tally, read_suite
from tools.testing.runner.suites import Suite

MAX_JOBS = 4
POLL_SECONDS = 0.2
FAILURE_LINES = 80


def tell(message: str) -> None:
    print(message, flush=True)


class Run:
    """A suite that has been started, with its output going to a log."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.log = build_dir() / "logs" / f"{suite.name}.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.start = time.monotonic()
        arch = TARGETS[suite.arch]
        if suite.vm is None and suite.make:
            build(arch, suite.make)
        env = environment() | {
            "O": str(build_dir()), "TINYCV_BUILD": str(products(arch)),
            "PYTHON": sys.executable, "EMULATOR": emulator(arch),
            "PATH": f"{build_dir()}/bin:{os.environ['PATH']}",
        }
        with open(self.log, "w") as out:
            self.process = subprocess.Popen(
                suite.argv(), cwd=ROOT, env=env, stdin=subprocess.DEVNULL,
                stdout=out, stderr=out)

    def _text(self) -> str:
        return self.log.read_text(errors="replace")

    def _line(self, word: str, detail: object) -> None:
        tell(f"{word:5} {self.suite.name} "
             f"({time.monotonic() - self.start:.0f} s): {detail}")

    def show_progress(self) -> None:
        last = self._text().strip().rpartition("\n")[2]
        self._line("...", last.strip()[:100] or "starting")

    def finish(self) -> Tally:
        text = self._text()
        tally = read_suite(text, self.suite.format, self.process.returncode)
        self._line("FAIL" if tally.failed else "ok", tally)
        for name in tally.skipped:
            tell(f"      skipped {name}")
        if tally.failed:
            lines = [line for line in text.splitlines() if " PASSED" not in line
                     and not line.lstrip().startswith("ok ")]
            for line in lines[-FAILURE_LINES:]:
                tell(f"    | {line}")
            tell(f"      The whole log is {self.log}")
        return tally


def install(wanted: list[Suite]) -> None:
    setup.require(purpose for suite in wanted for purpose in suite.purposes())


def run_all(waiting: list[Suite], jobs: int) -> Tally:
    total = Tally()
    running: list[Run] = []
    shown = time.monotonic()
    try:
        while waiting or running:
            if waiting and len(running) < jobs:
                # The first suite gets to work while the others' packages come.
                install(waiting if running else waiting[:1])
                suite = waiting.pop(0)
                tell(f"start {suite.name}: {suite.about}")
                try:
                    running.append(Run(suite))
                except Failure as failure:
                    tell(f"FAIL  {suite.name}: {failure}")
                    total.failed.append(f"{suite.name}: did not start")
                continue
            time.sleep(POLL_SECONDS)
            for run in [r for r in running if r.process.poll() is not None]:
                running.remove(run)
                total.add(run.finish(), f"{run.suite.name}: ")
            if time.monotonic() - shown > PROGRESS_SECONDS:
                shown = time.monotonic()
                for run in running:
                    run.show_progress()
    finally:
        for run in running:
            run.process.terminate()
            run.process.wait()
    return total


def main() -> int:
    parser = argparse.ArgumentParser(prog="runner", description=__doc__)
    parser.add_argument("names", nargs="*", default=["test"],
                        help="suites, or groups of them")
    parser.add_argument("--list", action="store_true", help="list the suites")
    parser.add_argument("--table", type=Path, default=suites.TABLE)
    parser.add_argument("--jobs", type=int, choices=range(1, MAX_JOBS + 1),
                        default=min(CPUS, MAX_JOBS), help="suites at a time")
    args = parser.parse_args()
    table = suites.load(args.table)
    if args.list:
        for suite in table:
            tell(f"{suite.name:18} {','.join(suite.groups):10} {suite.about}")
        return 0
    chosen = suites.select(table, args.names)
    total = run_all(chosen, args.jobs)
    for name in total.failed:
        tell(f"FAILED {name}")
    if total.skipped:
        tell(f"{len(total.skipped)} skipped")
    tell(str(total))
    return 1 if total.failed else 0


if __name__ == "__main__":
    run_main("runner", main)
