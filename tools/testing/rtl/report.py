# SPDX-License-Identifier: MIT
"""make rtl-bench: each workload's cycles on the core, and on a modelled A55."""

from concurrent.futures import ThreadPoolExecutor

from tools.bench import model
from tools.bench.tables import table, thousands
from tools.build import setup
from tools.build.host import (ARCHES, CPUS, build_dir, host_arch, output,
                              progress, run_main, say)
from tools.build.make import build, products
from tools.build.sysroot import sysroot

# The width of each model's bus.
MODELS = {"default": 64, "wide": 128}
ARM64 = ARCHES["arm64"]


def simulated(name: str) -> dict[str, list[int]]:
    """Cycles with usual memory, cycles with slow memory, and bytes."""
    lines = output([build_dir() / f"bench/bench-rtl-{name}"]).splitlines()
    return {job: list(map(int, figures))
            for job, *figures in (line.split("\t") for line in lines)}


def modelled() -> dict[str, int]:
    # QEMU has no Cortex-A55, but its A76 has the same extensions.
    emulator = ["qemu-aarch64", "-cpu", "cortex-a76",
                "-L", "/" if ARM64.native else str(sysroot(ARM64))]
    code = model.Code()
    jobs, traces = model.trace(
        emulator, [products(ARM64) / "bench/bench-rtl-trace"], code)
    return dict(zip(jobs, code.totals(traces, "A55"), strict=True))


def main() -> int:
    setup.require(["rtl", "bench-arm"])
    say("Building the core with each bus, and lib/core for arm64")
    build(host_arch(), [f"bench-rtl-{name}" for name in MODELS])
    build(ARM64, ["bench-rtl-trace"])

    with ThreadPoolExecutor(CPUS) as pool, progress(lambda: "simulating"):
        modelling = pool.submit(modelled)
        cores = list(pool.map(simulated, MODELS))
        cpu = modelling.result()

    print("Thousands of cycles, by the bus's width and memory's latency; and "
          "thousands of bytes on the narrower bus.\n")
    heading = [f"{bits}, {latency}" for bits in MODELS.values()
               for latency in (40, 200)]
    print(table([["Job", *heading, "A55", "Bytes"], *(
        [job, *map(thousands, [*(n for core in cores for n in core[job][:2]),
                               cycles, cores[0][job][2]])]
        for job, cycles in cpu.items())]))
    return 0


if __name__ == "__main__":
    run_main("rtl-bench", main)
