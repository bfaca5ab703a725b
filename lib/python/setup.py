# SPDX-License-Identifier: MIT
"""Builds the extension, around a libtinycv that it compiles.

$TINYCV_LIBRARY names one to link instead: an archive, or -ltinycv.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import Cython  # type: ignore
from setuptools import Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore
from setuptools.command.sdist import sdist  # type: ignore

# An sdist has these parts of the checkout in this folder.
PACKED = Path("library")
PARTS = ("Makefile", "LICENSE", "LICENSES/*", "tools/build/*.mk", "uapi/**/*.h",
         "lib/core/**/*.[ch]", "lib/libtinycv/**/*.[ch]", "lib/libtinycv/*.map")
# Relative, since Cython writes the folder of the headers into its output.
ROOT = PACKED if PACKED.is_dir() else Path("../..")
HEADERS = ROOT / "lib/libtinycv/include"

# Buffers joined the stable ABI in Python 3.11. Free-threaded builds lack it.
STABLE_ABI = (sys.version_info >= (3, 11)
              and tuple(map(int, Cython.__version__.split(".")[:2])) >= (3, 1)
              and not sysconfig.get_config_var("Py_GIL_DISABLED"))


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
                "-Wl,--exclude-libs,ALL,--as-needed", "-lm", "-pthread"]
            super().build_extension(extension)


class PackWithLibrary(sdist):  # type: ignore
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        for path in (path for part in PARTS for path in ROOT.glob(part)):
            copy = base_dir / PACKED / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


setup(version=".".join(re.findall(r"define TINYCV_VERSION_\w+ (\d+)",
                                  (HEADERS / "tinycv.h").read_text())),
      ext_modules=[Extension(
          "tinycv._native", ["tinycv/_native.pyx"], include_dirs=[str(HEADERS)],
          define_macros=[("Py_LIMITED_API", "0x030b0000")] * STABLE_ABI,
          py_limited_api=STABLE_ABI)],
      options={"bdist_wheel": {"py_limited_api": STABLE_ABI and "cp311"}},
      cmdclass={"build_ext": BuildWithLibrary, "sdist": PackWithLibrary})
