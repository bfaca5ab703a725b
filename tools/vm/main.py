# SPDX-License-Identifier: MIT
"""The steps of tools/vm/run: install, build, boot, report."""

import os
import platform
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from tools.build import cache, setup
from tools.build.host import host_arch, run_main, say
from tools.build.make import build, products
from tools.vm import kernel, modules, options, rootfs
from tools.vm.guest import BROKEN, Guest
from tools.vm.kernel import Kernel
from tools.vm.machine import Machine
from tools.vm.options import Options

KVM_PROBE_SECONDS = 15


def build_programs(chosen: Options) -> None:
    arch = rootfs.user_arch(chosen)
    if chosen.build and not (products(arch) / "bin/tinycv").exists():
        say(f"Building the library and the command for {arch.name}")
    if targets := [*(["all"] if chosen.build else []), *chosen.make]:
        build(arch, targets)
    if chosen.accel != "none" and not chosen.device_program:
        build(host_arch(), ["device"])


def kvm_works(chosen: Options, linux: Kernel) -> bool:
    """Under some hypervisors /dev/kvm opens, yet guests crash or crawl."""
    def probe(result: Path) -> None:
        trial = replace(
            options.parse(["--accel", "none", "--", "true"]),
            kernel=chosen.kernel, timeout=KVM_PROBE_SECONDS)
        with open(os.devnull, "r+b") as null, \
                Guest(Machine(trial, kvm=True)) as guest:
            guest.boot(linux, None)
            outcome = guest.wait(*3 * [null.fileno()])
        (result / ("fails" if outcome.status else "works")).write_text(
            "\n".join(outcome.log))

    if not os.access("/dev/kvm", os.R_OK | os.W_OK):
        return False
    key = cache.digest(*platform.uname())
    return (cache.entry(f"kvm/{key}", probe) / "works").exists()


def use_kvm(chosen: Options, linux: Kernel) -> bool:
    # Under Arm's KVM a guest's uncached view of the register page would not
    # be coherent with the device's process.
    possible = chosen.arch.native and chosen.arch.name == "x86_64"
    wanted = chosen.kvm and not chosen.icount and not chosen.cpu
    return possible and wanted and kvm_works(chosen, linux)


def main() -> int:
    chosen = options.parse(sys.argv[1:])
    rootfs.writable_shares(chosen)
    setup.require([f"vm-{chosen.arch.name}",
                   *(["device-tree"] if chosen.device_tree else [])])
    linux = kernel.get(chosen.kernel, chosen.arch, chosen.linux)
    build_programs(chosen)
    module = modules.driver(chosen, linux) if chosen.driver else None
    with Guest(Machine(chosen, use_kvm(chosen, linux))) as guest:
        guest.boot(linux, module)
        try:
            outcome = guest.wait(stdin=0, stdout=1, stderr=2)
        except BrokenPipeError:
            return 128 + signal.SIGPIPE
    if chosen.log:
        chosen.log.write_text("".join(f"{line}\n" for line in outcome.log))
    if outcome.problem:
        say("\n".join([*outcome.excerpt, f"tools/vm/run: {outcome.problem}"]))
    return outcome.status


def start() -> NoReturn:
    # Exit by way of the clean-up code.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    run_main("tools/vm/run", main, BROKEN)
