"""A task's input, from text to tests and back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Any

from crossleap.errors import InputError, at, quote
from crossleap.formats.notation import chess_name, chess_square, is_chess
from crossleap.model import Board
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.matrices import read_matrix, write_matrix
from crossleap.tasks.spec import Spec
from crossleap.tasks.template import (
    PARTS,
    SIDES,
    Field,
    Items,
    Repeat,
    fields_of,
    punctuation,
    repeats_of,
    walk,
)
from crossleap.tasks.tokens import Tokens

Columns = dict[str, Sequence[Any]]
MANY_ITEMS = 1000
"""A longer list of plain numbers is read at once."""


def read_tests(spec: Spec, text: str) -> Iterator[tuple[Instance, Tokens]]:
    """Each test, with the reader just past it."""
    texts = "".join(item for item in walk(spec.items) if isinstance(item, str))
    separators = "".join(repeat.separator for repeat in repeats_of(spec.items))
    words = Tokens(text, punctuation(texts + separators))
    tests, limit = spec.file.tests, spec.limits["tests"]
    sentinel = tests if isinstance(tests, str) and tests != "eof" else None
    most = words.number("the number of tests", limit) if tests is True else limit[-1]
    for _ in range(most):
        if isinstance(tests, str) and (
            words.peek() is None or (sentinel and words.skips(sentinel))
        ):
            break
        yield _Reader(spec, words).test(), words
    else:
        words.skips(sentinel or "")
    words.finish()


def read_square(spec: Spec, shape: tuple[int, ...], word: str, what: str) -> Place:
    """One that is written as one word. It may be off the board."""
    if spec.file.squares == "chess":
        if not is_chess(word):
            raise InputError(f"{what} must be a chess square such as e2, not {quote(word)}")
        return chess_square(word, Board(shape[0], shape[1]))
    if not (word.isascii() and word.isdigit() and len(word) < 20):
        raise InputError(f"{what} must be a square's number, not {quote(word)}")
    row, col = divmod(int(word) - spec.file.base, shape[1])
    return row + 1, col + 1


def write_square(spec: Spec, test: Instance, place: Place) -> str:
    if not test.holds(place):
        return "off the board"
    if spec.file.squares == "chess":
        return chess_name((place[0], place[1]), Board(test.shape[0], test.shape[1]))
    return str(test.index(place) + spec.file.base)


class _Reader:
    def __init__(self, spec: Spec, words: Tokens) -> None:
        self.spec, self.words = spec, words
        self.values: dict[str, Any] = {k: v[0] for k, v in spec.limits.items() if len(v) == 1}
        self.numbers: dict[str, list[int]] = {name: [] for name in spec.numbers}
        self.places: list[tuple[str, Any]] = []
        self.cells: list[Any] = []

    def test(self) -> Instance:
        spec, words = self.spec, self.words
        self._read(spec.items)
        shape = tuple(self.values[side] for side in SIDES[3 - len(spec.sides) : 3])
        blank, found = Instance(shape), defaultdict(list)
        for name, place in self.places:
            try:
                place = (
                    place
                    if isinstance(place, tuple)
                    else read_square(spec, shape, place, f"the {name}")
                )
            except InputError as error:
                raise words.error(str(error)) from None
            if not blank.holds(place):
                raise words.error(self._off_the_board(name, place, shape))
            found[name].append(place)
        cells = (
            self.cells[0]
            if len(self.cells) == 1
            else spec.alphabet.pack(c for level in self.cells for c in level)
        )
        if "wall" in spec.lists:
            mask = bytearray(blank.size)
            for place in found["wall"]:
                mask[blank.index(place)] = spec.alphabet.walls[0]
            cells = bytes(mask)
        places = tuple((name, place) for name in spec.places for place in found[name])
        if spec.graph:
            self.numbers["nodes"] = [self.values["nodes"]]
        numbers = tuple((name, tuple(column)) for name, column in self.numbers.items())
        return Instance(shape, cells or b"", places, numbers)

    def _off_the_board(self, name: str, place: Place, shape: tuple[int, ...]) -> str:
        base = self.spec.file.base
        if name in self.spec.fields:
            return f"the {name} is off the {'x'.join(map(str, shape))} board"
        sides = zip(PARTS[-len(shape) :], place, shape, strict=True)
        part, value, side = next(axis for axis in sides if not 1 <= axis[1] <= axis[2])
        return f"{name}_{part} must be from {base} to {base + side - 1}, not {value - 1 + base}"

    def _read(self, items: Items) -> None:
        for position, item in enumerate(items):
            if isinstance(item, Field):
                self._field(item)
            elif isinstance(item, str):
                self.words.expect(item)
            elif item.separator != ",":
                self._list(item)
            elif self.words.peek() not in (None, str([*items, ""][position + 1]).strip()[:1]):
                self._read(item.items)
                while self.words.skips(","):
                    self._read(item.items)

    def _list(self, repeat: Repeat) -> None:
        count = None
        if repeat.count:
            is_given = repeat.count in self.values
            count = self.values[repeat.count] if is_given else self._allowed(repeat.count)[0]
        if (count is None or count > MANY_ITEMS) and self._list_at_once(repeat, count):
            return
        if count is None:
            while self.words.peek() is not None:
                self._read(repeat.items)
        for _ in range(count or 0):
            self._read(repeat.items)

    def _list_at_once(self, repeat: Repeat, count: int | None) -> bool:
        """Return False, with nothing read, if the list must be read or blamed word by word."""
        spec, names = self.spec, [field.name for field in repeat.own]
        is_spaced = all(item == " " or item in repeat.own for item in repeat.items)
        if not is_spaced or any(n not in spec.numbers or n in spec.file.words for n in names):
            return False
        words = copy(self.words)
        numbers = words.many_numbers(count and count * len(names))
        if not numbers or len(numbers) % len(names):
            return False
        columns = {name: numbers[place :: len(names)] for place, name in enumerate(names)}
        for name, column in columns.items():
            if min(column) not in self._allowed(name) or max(column) not in self._allowed(name):
                return False
        self.numbers |= columns
        vars(self.words).update(vars(words))
        return True

    def _allowed(self, name: str) -> range:
        return self.spec.allowed(name, self.values) or self.spec.limits[name]

    def _number(self, name: str) -> int:
        if not (words := self.spec.file.words.get(name)):
            return self.words.number(
                name, self._allowed(name) if name in self.spec.limits else None
            )
        word = self.words.word(name)
        with at(f"line {self.words.line}"):
            return words.number(word, name)

    def _field(self, field: Field) -> None:
        spec, words, values, name = self.spec, self.words, self.values, field.name
        if name == "grid":
            for _ in range(values.get("levels", 1)):
                sides, cells = spec.alphabet.read(words, values.get("rows"), values.get("cols"))
                values["rows"], values["cols"] = sides
                self.cells.append(cells)
        elif name == "matrix" and spec.has_matrix:
            values["nodes"], edges = read_matrix(spec, words, values.get("nodes"))
            self.numbers |= edges
        elif name == field.place:
            self.places.append((name, words.word(f"the {name}")))
        else:
            values[name] = value = self._number(name)
            if name == "size":
                values["rows"] = values["cols"] = value
            elif name in spec.numbers:
                self.numbers[name].append(value)
            elif field.place and spec.last_parts[field.place] == name:
                parts = (values[f"{field.place}_{p}"] for p in PARTS[-max(2, len(spec.sides)) :])
                self.places.append((field.place, tuple(x + 1 - spec.file.base for x in parts)))


def write_tests(spec: Spec, tests: Sequence[Instance]) -> str:
    texts = {test: _written(spec.items, _columns(spec, test)) for test in set(tests)}
    count = spec.file.tests
    sizeless = _ends_at_a_gap(spec)
    gap = "\n" if sizeless else ""
    opening = f"{len(tests)}\n" if count is True else ""
    closing = f"{gap}{count}\n" if isinstance(count, str) and count != "eof" else ""
    return opening + gap.join(map(texts.__getitem__, tests)) + closing


def _ends_at_a_gap(spec: Spec) -> bool:
    """Return whether only a blank line tells where a grid ends."""
    if "grid" not in spec.fields or spec.alphabet.json:
        return False
    return not {"rows", "size"}.intersection(spec.fields) and len(spec.limits["rows"]) > 1


def _columns(spec: Spec, test: Instance) -> Columns:
    """Each field's values in the order that they are written."""
    columns: Columns = {name: test.values(name) for name in spec.numbers}
    columns |= {name: [side] for name, side in zip(SIDES[2::-1], test.shape[::-1], strict=False)}
    columns["size"] = test.shape[-1:]
    named = {name: test.named(name) for name in spec.places}
    if "wall" in spec.lists:
        named["wall"] = test.where(spec.alphabet.walls[0])
    for name, places in named.items():
        if name in spec.fields:
            columns[name] = [write_square(spec, test, place) for place in places]
        for axis in range(1, max(2, len(test.shape)) + 1):
            columns[f"{name}_{PARTS[-axis]}"] = [p[-axis] - 1 + spec.file.base for p in places]
    if "grid" in spec.fields:
        area = test.shape[-2] * test.shape[-1]
        levels = (test.cells[begin : begin + area] for begin in range(0, test.size, area))
        text = "\n\n".join(spec.alphabet.write(cells, test.shape[-1]) for cells in levels)
        needs_a_gap = _ends_at_a_gap(spec) and spec.fields[-1] != "grid"
        columns["grid"] = [f"{text}\n" if needs_a_gap else text]
    if spec.has_matrix:
        columns["matrix"] = [write_matrix(spec, test)]
    for name, words in spec.file.words.items():
        columns[name] = list(map(words.word, columns[name]))
    return columns


