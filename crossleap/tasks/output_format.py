"""A task's output, from an answer to text and back."""

import json
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise
from string import Formatter
from typing import Any

from crossleap.checker.board_rule import LONG
from crossleap.errors import InputError, digits, plural, quote
from crossleap.model import Route
from crossleap.tasks.input_format import read_square, write_square
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.promises import given_ends, is_wall
from crossleap.tasks.spec import CLAIMS, ENDS, Spec, placeholders
from crossleap.tasks.template import PARTS, SIDES, punctuation
from crossleap.tasks.tokens import Tokens


@dataclass
class Claim:
    """What an output says of one test, in the task's own terms."""

    found: bool
    numbers: dict[str, int] = field(default_factory=dict)
    """`length`, `count`, `farthest` and `reachable`."""
    route: Sequence[Place] | None = None
    table: list[str] | None = None
    """Flat."""
    objection: str | None = None
    """Why a numbered board is no route at all."""


class Printer:
    def __init__(self, spec: Spec) -> None:
        self.spec, self.output = spec, spec.file.output
        self.is_json = bool(spec.file.function)
        parts = self.output.order.split()
        usual = " ".join(f"{{{part}}}" for part in [*["level"] * (len(spec.sides) > 2), *parts])
        as_input = not self.output.square and not {*ENDS}.isdisjoint(spec.fields)
        self.one_word = as_input or self.output.square == spec.file.squares
        self.square = usual if self.one_word else self.output.square or usual
        letters = "directions" in spec.claims and set(map(len, self.output.directions)) == {1}
        self.separator = self.output.separator
        if self.separator is None:
            self.separator = "" if letters else "\n"
        self.parts = [(text, name) for text, name, _, _ in Formatter().parse(spec.found)]
        texts = [text for text, _, _, _ in Formatter().parse(self.square)]
        for (before, name), (after, _) in pairwise([*self.parts, ("", None)]):
            texts += [before[-1:], after[:1]] if name in CLAIMS else []
        self.punctuation = punctuation("".join([*texts, self.separator]))

    def name(self, test: Instance, place: Place) -> str:
        """A square as this task writes it."""
        if self.one_word:
            return write_square(self.spec, test, place)
        base = self.spec.file.base
        parts = zip(PARTS[::-1], (x - 1 + base for x in place[::-1]), strict=False)
        return self.square.format(**dict(parts))

    def _facts(self, template: str, test: Instance, case: int) -> dict[str, Any]:
        """The placeholders that the input alone fills."""
        facts = dict(test.numbers) | dict(zip(SIDES[2::-1], test.shape[::-1], strict=False))
        facts |= {"case": case, "size": facts.get("cols", 0)}
        ends = (end for end in ENDS if f"{{{end}" in template)
        return facts | {e: self.name(test, given_ends(self.spec, test, e)[0]) for e in ends}

    def write(self, test: Instance, claim: Claim, case: int) -> str:
        template = self.spec.found if claim.found else self.spec.no_path
        values = self._facts(template, test, case) | {
            k: digits(v) for k, v in claim.numbers.items()
        }
        for name in self.spec.claims if claim.found else ():
            values.setdefault(
                name, None if name in claim.numbers else self._listed(name, test, claim)
            )
        text = template.format(**values)
        empty_list = claim.found and "directions" in self.spec.claims and not values["directions"]
        return (text.removesuffix("\n") if empty_list else text) + "\n"

    def _listed(self, name: str, test: Instance, claim: Claim) -> str:
        route, rows = claim.route or (), None
        if name == "directions":
            words = {step: word for word, step in self.output.directions.items()}
            wraps = self.spec.file.wrap
            steps = (
                self._step(test, a, b) if wraps else (b[-2] - a[-2], b[-1] - a[-1])
                for a, b in pairwise(route)
            )
            items = [words.get(step, "") for step in steps]
            if "" in items:
                raise InputError("a move of the piece has no word; add it to output.directions")
            text = str(self.separator).join(items)
            return json.dumps(items if self.separator else text) if self.is_json else text
        if name == "route":
            items = [self.name(test, place) for place in route][not self.output.with_start :]
            if not self.is_json:
                return str(self.separator).join(items)
            if self.one_word:
                return json.dumps([int(x) if x.isdigit() else x for x in items])
            rows = [item.split() for item in items]
        cells = claim.table
        if name == "board":
            cells = [str(self.output.wall if self.output.wall is not None else -1)] * test.size
            for number, place in enumerate(route, self.output.first):
                cells[test.index(place)] = str(number)
        if rows is None:
            assert cells
            rows = [cells[i : i + test.shape[-1]] for i in range(0, test.size, test.shape[-1])]
        if self.is_json:
            return "[" + ",".join(f"[{','.join(row)}]" for row in rows) + "]"
        return "\n".join(map((self.output.separator or " ").join, rows))

    def _step(self, test: Instance, a: Place, b: Place) -> tuple[int, int]:
        """On a board that wraps."""
        return next(
            (s for s in self.output.directions.values() if self._moved(test, a, s) == b), (0, 0)
        )

    def _moved(self, test: Instance, place: Place, step: tuple[int, int]) -> Place:
        row, col, wrap = place[-2] + step[0], place[-1] + step[1], self.spec.file.wrap
        row = (row - 1) % test.shape[-2] + 1 if wrap in ("rows", "both") else row
        col = (col - 1) % test.shape[-1] + 1 if wrap in ("cols", "both") else col
        return (*place[:-2], row, col)

    def words(self, output: str) -> Tokens:
        """A function's JSON value is read as the words that it holds."""
        return Tokens(output, '[],"' if self.is_json else self.punctuation)

    def read(self, test: Instance, words: Tokens, case: int, goals: set[Place]) -> Claim:
        spec = self.spec
        if words.skips(spec.no_path.format(**self._facts(spec.no_path, test, case))):
            return Claim(False)
        claim, facts, text = Claim(True), self._facts(spec.found, test, case), ""
        if self.is_json and spec.claims and (words.peek() == "[" or words.peek() == '"'):
            words = _flattened(words, spec.claims[0], test)
        for literal, name in self.parts:
            text += literal + (str(facts[name]) if name in facts else "")
            if name not in CLAIMS:
                continue
            words.expect(text)
            text = ""
            if name == "table":
                claim.table = [self._item(words, "a distance") for _ in range(test.size)]
            elif name == "board":
                self._read_board(test, words, claim)
            elif name in ("route", "directions"):
                claim.route = self._read_route(name, test, words, claim, goals)
            else:
                is_first = spec.found.startswith(f"{{{name}}}")
                claim.numbers[name] = words.number(f"the {name}" + f" or {spec.no_path}" * is_first)
        words.expect(text)
        if self.is_json:
            words.finish()
        return claim

    def _item(self, words: Tokens, what: str) -> str:
        word = words.word(what)
        words.skips(str(self.separator))
        return word

    def _read_board(self, test: Instance, words: Tokens, claim: Claim) -> None:
        numbers, first = {}, self.output.first
        for place in map(test.at, range(test.size)):
            if is_wall(self.spec, test, place):
                words.word("a wall")
            else:
                numbers[place] = words.number("a square's number")
            words.skips(str(self.separator))
        claim.route, given = sorted(numbers, key=numbers.__getitem__), sorted(numbers.values())
        if missing := set(range(first, first + len(numbers))).difference(given):
            claim.objection = f"no square has the number {min(missing)}"
            if given == list(range(given[0], given[0] + len(given))):
                claim.objection = f"it numbers the squares from {given[0]}, not from {first}"

    def _read_route(
        self, name: str, test: Instance, words: Tokens, claim: Claim, goals: set[Place]
    ) -> Any:
        """It has the length that was given. Without one it ends on a goal, or where the text
        does."""
        spec, said = self.spec, claim.numbers.get("length")
        squares = (
            None
            if said is None or spec.alphabet.prices is not None
            else said + (self.output.length == "moves")
        )
        if spec.file.kind == "tour":
            squares = test.size - spec.alphabet.mask(test.cells).count(1)
        elif spec.file.kind == "reach" and not spec.file.within:
            squares = [*test.values("k"), spec.limits["k"][0]][0] + 1
        listed_whole = name == "route" and self.output.with_start
        route = [] if listed_whole else given_ends(spec, test, "start")[:1]
        if name == "directions" and not self.separator:
            is_empty = squares == 1 or (
                route[0] in goals and (words.peek() or "?")[0] not in self.output.directions
            )
            letters = "" if is_empty else words.word("the moves")
            ways = {letter: self._direction(words, letter) for letter in sorted(set(letters))}
            if spec.file.wrap or len(test.shape) != 2:
                steps = map(ways.__getitem__, letters)
                return list(accumulate(steps, partial(self._moved, test), initial=route[0]))
            return _walked(route[0], letters, ways)
        alone = spec.limits["tests"][-1] == 1 and self.parts[-1][1] == name
        while words.peek() is not None:
            arrived = spec.file.kind == "path" and bool(route) and route[-1] in goals
            if squares is None:
                if arrived and not alone:
                    break
            elif len(route) == squares - 1 and arrived and self.output.shortest:
                break  # it counts squares for moves
            elif len(route) > squares or (len(route) == squares and (arrived or not alone)):
                break
            if name == "route":
                route.append(self._read_place(test, words))
            else:
                route.append(self._moved(test, route[-1], self._direction(words, words.word(""))))
            words.skips(str(self.separator))
        if (
            squares
            and spec.file.kind == "path"
            and len(route) < squares
            and not (route and route[-1] in goals)
        ):
            raise words.error(
                f"{plural(squares - 1, 'move')} need {squares} squares, and it lists {len(route)}"
            )
        return route

    def _direction(self, words: Tokens, word: str) -> tuple[int, int]:
        if word not in self.output.directions:
            raise words.error(f"a move is {', '.join(self.output.directions)}, not {quote(word)}")
        return self.output.directions[word]

    def _read_place(self, test: Instance, words: Tokens) -> Place:
        if self.one_word:
            word = words.word("a square")
            try:
                return read_square(self.spec, test.shape, word, "a square")
            except InputError as error:
                raise words.error(str(error)) from None
        parts, wide = {}, range(-(10**9), 10**9 + 1)  # off the board is illegal, not bad form
        for text, name, _, _ in Formatter().parse(self.square):
            words.expect(text)
            if name:
                parts[name] = words.number("a coordinate", wide) + 1 - self.spec.file.base
        return tuple(parts[part] for part in PARTS if part in placeholders(self.square))


def _walked(start: Place, letters: str, ways: dict[str, tuple[int, int]]) -> Route:
    axes = []
    for axis, first in enumerate(start):
        shift = {letter: way[axis] for letter, way in ways.items()}
        if len(letters) < LONG:
            axes.append(array("i", accumulate(map(shift.__getitem__, letters), initial=first)))
            continue
        import numpy as np

        codes = np.frombuffer(f" {letters}".encode("utf-32-le"), "<u4")
        steps = sum((codes == ord(letter)) * np.intc(step) for letter, step in shift.items())
        axes.append(array("i", (np.cumsum(steps, dtype=np.intc) + first).tobytes()))
    return Route(*axes)


def _flattened(words: Tokens, claim: str, test: Instance) -> Tokens:
    value = words.json("the answer")
    if claim in ("table", "board"):
        rows, cols = test.size // test.shape[-1], test.shape[-1]
        if [len(row) if isinstance(row, list) else 0 for row in value] != [cols] * rows:
            raise words.error(f"it must be a list of {plural(rows, 'row')} of {cols}")
    elif claim not in ("route", "directions"):
        raise words.error(f"it must be a number, not {quote(value)}")
    return Tokens(json.dumps(value).translate(dict.fromkeys(map(ord, '[],"'), " ")))
