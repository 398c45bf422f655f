"""The task whose inputs are any texts, for a generator whose format is not known."""

from collections.abc import Sequence
from typing import NoReturn

from crossleap.contest.tasks.outputs.text import NEEDS_A_REFERENCE
from crossleap.contest.tasks.task import Task
from crossleap.errors import InputError, plural


class TextTask(Task[str]):
    """An input is one test, and only a reference or a checker can answer it."""

    name = title = "input"
    has_one_answer = True
    is_solved = False

    def __init__(self) -> None:
        self.seen: list[str] = []
        """The inputs that it has read."""

    def read(self, text: str) -> list[str]:
        self.seen.append(text)
        return [text] if text.strip() else []

    def write(self, tests: Sequence[str]) -> str:
        return "".join(tests)

    def _unanswered(self, *_: object) -> NoReturn:
        raise InputError(NEEDS_A_REFERENCE)

    truth = print_answers = grade = _unanswered  # type: ignore[assignment]

    def shape(self, test: str) -> tuple[int, ...]:
        return (len(test.split()),)

    def picture(self, test: str, truth: object) -> None:
        return None

    def extent(self, test: str) -> str:
        return plural(len(test.split()), "word")
