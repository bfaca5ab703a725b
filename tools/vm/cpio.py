# SPDX-License-Identifier: MIT
"""Write the "newc" archives that Linux unpacks as its first root."""

import os
import stat
from pathlib import PurePath

Name = str | PurePath


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


class Archive:
    """Entries by absolute path. Parent directories are added as needed."""

    def __init__(self) -> None:
        self._entries: dict[PurePath, tuple[int, bytes]] = {}

    def _add(self, name: Name, mode: int, data: bytes = b"") -> None:
        path = PurePath(name)
        for parent in reversed(path.parents[:-1]):
            self._entries.setdefault(parent, (stat.S_IFDIR | 0o755, b""))
        self._entries[path] = (mode, data)

    def directory(self, name: Name, mode: int = 0o755) -> None:
        self._add(name, stat.S_IFDIR | mode)

    def file(self, name: Name, data: bytes, mode: int = 0o644) -> None:
        self._add(name, stat.S_IFREG | mode, data)

    def link(self, name: Name, target: Name) -> None:
        self._add(name, stat.S_IFLNK | 0o777, os.fsencode(target))

    def pack(self) -> bytes:
        records = [(os.fsencode(path)[1:], mode, data)
                   for path, (mode, data) in self._entries.items()]
        records.append((b"TRAILER!!!", 0, b""))
        parts = []
        for inode, (name, mode, data) in enumerate(records, 1):
            uid = gid = mtime = checksum = 0
            links, devices = 1, (0, 0, 0, 0)
            fields = (inode, mode, uid, gid, links, mtime, len(data),
                      *devices, len(name) + 1, checksum)
            header = b"070701" + b"".join(b"%08x" % field for field in fields)
            parts += [padded(header + name + b"\0"), padded(data)]
        return b"".join(parts)
