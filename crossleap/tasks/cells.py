"""What a task's grid is made of, and how it is read and written."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crossleap.errors import InputError, plural, quote
from crossleap.tasks.tokens import Tokens

Cells = bytes | tuple[int, ...]
"""A code for each square, in reading order. The code 0 is a plain free square."""


@dataclass(frozen=True)
class Mark:
    """Symbols that stand on free squares, and how many of them a grid has in all."""

    role: str
    """`start`, `goal`, or the symbols themselves."""
    codes: tuple[int, ...]
    count: range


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
        return bytes(codes) if self.size <= 256 else tuple(codes)

    def value(self, code: int) -> int | str:
        count = len(self.numbers)
        return self.numbers[code] if code < count else self.symbols[code - count]

    def cost(self, code: int) -> int:
        return self.numbers[code] if code < len(self.numbers) else (self.prices or {}).get(code, 1)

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
        header, spaced = words.line, " " in self.symbols
        lines: list[Sequence[str]] = []
        encoded: list[Cells] = []
        listed = iter(self._json_rows(words)) if self.json else None
        if spaced and not rows:
            words.skip_empty_lines()
        while listed or (len(lines) < rows if rows else not (lines and words.at_gap(spaced))):
            if listed:
                row = next(listed, None)
            else:
                line = words.row(spaced)
                row = "" if line is None and spaced and rows else line and self._split(line)
            if row is None:
                break
            width = cols or (None if spaced else len(lines[0] if lines else row))
            row = row[:width] if spaced and not "".join(row[width or len(row) :]).strip() else row
            try:
                encoded.append(self._encode(row))
            except InputError as error:
                raise words.error(str(error)) from None
            if width and (len(row) > width or (len(row) < width and not spaced)):
                other = f"line {header} says" if cols else "the first row has"
                raise words.error(
                    f"this row has {plural(len(row), 'square')} and {other} {width}; "
                    "make them equal"
                )
            lines.append(row)
        if not lines or len(lines) != (rows or len(lines)):
            due = plural(rows, "row") if rows else "a grid"
            raise InputError(f"line {header}: {due} should follow, and the grid has {len(lines)}")
        cols = cols or max(map(len, lines))
        blank = [self._code(" ") or 0]
        cells = (code for row in encoded for code in (*row, *blank * (cols - len(row))))
        whole = self.size <= 256 and not spaced
        return (len(lines), cols), b"".join(map(bytes, encoded)) if whole else self.pack(cells)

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
