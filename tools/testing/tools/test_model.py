# SPDX-License-Identifier: MIT
"""The reader of QEMU's traces, which make bench-arm uses."""

import subprocess
import sys

from tools.build.host import ROOT

# It stands for QEMU, and writes a log that makes no sense and has no end.
SCRIPT = """
from tools.bench import model
model.trace(["sh", "-c", 'exec yes Trace > "$4"', "qemu"], [], model.Code())
"""


def test_a_bad_log_is_reported_and_not_waited_for():
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, timeout=60,
                          capture_output=True, text=True)
    assert "QEMU did not list the code" in done.stderr
