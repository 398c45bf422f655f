"""The parser of what a solution's output says of one route."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import accumulate

from crossleap.contest.tasks.inputs import EndlessInput, GraphInput
from crossleap.contest.tasks.language.spec import ROUTES
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import Output
from crossleap.errors import plural, quote
from crossleap.formats.routes.directions import walked
from crossleap.formats.routes.numbered import in_order
from crossleap.harness.cases.instance import Instance, Position


class RouteParser:
    """Collects the claims of one test's answer: its `numbers`, and its `route` in any form."""

    words: Tokens

    def __init__(
        self, output: Output, test: Instance, goals: Callable[[], Collection[Position]]
    ) -> None:
        self.output, self.input, self.spec, self.keys = (
            output,
            output.input,
            output.spec,
            output.keys,
        )
        self.test, self._goals = test, goals
        self.numbers: dict[str, int] = {}
        self.route: Sequence[Position] | None = None
        self.objection: str | None = None
        """Why a numbered board or a list of edges is no route at all."""

    def read(self, claim: str, words: Tokens) -> None:
        self.words = words
        if claim == "board":
            self._read_board()
        elif claim == "directions" and not self.output.separator:
            self._read_letters()
        elif claim in ROUTES:
            self._read_list(claim)
        else:
            self.numbers[claim] = self.output.read_number(claim, words)

    def _read_board(self) -> None:
        test, first, numbers = self.test, self.keys.first, list[int | None]()
        for place in map(test.at, range(test.size)):
            if self.input.is_wall(test, place):
                self.words.word("a wall")
                numbers.append(None)
            else:
                numbers.append(self.words.number("a square's number"))
            self.words.skips(self.output.separator)
        numbering = in_order(numbers, test.shape[-1], first)
        self.route, self.objection = list(numbering.route), numbering.objection
        least = min((number for number in numbers if number is not None), default=first)
        if numbering.objection and not in_order(numbers, test.shape[-1], least).objection:
            self.objection = f"it numbers the squares from {least}, not from {first}"

    def _positions_due(self) -> int | None:
        """Return how many positions the route should have, if anything tells."""
        spec, test, numbers = self.spec, self.test, self.numbers
        if spec.file.kind == "tour":
            return self.input.table_size(test) - self.input.wall_mask(test).count(1)
        if spec.file.kind == "reach" and not spec.file.within:
            return test.number("k", default=spec.limits["k"].start) + 1
        if "moves" in numbers:
            return numbers["moves"] + 1
        if "length" not in numbers or spec.has_costs:
            return None
        return numbers["length"] + 1 - spec.first_counts

    def _moved(self, place: Position, step: tuple[int, int]) -> Position:
        assert isinstance(self.input, EndlessInput)
        return self.input.moved(self.test, place, step)

    def _read_letters(self) -> None:
        start = self.input.ends(self.test, "start")[0]
        has_none = (self.words.peek() or "?")[
            0
        ] not in self.keys.directions and start in self._goals()
        letters = "" if has_none or self._positions_due() == 1 else self.words.word("the moves")
        steps = {letter: self._direction(letter) for letter in sorted(set(letters))}
        if self.spec.file.wrap or len(self.test.shape) != 2:
            self.route = list(
                accumulate(map(steps.__getitem__, letters), self._moved, initial=start)
            )
        else:
            self.route = walked(start, letters, steps)  # type: ignore[assignment]

    def _read_list(self, form: str) -> None:
        """It has the length that was given. Without one it ends on a goal, or with the text."""
        spec, due = self.spec, self._positions_due()
        lists_its_start = form == "route" and self.keys.with_start
        route = [] if lists_its_start else self.input.ends(self.test, "start")[:1]
        is_last = spec.limits["tests"][-1] == 1 and self.output.parts[-1][1] == form
        while self.words.peek() is not None and not self._is_complete(route, due, is_last):
            if form == "route":
                route.append(self.input.read_position(self.test, self.words))
            elif form == "directions":
                route.append(self._moved(route[-1], self._direction(self.words.word("a move"))))
            else:
                self._add_edge(route)
            self.words.skips(self.output.separator)
        if spec.file.kind == "path" and due and len(route) < due and not self._has_arrived(route):
            need = f"{plural(due - 1, 'move')} need {due} {self.input.noun}s"
            raise self.words.error(f"{need}, and it lists {len(route)}")
        is_round = spec.file.closed and len(route) > 1 and route[0] == route[-1]
        self.route = route[:-1] if is_round else route

    def _has_arrived(self, route: list[Position]) -> bool:
        return self.spec.file.kind == "path" and bool(route) and route[-1] in self._goals()

    def _is_complete(self, route: list[Position], due: int | None, is_last: bool) -> bool:
        if due is None:
            return not is_last and self._has_arrived(route)
        if len(route) == due - 1:  # it may count squares for moves
            return self.keys.shortest and self._has_arrived(route)
        if len(route) == due:
            closes = self.spec.file.closed and "edges" in self.spec.claims
            return self._has_arrived(route) or not (is_last or closes)
        return len(route) > due

    def _add_edge(self, route: list[Position]) -> None:
        assert isinstance(self.input, GraphInput)
        said = self.words.numbers_in(self.keys.edge, "a node")
        tail, head = (
            self._numbered(said["number"]) if "number" in said else (said["from"], said["to"])
        )
        if not route:
            route.append(tail)
        if tail != route[-1] and head == route[-1] and not self.input.is_directed:
            tail, head = head, tail
        if tail != route[-1] and not self.objection:
            self.objection = f"edge {len(route)} begins on {tail}, and the route is on {route[-1]}"
        route.append(head)

    def _numbered(self, number: int) -> tuple[int, int]:
        test, base = self.test, self.input.base
        if not 0 <= (index := number - base) < test.count("from"):
            raise self.words.error(f"there is no edge number {number}")
        ends, costs = (test.values("from")[index], test.values("to")[index]), test.values("cost")
        if costs and costs[index] > costs[self._cheapest[ends] - base]:
            self.objection = f"edge number {number} has a cheaper one beside it"
        return ends

    @cached_property
    def _cheapest(self) -> dict[tuple[int, int], int]:
        assert isinstance(self.input, GraphInput)
        return self.input.cheapest_edges(self.test)

    def _direction(self, word: str) -> tuple[int, int]:
        if word not in (ways := self.keys.directions):
            raise self.words.error(f"a move is {', '.join(ways)}, not {quote(word)}")
        return ways[word]
