# SPDX-License-Identifier: MIT
"""Debian packages of any architecture, unpacked without installing them.

apt runs here with private lists and an empty package database, so it needs
no root and leaves the host's own state alone. It still checks signatures.
"""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.build import cache
from tools.build.host import Arch, Failure, output, say

RELEASE = "bookworm"
SUITES = (RELEASE, f"{RELEASE}-security")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def mirror(suite: str) -> str:
    """Where to fetch a suite from: the mirror that the host's apt uses."""
    targets = output(["apt-get", "indextargets", "--no-release-info",
                      "--format", "$(RELEASE) $(REPO_URI)", "Component: main"])
    known = dict(line.split(maxsplit=1) for line in targets.splitlines())
    if override := os.environ.get("TINYCV_MIRROR"):
        known = {RELEASE: override}
    if suite in known:
        return known[suite]
    if RELEASE not in known:
        raise Failure(f"apt has no source for Debian {RELEASE}: "
                      "set TINYCV_MIRROR to the address of a Debian mirror")
    base = known[RELEASE].rstrip("/")
    return f"{base}-security" if suite.endswith("-security") else base


@dataclass(frozen=True)
class Archive:
    """Some of Debian's suites, as seen from one architecture."""

    arch: Arch
    suites: tuple[str, ...] = SUITES

    @property
    def _name(self) -> str:
        return f"apt/{self.suites[-1]}-{self.arch.debian}"

    def _apt(self, state: Path, tool: str, *args: str,
             cwd: Path | None = None) -> str:
        # APT_CONFIG is read first, early enough to move the other files.
        env = dict(os.environ, APT_CONFIG=str(state / "apt.conf"), LC_ALL="C")
        return output([tool, *args], cwd=cwd, env=env)

    def _configure(self, state: Path) -> None:
        for folder in ("lists/partial", "archives/partial", "empty"):
            (state / folder).mkdir(parents=True)
        (state / "status").touch()
        (state / "sources.list").write_text("".join(
            f"deb [signed-by={KEYRING}] {mirror(suite)} {suite} main\n"
            for suite in self.suites))
        # The host's proxies and the like apply; its hooks do not.
        network = output(["apt-config", "dump", "--no-empty", "Acquire"])
        settings = {
            "APT::Architecture": self.arch.debian,
            "APT::Architectures::": self.arch.debian,
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
            "Dir::Cache": state,
            "Dir::Etc::Parts": state / "empty",
            "Dir::Etc::PreferencesParts": state / "empty",
            "Dir::Etc::SourceList": state / "sources.list",
            "Dir::Etc::SourceParts": state / "empty",
            "Dir::State": state,
            "Dir::State::status": state / "status",
        }
        lines = [line for line in network.splitlines()
                 if not re.search("IndexTargets|CompressionTypes", line)]
        lines += [f'{key} "{value}";' for key, value in settings.items()]
        (state / "apt.conf").write_text("\n".join(lines) + "\n")
        say(f"Reading Debian's package lists for {self.arch.debian}")
        self._update(state)

    def _update(self, state: Path) -> None:
        self._apt(state, "apt-get", "update", "--error-on=any")

    def query(self, *args: str, fresh: bool = False) -> str:
        """Run apt-cache; if fresh, after updating lists read earlier."""
        state = cache.entry(self._name, self._configure)
        with cache.locked(state):
            if fresh:
                self._update(state)
            return self._apt(state, "apt-cache", *args)

    def field(self, package: str, name: str) -> str:
        """A control field of the newest version of a package."""
        record = self.query("show", "--no-all-versions", package, fresh=True)
        match = re.search(rf"^{name}: (.*)$", record, re.MULTILINE)
        if not match:
            raise Failure(f"Debian's {package} has no {name} field")
        return match[1]

    def unpack(self, packages: Sequence[str], into: Path,
               dependencies: bool = False) -> None:
        """Download the newest versions of packages and extract them."""
        state = cache.entry(self._name, self._configure)
        say(f"Downloading {' '.join(packages)} ({self.arch.debian})")
        with tempfile.TemporaryDirectory(dir=into) as debs:
            with cache.locked(state):
                self._update(state)
                if dependencies:
                    plan = self._apt(state, "apt-get", "install", "-s",
                                     *packages)
                    packages = re.findall(r"^Inst (\S+)", plan, re.MULTILINE)
                self._apt(state, "apt-get", "download", *packages,
                          cwd=Path(debs))
            for deb in sorted(Path(debs).iterdir()):
                output(["dpkg-deb", "--extract", deb, into])
