# SPDX-License-Identifier: MIT
"""The runner must never turn a broken suite into a pass."""

import json
import os
import subprocess
import sys

import pytest

from tools.build.host import ROOT

KTAP = """\
KTAP version 1
1..1
    # Subtest: suite
    1..3
    ok 1 plain
        ok 1 first parameter
        {0} 2 second parameter
    {0} 2 parameterised
    ok 3 other # SKIP no NEON
{0} 1 suite
"""


def run(tmp_path, *names, **fields):
    fields = {"about": "a trial", "groups": ["test"], **fields}
    table = tmp_path / "suites.toml"
    table.write_text("[trial]\n" + "".join(
        f"{key} = {json.dumps(value)}\n" for key, value in fields.items()))
    return subprocess.run(
        [sys.executable, "-m", "tools.testing.runner", "--table", table,
         *names], cwd=ROOT, text=True, capture_output=True,
        env=dict(os.environ, O=str(tmp_path), TINYCV_NO_SETUP="1"))


CASES = {
    "passes": ("tap", "printf '1..2\nok 1 - a\nok 2 - b\n'", 2, 0),
    "fails": ("tap", "printf '1..2\nok 1 - a\nnot ok 2 - b\n'; exit 1", 1, 1),
    "fails but exits 0": ("tap", "printf '1..1\nnot ok 1 - a\n'", 0, 1),
    "says nothing": ("tap", "true", 0, 1),
    "plans nothing": ("tap", "echo 1..0", 0, 1),
    "stops early": ("tap", "printf '1..2\nok 1 - a\n'", 1, 1),
    "crashes at exit": ("tap", "printf '1..1\nok 1\n'; sh -c 'kill $$'", 1, 1),
    "only skips": ("tap", "printf '1..1\nnot ok 1 # SKIP a\n'", 0, 1),
    "is missing": ("tap", "./no-such-program", 0, 1),
    "nested passes": ("tap", f"echo '{KTAP.format('ok')}'", 3, 0),
    "nested fails": ("tap", f"echo '{KTAP.format('not ok')}'", 2, 1),
    "pytest": ("pytest", "printf 'f::a[x y] PASSED\nf::b ERROR\n'", 1, 1),
    "pytest is empty": ("pytest", "echo no tests ran", 0, 1),
    "fuzzer": ("libfuzzer", "echo Done 10 runs in 0 seconds", 1, 0),
    "fuzzer is idle": ("libfuzzer", "echo Done 0 runs in 0 seconds", 0, 1),
    "first line fails": ("tap", "false\necho ok 1", 0, 1),
}


@pytest.mark.parametrize("case", CASES)
def test_counts(tmp_path, case):
    form, command, passed, failed = CASES[case]
    done = run(tmp_path, format=form, command=command)
    assert done.stdout.splitlines()[-1] == f"{passed} passed, {failed} failed"
    assert done.returncode == (1 if failed else 0)


@pytest.mark.parametrize("fields, reason", [
    ({"command": "echo ok 1; sleep 60", "timeout": 1}, "did not finish"),
    ({"command": "echo ok 1", "make": ["no-such-target"]}, "No rule"),
    ({"command": "echo ok 1", "each": ["no/*.c"]}, "nothing matches"),
    ({"command": "echo ok 1", "vm": "--arch vax"}, "invalid choice"),
    ({"command": '[ $name = LICENSE ] || echo ok 1',
      "each": ["Makefile", "LICENSE"]}, "LICENSE: reported no tests"),
])
def test_broken_suite_fails_with_its_reason(tmp_path, fields, reason):
    done = run(tmp_path, **fields)
    assert done.returncode == 1
    assert reason in done.stdout
    assert not done.stdout.endswith(" 0 failed\n")


def test_unknown_suite_is_refused(tmp_path):
    done = run(tmp_path, "misspelt", command="echo ok 1")
    assert done.returncode == 1
    assert "misspelt" in done.stderr
