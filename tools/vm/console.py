# SPDX-License-Identifier: MIT
"""Read a guest's kernel log, and judge it."""

import re
import socket
import threading
from collections.abc import Sequence

from tools.build.host import say

REPORT = re.compile("|".join((
    r"\bWARNING: ", r"\bBUG[: ]", r"\bOops\b", r"Kernel panic", r"UBSAN: ",
    r"Internal error", r"Unable to handle kernel", r"general protection fault",
    r"INFO: (task .* blocked|.*detected (expedited )?stall|trying to reg)",
    r"DMA-API: (?!preallocated|debugging enabled|dma_debug_entry pool"
    r"|enable driver filter)",
    r"kmemleak: \d+ new suspected", r"page allocation failure",
)))
# A machine check, a bad page, an oops or a warning: these show even if the
# command has silenced the console. A soft lockup has to be read from the log,
# because Linux 7 also sets its bit for any use of sw_sync.
WARNING_TAINT = 1 << 9
BAD_TAINTS = 1 << 4 | 1 << 5 | 1 << 7 | WARNING_TAINT
LINES_BEFORE = 20
LINES_SHOWN = 250


class Console(threading.Thread):
    """Collects lines until the guest's last one, or until QEMU is gone."""

    def __init__(self, serial: socket.socket, marker: str, echo: bool,
                 allowed: Sequence[str] = ()) -> None:
        """A warning in one of the allowed functions is not a problem."""
        super().__init__(daemon=True)
        self.lines: list[str] = []
        self.status: int | None = None
        self._taint = 0
        self._serial = serial
        self._last = re.compile(rf"{marker} status=(\d+)(?: taint=(\d+))?")
        self._echo = echo
        self._allowed = allowed

    def run(self) -> None:
        try:
            for raw in self._serial.makefile("rb"):
                line = raw.decode(errors="replace").rstrip()
                if last := self._last.search(line):
                    self.status, self._taint = int(last[1]), int(last[2] or 0)
                    return
                self.lines.append(line)
                if self._echo:
                    say(line)
        except ConnectionResetError:
            pass

    def _is_allowed(self, line: str) -> bool:
        return "WARNING: " in line and any(
            f" {function}+0x" in line for function in self._allowed)

    def _first_report(self) -> int | None:
        return next((index for index, line in enumerate(self.lines)
                     if REPORT.search(line) and not self._is_allowed(line)),
                    None)

    def problem(self) -> str | None:
        index = self._first_report()
        if index is not None:
            return f"the kernel reported: {self.lines[index]}"
        excused = WARNING_TAINT if any(map(self._is_allowed, self.lines)) else 0
        if self._taint & BAD_TAINTS & ~excused:
            return f"the kernel ended with taint {self._taint:#x}"
        return None

    def excerpt(self) -> list[str]:
        """The first report and what follows it, or else the end."""
        index = self._first_report()
        if index is None:
            return self.lines[-LINES_SHOWN:]
        return self.lines[max(index - LINES_BEFORE, 0):][:LINES_SHOWN]
