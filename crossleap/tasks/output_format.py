"""Write a task's output."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from string import Formatter
from typing import Any

from crossleap.errors import InputError, digits
from crossleap.formats.routes.directions import stepped
from crossleap.tasks.graphs import cheapest_edges
from crossleap.tasks.input_format import write_square
from crossleap.tasks.instance import Instance, Place, Position
from crossleap.tasks.promises import amounts, given_ends, queries_of
from crossleap.tasks.spec import ENDS, Spec
from crossleap.tasks.template import PARTS, punctuation
from crossleap.tasks.tokens import Tokens


@dataclass
class Claim:
    """What an output says of one test, in the task's own terms."""

    found: bool
    numbers: dict[str, int] = field(default_factory=dict)
    """`length`, `moves`, `count`, `farthest` and `reachable`."""
    route: Sequence[Position] | None = None
    table: list[str] | None = None
    """Flat."""
    objection: str | None = None
    """Why a numbered board or a list of edges is no route at all."""
    lengths: Sequence[int] = ()
    """The answer to each query, or -1."""


class Printer:
    def __init__(self, spec: Spec) -> None:
        self.spec, self.output = spec, spec.file.output
        self.is_json = bool(spec.file.function)
        parts = self.output.order.split()
        usual = " ".join(f"{{{part}}}" for part in (["level", *parts] if spec.sides[2:] else parts))
        as_input = not self.output.square and not {*ENDS}.isdisjoint(spec.fields)
        self.one_word = as_input or self.output.square == spec.file.squares
        self.square = usual if self.one_word else self.output.square or usual
        letters = "directions" in spec.claims and set(map(len, self.output.directions)) == {1}
        in_a_line = not spec.has_squares and "edges" not in spec.claims
        usual = "" if letters else " " if in_a_line else "\n"
        self.separator = usual if self.output.separator is None else self.output.separator
        self.parts = [(text, name) for text, name, _, _ in Formatter().parse(spec.found)]
        texts = [text for text, _, _, _ in Formatter().parse(self.square + self.output.edge)]
        for (before, name), (after, _) in pairwise([*self.parts, ("", None)]):
            texts += [before[-1:], after[:1]] if name in spec.claims else []
        self.punctuation = punctuation("".join([*texts, self.separator]))

    def name(self, test: Instance, place: Position) -> str:
        """Return a square, a node or a state as this task writes it."""
        if not self.spec.has_squares:
            return str(place)
        if self.one_word:
            return write_square(self.spec, test, place)
        base = self.spec.file.base
        parts = zip(PARTS[::-1], (x - 1 + base for x in place[::-1]), strict=False)
        return self.square.format(**dict(parts))

    def facts(self, template: str, test: Instance, case: int) -> dict[str, Any]:
        """Return the values of the placeholders that the input alone fills."""
        spec = self.spec
        facts: dict[str, Any] = {"case": case}
        claims = [claim for claim in spec.claims if f"{{{claim}}}" in template]
        if template.count("{") == len(claims):
            return facts
        facts |= {name: n for name, n in amounts(spec, test).items() if name not in spec.claims}
        ends = (end for end in ENDS if f"{{{end}" in template)
        facts |= {end: self.name(test, given_ends(spec, test, end)[0]) for end in ends}
        single = {name: words for name, words in spec.file.words.items() if name not in spec.lists}
        return facts | {name: words.word(test.values(name)[0]) for name, words in single.items()}

    def write(self, test: Instance, claim: Claim, case: int) -> str:
        if self.spec.has_queries:
            lines = [line for _, line in self.query_lines(test, claim, case)]
            return f"[{','.join(lines)}]\n" if self.is_json else "".join(f"{x}\n" for x in lines)
        template = self.spec.found if claim.found else self.spec.no_path
        values = self.facts(template, test, case)
        for name in self.spec.claims if claim.found else ():
            is_number = name in claim.numbers
            values[name] = (
                digits(claim.numbers[name]) if is_number else self._listed(name, test, claim)
            )
        text = template.format(**values)
        is_empty_list = values.get("directions", values.get("edges")) == ""
        return (text.removesuffix("\n") if is_empty_list else text) + "\n"

    def query_lines(self, test: Instance, claim: Claim, case: int) -> Iterator[tuple[Any, str]]:
        """Yield each query's ends, and its answer."""
        spec, templates = self.spec, self.spec.found + self.spec.no_path
        facts, names_ends = self.facts(templates, test, case), re.search("{start|{goal", templates)
        for ends, length in zip(queries_of(spec, test), claim.lengths, strict=True):
            if names_ends:
                facts |= {end: self.name(test, one) for end, one in zip(ENDS, ends, strict=True)}
            yield ends, (spec.no_path if length < 0 else spec.found).format(length=length, **facts)

    def _listed(self, name: str, test: Instance, claim: Claim) -> str:
        route = claim.route or ()
        if name == "directions":
            words = self._directions(test, route)
            text = self.separator.join(words)
            return json.dumps(words if self.separator else text) if self.is_json else text
        if name == "edges":
            return self._joined(self._edges(test, route), nested="{to}" in self.output.edge)
        if name == "route":
            items = [self.name(test, place) for place in route][
                0 if self.output.with_start else 1 :
            ]
            return self._joined(items, nested=self.spec.has_squares and not self.one_word)
        cells = self._numbered(test, route) if name == "board" else claim.table or []
        if self.spec.graph:
            return self._joined(cells, nested=False)
        rows = [cells[i : i + test.shape[-1]] for i in range(0, test.size, test.shape[-1])]
        if self.is_json:
            return self._joined(list(map(" ".join, rows)), nested=True)
        return "\n".join(map((self.output.separator or " ").join, rows))

    def _joined(self, items: list[str], nested: bool) -> str:
        if not self.is_json:
            return self.separator.join(items)
        if nested:
            return "[" + ",".join(f"[{','.join(item.split())}]" for item in items) + "]"
        is_text = not (self.spec.has_squares or self.spec.graph) and self.spec.file.words
        return json.dumps(
            [x if is_text or not re.fullmatch("-?[0-9]+", x) else int(x) for x in items]
        )

    def _numbered(self, test: Instance, route: Sequence[Place]) -> list[str]:
        cells = [str(self.output.wall if self.output.wall is not None else -1)] * test.size
        for number, place in enumerate(route, self.output.first):
            cells[test.index(place)] = str(number)
        return cells

    def _edges(self, test: Instance, route: Sequence[int]) -> list[str]:
        moves = list(pairwise([*route, route[0]] if self.spec.file.closed else route))
        numbers = cheapest_edges(self.spec, test) if "{number}" in self.output.edge else {}
        fields = ({"from": u, "to": v, "number": numbers.get((u, v))} for u, v in moves)
        return list(map(self.output.edge.format_map, fields))

    def _directions(self, test: Instance, route: Sequence[Place]) -> list[str]:
        words = {step: word for word, step in self.output.directions.items()}
        if self.spec.file.wrap:
            ways = ((s for s in words if self.moved(test, a, s) == b) for a, b in pairwise(route))
            steps = (next(fitting, (0, 0)) for fitting in ways)
        else:
            steps = ((b[-2] - a[-2], b[-1] - a[-1]) for a, b in pairwise(route))
        items = [words.get(step, "") for step in steps]
        if "" in items:
            raise InputError("a move of the piece has no word; add it to output.directions")
        return items

    def moved(self, test: Instance, place: Place, step: tuple[int, int]) -> Place:
        square = stepped((place[-2], place[-1]), step, test.shape[-2:], self.spec.file.wrap)
        return (*place[:-2], *square)

    def words(self, output: str) -> Tokens:
        """A function's JSON value is read as the words that it holds."""
        return Tokens(output, '[],"' if self.is_json else self.punctuation)
