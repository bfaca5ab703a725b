# SPDX-License-Identifier: MIT
"""make abi: record today's interfaces, unless they break the release."""

from collections.abc import Sequence
from pathlib import Path

from tools.build import setup
from tools.build.host import Failure, build_dir, run_main
from tools.testing.abi import exports, layout
from tools.testing.abi.layout import RECORDS, RELEASE, Interface


def record(interfaces: Sequence[Interface], library: Path, into: Path) -> None:
    description = exports.describe(library)
    found = [line for interface in interfaces
             for line in layout.breaks(interface, RELEASE)]
    found += exports.breaks(description, RELEASE).splitlines()
    if found:
        raise Failure("\n  ".join([
            f"this breaks release {RELEASE.name}, so nothing is recorded:",
            *found]))
    for interface in interfaces:
        layout.save(interface, into)
    (into / exports.RECORD).write_text(description)


def main() -> int:
    setup.require(["abi"])
    record(layout.INTERFACES, build_dir() / "lib/libtinycv.so", RECORDS)
    return 0


if __name__ == "__main__":
    run_main("abi", main)
