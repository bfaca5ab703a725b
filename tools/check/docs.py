# SPDX-License-Identifier: MIT
"""Build the manual. A warning is an error."""

import os
import sys
from pathlib import Path

from tools.build import setup
from tools.build.host import ROOT, Failure, build_dir, output, run_main
from tools.vm.source import stable_source


def build(into: Path) -> None:
    env = dict(os.environ, TINYCV_LINUX=str(stable_source()))
    # kernel-doc's own complaints do not pass through Sphinx.
    said = output([sys.executable, "-m", "sphinx", "-q", "-E", "-W",
                   "--keep-going", "-b", "html", ROOT / "Documentation", into],
                  env=env, with_errors=True)
    if said:
        raise Failure(said.rstrip())


def main() -> int:
    setup.require(["docs"])
    build(build_dir() / "docs")
    print(build_dir() / "docs/index.html")
    return 0


if __name__ == "__main__":
    run_main("docs", main)
