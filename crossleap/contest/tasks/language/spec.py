"""A task file, and what follows from it. docs/tasks.md describes the language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal

import msgspec

from crossleap.contest.tasks.language.cells import Alphabet
from crossleap.contest.tasks.language.codecs import Codec, Decimals, Words
from crossleap.contest.tasks.language.limits import Formula
from crossleap.contest.tasks.language.template import (
    SIDES,
    Items,
    Nested,
    fields_of,
    nested_in,
    repeats_of,
)
from crossleap.errors import InputError, quote
from crossleap.harness.cases.instance import EDGE_FIELDS
from crossleap.model import Piece

TASK_VERSION = 4
MAX_TASK_SQUARES = 4_000_000
MAX_TESTS = 1_000_000
ENDS = ("start", "goal")
CORNERS = ("top left", "top right", "bottom left", "bottom right")
LINES = ("border", "top row", "bottom row", "left column", "right column")
NODE_ENDS = ("first", "last")
ROUTES = ("route", "directions", "board", "edges")
TABLES = ("table", "farthest", "reachable", "all_pairs")
CLAIMS = ("length", "moves", "count", "costs", *ROUTES, *TABLES)
Limit = tuple[int | float | str, int | float | str] | int | float | str
GraphPromise = Literal[
    "connected", "reachable", "no loops", "no repeats", "acyclic", "no negative cycle"
]
Promise = Literal["path", "border", GraphPromise]
Symbols = str | int | list[str | int]


class GridTable(msgspec.Struct, forbid_unknown_fields=True):
    """The `[grid]` of a task file."""

    free: Symbols | None = None
    wall: Symbols | None = None
    start: Symbols = ""
    goal: Symbols = ""
    marks: dict[str, tuple[int, int] | int] = {}
    sets: list[str] = []
    numbers: tuple[int, int] | None = None
    costs: tuple[int, int] | dict[str, int] | None = None
    permutation: bool = False
    separator: str = ""
    json: Literal["numbers", "characters", "strings"] | None = None


class GraphTable(msgspec.Struct, forbid_unknown_fields=True):
    """The `[graph]` of a task file."""

    directed: bool = False
    no_edge: int = 0
    """What a matrix has where there is no edge."""
    separator: str = " "
    json: bool = False
    """These two are for a matrix."""


class OutputTable(msgspec.Struct, forbid_unknown_fields=True):
    """The `[output]` of a task file."""

    found: str | bool | None = None
    no_path: str | int | bool = "-1"
    unbounded: str | int | None = None
    path: bool = False
    order: Literal["row col", "col row"] = "row col"
    length: Literal["moves", "squares", "nodes"] = "moves"
    square: str | None = None
    edge: str = "{from} {to}"
    separator: str | None = None
    with_start: bool = True
    directions: dict[str, tuple[int, int]] = msgspec.field(
        default_factory=lambda: {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
    )
    shortest: bool = True
    simple: bool = False
    first: int = 1
    unreachable: str | int = -1
    wall: str | int | None = None
    modulus: int | None = None
    tolerance: Annotated[float, msgspec.Meta(ge=0, lt=1)] | None = None


class Sample(msgspec.Struct, forbid_unknown_fields=True):
    """An input with its official answer."""

    input: str
    output: str


class TaskFile(msgspec.Struct, forbid_unknown_fields=True):
    """The keys of a task file, as it states them."""

    input: list[str]
    limits: dict[str, Limit | dict[str, int]] = {}
    version: int = 1
    name: str | None = None
    title: str = ""
    kind: Literal["path", "reach", "tour", "any"] = "path"
    objective: Literal["shortest", "minimax", "widest", "longest"] = "shortest"
    walks: bool = False
    function: str | None = None
    rules: str | None = None
    reference: str | None = None
    checker: str | None = None
    samples: list[Sample] = []
    piece: str | None = None
    board: Literal["endless"] | None = None
    wrap: Literal["rows", "cols", "both"] | None = None
    base: Literal[0, 1] = 1
    squares: Literal["chess", "numbered"] = "chess"
    tests: bool | str = False
    start: str | int | tuple[int, int] | None = None
    goal: str | int | tuple[int, int] | None = None
    distinct: bool = False
    ends_on_walls: bool = False
    closed: bool = False
    within: bool = False
    promises: list[Promise] = []
    unique: list[str] = []
    generated: dict[str, Limit] = {}
    words: dict[str, Words] = {}
    decimals: dict[str, Annotated[int, msgspec.Meta(ge=1, le=12)]] = {}
    graph: GraphTable | None = None
    grid: GridTable = msgspec.field(default_factory=GridTable)
    output: OutputTable = msgspec.field(default_factory=OutputTable)


@dataclass(frozen=True)
class Spec:
    """A task file, and what follows from it."""

    file: TaskFile
    path: Path
    items: Items
    limits: dict[str, range]
    """For one that depends on other fields, all that it ever allows."""
    formulas: dict[str, Formula]
    totals: dict[str, int]
    """The most that a field, or `squares`, may add up to over the tests of one input."""
    alphabet: Alphabet
    piece: Piece | None
    found: str
    no_path: str

    @cached_property
    def fields(self) -> list[str]:
        return [field.name for field in fields_of(self.items)]

    @cached_property
    def last_parts(self) -> dict[str | None, str]:
        """The field that completes each square."""
        return {field.place: field.name for field in fields_of(self.items)}

    @cached_property
    def places(self) -> list[str]:
        """The names of the squares that fields give, apart from walls."""
        names = dict.fromkeys(field.place for field in fields_of(self.items))
        return [name for name in names if name and name != "wall"]

    @cached_property
    def numbers(self) -> list[str]:
        """The fields that a test keeps as numbers. Every graph is kept as its edges."""
        counts = {repeat.count for repeat in repeats_of(self.items)}
        other = {*SIDES, "grid", *(counts - {"nodes"} if self.graph else counts)}
        names = [f.name for f in fields_of(self.items) if not f.place and f.name not in other]
        names += [nested.lengths for nested in self.nested]
        if self.lists_edges:
            return names
        kept = dict.fromkeys(["nodes", *names, *self.edge_fields])
        return [name for name in kept if name != "matrix"]

    @cached_property
    def codecs(self) -> dict[str, Codec]:
        """For the fields that are no whole numbers."""
        decimals = {name: Decimals(places) for name, places in self.file.decimals.items()}
        return {**decimals, **self.file.words}

    @cached_property
    def word_lengths(self) -> dict[str, str]:
        """The name of the limit on each word's length."""
        return {name: length_limit(name, words) for name, words in self.file.words.items()}

    @cached_property
    def shared_lengths(self) -> list[str]:
        """The limits that give several words one length."""
        lengths = (words.length for words in self.file.words.values())
        return list(dict.fromkeys(name for name in lengths if isinstance(name, str)))

    @cached_property
    def adjacency(self) -> Nested | None:
        """The lists of each node's neighbours, where a graph is given in that way."""
        is_possible = self.graph and "from" not in self.fields
        return next((x for x in nested_in(self.items) if is_possible and "to" in x.fields), None)

    @cached_property
    def nested(self) -> list[Nested]:
        """The other lists of lists."""
        return [nested for nested in nested_in(self.items) if nested != self.adjacency]

    @property
    def lists_edges(self) -> bool:
        """False for a graph that is given as a matrix or by each node's neighbours."""
        return not (self.has_matrix or self.adjacency)

    @property
    def sign(self) -> int:
        """What the costs are multiplied by, for the best route to have the least."""
        return -1 if self.file.objective in ("longest", "widest") else 1

    @property
    def may_pass_a_goal(self) -> bool:
        """Whether a route that is asked for may go on from one goal to another."""
        is_plain = self.file.objective == "shortest" and "costs" not in self.claims
        has_negative = "cost" in self.limits and self.limits["cost"][0] < 0
        return not is_plain or has_negative or self.file.output.unbounded is not None

    @property
    def is_solved(self) -> bool:
        """Whether it asks a question that crossleap answers."""
        return self.file.kind != "any"

    @property
    def graph(self) -> GraphTable | None:
        return self.file.graph

    @cached_property
    def has_matrix(self) -> bool:
        return self.graph is not None and "matrix" in self.fields

    @cached_property
    def edge_fields(self) -> tuple[str, ...]:
        if not self.graph:
            return ()
        return EDGE_FIELDS if "cost" in self.limits else EDGE_FIELDS[:2]

    @cached_property
    def node_fields(self) -> list[str]:
        return [name for name in self.numbers if self.graph and is_node_field(name)]

    @cached_property
    def has_squares(self) -> bool:
        return bool(self.sides or self.file.board or self.places)

    @cached_property
    def has_queries(self) -> bool:
        """Whether each item of a list is a question of its own."""
        return self.is_solved and self.file.version > 2 and "queries" in self.lists.values()

    @cached_property
    def has_costs(self) -> bool:
        return self.alphabet.prices is not None or "cost" in self.edge_fields

    def allowed(self, name: str, values: Mapping[str, int]) -> range:
        """Return a field's limits when other fields have these values."""
        formula = self.formulas.get(name)
        is_known = formula and all(other in values for other in formula.names)
        return formula.at(values) if formula and is_known else self.limits[name]

    @cached_property
    def lists(self) -> dict[str, str]:
        """Each square or number that is repeated, with the name of the limit on how often."""
        lists: dict[str, str] = {}
        for repeat in repeats_of(self.items):
            names = [field.place or field.name for field in repeat.own]
            is_inner = any(repeat in outer.items for outer in repeats_of(self.items))
            if names and not repeats_of(repeat.items):
                usual = "edges" if self.graph and "from" in names else f"{names[0]}s"
                lists |= dict.fromkeys(names, usual if is_inner else repeat.count or usual)
        for nested in nested_in(self.items):
            count = "nodes" if nested == self.adjacency else nested.count
            lists |= dict.fromkeys((field.name for field in nested.outer.own), count)
            if nested != self.adjacency:
                lists |= {nested.lengths: count, **dict.fromkeys(nested.fields, nested.total)}
        lists |= dict.fromkeys(() if self.lists_edges else self.edge_fields, "edges")
        return {name: self._list_beside(limit, lists) for name, limit in lists.items()}

    def _list_beside(self, limit: str, lists: dict[str, str]) -> str:
        """A list that is always as long as another is a column of that one."""
        if self.graph and limit == "costs":
            return lists.get("from", limit)
        other = self.file.limits.get(limit)
        is_a_list = other in lists.values() or (self.graph and other == "nodes")
        is_a_column = is_a_list and limit not in (*self.fields, lists.get("from"))
        return str(other) if is_a_column and self.file.version > 3 else limit

    @cached_property
    def claims(self) -> list[str]:
        """What an answer says, beyond that there is a route."""
        own = set(self.numbers) if self.file.version < 3 else set()  # a field may be called `moves`
        own |= {"costs", "all_pairs"} if self.file.version < 4 else set()
        return [name for name in placeholders(self.found) if name in CLAIMS and name not in own]

    @cached_property
    def has_cells(self) -> bool:
        return "grid" in self.fields or "wall" in self.lists

    @cached_property
    def is_square(self) -> bool:
        given = {"rows", "cols"}.intersection(self.fields)
        return "size" in self.fields or ("size" in self.limits and not given)

    @cached_property
    def sides(self) -> tuple[range, ...]:
        """Empty on the endless board."""
        return tuple(self.limits[name] for name in SIDES[:3] if name in self.limits)

    @cached_property
    def distinct(self) -> bool:
        return self.file.distinct or {mark.role for mark in self.alphabet.marks} >= set(ENDS)

    @property
    def wants_table(self) -> bool:
        return not set(self.claims).isdisjoint(TABLES)

    @property
    def prints_route(self) -> bool:
        return not set(self.claims).isdisjoint(ROUTES)

    @property
    def first_counts(self) -> int:
        """What the first position adds to a number of moves: 1 if lengths count positions."""
        return 0 if self.file.output.length == "moves" else 1

    @property
    def rules_path(self) -> Path | None:
        return self.beside(self.file.rules)

    def beside(self, name: str | None) -> Path | None:
        """Return the path of a file that the task names."""
        return self.path.parent / name if name else None


def length_limit(name: str, words: Words) -> str:
    return words.length if isinstance(words.length, str) else f"{name}_length"


def is_node_field(name: str) -> bool:
    return name in ("from", "to", *ENDS) or name.endswith("_node")


def placeholders(template: str) -> list[str]:
    try:
        return [name for _, name, _, _ in Formatter().parse(template) if name is not None]
    except ValueError:
        raise InputError(f"{quote(template)} has a stray brace; write {{{{ or }}}}") from None
