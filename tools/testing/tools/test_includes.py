# SPDX-License-Identifier: MIT
"""make lint finds include cycles, and only those."""

from pathlib import Path

import pytest

from tools.build.host import Failure
from tools.check import includes


def check(root, tree):
    """tree maps each file below lib/core to the names that it includes."""
    paths = [Path("lib/core", name) for name in tree]
    for path, names in zip(paths, tree.values()):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text("#include <stddef.h>\n" + "".join(
            f'#include "{name}"\n' for name in names.split()))
    includes.check(root.resolve(), paths)


def test_layers_pass(tmp_path):
    check(tmp_path, {
        "base.h": "", "run.h": "base.h", "run.c": "run.h up/a.h low/a.h",
        "up/a.h": "base.h", "up/a.c": "a.h low/a.h", "low/a.h": "../base.h",
    })


@pytest.mark.parametrize("tree, named", [
    ({"a.h": "b.h", "b.h": "a.h"}, "core/a -> lib/core/b:"),
    ({"a.c": "b.h", "b.c": "c.h", "c.c": "a.h", "a.h": "", "b.h": "",
      "c.h": ""}, "lib/core/c.c includes lib/core/a.h"),
    ({"a.c": "x/b.h", "x/b.c": "a.h", "a.h": "", "x/b.h": ""},
     "core/x/b -> lib/core/a:"),
    ({"x/a.c": "y/b.h", "y/c.c": "../x/d.h", "y/b.h": "", "x/d.h": ""},
     "core/y/ -> lib/core/x/:"),
    ({"k/x/deep/a.c": "k/y/b.h", "k/y/c.c": "k/x/d.h", "k/y/b.h": "",
      "k/x/d.h": ""}, "core/k/x/ -> lib/core/k/y/:"),
    ({"a.c": "lost.h"}, "lost.h, which was not found"),
], ids=["headers", "units", "units in two folders", "folders", "inner folders",
        "unknown header"])
def test_fault_is_named(tmp_path, tree, named):
    with pytest.raises(Failure, match=named):
        check(tmp_path, tree)
