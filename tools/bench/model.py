# SPDX-License-Identifier: MIT
"""Modelled cycles: QEMU lists the code that a job runs, and llvm-mca times it.

A job runs millions of instructions, but mostly the same ones for each row. So
its trace is cut into stretches, and an even sample of those stands for all.
"""

import os
import re
import subprocess
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean

from tools.build.host import Command, Failure

CORES = {"A55": "cortex-a55", "A53": "cortex-a53", "N1": "neoverse-n1"}
INSTRUCTIONS = "instructions"
MARK = b"trace_mark"
RETURN = b"d65f03c0"

# A stretch ends at a return once it has the fewer of these instructions, and
# anywhere at the more. Each starts with an empty pipeline, for a few cycles.
SHORTEST, LONGEST = 1000, 2000
SAMPLES = 50

Stretch = tuple[int, ...]
Trace = Counter[Stretch]


@dataclass
class Code:
    """The straight runs of instructions that QEMU translated, by number."""

    blocks: list[list[bytes]] = field(default_factory=list)
    symbols: list[bytes] = field(default_factory=list)

    def executed(self, log: Iterable[bytes]) -> Iterator[int]:
        """A block's words come before the first line that says it ran."""
        known: dict[bytes, int] = {}
        words: list[bytes] = []
        for line in log:
            if not words and (number := known.get(line)) is not None:
                yield number
            elif line.startswith(b"0x"):
                words.append(line.split(maxsplit=2)[1])
            elif line.startswith(b"Trace"):
                if not words:
                    raise Failure(f"QEMU did not list the code of {line!r}")
                known[line] = len(self.blocks)
                self.blocks.append(words)
                self.symbols.append(line.rpartition(b"]")[2].strip())
                words = []
                yield known[line]

    def traces(self, log: Iterable[bytes]) -> Iterator[Trace]:
        """What ran between each pair of marks."""
        trace: Trace | None = None
        stretch: list[int] = []
        length = 0
        for number in self.executed(log):
            if self.symbols[number] == MARK:
                if trace is not None:
                    yield trace + Counter([tuple(stretch)] if stretch else [])
                trace = Counter() if trace is None else None
                stretch, length = [], 0
            elif trace is not None:
                block = self.blocks[number]
                stretch.append(number)
                length += len(block)
                if length >= (SHORTEST if block[-1] == RETURN else LONGEST):
                    trace[tuple(stretch)] += 1
                    stretch, length = [], 0

    def assembly(self, numbers: set[int]) -> dict[int, str]:
        words = sorted({word for n in numbers for word in self.blocks[n]})
        listing = filtered(["llvm-mc-19", "--disassemble"], "".join(
            " ".join(map(hex, bytes.fromhex(word.decode())[::-1])) + "\n"
            for word in words))
        lines = [line for line in listing.splitlines()
                 if line.startswith("\t") and not line.startswith("\t.")]
        # The model would charge a call for the whole of an unknown function.
        text = {word: re.sub(r"^\tbl(r?)\t", r"\tb\1\t", line) + "\n"
                for word, line in zip(words, lines, strict=True)}
        return {n: "".join(text[word] for word in self.blocks[n])
                for n in numbers}

    def length(self, stretch: Stretch) -> int:
        return sum(len(self.blocks[number]) for number in stretch)

    def sample(self, trace: Trace, count: int) -> tuple[int, list[Stretch]]:
        """Its instructions, and the stretches at even steps through them."""
        kinds = sorted(trace, key=sorted)
        ends = list(accumulate(self.length(kind) * trace[kind]
                               for kind in kinds))
        return ends[-1], [kinds[bisect(ends, ends[-1] * (n + 0.5) / count)]
                          for n in range(count)]

    def cycles(self, stretches: list[Stretch], core: str) -> list[int]:
        if core == INSTRUCTIONS:
            return list(map(self.length, stretches))
        text = self.assembly({n for stretch in stretches for n in stretch})
        report = filtered(
            ["llvm-mca-19", f"-mcpu={CORES[core]}", "-iterations=1",
             "-all-views=false", "-summary-view",
             "-skip-unsupported-instructions=lack-sched"],
            "".join(f"# LLVM-MCA-BEGIN\n{''.join(text[n] for n in stretch)}"
                    "# LLVM-MCA-END\n" for stretch in stretches))
        return [int(n) for n in re.findall(r"Total Cycles: +(\d+)", report)]

    def by_function(self, trace: Trace) -> dict[str, Trace]:
        """Each function's own share of the stretches, without its callees'."""
        parts: dict[str, Trace] = {}
        for stretch, runs in trace.items():
            for symbol in {self.symbols[number] for number in stretch}:
                own = tuple(n for n in stretch if self.symbols[n] == symbol)
                parts.setdefault(symbol.decode(), Counter())[own] += runs
        return parts

    def totals(self, traces: list[Trace], core: str,
               each: int = SAMPLES) -> list[int]:
        samples = [self.sample(trace, each) for trace in traces]
        stretches = list({one for _, chosen in samples for one in chosen})
        rate = {stretch: cycles / self.length(stretch) for stretch, cycles
                in zip(stretches, self.cycles(stretches, core), strict=True)}
        return [round(count * fmean(rate[stretch] for stretch in chosen))
                for count, chosen in samples]


def filtered(command: list[str], text: str) -> str:
    """Pass assembly or machine code through one of LLVM's tools."""
    triple = "-triple" if "--disassemble" in command else "-mtriple"
    done = subprocess.run([*command, f"{triple}=aarch64", "-mattr=+v8.5a"],
                          input=text, text=True, capture_output=True)
    if done.returncode:
        raise Failure(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def trace(emulator: Command, program: Command,
          code: Code) -> tuple[list[str], list[Trace]]:
    """Run bench-trace. Each line that it printed belongs to one trace."""
    reading, writing = os.pipe()
    # The log is closed first, or a failure would wait for QEMU to write it.
    with subprocess.Popen(
            [*emulator, "-d", "in_asm,exec,nochain",
             "-D", f"/dev/fd/{writing}", *program], pass_fds=[writing],
            stdout=subprocess.PIPE, text=True) as child, \
            open(reading, "rb", buffering=1 << 20) as log:
        os.close(writing)
        traces = list(code.traces(log))
        lines = child.communicate()[0].splitlines()
    if child.returncode:
        raise Failure(f"{program[0]} ended with status {child.returncode}")
    return lines, traces
