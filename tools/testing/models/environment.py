# SPDX-License-Identifier: MIT
"""Print the path of a Python that has transformers, timm and torchvision.

It is $TINYCV_MODELS_PYTHON, or else one from conda-forge, kept in the cache.
"""

import os

from tools.build import conda
from tools.build.host import run_main

PACKAGES = [*conda.PYTORCH, "transformers=5.17", "timm=1.0", "pytest"]


def main() -> int:
    print(os.environ.get("TINYCV_MODELS_PYTHON") or conda.prefix(
        "models", PACKAGES,
        "set TINYCV_MODELS_PYTHON to a Python that has them") / "bin/python")
    return 0


if __name__ == "__main__":
    run_main("test-models", main)
