# SPDX-License-Identifier: MIT
"""The command line of tools/vm/run."""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools.build.host import ARCHES, Arch, host_arch
from tools.vm import source

MIN_MEMORY_MB = 256
MAX_CPUS = 8
# The most memory that the model of a cache covers.
MAX_CACHED_MB = 2048
# The values of --accel that make the accelerator a device-tree node.
TREE_NODES = ("dt", "dt-coherent")

DESCRIPTION = """\
Build what is missing, boot a guest, load the driver and run COMMAND as root in
the current directory, which is shared and writable. The checkout and the host's
/usr, /etc, /home and the like are visible read-only; /tmp is the guest's."""
EPILOG = """\
The exit status is COMMAND's, or 124 after a timeout, or 125 if the guest could
not run or its kernel reported a problem. $O is the build folder, as for make.
In the guest, $TINYCV_BUILD holds the programs built for it and
$TINYCV_DEVICE_CONTROL is the device's control folder."""


@dataclass(frozen=True)
class Options:
    """See parser() for the meanings."""

    command: list[str]
    arch: Arch
    kernel: str
    linux: str
    accel: str
    dma: str
    memory: int
    cpus: int
    cpu: str | None
    icount: bool
    kvm: bool
    append: list[str]
    param: list[tuple[str, str]]
    control: list[tuple[str, str]]
    env: list[tuple[str, str]]
    share: list[Path]
    make: list[str]
    build: bool
    compat: bool
    driver: bool
    module: Path | None
    device_program: Path | None
    kunit: bool
    allow_warning: list[str]
    timeout: float
    log: Path | None
    verbose: bool

    @property
    def device_tree(self) -> bool:
        return self.accel in TREE_NODES

    @property
    def can_model_cache(self) -> bool:
        """The model needs DMA operations to replace, and 64-bit addresses."""
        return self.kernel != "debug" and self.arch.name != "arm"

    @property
    def noncoherent(self) -> bool:
        return self.dma == "noncoherent"


def megabytes(text: str) -> int:
    match = re.fullmatch(r"(\d+)([MG]?)", text.upper())
    size = int(match[1]) * (1024 if match[2] == "G" else 1) if match else 0
    if size < MIN_MEMORY_MB:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a size like 6G, of at least {MIN_MEMORY_MB}M")
    return size


def setting(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not re.fullmatch(r"\w[\w-]*", name):
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    return name, value


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        prog="tools/vm/run", usage="%(prog)s [OPTION...] -- COMMAND...",
        description=DESCRIPTION, epilog=EPILOG, allow_abbrev=False)
    add = result.add_argument

    def repeatable(name: str, metavar: str, kind: Callable[[str], object],
                   text: str) -> None:
        add(name, metavar=metavar, type=kind, action="append", default=[],
            help=f"{text} (repeatable)")

    add("--arch", choices=ARCHES, default=host_arch().name,
        help="default: the host's")
    add("--kernel", choices=("stock", source.OLD_SERIES, "debug"),
        default="stock", help=f"Debian's {source.SERIES} (default), its "
        f"{source.OLD_SERIES}, or one with KASAN, lockdep and more")
    add("--accel", choices=("pci", *TREE_NODES, "none"), default="pci",
        help="how the accelerator is attached; default pci")
    add("--device", choices=("rtl",),
        help="the accelerator, which is always the simulated core")
    add("--dma", choices=("coherent", "noncoherent"), default="coherent",
        help="noncoherent puts a model of a cache between the processor and "
        "the devices")
    add("--linux", choices=source.SOURCES, default=source.SERIES,
        help="the debug kernel's source; default %(default)s")
    add("--memory", type=megabytes, default="2G", metavar="SIZE",
        help="taken from the host only as it is used; default 2G")
    add("--cpus", type=int, choices=range(1, MAX_CPUS + 1), metavar="N",
        help="default 2, or 1 with --icount")
    add("--cpu", metavar="MODEL", help="a QEMU processor model")
    add("--icount", action="store_true",
        help="make the guest's clocks advance 1 ns per instruction")
    add("--no-kvm", dest="kvm", action="store_false", help="always emulate")
    repeatable("--append", "WORD", str, "add to the kernel's command line")
    repeatable("--param", "NAME=VALUE", setting, "set a module parameter")
    repeatable("--control", "NAME[=TEXT]", setting,
               "put a file in the device's control folder")
    repeatable("--env", "NAME=VALUE", setting, "set a variable for COMMAND")
    repeatable("--share", "DIR", Path, "share another folder, writable")
    repeatable("--make", "TARGET", str, "also build TARGET for the guest")
    add("--no-build", dest="build", action="store_false",
        help="do not build the library and the command")
    add("--compat", action="store_true",
        help="use 32-bit Arm programs and libraries in an arm64 guest")
    add("--no-driver", dest="driver", action="store_false",
        help="neither build nor load the module")
    add("--module", type=Path, metavar="FILE",
        help="load this tinycv.ko instead of building one")
    add("--device-program", type=Path, metavar="FILE",
        help="run this tinycv-device instead of building one")
    add("--kunit", action="store_true",
        help="run the module's KUnit suites as it loads")
    repeatable("--allow-warning", "FUNCTION", str,
               "do not fail for a warning in this function of the kernel")
    add("--timeout", type=float, default=600, metavar="SECONDS",
        help="from boot; default 600, 0 for none")
    add("--log", type=Path, metavar="FILE", help="keep the kernel's log")
    add("--verbose", action="store_true",
        help="copy the kernel's log to standard error as it comes")
    return result


def parse(arguments: list[str]) -> Options:
    cli = parser()
    split = arguments.index("--") if "--" in arguments else len(arguments)
    args = cli.parse_args(arguments[:split])
    args.command = arguments[split + 1:]
    if not args.command:
        cli.error("give a command after --")
    if args.accel in TREE_NODES and args.arch == "x86_64":
        cli.error(f"--accel {args.accel} needs --arch arm64 or arm")
    if args.compat and args.arch != "arm64":
        cli.error("--compat needs --arch arm64")
    if args.kunit and args.kernel != "debug":
        cli.error("--kunit needs --kernel debug")
    if not args.timeout >= 0:
        cli.error("--timeout cannot be negative")
    args.arch = ARCHES[args.arch]
    del args.device
    args.cpus = args.cpus or (1 if args.icount else 2)
    chosen = Options(**vars(args))
    if chosen.noncoherent and not (
            chosen.can_model_cache and chosen.driver and chosen.accel == "pci"
            and chosen.memory <= MAX_CACHED_MB):
        cli.error("--dma noncoherent needs a 64-bit Debian kernel, the driver, "
                  "--accel pci and at most 2G of memory")
    return chosen
