"""Read what a solution's output says of one test."""

import json
from collections.abc import Callable
from functools import cached_property, partial
from itertools import accumulate
from string import Formatter
from typing import Any

from crossleap.errors import InputError, plural, quote
from crossleap.formats.routes.directions import walked
from crossleap.formats.routes.numbered import in_order
from crossleap.tasks.asking import moves_asked
from crossleap.tasks.graphs import cheapest_edges
from crossleap.tasks.input_format import read_square
from crossleap.tasks.instance import Instance, Position
from crossleap.tasks.output_format import Claim, Printer
from crossleap.tasks.promises import given_ends, is_wall
from crossleap.tasks.spec import ROUTES, Spec
from crossleap.tasks.template import PARTS
from crossleap.tasks.tokens import Tokens

COORDINATES = range(-(10**9), 10**9 + 1)
"""A square off the board is an illegal move, and no fault of form."""


def read_claim(
    printer: Printer, test: Instance, words: Tokens, case: int, is_goal: Callable[[Position], bool]
) -> Claim:
    spec = printer.spec
    if words.skips(spec.no_path.format(**printer.facts(spec.no_path, test, case))):
        return Claim(False)
    if printer.is_json and spec.claims and words.peek() in ("[", '"'):
        words = _flattened(words, spec, test)
    reader, facts, text = (
        _Reader(printer, test, words, is_goal),
        printer.facts(spec.found, test, case),
        "",
    )
    for literal, name in printer.parts:
        text += literal + (str(facts[name]) if name in facts else "")
        if name in spec.claims:
            words.expect(text)
            text = ""
            reader.read(str(name))
    words.expect(text)
    if printer.is_json:
        words.finish()
    return reader.claim


def _flattened(words: Tokens, spec: Spec, test: Instance) -> Tokens:
    value, claim = words.json("the answer"), spec.claims[0]
    if claim in ("table", "board") and not spec.graph:
        rows, cols = test.size // test.shape[-1], test.shape[-1]
        if [len(row) if isinstance(row, list) else 0 for row in value] != [cols] * rows:
            raise words.error(f"it must be a list of {plural(rows, 'row')} of {cols}")
    elif claim not in (*ROUTES, "table"):
        raise words.error(f"it must be a number, not {quote(value)}")
    return Tokens(json.dumps(value).translate(dict.fromkeys(map(ord, '[],"'), " ")))


