"""Contest formats. Each can read an input, write one, print an answer and grade an output."""

import os
from pathlib import Path
from typing import Any

from crossleap.contest.tasks.task import Task
from crossleap.errors import at, unknown
from crossleap.limits import MAX_TOML_BYTES
from crossleap.text import PathLike, place_of, read_text

CATALOGUE = Path(__file__).parent / "catalogue"
ALIASES = {"cses-1193": "labyrinth", "cses-1689": "knights-tour", "uva-439": "knight-moves"}


def names() -> list[str]:
    return sorted([*(path.stem for path in CATALOGUE.glob("*.toml")), *ALIASES, "json"])


def find_task(name: PathLike) -> Task[Any]:
    """A task of the catalogue, or the one that a TOML file describes."""
    key = os.fspath(name).strip().lower()
    if key == "json":
        from crossleap.contest.tasks.json_task import JsonTask

        return JsonTask()
    from crossleap.contest.tasks.file_task import FileTask
    from crossleap.contest.tasks.language.loading import parse_spec

    path = CATALOGUE / f"{ALIASES.get(key, key)}.toml" if key in names() else Path(name)
    if path.suffix.lower() != ".toml" and not path.is_file():
        raise unknown("task", os.fspath(name), [*names(), "FILE.toml"])
    with at(place_of(path)):
        is_bundled = path.parent == CATALOGUE
        return FileTask(parse_spec(read_text(path, MAX_TOML_BYTES), path, is_bundled), is_bundled)
