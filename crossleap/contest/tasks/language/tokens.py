"""Read a text word by word, as judges do."""

import json
import re
from string import Formatter
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.text import integer

COORDINATES = range(-(10**9), 10**9 + 1)
"""A square off the board is an illegal move, and no fault of form."""
_FILLED_LINE = re.compile(r"\s*(\S[^\n]*)")
_NEXT_LINE = re.compile(r"[^\n]*\n([^\n]*)")
_LINE = re.compile(r"([^\n]*)")
_EMPTY_LINES = re.compile(r"\n+(?=\n)")
_EMPTY_GAP = re.compile(r"\n\n|\n?\Z")
_GAP = re.compile(r"[^\S\n]*\n[^\S\n]*\n|\s*\Z")


class Tokens:
    """A text's words in order, however they are spread over lines.

    Each character of `punctuation` is a word of its own, with or without spaces around it.
    """

    def __init__(self, text: str, punctuation: str = "") -> None:
        self.text, self.at, self._began, self._is_fresh = text, 0, 0, True
        self._word = re.compile(rf"\s*([^\s{re.escape(punctuation)}]+|\S)")

    @property
    def line(self) -> int:
        """That of the last word read."""
        return self.text.count("\n", 0, self._began) + 1

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.line}: {message}")

    def peek(self) -> str | None:
        match = self._word.match(self.text, self.at)
        return match[1] if match else None

    def _take(self, pattern: re.Pattern[str]) -> str | None:
        if not (match := pattern.match(self.text, self.at)):
            return None
        self._began, self.at = match.span(1)
        return match[1]

    def word(self, what: str) -> str:
        if (word := self._take(self._word)) is None:
            raise self.error(f"the text ends where {what} should be")
        return word

    def number(self, what: str, allowed: range | None = None) -> int:
        word = self.word(what)
        try:
            value = int(word) if word.isascii() and word.isdigit() and len(word) < 999 else None
            value = integer(word, what) if value is None else value
        except InputError as error:
            raise self.error(str(error)) from None
        if allowed is not None and value not in allowed:
            raise self.error(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {value}")
        return value

    def numbers_in(self, template: str, what: str) -> dict[str, int]:
        """Read a template such as `({row},{col})`, and return the number in each placeholder."""
        numbers = {}
        for text, name, _, _ in Formatter().parse(template):
            self.expect(text)
            if name:
                numbers[name] = self.number(what, COORDINATES)
        return numbers

    def many_numbers(self, count: int | None) -> list[int] | None:
        """Read this many whole numbers at once, or with None all that are left.

        If anything else stands among them, read nothing and return None.
        """
        words = self.text[self.at :].split(None, -1 if count is None else count)
        rest = words.pop() if count is not None and len(words) > count else ""
        if count not in (None, len(words)) or not re.fullmatch("[-0-9]*", "".join(words)):
            return None
        try:
            numbers = list(map(int, words))
        except ValueError:
            return None
        self.at = len(self.text[: len(self.text) - len(rest)].rstrip())
        self._began = max(0, self.at - 1)
        return numbers

    def expect(self, literal: str) -> None:
        for wanted in self._word.findall(literal):
            if (word := self.word(repr(wanted))) != wanted:
                raise self.error(f"expected {wanted!r}, not {quote(word)}")

    def skips(self, literal: str) -> bool:
        """Read past these words, if they come next."""
        before = self.at, self._began
        if all(self._take(self._word) == wanted[1] for wanted in self._word.finditer(literal)):
            return True
        self.at, self._began = before
        return False

    def row(self, spaces_count: bool) -> str | None:
        """The rest of the line, or the next that is not blank; if spaces count, the very next."""
        if not spaces_count:
            return self._take(_FILLED_LINE)
        is_first, self._is_fresh = self._is_fresh and not self.at, False
        return self._take(_LINE if is_first else _NEXT_LINE)

    def skip_empty_lines(self) -> None:
        if match := _EMPTY_LINES.match(self.text, self.at):
            self.at = match.end()

    def at_gap(self, spaces_count: bool) -> bool:
        """Whether a blank line or the end comes next."""
        return bool((_EMPTY_GAP if spaces_count else _GAP).match(self.text, self.at))

    def json(self, what: str) -> Any:
        self.word(what)
        try:
            value, self.at = json.JSONDecoder().raw_decode(self.text, self._began)
        except (ValueError, RecursionError):
            raise self.error(f"{what} is not valid JSON") from None
        return value

    def finish(self) -> None:
        if self.peek() is not None:
            raise self.error(f"{quote(self.word(''))} follows what should be the end; remove it")
