"""Text as people really save it: any line ending, a BOM, UTF-16, Windows-1252."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import IO, TypeVar

from crossleap.errors import InputError, quote
from crossleap.limits import MAX_TEXT_BYTES

T = TypeVar("T")
PathLike = str | os.PathLike[str]

_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_WORKBOOK = "which only --graph, --map and --costs read; save the table as CSV"
WORKBOOK_OPENINGS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_NOT_TEXT = {
    **dict.fromkeys(WORKBOOK_OPENINGS, f"a zip archive or a workbook, {_WORKBOOK}"),
    b"\x1f\x8b": "packed by gzip; unpack it, or let its name end in .gz",
    b"\x89PNG": "an image, which only --map reads, and only if its name ends in .png",
}


def place_of(path: PathLike) -> str:
    return "standard input" if path == "-" else printable(os.fspath(path))


def suffix_of(path: PathLike) -> str:
    """Return the ending that says what a file holds, which may stand before one such as `.gz`."""
    stem, suffix = os.path.splitext(os.fspath(path).lower())
    return os.path.splitext(stem)[1] if suffix in _UNPACKERS else suffix


def read_text(path: PathLike, limit: int = MAX_TEXT_BYTES, *, lenient: bool = False) -> str:
    """Return a file's text, or standard input's for `-`. Errors do not name the file: use `at`."""
    return decode((read_bytes if lenient else read_text_bytes)(path, limit), lenient=lenient)


def read_text_bytes(path: PathLike, limit: int = MAX_TEXT_BYTES) -> bytes:
    """Return the bytes of a file that should be text."""
    return as_text_bytes(read_bytes(path, limit))


def as_text_bytes(data: bytes) -> bytes:
    for opening, what in _NOT_TEXT.items():
        if data.startswith(opening):
            raise InputError(f"it is {what}")
    return data


def read_bytes(path: PathLike, limit: int = MAX_TEXT_BYTES) -> bytes:
    """Return what a file holds, unpacked if its name ends in .gz, .bz2 or .xz."""
    if path == "-" and sys.stdin is None:
        raise InputError("it is closed; name a file instead")
    try:
        if path == "-":
            data = _read_at_most(sys.stdin.buffer, limit)
        else:
            with open(path, "rb") as file:
                data = _unpacked(file, os.path.splitext(path)[1].lower(), limit)
    except OSError as error:
        raise InputError(f"cannot read it ({error.strerror}); check the path") from None
    if data is None:
        raise InputError(f"it is over the limit of {limit // 2**20} MB; split it or shrink it")
    return data


def _unpacked(file: IO[bytes], suffix: str, limit: int) -> bytes | None:
    if suffix not in _UNPACKERS:
        return None if os.fstat(file.fileno()).st_size > limit else _read_at_most(file, limit)
    try:
        with import_module(_UNPACKERS[suffix]).open(file) as unpacked:
            return _read_at_most(unpacked, limit)
    except Exception as error:  # each library has errors of its own
        raise InputError(f"it cannot be unpacked as {suffix} ({error})") from None


def _read_at_most(file: IO[bytes], limit: int) -> bytes | None:
    chunks, size = [], 0
    while size <= limit and (chunk := file.read(2**22)):
        chunks.append(chunk)
        size += len(chunk)
    return b"".join(chunks) if size <= limit else None


def decode(data: bytes, *, lenient: bool = False) -> str:
    """Text with `\\n` line ends. `lenient` lets bytes of an unknown encoding through as U+FFFD."""
    try:
        text = data.decode(json.detect_encoding(data), "replace" if lenient else "strict")
    except UnicodeDecodeError:  # it is not UTF-8, -16 or -32
        text = data.decode("cp1252", "replace")
        if "\ufffd" in text or "\0" in text:
            raise InputError("it is not UTF-8 or Windows-1252 text; save it as UTF-8") from None
    # A mark may also stand in the middle, where two files were joined.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers."""
    number, counted = 1, 0
    for match in re.finditer(r"\S[^\n]*", text):
        number += text.count("\n", counted, match.start())
        counted = match.start()
        yield number, match.group().rstrip()


def integer(word: str, what: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", word):
        raise InputError(f"{what} must be a whole number, not {quote(word)}")
    return int(word)


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(
        c if c.isprintable() or c in "\xa0\u200c\u200d\u202f\u3000" else ascii(c)[1:-1]
        for c in text
    )


def in_natural_order(paths: Iterable[T]) -> list[T]:
    """With 2 before 10."""

    def parts(path: T) -> list[tuple[str, int]]:
        return [(text, int(n or 0)) for text, n in re.findall(r"(\D*)([0-9]{0,18})", str(path))]

    return sorted(paths, key=parts)
