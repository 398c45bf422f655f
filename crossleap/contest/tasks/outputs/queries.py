"""An output with a distance for each query of a test."""

import json
import re
from collections.abc import Iterator

from crossleap.contest.tasks.language.spec import ENDS
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import NO_ROUTE, OK, Output
from crossleap.contest.tasks.outputs.table import distances
from crossleap.contest.tasks.task import ENDLESS, UNREACHED, Solver, Truth
from crossleap.errors import quote
from crossleap.harness.cases.instance import Instance, Position
from crossleap.harness.grading import Grade
from crossleap.model import ShortestPath

Query = tuple[Position, Position]


class QueriesOutput(Output):
    """The length of a shortest route between each of some pairs."""

    each = "query"

    def truth(self, test: Instance, solver: Solver) -> Truth:
        """One table answers all the queries that share a start."""
        given, result, tables, lengths = self.input, NO_ROUTE.but(status="found"), {}, []
        for start, goal in given.queries(test):
            if not given.has_table:
                lengths.append(self._length(test, (start, goal), solver))
                continue
            if start not in tables:
                search = self.moves.from_start(test, start)
                result, tables[start] = distances(search, given.table_size(test), solver)
            lengths.append(tables[start][given.index(test, goal)])
        return Truth(None, result, lengths, has_open_queries=UNREACHED in lengths)

    def _length(self, test: Instance, query: Query, solver: Solver) -> int:
        search = self.moves.search(self.input.with_query(test, query), "nearest goal")
        if not (search.starts and search.goals):
            return UNREACHED
        problem = ShortestPath(
            search.ground, search.piece, starts=search.starts, goals=search.goals
        )
        result = solver.answer(problem)
        return int(result.length or 0) if result.status == "found" else UNREACHED

    def _lines(self, test: Instance, truth: Truth, case: int) -> Iterator[tuple[Query, str]]:
        """Yield each query with its answer."""
        spec, templates = self.spec, self.spec.found + self.spec.no_path
        facts, names_ends = self.facts(templates, test, case), re.search("{start|{goal", templates)
        for query, length in zip(self.input.queries(test), truth.table or (), strict=True):
            if names_ends:
                facts |= {end: self.input.name(test, x) for end, x in zip(ENDS, query, strict=True)}
            template = spec.no_path if length == UNREACHED else spec.found
            if length == ENDLESS:
                template = self.unbounded(test, case)
            yield query, template.format(length=length + spec.first_counts, **facts)

    def write(self, test: Instance, truth: Truth, case: int) -> str:
        lines = [line for _, line in self._lines(test, truth, case)]
        return f"[{','.join(lines)}]\n" if self.is_json else "".join(f"{x}\n" for x in lines)

    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        if self.is_json:
            words = Tokens(re.sub(r"[\[\],]", " ", json.dumps(words.json("the answer"))))
        for number, (query, line) in enumerate(self._lines(test, truth, case), 1):
            if not words.skips(line):
                said = quote(words.word(f"the answer to query {number}"))
                start, goal = (self.input.name(test, end) for end in query)
                wrong = (
                    f"query {number}, from {start} to {goal}: it says {said}, and {line} is right"
                )
                return Grade("wrong-length", wrong)
        if self.is_json:
            words.finish()
        return OK
