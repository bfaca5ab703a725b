# SPDX-License-Identifier: MIT
"""Check the style, types and warnings of the given files, or of all."""

import argparse
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tools.build import hdl, setup
from tools.build.host import (ARCHES, CPUS, ROOT, Command, Failure, build_dir,
                              host_arch, output, progress, run_main, say)
from tools.build.make import build_module, kbuild_dir, make
from tools.check import docs, includes
from tools.vm import kernel
from tools.vm.source import stable_source

Check = tuple[str, Callable[[], object]]

# checkpatch's advice to use what only the kernel has, and its objections to
# other libraries' names.
KERNEL_ONLY = (
    "ARRAY_SIZE", "BIT_MACRO", "CAMELCASE", "CONST_STRUCT", "NEW_TYPEDEFS",
    "PREFER_DEFINED_ATTRIBUTE_MACRO", "PREFER_FALLTHROUGH",
    "PREFER_KERNEL_TYPES", "SSCANF_TO_KSTRTO", "STRCPY", "STRNCPY",
)
LIST_MACROS = ("COMPLEX_MACRO", "MACRO_ARG_PRECEDENCE",
               "MULTISTATEMENT_MACRO_USE_DO_WHILE", "TRAILING_SEMICOLON")
# checkpatch does not know GLib's types and macros, so it misreads declarations.
# clang-format has checked their layout.
GLIB = ("AVOID_EXTERNS", "LINE_SPACING", "OPEN_ENDED_LINE", "SPACING")
IGNORED: dict[str, tuple[str, ...]] = {
    # Iterator macros cannot avoid naming an argument twice.
    ".": ("MACRO_ARG_REUSE",),
    "lib": KERNEL_ONLY,
    "tools": KERNEL_ONLY,
    "uapi": KERNEL_ONLY,
    # TCV_EACH_KERNEL() and its arguments make members and declarations.
    "lib/core/kernels": LIST_MACROS,
    # A volatile load is one that the compiler does not pair with another.
    "lib/core/kernels/neon": ("VOLATILE",),
    "tools/testing/kernels": LIST_MACROS,
    # Some macros stand for several arguments, or rows of a table of tests.
    "lib/core/tests": ("COMPLEX_MACRO",),
    "tools/testing": ("COMPLEX_MACRO",),
    "lib/gstreamer": GLIB,
    "tools/bench/elements.c": GLIB,
    "tools/testing/gstreamer": GLIB,
    # One form of a macro may not need what the other does.
    "drivers/accel/tinycv/tinycv_compat.h": ("MACRO_ARG_UNUSED",
                                             "MACRO_ARG_PRECEDENCE"),
    "lib/core/kernels/neon/neon.h": ("MACRO_ARG_UNUSED",),
    # It defines __always_inline.
    "lib/core/base.h": ("COMPLEX_MACRO",),
}
BINDINGS = Path("Documentation/devicetree/bindings")
SIMD_FOLDERS = {"lib/core/kernels/avx2": "x86_64",
                "lib/core/kernels/avx512": "x86_64",
                "lib/core/kernels/neon": "arm64",
                "lib/core/kernels/dotprod": "arm64"}
UNTAGGED = ("LICENSE*", "LICENSES/*", "*.md", "*.png", "*.svg", "*.abi",
            "*.digest", "*.json", "changelog", "copyright", "control",
            "format", "*.recipe")


def project_files() -> list[Path]:
    names = output(["git", "ls-files", "-z", "--cached", "--others",
                    "--exclude-standard"]).split("\0")
    return [path for path in map(Path, names)
            if path.is_file() and not path.is_symlink()]


def head(path: Path) -> str:
    return "\n".join(path.read_text(errors="replace").splitlines()[:3])


def scripts(files: list[Path], suffix: str, interpreter: str) -> list[Path]:
    return [path for path in files if path.suffix == suffix or
            re.match(rf"#!.*\b{interpreter}\b", head(path))]


def run(name: str, command: Command) -> Check:
    return name, partial(output, command)


def check_tags(files: list[Path]) -> None:
    bare = [str(path) for path in files if not any(map(path.match, UNTAGGED))
            and "SPDX-License-Identifier" not in head(path)]
    if bare:
        raise Failure(f"no SPDX tag in {' '.join(bare)}")


def style_checks(files: list[Path]) -> Iterator[Check]:
    yield "licence tags", partial(check_tags, files)
    sources = [path for path in files if path.suffix in (".c", ".h", ".cpp")]
    if sources:
        yield run("clang-format",
                  ["clang-format", "--dry-run", "--Werror", *sources])
    for path in sources:
        if path.suffix != ".cpp":
            ignored = [name for folder, names in IGNORED.items()
                       if path.is_relative_to(folder) for name in names]
            # If it saw the repository it would leave a cache file there.
            yield run(f"checkpatch {path}", [
                "env", "GIT_DIR=/nonexistent",
                stable_source() / "scripts/checkpatch.pl", "--no-tree",
                "--strict", "--terse", "--show-types", "--no-summary",
                *(f"--ignore={name}" for name in ignored), "--file", path])


