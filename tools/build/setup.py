# SPDX-License-Identifier: MIT
"""Install the Debian packages that packages.txt lists for some purposes."""

import argparse
import os
import platform
import shutil
from collections.abc import Iterable
from pathlib import Path

from tools.build import cache
from tools.build.debian import RELEASE
from tools.build.host import Failure, host_arch, output, progress, run_main, say

LIST = Path(__file__).with_name("packages.txt")


def read_list() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for line in LIST.read_text().splitlines():
        if line and not line.startswith("#"):
            purpose, _, words = line.partition(":")
            table.setdefault(purpose, []).extend(words.split())
    table[f"cross-{host_arch().name}"] = []
    return table


def packages(purposes: Iterable[str]) -> list[str]:
    table = read_list()

    def expand(purpose: str) -> Iterable[str]:
        if purpose not in table:
            raise Failure(f"{LIST} has no purpose '{purpose}'")
        for word in table[purpose]:
            yield from expand(word[1:]) if word[0] == "+" else [word]

    return sorted({name for purpose in purposes for name in expand(purpose)})


def missing(wanted: list[str]) -> list[str]:
    listing = output(["dpkg-query", "--show", "--showformat",
                      "${db:Status-Status} ${Package}\n"]).splitlines()
    return [name for name in wanted if f"installed {name}" not in listing]


def install(names: list[str]) -> None:
    if os.geteuid() and not shutil.which("sudo"):
        raise Failure(f"as root, run: apt-get install {' '.join(names)}")
    say(f"Installing Debian packages: {' '.join(names)}")
    apt = [*(["sudo"] if os.geteuid() else []), "env",
           "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes",
           "--option", "DPkg::Lock::Timeout=600"]
    try:
        output([*apt, "update"])
    except Failure as error:
        # One broken third-party source need not stop the installation.
        say(str(error))
    with progress(lambda: "installing"):
        output([*apt, "install", "--no-install-recommends", *names])


def require(purposes: Iterable[str]) -> None:
    """Install what is missing or, on other systems, say what is needed."""
    if os.environ.get("TINYCV_NO_SETUP"):
        return
    wanted = packages(purposes)
    if platform.freedesktop_os_release().get("VERSION_CODENAME") != RELEASE:
        raise Failure("this is not Debian 12. Install your system's "
                      "equivalents of these packages, then set "
                      f"TINYCV_NO_SETUP=1:\n  {' '.join(wanted)}")
    if missing(wanted):
        with cache.locked(cache.root() / "setup"):
            if names := missing(wanted):
                install(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("purposes", nargs="*", default=[
        "demo", "test", "test-debug", "lint", f"vm-{host_arch().name}"])
    require(parser.parse_args().purposes)
    return 0


if __name__ == "__main__":
    run_main("setup", main)
