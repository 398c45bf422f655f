"""A user's Python file, whose faults are reported with their line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crossleap.errors import CrossleapError, InputError, TooManyStatesError, at
from crossleap.text import place_of, read_text


class Script:
    """The names that a file defines. Making one runs the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: dict[str, Any] = {"__name__": "rules", "__file__": str(path)}
        with at(place_of(path)):
            self.source = read_text(path)
        with self.running(), _importing_afresh(path.resolve().parent):
            exec(compile(self.source, str(path), "exec"), self._names)

    def defines(self, name: str) -> bool:
        return callable(self._names.get(name))

    def get(self, name: str, default: object = None) -> Any:
        return self._names.get(name, default)

    @contextmanager
    def running(self) -> Iterator[None]:
        """A fault in the file is bad input, and is given its line."""
        place = place_of(self.path)
        try:
            yield
        except (TooManyStatesError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f"line {f.lineno}: " for f in frames if f.filename == str(self.path)]
            is_ours = isinstance(error, CrossleapError)
            if is_ours and (not isinstance(error, InputError) or place in str(error)):
                raise
            kind = "" if is_ours else f"{type(error).__name__}: "
            raise InputError(f"{place}: {''.join(lines[-1:])}{kind}{error}") from None


@contextmanager
def _importing_afresh(folder: Path) -> Iterator[None]:
    """Let the file import its neighbours, and keep no copy of them that an edit would outdate."""
    path, modules, writes_nothing = list(sys.path), set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes_nothing
        own = {folder, *(Path(entry).resolve() for entry in sys.path if entry not in path)}
        for name in set(sys.modules) - modules:
            top = name.partition(".")[0]
            is_own = any((x / f"{top}.py").is_file() or (x / top).is_dir() for x in own)
            if is_own and top not in modules:
                del sys.modules[name]