class _Reader:
    def __init__(
        self, printer: Printer, test: Instance, words: Tokens, is_goal: Callable[[Position], bool]
    ) -> None:
        self.printer, self.spec, self.output = printer, printer.spec, printer.output
        self.test, self.words, self.is_goal = test, words, is_goal
        self.claim = Claim(True)

    def read(self, name: str) -> None:
        spec, claim = self.spec, self.claim
        if name == "table":
            size = self.test.values("nodes")[0] if spec.graph else self.test.size
            claim.table = [self._item(self.words.word("a distance")) for _ in range(size)]
        elif name == "board":
            self._read_board()
        elif name == "directions" and not self.printer.separator:
            claim.route = self._letters()
        elif name in ROUTES:
            claim.route = self._route(name)
        else:
            otherwise = f" or {spec.no_path}" if spec.found.startswith(f"{{{name}}}") else ""
            claim.numbers[name] = self.words.number(f"the {name}{otherwise}")

    def _item(self, value: Any) -> Any:
        """Pass the separator after a value that has just been read."""
        self.words.skips(self.printer.separator)
        return value

    def _read_board(self) -> None:
        test, first, numbers = self.test, self.output.first, list[int | None]()
        for place in map(test.at, range(test.size)):
            if is_wall(self.spec, test, place):
                self._item(self.words.word("a wall"))
                numbers.append(None)
            else:
                numbers.append(self._item(self.words.number("a square's number")))
        numbering = in_order(numbers, test.shape[-1], first)
        self.claim.route, self.claim.objection = list(numbering.route), numbering.objection
        least = min((number for number in numbers if number is not None), default=first)
        if numbering.objection and not in_order(numbers, test.shape[-1], least).objection:
            self.claim.objection = f"it numbers the squares from {least}, not from {first}"

    def _squares_due(self) -> int | None:
        """Return how many squares the route should have, if anything tells."""
        spec, test, numbers = self.spec, self.test, self.claim.numbers
        if spec.file.kind == "tour" and spec.graph:
            return test.values("nodes")[0]
        if spec.file.kind == "tour":
            return test.size - spec.alphabet.mask(test.cells).count(1)
        if spec.file.kind == "reach" and not spec.file.within:
            return moves_asked(spec, test) + 1
        if "moves" in numbers:
            return numbers["moves"] + 1
        if "length" not in numbers or spec.has_costs:
            return None
        return numbers["length"] if spec.counts_squares else numbers["length"] + 1

    def _letters(self) -> Any:
        start, ways = given_ends(self.spec, self.test, "start")[0], self.output.directions
        has_none = (self.words.peek() or "?")[0] not in ways and self.is_goal(start)
        letters = "" if has_none or self._squares_due() == 1 else self.words.word("the moves")
        steps = {letter: self._direction(letter) for letter in sorted(set(letters))}
        if self.spec.file.wrap or len(self.test.shape) != 2:
            moved = partial(self.printer.moved, self.test)
            return list(accumulate(map(steps.__getitem__, letters), moved, initial=start))
        return walked(start, letters, steps)

    def _route(self, name: str) -> list[Position]:
        """It has the length that was given. Without one it ends on a goal, or with the text."""
        spec, squares = self.spec, self._squares_due()
        is_whole = name == "route" and self.output.with_start
        route = [] if is_whole else given_ends(spec, self.test, "start")[:1]
        is_last = spec.limits["tests"][-1] == 1 and self.printer.parts[-1][1] == name
        while self.words.peek() is not None and not self._is_complete(route, squares, is_last):
            self._extend(name, route)
            self.words.skips(self.printer.separator)
        if (
            spec.file.kind == "path"
            and len(route) < (squares or 0)
            and not self._has_arrived(route)
        ):
            nouns = "squares" if spec.has_squares else "nodes"
            moves = plural((squares or 0) - 1, "move")
            raise self.words.error(f"{moves} need {squares} {nouns}, and it lists {len(route)}")
        is_round = spec.file.closed and len(route) > 1 and route[0] == route[-1]
        return route[:-1] if is_round else route

    def _has_arrived(self, route: list[Position]) -> bool:
        return self.spec.file.kind == "path" and bool(route) and self.is_goal(route[-1])

    def _is_complete(self, route: list[Position], squares: int | None, is_last: bool) -> bool:
        if squares is None:
            return not is_last and self._has_arrived(route)
        if len(route) == squares - 1:  # it may count squares for moves
            return self.output.shortest and self._has_arrived(route)
        if len(route) == squares:
            closes = self.spec.file.closed and "edges" in self.spec.claims
            return self._has_arrived(route) or not (is_last or closes)
        return len(route) > squares

    def _extend(self, name: str, route: list[Position]) -> None:
        if name == "route":
            route.append(self._position())
        elif name == "directions":
            step = self._direction(self.words.word("a move"))
            route.append(self.printer.moved(self.test, route[-1], step))
        else:
            self._add_edge(route)

    def _add_edge(self, route: list[Position]) -> None:
        spec, given = self.spec, self._numbers_of(self.output.edge)
        assert spec.graph
        tail, head = (
            self._numbered_edge(given["number"])
            if "number" in given
            else (given["from"], given["to"])
        )
        route += [] if route else [tail]
        if tail != route[-1] and head == route[-1] and not spec.graph.directed:
            tail, head = head, tail
        if tail != route[-1] and not self.claim.objection:
            self.claim.objection = (
                f"edge {len(route)} begins on {tail}, and the route is on {route[-1]}"
            )
        route.append(head)

    def _numbered_edge(self, number: int) -> tuple[int, int]:
        test, index = self.test, number - self.spec.file.base
        if not 0 <= index < test.count("from"):
            raise self.words.error(f"there is no edge number {number}")
        ends, costs = (test.values("from")[index], test.values("to")[index]), test.values("cost")
        if costs and costs[index] > costs[self._cheapest[ends] - self.spec.file.base]:
            self.claim.objection = f"edge number {number} has a cheaper one beside it"
        return ends

    @cached_property
    def _cheapest(self) -> dict[tuple[int, int], int]:
        return cheapest_edges(self.spec, self.test)

    def _direction(self, word: str) -> tuple[int, int]:
        if word not in self.output.directions:
            raise self.words.error(
                f"a move is {', '.join(self.output.directions)}, not {quote(word)}"
            )
        return self.output.directions[word]

    def _numbers_of(self, template: str) -> dict[str, int]:
        numbers = {}
        for text, name, _, _ in Formatter().parse(template):
            self.words.expect(text)
            if name:
                numbers[name] = self.words.number(
                    "a node" if self.spec.graph else "a coordinate", COORDINATES
                )
        return numbers

    def _position(self) -> Position:
        spec, words = self.spec, self.words
        if spec.graph:
            return words.number("a node")
        if not spec.has_squares:
            return words.word("a state")
        if self.printer.one_word:
            word = words.word("a square")
            try:
                return read_square(spec, self.test.shape, word, "a square")
            except InputError as error:
                raise words.error(str(error)) from None
        parts = self._numbers_of(self.printer.square)
        return tuple(parts[part] + 1 - spec.file.base for part in PARTS if part in parts)
