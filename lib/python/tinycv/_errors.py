# SPDX-License-Identifier: MIT
"""The exceptions."""

import errno


class Error(OSError):
    """A call of the library failed. Its message is in ``strerror``."""

    __module__ = "tinycv"


class Refused(Error, ValueError):
    """A job is wrong, too large or not supported.

    Nothing was written, except for the other crops of ``letterbox_crops``.
    """

    __module__ = "tinycv"


def from_errno(number: int, message: str) -> Error:
    refused = number in (errno.EINVAL, errno.EOPNOTSUPP, errno.E2BIG,
                         errno.ENODATA)
    return (Refused if refused else Error)(number, message)


def misuse(message: str) -> Refused:
    return Refused(errno.EINVAL, message)
