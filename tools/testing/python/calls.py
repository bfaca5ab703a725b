# SPDX-License-Identifier: MIT
"""What the tests share."""

from typing import Any

import tinycv  # type: ignore

TURN = [0.9, 0.2, -3.5, -0.2, 0.9, 6]


def call(operation: str, source: Any, **options: Any) -> Any:
    result = getattr(tinycv, operation)(source, **options)
    return result[0] if operation == "letterbox" else result


def assert_equal(got: Any, want: Any) -> None:
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert got.flags.c_contiguous and got.tobytes() == want.tobytes()
