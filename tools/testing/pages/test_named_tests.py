# SPDX-License-Identifier: MIT
"""Each test that the page on robustness names exists."""

import re

from tools.build.host import ROOT

FOLDERS = ("tools/testing", "drivers/accel/tinycv/tests")
# A case in the table of a cmocka program or a KUnit suite, or one of pytest's.
CASE = re.compile(r"^\t+\w*(?:TEST|CASE|cmocka_unit_test)\w*\(\s*(\w+)|"
                  r"^def (test_\w+)", re.MULTILINE)


def existing():
    """The names of all cases, and of the C files among the tests."""
    names = set()
    for folder in FOLDERS:
        for pattern in ("*.c", "test_*.py"):
            for path in (ROOT / folder).rglob(pattern):
                names.add(path.name)
                names.update(map("".join, CASE.findall(path.read_text())))
    return names


def test_each_named_test_exists():
    page = (ROOT / "Documentation/robustness.rst").read_text()
    named = set(re.findall(r":test:`([^`]+)`", page))
    assert named
    assert not sorted(named - existing())
