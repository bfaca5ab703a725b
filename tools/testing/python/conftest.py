# SPDX-License-Identifier: MIT

import pytest

from tools.testing.reference.conftest import rng, scratch_folder, tinycv

pytest.register_assert_rewrite("tools.testing.python.calls")

command = tinycv

__all__ = ["command", "rng", "scratch_folder"]
