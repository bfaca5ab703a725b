# SPDX-License-Identifier: MIT
"""The core's file list, and Yosys to read it."""

from pathlib import Path

from tools.build.host import ROOT, Command, Failure, host_arch, output
from tools.build.sysroot import program, sysroot

FILE_LIST = ROOT / "tools/device/rtl/tinycv.f"
WRAPPER = "tinycv_ip"
# Debian 12's Yosys reads too little SystemVerilog, and it has no nextpnr-ecp5.
SUITES = ("trixie",)


def shipped() -> list[Path]:
    """The files that a design needs, in the order in which to read them."""
    return [FILE_LIST.with_name(line)
            for line in FILE_LIST.read_text().splitlines()
            if line and not line.startswith("//")]


def yosys_tool(work: Path, command: Command) -> str:
    """Run Yosys, its ABC or nextpnr in a folder, which is all that they see.

    They find their data in /usr/share alone, so they get their own /usr.
    """
    usr = sysroot(host_arch(), "sysroot-synth", SUITES) / "usr"
    links = [word for name in ("bin", "lib", "lib64")
             for word in ("--symlink", f"usr/{name}", f"/{name}")]
    return output(["bwrap", "--ro-bind", usr, "/usr", *links, "--dev", "/dev",
                   "--proc", "/proc", "--tmpfs", "/tmp", "--bind", work, "/out",
                   "--chdir", "/out", "--die-with-parent",
                   "--setenv", "PATH", "/usr/bin", *command])


def elaborate(work: Path) -> Path:
    """Have Yosys read the file list, and write the core as plain Verilog.

    A warning is a failure. Nothing is optimised, so each X stays as it was.
    """
    arch = host_arch()
    yosys = program(arch, sysroot(arch, "sysroot-yosys", SUITES),
                    "usr/bin/yosys")
    work.mkdir(parents=True, exist_ok=True)
    if said := output([*yosys, "-q", "-w", "Replacing memory", "-p",
                       f"hierarchy -check -top {WRAPPER}; proc -noopt -norom; "
                       "opt_clean; check -assert; write_verilog -noattr core.v",
                       *shipped()], work, with_errors=True):
        raise Failure(said.rstrip())
    return work / "core.v"
