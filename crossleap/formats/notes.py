"""What a reader says when it has skipped or assumed something, and asks when it cannot tell."""

from collections.abc import Iterable
from shlex import join
from typing import NamedTuple, Self

from crossleap.errors import InputError
from crossleap.text import PathLike, place_of, printable

MOST_LINES_NAMED = 5


class Choice(NamedTuple):
    """Another way to read a file. A page shows it as a button."""

    meaning: str
    """What would then be true, as in "they are walls"."""
    flags: tuple[str, ...]

    def __str__(self) -> str:
        return f"{join(self.flags)} if {self.meaning}"


def choice(meaning: str, *flags: str) -> Choice:
    return Choice(meaning, flags)


def _with_flags(words: str, choices: Iterable[Choice]) -> str:
    offered = ", or ".join(map(str, choices))
    return f"{words}; add {offered}" if offered else words


class Note(str):
    """One thing that was skipped or assumed. As a string it names the flags that say otherwise."""

    words: str
    choices: tuple[Choice, ...]

    def __new__(cls, words: str, *choices: Choice) -> Self:
        self = super().__new__(cls, _with_flags(words, choices))
        self.words, self.choices = words, choices
        return self

    def __getnewargs__(self) -> tuple[str | Choice, ...]:  # type: ignore[override]
        return self.words, *self.choices


class Notes(list[Note]):
    """What a reader has to say of one file."""

    def add(self, words: str, *choices: Choice) -> None:
        self.append(Note(words, *choices))


class AmbiguityError(InputError):
    """A file has two readings that give different problems."""

    def __init__(self, words: str, *choices: Choice) -> None:
        super().__init__(_with_flags(words, choices))
        self.words, self.choices = words, choices


def lines_named(numbers: list[int]) -> str:
    """Return "line 3", "lines 1 to 4" or "lines 2, 5 and 9"."""
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    if numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"lines {numbers[0]} to {numbers[-1]}"
    if len(numbers) > MOST_LINES_NAMED:
        named = ", ".join(map(str, numbers[:MOST_LINES_NAMED]))
        return f"lines {named} and {len(numbers) - MOST_LINES_NAMED} more"
    return f"lines {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"


def log_notes(file: PathLike, notes: Iterable[str]) -> None:
    """Tell of notes where there is no result to hold them. They go to standard error."""
    import logging

    for note in notes:
        logging.getLogger("crossleap").warning("%s: %s", place_of(file), printable(note))
