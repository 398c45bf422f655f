"""The interface that every backend implements."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from math import inf
from pathlib import Path
from time import perf_counter, time
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from crossleap.errors import InputError, quote, unknown
from crossleap.model import (
    FEATURES,
    Answer,
    Certificate,
    Cost,
    Distances,
    Node,
    Piece,
    Problem,
    Result,
    ShortestPath,
    SimplePath,
    Tour,
)
from crossleap.model.questions import QUESTION_TITLES
from crossleap.model.questions.features import LATER_FEATURES
from crossleap.plugin.default_order import ORDER, Turn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


BASIC_QUESTIONS = frozenset(("path", "reach", "tour"))
OFFERS = frozenset(("best path", "bound"))
"""The notes that `Run.offer` sends."""


@dataclass
class Run:
    """What a backend is told about one run, and where it notes what it did.

    Args:
        seed: Makes a run repeatable.
        size: The model's size, which a killed run keeps.
        stats: The solver's own figures.
        memory_limit: In MB.

    >>> run = Run()
    >>> with run.building():
    ...     run.size["clauses"] = 12
    >>> run.add_stats(conflicts=3)
    >>> run.size, run.stats
    ({'clauses': 12}, {'conflicts': 3})
    """

    seed: int = 0
    """From 0 to 2**31 - 1."""
    size: dict[str, int] = field(default_factory=dict)
    """The model's size, such as variables and clauses."""
    stats: dict[str, float] = field(default_factory=dict)
    """The solver's own statistics."""
    build_seconds: float = 0.0
    memory_limit: float = inf
    """In MB. The process is killed beyond it; raise OutOfRoomError to stop with a reason."""
    child_megabytes: float = 0.0
    """The peak memory of a program that it ran, if it knows that better than polling does."""
    tell: Callable[[dict[str, Any]], None] = field(
        default=lambda _: None, repr=False, compare=False
    )
    """How the engine learns what a run has reached, in case it is killed."""
    wants_proof: bool = False
    """In `solve`, whether to attach a certificate if the search leaves one behind anyway. In
    `certify`, whether the user has asked for one, so that it is worth a long search."""

    seconds: float = inf
    """The time limit, for a search that should stop with something to show before it."""
    best: Result | None = None
    """The best checked route that an earlier backend found, when none was named. In `certify`, the
    one that is to be proved the best."""
    ask: Callable[[], list[Node] | None] = field(default=lambda: None, repr=False, compare=False)

    presolve: bool = True
    """Whether shared reasoning may simplify the problem, as by tightening its windows."""

    def best_path(self) -> list[Node] | None:
        """The best checked route that any backend has found by now, when none was named."""
        return self.ask() or (self.best.path if self.best else None)

    def offer(self, path: Sequence[Node] | None = None, bound: Cost | None = None) -> None:
        """Hand in a better route or a tighter bound, to be kept if the run is stopped."""
        given = {"best path": path, "bound": bound}
        self.tell({name: value for name, value in given.items() if value is not None})

    def building(self) -> "_Stopwatch":
        """`with run.building():` books time as model building; the rest is solving."""
        return _Stopwatch(self)

    def add_stats(self, **amounts: float) -> None:
        """Add to the solver's figures, which a benchmark stores."""
        for name, amount in amounts.items():
            self.stats[name] = self.stats.get(name, 0) + amount

    def progress(self, text: str) -> None:
        """Say how far it has come. The command shows this during a long run."""
        self.tell({"progress": text})


class _Stopwatch:
    def __init__(self, run: Run) -> None:
        self.run = run

    def __enter__(self) -> None:
        self.began = perf_counter()
        self.run.tell({"building_since": time()})

    def __exit__(self, *_: object) -> None:
        self.run.build_seconds += perf_counter() - self.began
        self.run.tell({"building_since": None, "build_seconds": self.run.build_seconds})


@dataclass(frozen=True)
class Cnf:
    """A whole formula: it is satisfiable exactly if the problem has a solution.

    Args:
        variables: How many there are. They count from 1.
        clauses: Each is a list of literals, as in DIMACS.
        meanings: What the variables that describe the route stand for.
        decode: Gives the route, from the true variables of a model.

    >>> Cnf(1, [[1]], {1: "the route is on a"}, lambda true: ["a"]).decode({1})
    ['a']
    """

    variables: int
    clauses: Sequence[Sequence[int]]
    meanings: dict[int, str]
    decode: Callable[[set[int]], list[Node]]


