"""The parser of a task's input."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import Any

from crossleap.contest.tasks.inputs.adjacency import edges_from_lists
from crossleap.contest.tasks.inputs.matrices import read_matrix
from crossleap.contest.tasks.inputs.square_names import read_square
from crossleap.contest.tasks.language.spec import Spec
from crossleap.contest.tasks.language.template import (
    PARTS,
    SIDES,
    Field,
    Items,
    Repeat,
    nested_in,
    punctuation,
    repeats_of,
    walk,
)
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import InputError, at
from crossleap.harness.cases.instance import Instance, Place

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


class _Reader:
    """Reads one test, field by field as the template lists them."""

    def __init__(self, spec: Spec, words: Tokens) -> None:
        self.spec, self.words = spec, words
        self.values: dict[str, Any] = {k: v[0] for k, v in spec.limits.items() if len(v) == 1}
        self.numbers: dict[str, list[int]] = defaultdict(list)
        self._inner = {nested.inner: nested for nested in nested_in(spec.items)}
        self._counts = {inner.count for inner in self._inner}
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
        if spec.adjacency:
            self._take_edges(self.numbers[spec.adjacency.lengths])
        if spec.graph:
            self.numbers["nodes"] = [self.values["nodes"]]
        numbers = tuple((name, tuple(self.numbers[name])) for name in spec.numbers)
        return Instance(shape, cells or b"", places, numbers)

    def _take_edges(self, degrees: list[int]) -> None:
        with at(f"line {self.words.line}"):
            if self.values.setdefault("nodes", len(degrees)) != len(degrees):
                raise InputError(f"there are {len(degrees)} lists for {self.values['nodes']} nodes")
            heads, costs = self.numbers["to"], self.numbers["cost"]
            self.numbers |= edges_from_lists(self.spec, degrees, heads, costs)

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
            elif nested := self._inner.get(item):
                column = self.numbers[nested.fields[0]]
                before = len(column)
                self._repeat(item, items[position + 1 :])
                self.numbers[nested.lengths].append(len(column) - before)
            else:
                self._repeat(item, items[position + 1 :])

    def _repeat(self, repeat: Repeat, following: Items) -> None:
        if repeat.separator != ",":
            self._list(repeat)
        elif self.words.peek() not in (None, str([*following, ""][0]).strip()[:1]):
            self._read(repeat.items)
            while self.words.skips(","):
                self._read(repeat.items)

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
        if not is_spaced or any(n not in spec.numbers or n in spec.codecs for n in names):
            return False
        words = copy(self.words)
        numbers = words.many_numbers(count and count * len(names))
        if not numbers or len(numbers) % len(names):
            return False
        columns = {name: numbers[place :: len(names)] for place, name in enumerate(names)}
        for name, column in columns.items():
            if min(column) not in self._allowed(name) or max(column) not in self._allowed(name):
                return False
        for name, column in columns.items():
            self.numbers[name] += column
        vars(self.words).update(vars(words))
        return True

    def _allowed(self, name: str) -> range:
        return self.spec.allowed(name, self.values) or self.spec.limits[name]

    def _number(self, name: str) -> int:
        if not (codec := self.spec.codecs.get(name)):
            return self.words.number(
                name, self._allowed(name) if name in self.spec.limits else None
            )
        word = self.words.word(name)
        with at(f"line {self.words.line}"):
            return codec.code(word, name)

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
            elif name in spec.numbers and name not in self._counts:
                self.numbers[name].append(value)
            elif field.place and spec.last_parts[field.place] == name:
                parts = (values[f"{field.place}_{p}"] for p in PARTS[-max(2, len(spec.sides)) :])
                self.places.append((field.place, tuple(x + 1 - spec.file.base for x in parts)))