def _written(items: Items, columns: Columns) -> str:
    lists = {item: _repeated(item, columns) for item in items if isinstance(item, Repeat)}
    columns = columns | {repeat.count: [len(texts)] for repeat, texts in lists.items()}
    parts: list[str] = []
    for item in items:
        if isinstance(item, Repeat):
            if not lists[item] and item.separator != "," and parts:  # an empty list leaves no gap
                parts[-1] = parts[-1].removesuffix(item.separator)
            parts.append(item.separator.join(lists[item]))
        else:
            parts.append(str(columns[item.name][0]) if isinstance(item, Field) else item)
    return "".join(parts)


def _repeated(repeat: Repeat, columns: Columns) -> list[str]:
    own = [columns[field.name] for field in repeat.own]
    if not repeats_of(repeat.items):
        texts = (
            x.replace("{", "{{").replace("}", "}}") if isinstance(x, str) else "{}"
            for x in repeat.items
        )
        return list(map("".join(texts).format, *own))
    names = [field.name for field in fields_of(repeat.items) if field.name in columns]
    begin, written = 0, []
    for _, group in groupby(zip(*own, strict=True)):
        end = begin + len(list(group))
        written.append(_written(repeat.items, {name: columns[name][begin:end] for name in names}))
        begin = end
    return written
