# SPDX-License-Identifier: MIT
"""Builds the extension, around a libtinycv that it compiles from the checkout.

$TINYCV_LIBRARY names one to link instead: an archive, or -ltinycv.
"""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore

# Relative, since Cython writes the folder of the headers into its output.
ROOT = Path("../..")
HEADERS = Path("../libtinycv/include")


def make_archive(folder: str) -> str:
    archive = f"{folder}/lib/libtinycv.a"
    subprocess.run(["make", f"-j{os.cpu_count()}", f"O={folder}", "WERROR=",
                    archive], cwd=ROOT, check=True)
    return archive


class BuildWithLibrary(build_ext):  # type: ignore
    def build_extension(self, extension: Extension) -> None:
        with TemporaryDirectory() as folder:
            # The archive's names stay inside, so that a process can hold
            # another libtinycv too.
            extension.extra_link_args = [
                os.environ.get("TINYCV_LIBRARY") or make_archive(folder),
                "-Wl,--exclude-libs,ALL,--as-needed", "-ldrm", "-lm",
                "-pthread"]
            super().build_extension(extension)


setup(version=".".join(re.findall(r"define TINYCV_VERSION_\w+ (\d+)",
                                  (HEADERS / "tinycv.h").read_text())),
      ext_modules=[Extension("tinycv._native", ["tinycv/_native.pyx"],
                             include_dirs=[str(HEADERS)])],
      cmdclass={"build_ext": BuildWithLibrary})
