"""What a task's grid is made of, and how it is read and written."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any

from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import InputError, plural, quote
from crossleap.harness.cases.instance import BYTE_CODES, Cells


@dataclass(frozen=True)
class Mark:
    """Symbols that stand on free squares, and how many of them a grid has in all."""

    role: str
    """`start`, `goal`, or the symbols themselves."""
    codes: tuple[int, ...]
    count: range

    @property
    def limit_name(self) -> str:
        if self.role in ("start", "goal"):
            return f"{self.role}s"
        return f"marks {self.role if len(self.role) < 4 else f'{self.role[0]}-{self.role[-1]}'}"


@dataclass(frozen=True)
class Alphabet:
    """The codes run through `numbers` and then through `symbols`."""

    numbers: range
    symbols: tuple[str, ...]
    walls: tuple[int, ...]
    marks: tuple[Mark, ...]
    sets: tuple[tuple[int, ...], ...]
    """A grid has the first few of these, each with its symbols exactly."""
    prices: dict[int, int] | None
    """None if moves have no costs. Else each symbol's cost by its code; a number is its own."""
    separator: str
    json: str | None

    @property
    def size(self) -> int:
        return len(self.numbers) + len(self.symbols)

    def pack(self, codes: Iterable[int]) -> Cells:
        return bytes(codes) if self.size <= BYTE_CODES else tuple(codes)

    def value(self, code: int) -> int | str:
        count = len(self.numbers)
        return self.numbers[code] if code < count else self.symbols[code - count]

    def cost(self, code: int) -> int:
        return self.numbers[code] if code < len(self.numbers) else (self.prices or {}).get(code, 1)

    @cached_property
    def floors(self) -> Sequence[int]:
        """The codes of the squares that are no wall and no mark, in order."""
        if self.numbers:
            return range(len(self.numbers))
        marked = chain(self.walls, *(mark.codes for mark in self.marks), *self.sets)
        return sorted(set(range(self.size)).difference(marked))

    def mask(self, cells: Cells) -> bytes:
        if isinstance(cells, bytes):
            return cells.translate(bytes(code in self.walls for code in range(256)))
        return bytes(code in self.walls for code in cells)

    @cached_property
    def _characters(self) -> str | None:
        """By code, if each is written as one character."""
        words = [str(self.value(code)) for code in range(min(self.size, 257))]
        return "".join(words) if len(words) <= 256 and set(map(len, words)) == {1} else None

    @property
    def needs_separator(self) -> bool:
        return not self._characters and not self.json

    def _code(self, word: str) -> int | None:
        if word in self.symbols:
            return len(self.numbers) + self.symbols.index(word)
        digits = word.removeprefix("-")
        is_number = digits.isascii() and digits.isdigit() and len(word) < 20
        return self.numbers.index(int(word)) if is_number and int(word) in self.numbers else None

    def _encode(self, row: Sequence[str]) -> Cells:
        codes = {word: self._code(word) for word in set(row)}
        if None in codes.values():
            col = next(i for i, word in enumerate(row) if codes[word] is None)
            span = [f"{self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
            raise InputError(
                f"unknown character {quote(row[col])} in column {col + 1}; "
                f"use {' '.join([*span, *self.symbols])}"
            )
        known: Any = codes
        return self.pack(map(known.__getitem__, row))

    def _split(self, line: str) -> Sequence[str]:
        if " " in self.symbols:
            return line.replace(self.separator, "") if self.separator else line
        words = (line.replace(self.separator, " ") if self.separator.strip() else line).split()
        return "".join(words) if self._characters else words

    def read(
        self, words: Tokens, rows: int | None, cols: int | None
    ) -> tuple[tuple[int, int], Cells]:
        """A side that is None is taken from the grid itself."""
        header, lines, encoded = words.line, list[Sequence[str]](), list[Cells]()
        for row in self._json_rows(words) if self.json else self._text_rows(words, rows):
            width = cols or (None if self._has_spaces else len(lines[0] if lines else row))
            lines.append(self._trimmed(row, width))
            try:
                encoded.append(self._encode(lines[-1]))
            except InputError as error:
                raise words.error(str(error)) from None
            if width and not self._fits(len(lines[-1]), width):
                other = f"line {header} says" if cols else "the first row has"
                has = plural(len(lines[-1]), "square")
                raise words.error(f"this row has {has} and {other} {width}; make them equal")
        if not lines or len(lines) != (rows or len(lines)):
            due = plural(rows, "row") if rows else "a grid"
            raise InputError(f"line {header}: {due} should follow, and the grid has {len(lines)}")
        cols = cols or max(map(len, lines))
        return (len(lines), cols), self._joined(encoded, cols)

    @property
    def _has_spaces(self) -> bool:
        """Whether a space is a square. An editor may then have cut a row's last ones off."""
        return " " in self.symbols

    def _text_rows(self, words: Tokens, rows: int | None) -> Iterator[Sequence[str]]:
        if self._has_spaces and not rows:
            words.skip_empty_lines()
        for number in range(rows) if rows else count():
            if not rows and number and words.at_gap(self._has_spaces):
                return
            line = words.row(self._has_spaces)
            if line is None and not (self._has_spaces and rows):
                return
            yield self._split(line or "")

    def _trimmed(self, row: Sequence[str], width: int | None) -> Sequence[str]:
        has_only_spaces_beyond = not "".join(row[width or len(row) :]).strip()
        return row[:width] if self._has_spaces and has_only_spaces_beyond else row

    def _fits(self, length: int, width: int) -> bool:
        return length <= width if self._has_spaces else length == width

    def _joined(self, rows: list[Cells], cols: int) -> Cells:
        if self.size <= BYTE_CODES and not self._has_spaces:
            return b"".join(map(bytes, rows))
        blank = [self._code(" ") or 0]
        return self.pack(code for row in rows for code in (*row, *blank * (cols - len(row))))

    def _json_rows(self, words: Tokens) -> list[Sequence[str]]:
        table = words.json("the grid")
        if not isinstance(table, list) or not all(isinstance(row, list | str) for row in table):
            raise words.error("the grid must be a JSON list of rows")
        return [row if isinstance(row, str) else list(map(str, row)) for row in table]

    def write(self, cells: Cells, cols: int) -> str:
        flat: Sequence[str]
        if isinstance(cells, bytes) and self._characters:
            flat = cells.decode("latin-1").translate(self._characters)
        else:
            flat = [str(self.value(code)) for code in cells]
        rows = [flat[begin : begin + cols] for begin in range(0, len(flat), cols)]
        if self.json == "numbers":
            return f"[[{'],['.join(map(','.join, rows))}]]"
        if self.json:
            table = list(map("".join, rows)) if self.json == "strings" else list(map(list, rows))
            return json.dumps(table, separators=(",", ":"))
        join = self.separator.join
        return "\n".join(r if isinstance(r, str) and not self.separator else join(r) for r in rows)
