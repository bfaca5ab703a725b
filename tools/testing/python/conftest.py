# SPDX-License-Identifier: MIT

from tools.testing.reference.conftest import rng, scratch_folder, tinycv

command = tinycv

__all__ = ["command", "rng", "scratch_folder"]
