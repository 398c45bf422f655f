"""Generated inputs and their answers, kept in the user's cache folder between runs."""

import os
import pickle
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from crossleap import __version__
from crossleap.errors import InputError
from crossleap.formats.files import write_file

MOST_BYTES = 2**30
CHECKSUM_BYTES = 4


def cache_folder() -> Path:
    """Return the folder that CROSSLEAP_CACHE names, or else the system's usual one."""
    if own := os.environ.get("CROSSLEAP_CACHE"):
        return Path(own)
    from platformdirs import user_cache_path

    return user_cache_path("crossleap")


class Cache:
    """The entries for one task. One that is damaged, or cannot be written, only costs time."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self.folder, digest = (
            cache_folder() / "tests",
            sha256(f"{__version__} {sys.version}".encode()),
        )
        for source in sources:
            digest.update(sha256(source.read_bytes()).digest())
        digest.update(_stamp_of_the_code().encode())
        self._digest, self._has_grown = digest, False

    def _path(self, key: str) -> Path:
        digest = self._digest.copy()
        digest.update(key.encode())
        return self.folder / f"{digest.hexdigest()[:32]}.pickle"

    def get(self, key: str) -> Any:
        """Return an entry, or None."""
        path = self._path(key)
        try:
            data = memoryview(path.read_bytes())
            if data[:CHECKSUM_BYTES] != _checksum(path, data[CHECKSUM_BYTES:]):
                return None
            os.utime(path)
        except OSError:
            return None
        return pickle.loads(data[CHECKSUM_BYTES:])

    def put(self, key: str, value: object) -> None:
        path, data = self._path(key), pickle.dumps(value)
        self._has_grown = True
        with suppress(OSError, InputError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_file(path, _checksum(path, data) + data)

    def trim(self) -> None:
        """Delete the entries that were used longest ago, until all fit the cap."""
        with suppress(OSError):
            entries = [
                (path.stat(), path) for path in self.folder.glob("*.pickle") if self._has_grown
            ]
            total = 0
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                total += status.st_size
                if total > MOST_BYTES:
                    path.unlink()


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """It covers the name too, so that an entry is not taken for another."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(CHECKSUM_BYTES)


def _stamp_of_the_code() -> str:
    """A checkout changes without its version."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return " ".join(str(file.stat().st_mtime_ns) for file in files)