def tidy_checks(files: list[Path]) -> Iterator[Check]:
    sources = [str(path) for path in files if path.suffix == ".c" and
               not path.is_relative_to("tools/testing/mock") and
               (path.parts[0] != "drivers" or path.parent.name == "lower")]
    lines = make(["source-flags", f"SOURCES={' '.join(sources)}"]).splitlines()
    if len(lines) != len(sources):
        raise Failure("\n".join(lines))
    for source, flags in zip(sources, lines):
        arch = ARCHES[SIMD_FOLDERS.get(os.path.dirname(source),
                                       host_arch().name)]
        yield run(f"clang-tidy {source}", [
            "clang-tidy", "--quiet", source, "--", f"--target={arch.triplet}",
            *shlex.split(flags)])


def script_checks(files: list[Path]) -> Iterator[Check]:
    if shell := scripts(files, ".sh", "(ba)?sh"):
        yield run("shellcheck", ["shellcheck", *shell])
    if python := scripts(files, ".py", "python3"):
        yield run("flake8", [sys.executable, "-m", "flake8", "--jobs=1",
                             *python])
    if typed := [path for path in python if not path.match("test_*.py")
                 and path.name != "conftest.py"
                 and not path.is_relative_to("tools/testing/reference")]:
        yield run("mypy", [sys.executable, "-m", "mypy", "--strict",
                           "--scripts-are-modules", "--explicit-package-bases",
                           "--enable-incomplete-feature=Unpack",
                           f"--cache-dir={build_dir()}/lint/mypy", *typed])


def check_module() -> None:
    """sparse and W=1, on Debian's headers, which need no kernel build."""
    arch = host_arch()
    folder = kbuild_dir("lint")
    # The compiler would not repeat its warnings about an unchanged file.
    shutil.rmtree(folder, ignore_errors=True)
    said = build_module(arch, kernel.stock(arch).kdir, folder, ["W=1", "C=2"])
    if complaints := [line for line in said.splitlines() if str(folder) in line
                      and re.search("(?i)(warning|error):", line)]:
        raise Failure("\n".join(complaints))


def check_binding(path: Path) -> None:
    """The schema, then its examples. The tools exit with 0 regardless."""
    work = build_dir() / "lint/dt"
    work.mkdir(parents=True, exist_ok=True)
    dts, dtb = work / f"{path.stem}.dts", work / f"{path.stem}.dtb"
    quiet = partial(output, with_errors=True)
    said = quiet(["dt-doc-validate", "--url-path", BINDINGS, path])
    example = work / f"{path.stem}.example"
    example.write_text(output(["dt-extract-example", path]))
    output(["cpp", "-nostdinc", "-undef", "-P", "-x", "assembler-with-cpp",
            "-I", stable_source() / "include", example, dts])
    output(["dtc", "-q", "-O", "dtb", "-o", dtb, dts])
    said += quiet(["dt-validate", "--schema", path.parent, dtb])
    if said:
        raise Failure(said.rstrip())


def checks(files: list[Path], everything: bool) -> Iterator[Check]:
    if any(path.parts[0] == "drivers" for path in files):
        yield "sparse and W=1", check_module
    if everything:
        yield "-Werror build", partial(make, [
            "all", "device", "bench-rtl-default", "examples", "guest-tests",
            "WERROR=-Werror"])
    if any(path.suffix in (".sv", ".v", ".f") or path.name == "tinycv_hw.h"
           for path in files):
        yield "Verilator", partial(make, ["lint-rtl"])
        yield "Yosys", partial(hdl.elaborate, build_dir() / "lint/rtl")
    if any(path.suffix == ".rst" for path in files):
        yield "Sphinx", partial(docs.build, build_dir() / "lint/docs")
    for path in files:
        if path.is_relative_to(BINDINGS) and path.suffix == ".yaml":
            yield f"dt-schema {path}", partial(check_binding, path)
    yield "include cycles", partial(includes.check, ROOT, [
        path for path in files
        if path.parts[0] in ("lib", "drivers") and path.suffix in (".c", ".h")])
    yield from script_checks(files)
    yield from style_checks(files)
    yield from tidy_checks(files)


def passes(check: Check) -> bool:
    name, function = check
    try:
        function()
    except Failure as failure:
        # The check's name says enough about the command that failed.
        detail = str(failure).split(" failed:\n", 1)[-1]
        print(f"FAIL {name}\n{detail}", flush=True)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders")
    paths = [path.resolve() for path in parser.parse_args().paths]
    os.chdir(ROOT)
    setup.require(["lint"])
    files = project_files()
    if paths:
        inside = [[file for file in files if (ROOT / file).is_relative_to(top)]
                  for top in paths]
        if not all(inside):
            raise Failure(f"nothing to check in {paths[inside.index([])]}")
        files = sorted({file for group in inside for file in group})
    planned = list(checks(files, everything=not paths))
    say(f"Running {len(planned)} checks on {len(files)} files")
    results: list[bool] = []
    with ThreadPoolExecutor(CPUS) as pool, \
            progress(lambda: f"{len(results)} checks done"):
        results += pool.map(passes, planned)
    failed = results.count(False)
    print(f"lint: {len(planned) - failed} checks passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    run_main("lint", main)
