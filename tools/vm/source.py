# SPDX-License-Identifier: MIT
"""Linux source trees, from Debian's packages."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from tools.build import cache
from tools.build.debian import Archive
from tools.build.host import Failure, host_arch, output

SERIES = "6.12"
OLD_SERIES = "6.1"
NEXT_SERIES = "7"
BACKPORTS = "trixie-backports"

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


def next_source() -> Path:
    """The newest Linux 7 in Debian's backports, as of the first use."""
    def fill(into: Path) -> None:
        archive = Archive(host_arch(), (BACKPORTS,))
        stem = f"linux-source-{NEXT_SERIES}."
        minors = re.findall(rf"^{re.escape(stem)}(\d+)$", archive.query(
            "pkgnames", stem, fresh=True), re.MULTILINE)
        if not minors:
            raise Failure(f"{BACKPORTS} has no Linux {NEXT_SERIES} source")
        unpack_source(archive, stem + max(minors, key=int), into)

    return cache.entry(f"source/linux-source-{NEXT_SERIES}", fill)


# The trees that debug kernels can be built from, by their --linux names.
SOURCES: dict[str, Callable[[], Path]] = {
    SERIES: stable_source,
    NEXT_SERIES: next_source,
}


def version(tree: Path) -> str:
    numbers = re.findall(r"^(?:VERSION|PATCHLEVEL|SUBLEVEL) = (\d+)$",
                         (tree / "Makefile").read_text(), re.MULTILINE)
    return ".".join(numbers)
