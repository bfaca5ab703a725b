# SPDX-License-Identifier: MIT
"""Run CBMC on a proof and the sources of lib/core that it is about."""

import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.build.host import ROOT, Arch, Command, Failure, host_arch, output
from tools.build.sysroot import program, sysroot

HERE = Path(__file__).parent
# Debian 12 has no CBMC.
SUITES = ("trixie",)
TIMEOUT_SECONDS = 600

# On top of the default ones: bounds, pointers, shifts, division, signed
# overflow, calls of missing functions, and loops that are not fully unwound.
CHECKS = ("--unsigned-overflow-check", "--conversion-check",
          "--pointer-overflow-check")
# A refusal reports a negative value and its limit in unsigned fields.
INTENDED = ("tcv_check_signed", "signed to unsigned type conversion")


@dataclass(frozen=True)
class Proof:
    """A function prove_NAME() in a file of this folder."""

    file: str
    sources: tuple[str, ...]
    options: tuple[str, ...] = ()
    # For cvc5, which then takes the place of CBMC's own SAT solver.
    cvc5: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Verdict:
    """What CBMC refuted, and the reachable() that no input arrives at."""

    refuted: list[str]
    unreachable: list[str]


def tool(name: str) -> list[str]:
    """The words that run one of Debian 13's programs with its own libraries."""
    arch = host_arch()
    return program(arch, sysroot(arch, "sysroot-prove", SUITES),
                   f"usr/bin/{name}")


def provide_cvc5(options: tuple[str, ...], work: Path) -> None:
    """CBMC looks for cvc5 on the path, and cannot pass it options."""
    script = work / "cvc5"
    script.write_text(
        f'#!/bin/sh\nexec {shlex.join([*tool("cvc5"), *options])} "$@"\n')
    script.chmod(0o755)


def preprocess(source: Path, core: Path, arch: Arch, work: Path) -> Path:
    result = work / f"{source.stem}.i"
    output([f"{arch.cross_compile}gcc", "-E", "-std=gnu11", "-D__CPROVER__",
            "-D__builtin_memcpy=memcpy", "-I", core, "-I", ROOT / "uapi",
            *output(["pkg-config", "--cflags", "libdrm"]).split(),
            source, "-o", result])
    return result


def solve(arguments: Command, work: Path) -> str:
    """CBMC's report. timeout(1) also ends the solver that CBMC has started."""
    env = dict(os.environ, PATH=f"{work}:{os.environ['PATH']}",
               TMPDIR=str(work))
    done = subprocess.run(
        ["timeout", "--verbose", str(TIMEOUT_SECONDS), *tool("cbmc"),
         *arguments], env=env, text=True, stdin=subprocess.DEVNULL,
        capture_output=True)
    # 10 means that a property was refuted, as each reachable() should be.
    if done.returncode not in (0, 10):
        raise Failure(f"cbmc ended with status {done.returncode}:\n"
                      f"{done.stdout[-1000:]}{done.stderr[-1000:]}")
    return done.stdout


def read_verdict(report: str) -> Verdict:
    (results,) = [part["result"] for part in json.loads(report)
                  if "result" in part]
    verdict, guards = Verdict([], []), 0
    for result in results:
        place = result.get("sourceLocation", {})
        text = (f"{Path(place.get('file', '')).name}:{place.get('line')}: "
                f"{result['description']}")
        if result["description"].startswith("reachable: "):
            guards += 1
            if result["status"] != "FAILURE":
                verdict.unreachable.append(text)
        elif place.get("function") == INTENDED[0] and INTENDED[1] in text:
            continue
        elif result["status"] != "SUCCESS":
            verdict.refuted.append(f"{text} ({result['status']})")
    if not guards:
        raise Failure("the proof has no reachable()")
    return verdict


def run(name: str, proof: Proof, arch: Arch, core: Path, work: Path) -> Verdict:
    """Check prove_NAME() against the lib/core at core, as built for arch."""
    sources = [HERE / proof.file, HERE / "string.c",
               *(core / source for source in proof.sources)]
    inputs = [preprocess(source, core, arch, work) for source in sources]
    options = list(proof.options)
    if proof.cvc5 is not None:
        provide_cvc5(proof.cvc5, work)
        options.append("--cvc5")
    return read_verdict(solve([
        *inputs, "--arch", arch.name, "--function", f"prove_{name}", *CHECKS,
        *options, "--no-library", "--drop-unused-functions", "--slice-formula",
        "--object-bits", "12", "--json-ui"], work))
