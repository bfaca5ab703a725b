# SPDX-License-Identifier: MIT
"""make synth: the core's size for Xilinx and ECP5, and its clock on an ECP5."""

import argparse
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.build import hdl, setup
from tools.build.host import CPUS, Failure, build_dir, progress, run_main, say

TOP = "tinycv_accel"
PART = ("--85k", "--package", "CABGA381", "--speed", "8")
LEAST_MHZ = 125
AIM_MHZ = 150
MOST_LUTS = 14000

# The LUTs that each of Xilinx's cells takes up.
XILINX_LUTS = {
    **{f"LUT{inputs}": 1 for inputs in range(1, 7)}, "INV": 1,
    "SRL16E": 1, "SRLC32E": 1, "RAM32M": 4, "RAM64M": 4,
    "RAM32M16": 8, "RAM64M8": 8, "RAM32X1D": 2, "RAM64X1D": 2,
}
XILINX_BRAMS = {"RAMB18E2": 0.5, "RAMB36E2": 1}
XILINX_OTHERS = ("CARRY", "MUXF", "FD", "DSP48E2", "BUFG", "$scopeinfo")
ECP5_BLOCKS = {"DP16KD": "block RAMs", "MULT18X18D": "multipliers"}
ECP5_CELLS = {"TRELLIS_COMB": "LUT4", "TRELLIS_FF": "flip-flops", **ECP5_BLOCKS}


def yosys(work: Path, name: str, script: str) -> None:
    read = " ".join(f"rtl/{path.name}" for path in hdl.shipped())
    hdl.yosys_tool(work, ["yosys", "-q", "-l", f"{name}.log", "-p",
                          f"read_verilog -sv {read}; {script}"])


def xilinx(work: Path) -> tuple[int, str]:
    """The LUTs, and all that is used."""
    yosys(work, "xilinx", f"synth_xilinx -family xcup -top {TOP} -flatten "
          "-noiopad; tee -q -o xilinx.json stat -json")
    report = json.loads((work / "xilinx.json").read_text())
    cells: dict[str, int] = report["design"]["num_cells_by_type"]
    if unknown := [name for name in cells if not name.startswith(
            (*XILINX_LUTS, *XILINX_BRAMS, *XILINX_OTHERS))]:
        raise Failure(f"cannot count these cells: {' '.join(unknown)}")
    luts = sum(XILINX_LUTS.get(name, 0) * n for name, n in cells.items())
    brams = sum(XILINX_BRAMS.get(name, 0) * n for name, n in cells.items())
    flops = sum(n for name, n in cells.items() if name.startswith("FD"))
    return luts, (f"{luts} LUT, {flops} flip-flops, "
                  f"{brams:g} BRAM, {cells.get('DSP48E2', 0)} DSP")


def nextpnr(work: Path, design: str, seed: int, name: str, *more: str) -> None:
    """It fails if the design does not fit."""
    hdl.yosys_tool(work, [
        "nextpnr-ecp5", *PART, "--out-of-context", "--quiet", "--json", design,
        "--freq", str(AIM_MHZ), "--timing-allow-fail", "--seed", str(seed),
        "--log", f"{name}.log", *more])


def pin_blocks(work: Path, seed: int) -> str:
    """Writes the design with its blocks where a first placement leaves them.

    nextpnr puts logic where it would like a block to be, however far off the
    nearest free one is. Once the blocks are fixed, their logic follows them.
    """
    placed, pinned = f"placed-{seed}.json", f"pinned-{seed}.json"
    nextpnr(work, "ecp5.json", seed, f"place-{seed}", "--no-route", "--write",
            placed)
    (first,) = json.loads((work / placed).read_text())["modules"].values()
    design = json.loads((work / "ecp5.json").read_text())
    for name, cell in design["modules"][TOP]["cells"].items():
        if cell["type"] in ECP5_BLOCKS:
            site = first["cells"][name]["attributes"]["NEXTPNR_BEL"]
            cell["attributes"]["BEL"] = site
    (work / pinned).write_text(json.dumps(design))
    return pinned


def route(work: Path, seed: int) -> tuple[float, str]:
    """The clock in MHz, and what is used."""
    name = f"route-{seed}"
    nextpnr(work, pin_blocks(work, seed), seed, name,
            "--detailed-timing-report", "--report", f"{name}.json")
    report = json.loads((work / f"{name}.json").read_text())
    (clock,) = report["fmax"].values()
    used = report["utilization"]
    return clock["achieved"], ", ".join(
        f"{used[cell]['used']} of {used[cell]['available']} {text}"
        for cell, text in ECP5_CELLS.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, choices=range(1, 17), default=2,
                        metavar="N", help="placements to route; default 2")
    seeds = range(1, parser.parse_args().seeds + 1)
    setup.require(["synth"])
    work = build_dir() / "synth"
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(hdl.FILE_LIST.parent, work / "rtl")
    version = hdl.yosys_tool(work, ["yosys", "-V"]).strip()
    say(f"Using {version}; logs are in {work}")

    with ThreadPoolExecutor(CPUS) as pool, progress(lambda: "working"):
        size = pool.submit(xilinx, work)
        yosys(work, "ecp5", f"chparam -set WideMultipliers 0 {TOP}; "
              f"synth_ecp5 -top {TOP} -json ecp5.json")
        routed = list(pool.map(lambda seed: route(work, seed), seeds))
    clocks = sorted(mhz for mhz, _ in routed)
    luts, used = size.result()
    print(f"Xilinx UltraScale+: {used}")
    print(f"ECP5-85: {routed[0][1]}")
    print("ECP5-85, MHz of each placement:", *(f"{n:.1f}" for n in clocks))
    if clocks[0] < LEAST_MHZ:
        raise Failure(f"the clock is below {LEAST_MHZ} MHz")
    if luts > MOST_LUTS:
        raise Failure(f"the core has more than {MOST_LUTS} LUT")
    return 0


if __name__ == "__main__":
    run_main("synth", main)
