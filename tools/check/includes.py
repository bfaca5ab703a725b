# SPDX-License-Identifier: MIT
"""Find cycles of #include, among units and among the subfolders of a folder.

A unit is x.c together with x.h.
"""

import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from tools.build.host import Failure

INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])([^">]+)', re.MULTILINE)
# Searched after the including file's own folder and those above it.
SHARED = Path("lib/core")

# For each node, the nodes that it includes, each with one line that does so.
Graph = dict[str, dict[str, str]]


def headers_of(root: Path, path: Path) -> Iterator[Path]:
    for quote, name in INCLUDE.findall((root / path).read_text()):
        tried = (root / folder / name for folder in (*path.parents, SHARED))
        if header := next(filter(Path.is_file, tried), None):
            yield header.resolve().relative_to(root)
        elif quote == '"':
            raise Failure(f"{path} includes {name}, which was not found")


def edges(path: Path, header: Path) -> Iterator[tuple[str, str]]:
    yield str(path.with_suffix("")), str(header.with_suffix(""))
    for ours, theirs in zip(path.parents[::-1], header.parents[::-1]):
        if ours != theirs:
            yield f"{ours}/", f"{theirs}/"
            break


def cycles(graph: Graph) -> Iterator[list[str]]:
    """The lines that make each cycle. Takes the graph apart on the way."""
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            nodes = error.args[1][::-1]
            yield [graph[a].pop(b) for a, b in zip(nodes, nodes[1:])]


def check(root: Path, sources: Iterable[Path]) -> None:
    """sources are relative to root, a resolved path."""
    graph: Graph = {}
    for path in sorted(sources):
        for header in headers_of(root, path):
            for ours, theirs in edges(path, header):
                if ours != theirs:
                    graph.setdefault(ours, {}).setdefault(
                        theirs, f"{ours} -> {theirs}: {path} includes {header}")
    if found := ["\n  ".join(["a cycle:", *lines]) for lines in cycles(graph)]:
        raise Failure("\n".join(found))
