# SPDX-License-Identifier: MIT
"""Guest kernels: Debian's stock one, and those built from its source."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.build import cache, setup
from tools.build.debian import Archive
from tools.build.host import (ARCHES, CPUS, Arch, Failure, clean_environment,
                              host_arch, output, progress, say)
from tools.vm import source

CONFIGS = Path(__file__).parent / "config"
IMAGES = {
    "x86_64": "arch/x86/boot/bzImage",
    "arm64": "arch/arm64/boot/Image",
    "arm": "arch/arm/boot/zImage",
}


@dataclass(frozen=True)
class Kernel:
    """A bootable kernel, its modules, and a tree to build more against."""

    name: str
    image: Path
    kdir: Path
    modules: Path


def requested_options(names: list[str]) -> list[str]:
    lines = [line for name in names for line in
             (CONFIGS / f"{name}.config").read_text().splitlines()
             if line.startswith("CONFIG_")]
    dropped = tuple(line[:-2] for line in lines if line.endswith("=n"))
    return sorted(line for line in lines if not line.startswith(dropped))


def check_options(options: list[str], config: Path) -> None:
    """Kconfig silently drops an option whose dependencies are unmet."""
    lost = sorted(set(options) - set(config.read_text().splitlines()))
    if lost:
        raise Failure(f"{config} lacks {' '.join(lost)}")


def compile_with_progress(make: list[str], log: Path) -> None:
    def describe() -> str:
        return f"{log.read_text().count('  CC ')} kernel files compiled"

    with open(log, "w") as out, progress(describe):
        done = subprocess.run(make, stdin=subprocess.DEVNULL, stdout=out,
                              stderr=out, env=clean_environment())
    if done.returncode:
        tail = "\n".join(log.read_text().splitlines()[-30:])
        raise Failure(f"the kernel did not build; {log} ends:\n{tail}")


def build(tree: Path, arch: Arch, options: list[str], out: Path) -> None:
    setup.require(["kernel", f"cross-{arch.name}"])
    say(f"Building the kernel {out.name}, once")
    make = ["make", "-C", str(tree), f"O={out}", f"ARCH={arch.name}",
            f"CROSS_COMPILE={arch.cross_compile}"]
    env = clean_environment()
    wanted = out / "wanted.config"
    wanted.write_text("\n".join(options) + "\n")
    output([*make, f"KCONFIG_ALLCONFIG={wanted}", "allnoconfig"], env=env)
    check_options(options, out / ".config")
    compile_with_progress([*make, f"-j{CPUS}", Path(IMAGES[arch.name]).name,
                           "modules"], out / "build.log")
    output([*make, f"INSTALL_MOD_PATH={out / 'root'}", "modules_install"],
           env=env)


def from_source(kind: str, tree: Path, arch: Arch,
                configs: list[str]) -> Kernel:
    options = requested_options(configs)
    name = f"{kind}-{source.version(tree)}-{arch.name}-{cache.digest(*options)}"
    out = cache.entry(f"kernel/{name}",
                      lambda into: build(tree, arch, options, into),
                      resume=True)
    return Kernel(name, out / IMAGES[arch.name], out,
                  next(out.glob("root/lib/modules/*")))


def debug(arch: Arch, linux: str = source.SERIES) -> Kernel:
    newer = [] if linux == source.SERIES else [f"linux-{linux}"]
    return from_source("debug", source.SOURCES[linux](), arch,
                       ["common", arch.name, *newer])


def tiny() -> Kernel:
    """For KUnit alone: it cannot see the host's files, or an accelerator."""
    return from_source("tiny", source.stable_source(), ARCHES["arm"], ["tiny"])


def unpack_stock(arch: Arch, series: str, into: Path) -> None:
    archive = Archive(arch)
    flavour = "armmp-lpae" if arch.name == "arm" else arch.debian
    # Debian's default kernel has no number in its name.
    stem = "linux-image" + ("" if series == source.OLD_SERIES else f"-{series}")
    image = archive.field(f"{stem}-{flavour}", "Depends").split()[0]
    release = image.removeprefix("linux-image-")
    abi = release.removesuffix(f"-{flavour}")
    archive.unpack([image, f"linux-headers-{release}",
                    f"linux-headers-{abi}-common"], into)
    # Kbuild's own programs run on the host.
    kbuild = re.search(r"linux-kbuild-[^\s,]+", archive.field(
        f"linux-headers-{release}", "Depends"))
    assert kbuild
    Archive(host_arch()).unpack([kbuild[0]], into)
    makefile = into / f"usr/src/linux-headers-{release}/Makefile"
    makefile.write_text(re.sub(r"(?<=\s)/usr/src/", lambda _:
                               f"{into}/usr/src/", makefile.read_text()))
    output(["/sbin/depmod", "--basedir", into, release])


def stock(arch: Arch, series: str = source.SERIES) -> Kernel:
    top = cache.entry(f"kernel/stock-{series}-{arch.name}",
                      lambda into: unpack_stock(arch, series, into))
    modules = next(top.glob("lib/modules/*"))
    release = modules.name
    return Kernel(f"stock-{release}", top / f"boot/vmlinuz-{release}",
                  top / f"usr/src/linux-headers-{release}", modules)


def get(kind: str, arch: Arch, linux: str = source.SERIES) -> Kernel:
    if kind == "debug":
        return debug(arch, linux)
    if linux != source.SERIES:
        raise Failure(f"Linux {linux} is available only as a debug kernel")
    return stock(arch, source.SERIES if kind == "stock" else kind)
