# SPDX-License-Identifier: MIT
"""What the tests share."""

from typing import Any

import numpy as np

import tinycv  # type: ignore

TURN = [0.9, 0.2, -3.5, -0.2, 0.9, 6]
TILT = [*TURN, 0.004, -0.003, 1]
# For frames of about 37x23.
CAMERA = [40, 42, 18, 11.5]
LENS = {"camera": CAMERA, "distortion": [-0.3, 0.1, 0.01, -0.02]}


def call(operation: str, source: Any, **options: Any) -> Any:
    result = getattr(tinycv, operation)(source, **options)
    return result[0] if operation == "letterbox" else result


def assert_equal(got: Any, want: Any) -> None:
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert got.flags.c_contiguous and got.tobytes() == want.tobytes()


def collate(samples: Any) -> Any:
    """As PyTorch's default_collate() does, with arrays for its tensors."""
    first = samples[0]
    if not isinstance(first, tuple):
        return np.array(samples)
    fields = [collate(field) for field in zip(*samples)]
    return type(first)(*fields) if hasattr(first, "_fields") else fields