class Backend(ABC):
    """A way to solve problems. Implement `solve`, and `declines` unless it solves everything.

    Making one must be cheap and must not import its library. It runs in a worker process that
    is killed at the time limit, so it needs no clock of its own.

    Args:
        variant: One of `variants`, or nothing for the default.

    >>> from crossleap import Answer, Board, ShortestPath, solve
    >>> class OneMove(Backend):
    ...     def solve(self, problem, run):
    ...         return Answer("found", [problem.start, problem.goals[0]])
    >>> solve(ShortestPath(Board(3, 3), "king", (1, 1), [(2, 2)]), OneMove()).evidence
    'proof'
    """

    name = ""
    """Set from the entry point's name."""
    summary: ClassVar[str] = ""
    """Its method and what it supports, in a line."""
    library: ClassVar[str | None] = None
    """The distribution that it needs, as pip knows it."""
    imports: ClassVar[tuple[str, ...]] = ()
    """The modules that `load` imports."""
    variants: ClassVar[tuple[str, ...]] = ()
    presolves: ClassVar[bool] = False
    """Whether the shared counting arguments are tried on a tour before `solve`."""
    features: ClassVar[Collection[str]] = ()
    """The names in FEATURES that it understands. It is given no problem that has another."""
    questions: ClassVar[Collection[str]] = BASIC_QUESTIONS
    """The names in QUESTION_TITLES that it understands. It is asked no other question."""
    is_among_all: ClassVar[bool] = True
    """Whether the name `all` includes it."""
    order: ClassVar[int] = 100
    """Its place in lists of backends, and among those that could make a certificate or a table."""
    options: Mapping[str, Any] = MappingProxyType({})
    """Its options with their defaults, which give their types. `NAME:KEY=VALUE` sets one."""
    source: ClassVar[str | None] = None
    shows_traceback: ClassVar[bool] = False
    """These two are set for a plugin that is loaded from a file."""

    def __init__(self, variant: str = "") -> None:
        if variant and variant not in self.variants:
            raise unknown("variant", variant, self.variants or ["(it has none)"])
        self.variant = variant

    @property
    def label(self) -> str:
        name = self.name or type(self).__name__.lower()
        return ":".join(filter(None, [name, self.variant, *vars(self).get("_settings", ())]))

    @property
    def is_bundled(self) -> bool:
        return type(self).__module__.startswith(
            ("crossleap.backends.", "crossleap.counting.", "backends.")
        )

    def set_options(self, settings: Sequence[str]) -> None:
        """From `KEY=VALUE` for each."""
        options, given = dict(self.options), {}
        for typed, _, text in (setting.partition("=") for setting in settings):
            if (key := typed.strip().lower()) not in options:
                raise unknown("option", key, options)
            options[key] = _option_value(key, text, type(options[key]))
            given[key] = f"{key}={text.strip()}"
        self.options, self._settings = options, sorted(given.values())

    def version(self) -> str | None:
        """What changes when its code does. A resumed benchmark warns if this has."""
        module = type(self).__module__
        if self.is_bundled:
            return None
        from hashlib import sha256

        try:
            path = Path(sys.modules[module].__file__ or "")
            code = self.source.encode() if self.source else path.read_bytes()
        except (KeyError, AttributeError, OSError):
            return None
        return f"code {sha256(code).hexdigest()[:12]}"

    def identity(self) -> str:
        """What, beside its label, tells its benchmark runs from another's."""
        return ""

    def declines(self, problem: Problem) -> str | None:
        """Why it does not take this problem, or None. Must return at once."""
        return None

    def preference(self, problem: Problem) -> float | None:
        """With no backend named, the highest goes first, and None not at all.

        The bundled backends use 1 to 100. The next one has a turn if this one gives up.
        """
        return turn.rank if (turn := self._turn(problem)) else None

    def time_share(self, problem: Problem) -> float:
        """With no backend named, its weight in the race for the cores, from 0 to 1.

        With 1, those of a lower preference wait until it gives up.
        """
        return turn.share if (turn := self._turn(problem)) else 1.0

    def _turn(self, problem: Problem) -> Turn | None:
        own = (turn for turn in ORDER if turn.backend == self.label and turn.applies(problem))
        return next((x for x in own if not x.only_if_it_suits or self.suits(problem)), None)

    def suits(self, problem: Problem) -> bool:
        """Whether a bundled backend is at its best on this problem."""
        return False

    def load(self, problem: Problem) -> None:
        """Import and compile what `solve` will need. This is outside the clock."""
        for module in self.imports:
            import_module(module)

    @abstractmethod
    def solve(self, problem: Problem, run: Run) -> Answer:
        """Answer a problem that it does not decline. Giving up is `unknown`, never `none`."""

    def most_seconds(self, problem: Problem) -> float:
        """A generous bound on `solve`, if one is known. Quick work needs no worker process."""
        return inf

    def certifies(self, problem: Problem) -> bool:
        """Whether `certify` takes this problem."""
        return False

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        """A certificate of the true answer, or for a tour that exists, the tour."""
        raise NotImplementedError

    def shortest_paths(self, problem: ShortestPath) -> Iterator[list[Node]]:
        """Every shortest path, lazily."""
        raise NotImplementedError

    def tours(self, problem: Tour, seconds: float) -> Iterator[list[Node]]:
        """Every tour that a count would count, lazily. Raises UndecidedError after `seconds`."""
        raise NotImplementedError

    def simple_paths(self, problem: SimplePath, seconds: float) -> Iterator[list[Node]]:
        """As `tours`, for simple paths and cycles."""
        raise NotImplementedError

    def distances(self, board: Any, piece: Piece, sources: Sequence[Node]) -> "ArrayLike":
        """The distance from the nearest source to each place, by index; -1 for no path.

        `board` is a Board or a Graph. Costs are in ticks of the problem's `scale`.
        """
        raise NotImplementedError

    def cnf(self, problem: Problem) -> Cnf:
        """The problem as one formula."""
        raise NotImplementedError

    def method(self, problem: Problem) -> str | None:
        """The encoding and the solver that it uses for this problem, as a report names them."""
        return None

    def exported_as(self, problem: Problem) -> str:
        """The name or variant that `export` uses if none is named."""
        return self.label

    def save_model(self, problem: Problem, path: str) -> None:
        """Write the solver's own model file."""
        raise NotImplementedError

    def refuses(self, problem: Problem) -> str | None:
        """Why it may not be given this problem: what it does not understand, or `declines`."""
        if isinstance(problem, Distances) and self.makes_tables_by_rows:
            if problem.may_be_unbounded:
                return "its tables take no negative costs"
            return self.refuses(problem.as_path())
        if unknown_questions := sorted(problem.questions.difference(self.questions)):
            return (
                "it does not take "
                f"{' or '.join(map(QUESTION_TITLES.__getitem__, unknown_questions))}"
            )
        if lacking := sorted(problem.features.difference(self.features)):
            titles = FEATURES | LATER_FEATURES
            return f"it does not take {' or '.join(titles[name] for name in lacking)}"
        return self.declines(problem)

    @property
    def makes_tables_by_rows(self) -> bool:
        """Whether a table is asked of its `distances` method, and not of `solve`."""
        return self.offers("distances") and "distances" not in self.questions

    def offers(self, method: str) -> bool:
        """Whether it implements one of the optional methods above."""
        return getattr(type(self), method) is not getattr(Backend, method)


def _option_value(key: str, text: str, kind: type) -> Any:
    try:
        if kind is bool:
            return {"true": True, "false": False, "1": True, "0": False}[text.lower()]
        return kind(text) if kind in (int, float) else text
    except (KeyError, ValueError):
        due = {bool: "true or false", int: "a whole number"}.get(kind, "a number")
        raise InputError(f"{key} must be {due}, not {quote(text)}") from None


def too_large(what: str, size: int, limit: int) -> str | None:
    """The reason to decline a model that would pass a limit, or None."""
    if size <= limit:
        return None
    return f"its model would hold about {size:,} {what}, and the limit is {limit:,}"
