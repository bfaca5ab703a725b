# SPDX-License-Identifier: MIT
"""Programs that Debian 12 lacks, installed from conda-forge in the cache."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.build import cache
from tools.build.host import Failure, output, progress, say

# The package's extension is built for this Python's minor version.
PYTHON = "python={}.{}".format(*sys.version_info)
PYTORCH = [PYTHON, "pytorch=*=cpu*", "torchvision=*=cpu*", "pillow"]


def prefix(name: str, packages: Sequence[str], otherwise: str = "") -> Path:
    """A folder with the packages' bin, include and lib, installed once.

    If micromamba is missing, the user is offered "otherwise" as well.
    """
    def install(folder: Path) -> None:
        wanted = " ".join(packages)
        if not shutil.which("micromamba"):
            raise Failure(
                "micromamba was not found, and these come from conda-forge: "
                f"{wanted}. Install micromamba"
                + (f", or {otherwise}" if otherwise else ""))
        say(f"Installing from conda-forge, in {folder}: {wanted}")
        with progress(lambda: "installing"):
            output(["micromamba", "create", "--yes", "--quiet", "--prefix",
                    folder / "env", "--override-channels", "--channel",
                    "conda-forge", *packages])

    return cache.entry(f"{name}-{cache.digest(*packages)}", install) / "env"
