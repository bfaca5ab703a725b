# SPDX-License-Identifier: MIT
"""The table of suites, and the command that runs each."""

import shlex
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from tools.build.host import ROOT, TARGETS, Failure, host_arch
from tools.testing.runner.results import EXIT, READERS, START

TABLE = ROOT / "tools/testing/suites.toml"


@dataclass(frozen=True)
class Suite:
    """One entry of suites.toml, where the fields are described."""

    name: str
    about: str
    groups: list[str]
    command: str
    format: str = "tap"
    each: list[str] = field(default_factory=list)
    make: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    vm: str | None = None
    arch: str = host_arch().name
    timeout: int = 900

    def purposes(self) -> list[str]:
        """What packages.txt has to provide."""
        found = ["suite", *self.setup]
        if self.vm is not None:
            found.append(f"vm-{host_arch().name}")
        if self.format != "tap":
            found.append(self.format)
        if not TARGETS[self.arch].native:
            found += ["emulator", f"cross-{self.arch}"]
        return found

    def programs(self) -> list[str]:
        names: list[str] = []
        for pattern in self.each:
            found = sorted(path.stem for path in ROOT.glob(pattern))
            if not found:
                raise Failure(f"nothing matches {pattern}")
            names += found
        return names or [self.name]

    def script(self) -> str:
        return (f"export CMOCKA_MESSAGE_OUTPUT=TAP\n"
                f"for name in {shlex.join(self.programs())}; do\n"
                f'echo "{START} $name"\n'
                f"(set -e\n{self.command}\n) 2>&1\n"
                f'echo "{EXIT} $?"\n'
                "done")

    def argv(self) -> list[str]:
        shell = ["sh", "-c", self.script()]
        if self.vm is None:
            return ["timeout", "--verbose", "--kill-after=10",
                    str(self.timeout), *shell]
        return [str(ROOT / "tools/vm/run"), f"--timeout={self.timeout}",
                *(f"--make={target}" for target in self.make),
                *shlex.split(self.vm), "--", *shell]


def load(table: Path) -> list[Suite]:
    try:
        suites = [Suite(name, **fields) for name, fields in
                  tomllib.loads(table.read_text()).items()]
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise Failure(f"{table}: {error}") from error
    for suite in suites:
        if suite.format not in READERS:
            raise Failure(f"{table}: unknown format '{suite.format}'")
        if suite.arch not in TARGETS:
            raise Failure(f"{table}: unknown arch '{suite.arch}'")
    return suites


def select(suites: list[Suite], names: list[str]) -> list[Suite]:
    for name in names:
        if not any(name in (s.name, *s.groups) for s in suites):
            raise Failure(f"no suite or group '{name}': see make suites")
    return [s for s in suites if {s.name, *s.groups} & set(names)]
