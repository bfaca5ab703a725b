# SPDX-License-Identifier: MIT
"""make abi: record the interfaces as they are now."""

from tools.build import setup
from tools.build.host import build_dir, run_main
from tools.testing.abi import exports, layout


def main() -> int:
    setup.require(["abi"])
    for interface in layout.INTERFACES:
        layout.save(interface)
    exports.RECORD.write_text(
        exports.describe(build_dir() / "lib/libtinycv.so"))
    return 0


if __name__ == "__main__":
    run_main("abi", main)
