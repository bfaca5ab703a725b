# SPDX-License-Identifier: MIT
"""The exceptions."""

from __future__ import annotations

import errno


class Error(OSError):
    """A call of the library failed. Its message is in ``strerror``."""

    __module__ = "tinycv"


class Refused(Error, ValueError):
    """A job or a recipe is wrong, too large or not supported.

    Nothing was written. An attribute that does not apply is None.
    """

    __module__ = "tinycv"

    #: What is wrong, in terms of keywords. ``strerror`` names the member of the
    #: library's C structures instead, where there is one.
    message: str
    #: The keyword at fault, such as "crop".
    option: str | None = None
    #: Which of its numbers, such as "width".
    part: str | None = None
    #: What it held, as text.
    value: str | None = None
    #: The bound that it broke, or the keyword that it does not go with.
    limit: str | None = None
    #: The line of the recipe file.
    line: int | None = None

    def __str__(self) -> str:
        return self.message


def from_errno(number: int, strerror: str, message: str,
               **data: object) -> Error:
    if number not in (errno.EINVAL, errno.EOPNOTSUPP, errno.E2BIG,
                      errno.ENODATA):
        return Error(number, message)
    refusal = Refused(number, strerror)
    vars(refusal).update(data, message=message)
    return refusal


def misuse(message: str) -> Error:
    return from_errno(errno.EINVAL, message, message)
