# SPDX-License-Identifier: MIT
"""The library's symbols and their types, as libabigail sees them."""

import tempfile
from pathlib import Path

from tools.build.host import ROOT, Failure, output
from tools.testing.abi.layout import RECORDS

RECORD = "exports.abi"


def describe(library: Path) -> str:
    """Leaves out what depends on the host, and the opaque types' insides."""
    text = output([
        "abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path",
        "--no-elf-needed", "--no-show-locs", "--no-parameter-names",
        "--drop-undefined-syms", "--drop-private-types", "--type-id-style",
        "hash", "--exported-interfaces-only", "--headers-dir",
        ROOT / "lib/libtinycv/include", library])
    if "<function-decl" not in text:
        raise Failure(f"{library} has no debug information: build it with -g")
    return text


def breaks(description: str, records: Path = RECORDS) -> str:
    """abidiff's report of what has changed or gone, if anything has."""
    with tempfile.NamedTemporaryFile("w") as now:
        now.write(description)
        now.flush()
        try:
            output(["abidiff", "--no-added-syms", "--no-default-suppression",
                    "--suppressions", RECORDS / "growth.suppr",
                    records / RECORD, now.name])
        except Failure as report:
            return str(report)
    return ""
