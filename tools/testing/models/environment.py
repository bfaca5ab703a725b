# SPDX-License-Identifier: MIT
"""Print the path of a Python that has transformers, timm and torchvision.

It is $TINYCV_MODELS_PYTHON, or else one from conda-forge, kept in the cache.
"""

import os
import shutil
import sys
from pathlib import Path

from tools.build import cache
from tools.build.host import Failure, output, progress, run_main, say

# The package's extension is built for this Python's minor version.
PACKAGES = ["python={}.{}".format(*sys.version_info), "transformers=5.17",
            "timm=1.0", "pytorch=*=cpu*", "torchvision=*=cpu*", "pillow",
            "pytest"]


def install(folder: Path) -> None:
    if not shutil.which("micromamba"):
        raise Failure(
            "micromamba was not found, and Debian has no package of "
            "transformers or timm. Install micromamba, or set "
            "TINYCV_MODELS_PYTHON to a Python that has "
            + " ".join(PACKAGES))
    say(f"Installing from conda-forge, in {folder}: {' '.join(PACKAGES)}")
    with progress(lambda: "installing"):
        output(["micromamba", "create", "--yes", "--quiet", "--prefix",
                folder / "env", "--override-channels", "--channel",
                "conda-forge", *PACKAGES])


def main() -> int:
    print(os.environ.get("TINYCV_MODELS_PYTHON") or cache.entry(
        f"models-{cache.digest(*PACKAGES)}", install) / "env/bin/python")
    return 0


if __name__ == "__main__":
    run_main("test-models", main)
