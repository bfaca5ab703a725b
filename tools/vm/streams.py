# SPDX-License-Identifier: MIT
"""Carry standard input, output and error to and from a guest's ports."""

import os
import socket
from contextlib import suppress

CHUNK = 1 << 16


def send_input(source: int, port: socket.socket) -> None:
    # The guest need not read it all, and the source may be closed.
    with suppress(OSError):
        while data := os.read(source, CHUNK):
            port.sendall(data)
    with suppress(OSError):
        port.shutdown(socket.SHUT_WR)


def receive_output(port: socket.socket, sink: int, end: bytes) -> None:
    """Copy up to end, whose first byte must occur in it only there."""
    held = b""
    with open(sink, "wb", closefd=False) as out:
        while data := port.recv(CHUNK):
            data = held + data
            cut = data.rfind(end[:1])
            if cut < 0 or not end.startswith(data[cut:]):
                cut = len(data)
            out.write(data[:cut])
            out.flush()
            held = data[cut:]
            if held == end:
                return
        out.write(held)
