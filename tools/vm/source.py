# SPDX-License-Identifier: MIT
"""Linux source trees, from Debian's packages."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from tools.build import cache
from tools.build.debian import Archive
from tools.build.host import host_arch, output, run_main

SERIES = "6.12"

# A third of the tree, and no configuration here builds it.
UNUSED = ("*/drivers/gpu/drm/amd/include/asic_reg", "*/tools/perf",
          "*/tools/testing/selftests")


def unpack_source(archive: Archive, package: str, into: Path) -> None:
    """Make into the top of the tree that a linux-source package holds."""
    deb = into / "deb"
    deb.mkdir()
    archive.unpack([package], deb)
    output(["tar", "--extract", "--strip-components=1", "--no-same-owner",
            *(f"--exclude={pattern}" for pattern in UNUSED),
            "--file", deb / f"usr/src/{package}.tar.xz", "--directory", into])
    shutil.rmtree(deb)


def stable_source() -> Path:
    """Debian 12's point release, as of the first use of the cache."""
    package = f"linux-source-{SERIES}"
    return cache.entry(f"source/{package}", lambda into: unpack_source(
        Archive(host_arch()), package, into))


# The trees that debug kernels can be built from, by their --linux names.
SOURCES: dict[str, Callable[[], Path]] = {SERIES: stable_source}


def version(tree: Path) -> str:
    numbers = re.findall(r"^(?:VERSION|PATCHLEVEL|SUBLEVEL) = (\d+)$",
                         (tree / "Makefile").read_text(), re.MULTILINE)
    return ".".join(numbers)


def main() -> int:
    print(stable_source())
    return 0


if __name__ == "__main__":
    run_main("source", main)
