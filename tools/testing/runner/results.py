# SPDX-License-Identifier: MIT
"""Count tests in what a suite printed. Silence is never a pass."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

# The suite's script prints these around each program that it runs.
START = "#runner start"
EXIT = "#runner exit"


@dataclass
class Tally:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, other: "Tally", prefix: str = "") -> None:
        self.passed += other.passed
        self.failed += [prefix + name for name in other.failed]
        self.skipped += [prefix + name for name in other.skipped]

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failed)} failed"


def read_tap(text: str) -> Tally:
    """TAP, as cmocka writes it, or KUnit's, which nests by indentation."""
    tally = Tally()
    owed: Counter[int] = Counter()
    previous = 0
    for line in text.splitlines():
        if plan := re.fullmatch(r"( *)1\.\.(\d+)", line):
            owed[len(plan[1])] += int(plan[2])
        elif result := re.match(r"( *)(ok|not ok) \d+\b[ -]*(.*)", line):
            depth, good, name = len(result[1]), result[2] == "ok", result[3]
            owed[depth] = max(owed[depth] - 1, 0)
            sums_up, previous = depth < previous, depth
            if "# SKIP" in name:
                tally.skipped.append(name.removeprefix("# SKIP "))
            elif not good and not (sums_up and tally.failed):
                tally.failed.append(name)
            elif good and not sums_up:
                tally.passed += 1
    if owed.total():
        tally.failed.append(f"{owed.total()} planned tests did not run")
    return tally


def read_pytest(text: str) -> Tally:
    """The output of pytest --verbose."""
    tally = Tally()
    for name, word, why in re.findall(
            r"^(\S+::.*?) (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)\b(.*)",
            text, re.MULTILINE):
        if word == "PASSED":
            tally.passed += 1
        elif word in ("SKIPPED", "XFAIL"):
            tally.skipped.append(name + why)
        else:
            tally.failed.append(name)
    return tally


def read_libfuzzer(text: str) -> Tally:
    return Tally(len(re.findall(r"^Done [1-9]\d* runs", text, re.MULTILINE)))


READERS: dict[str, Callable[[str], Tally]] = {
    "tap": read_tap,
    "pytest": read_pytest,
    "libfuzzer": read_libfuzzer,
}


def read_program(text: str, form: str) -> Tally:
    tally = READERS[form](text)
    ended = re.search(rf"{EXIT} (\d+)$", text, re.MULTILINE)
    if not ended:
        tally.failed.append("did not finish")
    elif ended[1] != "0" and not tally.failed:
        tally.failed.append(f"exit status {ended[1]}")
    elif not (tally.passed or tally.failed or tally.skipped):
        tally.failed.append("reported no tests")
    return tally


def read_suite(text: str, form: str, status: int) -> Tally:
    """status is the script's, or that of the guest that ran it."""
    tally = Tally()
    for part in text.split(f"{START} ")[1:]:
        name, _, said = part.partition("\n")
        tally.add(read_program(said, form), f"{name}: ")
    if status:
        last = text.strip().rpartition("\n")[2]
        tally.failed.append(f"status {status}: {last}")
    elif not tally.passed and not tally.failed:
        tally.failed.append("no test passed")
    return tally
