"""Hold results against each other and against what a case expects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from crossleap.engine.results import closest
from crossleap.errors import UndecidedError, WrongAnswerError, digits, plural, quote
from crossleap.model import Cost, Expect, Problem, Result
from crossleap.model.cost import cost_text, matches, matches_published
from crossleap.model.questions.problem import MAXIMISED

MOST_DIGITS_SHOWN = 200


@dataclass(frozen=True)
class Fault:
    """What a comparison holds against one backend."""

    kind: str
    """crash, rejected, false none, false bound, too long, too short, disagreement, expect,
    symmetry, verifier or hang."""
    backend: str
    message: str

    def __str__(self) -> str:
        return f"{self.backend}: {self.message}"


@dataclass(frozen=True)
class Comparison:
    """Several backends' results for one problem, as `cross_check` returns them.

    Args:
        problem: The problem.
        results: A `Result` for each backend.
        faults: What is held against the backends, each with its `kind`, `backend` and `message`.

    >>> from crossleap import Board, ShortestPath, cross_check
    >>> comparison = cross_check(ShortestPath(Board(3, 3), "king", (1, 1), [(3, 3)]), "bfs,formula")
    >>> comparison.agree, comparison.voices, comparison.best.moves
    (True, 2, 2)
    """

    problem: Problem
    results: tuple[Result, ...]
    faults: tuple[Fault, ...]

    @property
    def voices(self) -> int:
        """How many independent backends decided. Variants, or counting arguments, are one."""
        return len({_voice(result) for result in self.results if result.decided})

    @property
    def agree(self) -> bool:
        """Whether some backend decided, and no result is at fault."""
        return self.voices > 0 and not self.faults

    @property
    def best(self) -> Result | None:
        """The best-evidenced result that is not at fault."""
        blamed = {fault.backend for fault in self.faults}
        sound = [r for r in self.results if r.decided and r.backend not in blamed]
        return min(sound, key=lambda r: (not r.witnessed, r.evidence != "proof"), default=None)

    @property
    def closest(self) -> Result | None:
        """`best`; or if no backend decided, the result with the best route so far."""
        return self.best or (None if self.faults else closest(self.problem, self.results))

    def sure(self) -> Result:
        """Return `best`, for those who need an answer: a fault or the lack of one is an error."""
        if self.faults:
            raise WrongAnswerError(str(self.faults[0]))
        if not self.best:
            raise UndecidedError(f"{self.results[0].backend}: {self.results[0].reason}")
        return self.best

    def _repr_svg_(self) -> str | None:
        return self.best._repr_svg_() if self.best else None


def _voice(result: Result) -> str:
    label: str = result.measures.get("winner", result.backend)
    return "counting" if result.presolved else label.partition(":")[0]


def compare(
    problem: Problem, results: Sequence[Result], expect: Expect | None = None
) -> Comparison:
    return Comparison(problem, tuple(results), tuple(find_faults(problem.optimum, results, expect)))


def summary(result: Result, optimum: str | None) -> str:
    """Return the part of a result on which all right answers agree.

    `optimum`, here and below, is the problem's: benchmarks compare results that are stored
    without their problems.
    """
    if result.status != "found":
        return result.status
    said = result.gist or (_length(result) if optimum else "found")
    return said if result.count is None else f"{said}, count {_count_text(result.count)}"


def _count_text(count: int) -> str:
    return digits(count)[:MOST_DIGITS_SHOWN]


def _length(result: Result) -> str:
    if result.cost is None:
        return plural(result.moves or 0, "move")
    return f"cost {cost_text(result.cost)}"


def find_faults(
    optimum: str | None, results: Sequence[Result], expect: Expect | None = None
) -> list[Fault]:
    """Blame by evidence where there is some: a checked route refutes "none" and any worse one."""
    faults = [
        Fault("rejected" if r.evidence == "rejected" else "crash", r.backend, str(r.reason))
        for r in results
        if r.status == "error"
    ]
    checked = [r for r in results if r.evidence in ("proof", "witness") and r.status != "none"]
    checked = [result for result in checked if result.status != "unbounded"]
    choose = max if optimum in MAXIMISED else min
    best = choose(checked, key=lambda r: (r.length or 0, *(r.costs or ()), inf), default=None)
    standing = []
    for result in (result for result in results if result.decided):
        objection = _refuted(result, best, optimum) or _missed(result, expect, optimum)
        if objection:
            kind, why = objection
            faults.append(
                Fault(kind, result.backend, f"it says {summary(result, optimum)}, but {why}")
            )
        else:
            standing.append(result)
    for result in results:
        if best and result.bound is not None and _beats(optimum, best.length or 0, result.bound):
            why = (
                f"it gives the bound {result.bound}, but {best.backend} has a checked path of "
                f"{_length(best)}"
            )
            faults.append(Fault("false bound", result.backend, why))
    return faults + _outvoted(standing, optimum)


def _refuted(result: Result, best: Result | None, optimum: str | None) -> tuple[str, str] | None:
    """Return the kind of fault and its reason, if the best checked route shows one."""
    if not best:
        return None
    if result.status == "none":
        return "false none", f"{best.backend} has a checked solution"
    if result.status == "unbounded":
        return None
    if best.costs and result.costs and [*best.costs, inf] < [*result.costs, inf]:
        return "too long", f"{best.backend} has checked routes of {best.gist}"
    if not optimum or not _beats(optimum, best.length or 0, result.length or 0):
        return None
    kind = "too short" if optimum in MAXIMISED else "too long"
    return kind, f"{best.backend} has a checked path of {_length(best)}"


def _beats(optimum: str | None, length: Cost, other: Cost) -> bool:
    return not _same(length, other) and (length > other if optimum in MAXIMISED else length < other)


def _same(length: Cost, other: Cost) -> bool:
    """Either may be a float that stands for the other."""
    return matches(length, other) or matches(other, length)


def _missed(result: Result, expect: Expect | None, optimum: str | None) -> tuple[str, str] | None:
    expected = expect and _unmet(result, expect, optimum)
    return ("expect", f"the case expects {expected}") if expected else None


def _unmet(result: Result, expect: Expect, optimum: str | None) -> str | None:
    if expect.status not in (None, result.status):
        return expect.status
    need_not_say = result.status == "found" and result.moves is None and not optimum
    if expect.moves not in (None, result.moves) and not need_not_say:
        return f"{quote(expect.moves)} moves"
    if expect.cost is not None and (
        result.length is None or not matches_published(expect.cost, result.length)
    ):
        return f"the cost {expect.cost}"
    if expect.costs is not None and result.costs is not None:
        pairs = zip(expect.costs, result.costs, strict=False)
        if len(expect.costs) != len(result.costs) or not all(matches(*pair) for pair in pairs):
            return f"the costs {quote(list(expect.costs))}"
    if expect.count is not None and expect.count != result.count:
        return f"a count of {_count_text(expect.count)}"
    return None


def _outvoted(results: list[Result], optimum: str | None) -> list[Fault]:
    """Claims that differ with no witness between them: a proof wins, or else a majority."""
    if len(results) < 2:
        return []
    known = next((result.length for result in results if result.evidence != "unchecked"), None)

    def claim(result: Result) -> tuple[object, ...]:
        length = result.length if optimum else None
        if known is not None and length is not None and _same(length, known):
            length = known
        return result.status, length, result.count, result.gist

    ballots = {(claim(result), result.backend.partition(":")[0]) for result in results}
    votes = Counter(vote for vote, _ in ballots)
    if len(votes) < 2:
        return []
    (leader, most), (_, second) = votes.most_common(2)
    majority = leader if most > second else None
    winner = next((claim(result) for result in results if result.evidence == "proof"), majority)
    return [
        _disagreement(
            result,
            next(r for r in results if claim(r) != claim(result) and winner in (None, claim(r))),
            optimum,
        )
        for result in results
        if claim(result) != winner
    ]


def _disagreement(result: Result, other: Result, optimum: str | None) -> Fault:
    said = f"it says {summary(result, optimum)}, but {other.backend} says {summary(other, optimum)}"
    return Fault("disagreement", result.backend, said)
