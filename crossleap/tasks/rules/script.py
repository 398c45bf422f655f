"""A user's Python file, whose faults are reported with their line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crossleap.errors import CrossleapError, InputError, at
from crossleap.text import place_of, read_text


class Script:
    """The names that a file defines. Making one runs the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: dict[str, Any] = {"__name__": "rules", "__file__": str(path)}
        with at(place_of(path)):
            source = read_text(path)
        with self.running():
            exec(compile(source, str(path), "exec"), self._names)

    def defines(self, name: str) -> bool:
        return callable(self._names.get(name))

    def get(self, name: str, default: object = None) -> Any:
        return self._names.get(name, default)

    @contextmanager
    def running(self) -> Iterator[None]:
        """A fault in the file is bad input, and is given its line."""
        try:
            yield
        except (CrossleapError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f"line {f.lineno}: " for f in frames if f.filename == str(self.path)]
            said = f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
            raise InputError(f"{place_of(self.path)}: {said}") from None
