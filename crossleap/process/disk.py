"""A full temporary disk is the machine's fault, and never that of what runs on it."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from crossleap.errors import DiskFullError
from crossleap.text import printable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
BLOCK_BYTES = 2**16
"""No file system has larger blocks."""


@contextmanager
def temporary_disk() -> Iterator[None]:
    """Inside this, a write that finds no room is one to the temporary folder."""
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise DiskFullError(
            f"the disk of the temporary folder {printable(tempfile.gettempdir())} is full "
            f"({error.strerror}); make room there, or set TMPDIR to another folder"
        ) from None


def require_room(file: IO[bytes]) -> None:
    """Raise DiskFullError if an unbuffered file could not have been longer, so may be cut short."""
    size = file.seek(0, os.SEEK_END)
    with temporary_disk():
        file.seek(size + BLOCK_BYTES)
        file.write(b"\0")
    file.truncate(size)
