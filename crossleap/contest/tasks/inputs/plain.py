"""Inputs of numbers, words and lists. The other kinds add a ground to these."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from crossleap.contest.tasks.inputs.reading import read_tests
from crossleap.contest.tasks.inputs.writing import write_tests
from crossleap.contest.tasks.language.spec import ENDS, Spec
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import InputError
from crossleap.harness.cases.columns import extent_of
from crossleap.harness.cases.instance import Extents, Instance, Position, word_of
from crossleap.model import Ground, Node, Piece

NO_MEASURES = ("states", "generated_tests", "squares")
"""The limits that inputs are not meant to range over."""


def outside(
    what: str, value: int, allowed: range | None, text: Callable[[int], str] = str
) -> Iterator[str]:
    """Yield the flaw of a value that its limit does not allow."""
    if allowed is not None and value not in allowed:
        low, high = text(allowed.start), text(allowed.stop - 1)
        yield f"{what} must be {low if low == high else f'from {low} to {high}'}, not {text(value)}"


class PlainInput:
    """An input with no board or graph. A position is a state of the task's rules, as text."""

    noun = "node"
    has_positions = False
    """Whether a route can be printed without the rules' help."""
    has_table = False
    """Whether its positions can be listed, as a table of distances needs."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.base = spec, spec.file.base

    # Its text.

    def read(self, text: str) -> Iterator[tuple[Instance, Tokens]]:
        """Yield each test, with the reader just past it."""
        return read_tests(self.spec, text)

    def write(self, tests: Sequence[Instance]) -> str:
        return write_tests(self.spec, tests)

    def setting(self) -> str | None:
        """Return a sentence for a statement on what the positions and the moves are."""
        return None

    # Its ends.

    def ends(self, test: Instance, end: str) -> list[Position]:
        """Return the starts or the goals, from the input or the task file. Some may be walls."""
        return list(test.values(end)) or self.fixed_ends(test, end)

    def fixed_ends(self, test: Instance, end: str) -> list[Position]:
        """Return those that the task file gives."""
        fixed = getattr(self.spec.file, end)
        return [fixed] if isinstance(fixed, int) else []

    def is_wall(self, test: Instance, position: Position) -> bool:
        return False

    def free_ends(self, test: Instance) -> tuple[list[Position], list[Position]]:
        """Return the starts and the goals that a route may use."""
        starts, goals = (
            [place for place in self.ends(test, end) if not self.is_wall(test, place)]
            for end in ENDS
        )
        taken = set(starts) if self.spec.distinct else ()
        return starts, [goal for goal in goals if goal not in taken]

    def queries(self, test: Instance) -> list[tuple[Position, Position]]:
        """Return each query's start and goal. An end that is not listed is the same for all."""
        lists = self.spec.lists
        count = test.count(next(name for name, limit in lists.items() if limit == "queries"))
        starts, goals = (self.ends(test, end) * (1 if end in lists else count) for end in ENDS)
        return list(zip(starts, goals, strict=True))

    def with_query(self, test: Instance, query: tuple[Position, Position]) -> Instance:
        """Return the test with one query in place of its list of them."""
        pairs = zip(ENDS, query, strict=True)
        return self._with_ends(test, {end: one for end, one in pairs if end in self.spec.lists})

    def _with_ends(self, test: Instance, ends: dict[str, Position]) -> Instance:
        return test.with_values({end: [value] for end, value in ends.items()})

    # Its size.

    def amounts(self, test: Instance) -> dict[str, int]:
        """Return a test's sizes, the lengths of its lists, and its numbers that are in no list."""
        lists = self.spec.lists
        single = {name: column[0] for name, column in test.numbers if name not in lists}
        return single | {limit: test.count(name) for name, limit in lists.items()}

    def _sizes(self, test: Instance) -> dict[str, int]:
        spec = self.spec
        sizes = {name: x for name, x in self.amounts(test).items() if name not in spec.codecs}
        lengths = self._word_lengths(test).items()
        return sizes | {name: most for name, (_, most) in lengths if len(spec.limits[name]) > 1}

    def _word_lengths(self, test: Instance) -> Extents:
        lengths: dict[str, set[int]] = defaultdict(set)
        for name, limit in self.spec.word_lengths.items():
            lengths[limit].update(len(word_of(code)) for code in test.values(name))
            lengths[limit].update(test.values(limit))
        return {limit: (min(seen), max(seen)) for limit, seen in lengths.items() if seen}

    def extents(self, test: Instance) -> Extents:
        """Return the least and the greatest value in a test of all that can have a limit."""
        found = {name: (value, value) for name, value in self.amounts(test).items()}
        found |= {name: extent_of(column) for name, column in test.numbers if column}
        return found | self._word_lengths(test)

    def measures(self, test: Instance) -> Extents:
        """Return `extents`, and whatever else a run's summary reports."""
        return self.extents(test)

    def limits_to_reach(self) -> dict[str, range]:
        """Return each limit that generated inputs should range over."""
        spec = self.spec
        limits = spec.limits | {"tests": spec.limits.get("generated_tests", spec.limits["tests"])}
        unsaid = (
            *NO_MEASURES,
            *spec.codecs,
            *(("rows", "cols") if spec.is_square else ("size",)),
        )
        return {name: span for name, span in limits.items() if name not in unsaid}

    def shape(self, test: Instance) -> tuple[int, ...]:
        """Return the sides that shrinking makes small."""
        return (max([1, *map(abs, self._sizes(test).values())]),)

    def items(self, test: Instance) -> int:
        """Return how many items all its lists have."""
        return sum(map(test.count, self._one_field_of_each_list))

    @cached_property
    def _one_field_of_each_list(self) -> list[str]:
        return list({limit: name for name, limit in self.spec.lists.items()}.values())

    def size_in_words(self, test: Instance) -> str:
        return ", ".join(f"{name} {size}" for name, size in self._sizes(test).items())

    # Its limits and promises.

    def flaws(self, test: Instance) -> Iterator[str]:
        """Yield what is wrong with a test. Use only the first, which later checks rely on."""
        spec, values = self.spec, self.amounts(test)
        extents = self.extents(test)
        for name, extent in extents.items():
            text = spec.codecs[name].text if name in spec.codecs else str
            for value in extent if name in spec.limits else ():
                yield from outside(name, value, spec.allowed(name, values), text)
        for name in spec.shared_lengths:
            if len(set(extents.get(name, ()))) > 1:
                yield f"the words must all have one length, {name}, and they differ"
        yield from self._flaws_of_lists(test)
        yield from self._flaws_of_shape(test)
        yield from self._flaws_of_cells(test)
        yield from self._flaws_of_ends(test)

    def _flaws_of_lists(self, test: Instance) -> Iterator[str]:
        """In a list of lists, `unique` holds for each inner one."""
        spec, first = self.spec, dict[str, str]()
        for name, limit in spec.lists.items():
            other = first.setdefault(limit, name)
            count = test.number("nodes") if spec.graph and limit == "nodes" else test.count(other)
            if name in spec.numbers and test.count(name) != count:
                yield f"{name} has {test.count(name)} items, and must have {count}, as {limit} is"
        lengths = {name: nested.lengths for nested in spec.nested for name in nested.fields}
        for name in spec.file.unique:
            whole = test.cells if name == "grid" else test.values(name) or test.named(name)
            lists = test.lists(name, lengths[name]) if name in lengths else [whole]
            if any(len(set(items)) < len(items) for items in lists):
                yield f"the task promises that no two of {name} are the same, and two are"

    def _flaws_of_shape(self, test: Instance) -> Iterator[str]:
        return iter(())

    def _flaws_of_cells(self, test: Instance) -> Iterator[str]:
        return iter(())

    def _flaws_of_end(self, test: Instance, end: str, places: list[Position]) -> Iterator[str]:
        return iter(())

    def single_ends(self) -> list[str]:
        """Return the ends that are positions, and not whole regions."""
        return list(ENDS)

    def _flaws_of_ends(self, test: Instance) -> Iterator[str]:
        spec, ends = self.spec, {end: self.ends(test, end) for end in self.single_ends()}
        for end, places in ends.items():
            if end in spec.lists and not places and not spec.has_queries:
                yield f"there is no {end}; list one"
            yield from self._flaws_of_end(test, end, places)
        if spec.distinct:
            if spec.has_queries:
                meet = any(start == goal for start, goal in self.queries(test))
            else:
                meet = not set(ends.get("start", ())).isdisjoint(ends.get("goal", ()))
            if meet:
                yield "the start is the goal, which this task rules out; move one"

    def shares_of_totals(self, test: Instance) -> Counter[str]:
        """Return what a test adds to each of the limited totals."""
        totals = self.spec.totals
        added = self.amounts(test) if totals else {}
        return Counter({name: added.get(name, sum(test.values(name))) for name in totals})

    def flaws_together(self, tests: Sequence[Instance]) -> Iterator[str]:
        """Yield what is wrong with these tests as one input."""
        spec, total = self.spec, Counter[str]()
        yield from outside("the number of tests", len(tests), spec.limits["tests"])
        for test, times in Counter(tests if spec.totals else ()).items():
            total.update({name: times * x for name, x in self.shares_of_totals(test).items()})
        for name, most in spec.totals.items():
            if total[name] > most:
                yield f"{name} adds up to {total[name]} over all tests, and the limit is {most}"

    def repaired(self, test: Instance) -> Instance:
        """Return a test with what a step of the shrinker may have spoilt put right."""
        spec = self.spec
        single = [name for name in spec.numbers if name not in spec.lists]
        for name, limit in spec.word_lengths.items():
            if limit in single and test.values(name):
                test = test.with_values({limit: [len(word_of(test.number(name)))]})
        for name in filter(spec.formulas.__contains__, single):
            if allowed := spec.allowed(name, self.amounts(test)):
                within = max(allowed[0], min(test.number(name), allowed[-1]))
                test = test.with_values({name: [within]})
        return test

    # Its ground and its positions.

    def piece(self, test: Instance) -> Piece:
        return self.spec.piece or Piece("wazir")

    def ground(self, test: Instance) -> tuple[Ground, Piece | None]:
        """Return what a task with no rules is searched on."""
        raise InputError("a task with no board and no graph needs rules")

    def first_cost(self, test: Instance, route: Sequence[Position]) -> int:
        """Return what the first position adds to a length that counts it."""
        return 1

    def table_size(self, test: Instance) -> int:
        """Return how many entries a table of distances has."""
        raise NotImplementedError

    def index(self, test: Instance, position: Position) -> int:
        """Return a position's place in such a table."""
        raise NotImplementedError

    def entry_name(self, test: Instance, index: int) -> str:
        raise NotImplementedError

    def table_columns(self, test: Instance) -> int | None:
        """Return the width of such a table, if it has rows."""
        return None

    def wall_mask(self, test: Instance) -> bytes:
        """Return a byte for each entry of such a table, 1 for a wall; or nothing if it has none."""
        return b""

    def name(self, test: Instance, position: Position) -> str:
        """Return a position as this task's output writes it."""
        return str(position)

    def read_position(self, test: Instance, words: Tokens) -> Position:
        return words.word("a state")

    def for_rules(self, position: Position) -> Node:
        """Return a position as rules see it, which count from 0."""
        return position

    def from_rules(self, square: Node) -> Position | None:
        """Return the position of what rules call a square; None if it is nowhere."""
        return square

    def square_of(self, state: Node) -> Node:
        """Return a state's square, where the rules do not say: itself, or its first item."""
        return state[0] if type(state) is tuple and state and type(state[0]) is tuple else state

    def picture(self, test: Instance, route: Sequence[Position]) -> str | None:
        """Return a small test's route as text."""
        return None
