# SPDX-License-Identifier: MIT
"""As much of bitbake as the recipes need to unpack, compile and install.

Debian has no bitbake. Assignments and shell tasks are read from the recipes;
what bitbake.conf and the classes would give them is in DEFAULTS.
"""

import hashlib
import re
import shutil
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from types import SimpleNamespace

from tools.build.host import CPUS, ROOT, Failure, output

LAYER = ROOT / "tools/yocto/meta-tinycv"
ASSIGNMENT = re.compile(
    r"""^([\w:${}.-]+) (\?*=|\+=|=\+) (["'])(.*)\3$""", re.MULTILINE)
# How make and the shells say that a program is not on PATH. Inside $(shell) or
# a pipeline that does not fail the task.
NOT_FOUND = re.compile(r"^.*(: (command )?not found|make.*: No such file or "
                       r"directory)$", re.MULTILINE)
DEFAULTS = {
    "D": "${WORKDIR}/image",
    "prefix": "/usr",
    "bindir": "${prefix}/bin",
    "libdir": "${prefix}/lib",
    "includedir": "${prefix}/include",
    "mandir": "${prefix}/share/man",
    "nonarch_base_libdir": "/lib",
    "PACKAGES": "${PN}-staticdev ${PN}-dev ${PN}-doc ${PN}",
    "FILES:${PN}-staticdev": "${libdir}/*.a",
    "FILES:${PN}-dev": "${includedir} ${libdir}/lib*.so ${libdir}/pkgconfig "
                       "${libdir}/cmake",
    "FILES:${PN}-doc": "${mandir}",
    "FILES:${PN}": "${bindir}/* ${libdir}/lib*.so.* /lib/udev ${libdir}/udev",
}


def covers(pattern: str, path: Path) -> bool:
    """Whether an entry of FILES names the file, or a folder above it."""
    parts = Path(pattern).parts
    return (len(parts) <= len(path.parts)
            and all(map(fnmatchcase, path.parts, parts)))


class Recipe:
    def __init__(self, name: str, variables: Mapping[str, str]) -> None:
        self.text = "".join(next(LAYER.glob(f"*/*/{file}")).read_text()
                            for file in ("tinycv.inc", f"{name}.bb"))
        self.text = self.text.replace("\\\n", "")
        self.variables = {"PN": name}
        for key, value in (DEFAULTS | dict(variables)).items():
            self.variables[self.expand(key)] = value
        for key, operator, _, value in ASSIGNMENT.findall(self.text):
            key = self.expand(key)
            before = self.variables.get(key, "")
            joined = {"+=": f"{before} {value}", "=+": f"{value} {before}"}
            self.variables[key] = joined.get(operator, value)

    def get(self, name: str) -> str | None:
        value = self.variables.get(name)
        return None if value is None else self.expand(value)

    def expand(self, text: str) -> str:
        text = re.sub(r"\$\{(\w+)\}", lambda name: self.expand(
            self.variables[name[1]]), text)
        return re.sub(r"\$\{@(.*?)\}", lambda code: str(eval(
            code[1], {"d": SimpleNamespace(getVar=self.get)})), text)

    def path(self, name: str) -> Path:
        return Path(self.expand(self.variables[name]))

    def unpack(self) -> None:
        """Only what SRC_URI names. Times are kept, to spare a rebuild."""
        top = self.path("UNPACKDIR" if self.get("UNPACKDIR") else "WORKDIR")
        shutil.rmtree(self.path("S"), ignore_errors=True)
        for name, folder in re.findall(r"file://(\S+);subdir=(\S+)",
                                       self.expand("${SRC_URI}")):
            (top / folder).mkdir(parents=True, exist_ok=True)
            output(["cp", "--archive", "--parents", name, top / folder], ROOT)
        name, md5 = self.expand("${LIC_FILES_CHKSUM}").split(";md5=")
        licence = self.path("S") / name.removeprefix("file://")
        if hashlib.md5(licence.read_bytes()).hexdigest() != md5:
            raise Failure(f"{licence} differs from LIC_FILES_CHKSUM")

    def run(self, task: str, exported: Mapping[str, str]) -> None:
        """Run a shell task, with nothing else in its environment."""
        body = re.search(rf"^{task}\(\) {{\n(.*?)^}}", self.text,
                         re.MULTILINE | re.DOTALL)
        if not body:
            raise Failure(f"{self.get('PN')} has no {task}")
        helper = f'oe_runmake() {{ make -j{CPUS} ${{EXTRA_OEMAKE}} "$@"; }}\n'
        said = output(["/bin/sh", "-ec", self.expand(helper + body[1])],
                      self.path("B"), with_errors=True, env={
                          k: self.expand(v) for k, v in exported.items()})
        if missing := NOT_FOUND.search(said):
            raise Failure(f"{self.get('PN')}: {task}: {missing[0]}")

    def build(self, exported: Mapping[str, str]) -> None:
        self.unpack()
        shutil.rmtree(self.path("D"), ignore_errors=True)
        self.path("B").mkdir(exist_ok=True)
        self.run("do_compile", exported)
        self.run("do_install", exported)

    def packages(self) -> dict[str, str | None]:
        """Each installed file, with the first package whose FILES has it."""
        claims = [(package, pattern)
                  for package in self.expand("${PACKAGES}").split()
                  for pattern in (self.get(f"FILES:{package}") or "").split()]
        files = ("/" / path.relative_to(self.path("D"))
                 for path in self.path("D").rglob("*") if not path.is_dir())
        return {str(file): next((package for package, pattern in claims
                                 if covers(pattern, file)), None)
                for file in files}
