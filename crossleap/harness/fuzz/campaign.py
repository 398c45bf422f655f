"""Many trials: which cases, where they run, and what they add up to."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from crossleap.engine.compare import Comparison
from crossleap.formats.stored.cases import Case
from crossleap.harness.fuzz.trial import Trial
from crossleap.harness.generate.problems import every_path_problem, large_tour, random_problem
from crossleap.model import Problem
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.process.spread import in_order

Job = tuple[Trial, Case]
MOST_CASES = 10**12
REDRAWS = 100
LARGE_EVERY, LARGE_SECONDS = 8, 3.0
"""For an outside backend, one tour in this many is on a large graph, with this time limit."""


class Scope(NamedTuple):
    """What `fuzz` may draw."""

    features: Collection[str]
    kinds: Collection[str]
    on: str | None = None

    @property
    def has_tours_on_graphs(self) -> bool:
        return "tour" in self.kinds and "graph" in self.features and self.on != "boards"

    def narrowed_to(self, backends: Sequence[Backend]) -> "Scope":
        """Return it without the features and questions that none of the backends knows."""
        features = {name for b in backends for name in b.features if name in self.features}
        kinds = {name for b in backends for name in b.questions if name in self.kinds}
        return Scope(features, kinds or self.kinds, self.on)


def fuzz_jobs(trial: Trial, cases: int, scope: Scope) -> Iterator[Job]:
    """Yield cases that the backends take. Those from outside, if there are any, take turns to
    choose."""
    seed, outside = trial.settings.seed, [b for b in trial.backends if not b.is_bundled]
    # Half of the tours skip the counting arguments, which would hide a wrong encoding.
    unaided = replace(trial, settings=replace(trial.settings, presolve=False))
    for index in range(cases):
        choosers = [outside[index % len(outside)]] if outside else trial.backends
        own = scope.narrowed_to(choosers)
        name = f"seed {seed} case {index + 1}"
        is_large = outside and index // len(outside) % LARGE_EVERY == LARGE_EVERY - 1
        if is_large and own.has_tours_on_graphs:
            tour = large_tour(seed, index, own.features)
            if _is_taken(tour, choosers):
                yield _for_large(trial, choosers[0]), Case(tour, name)
                continue
        problem = _drawn_for(choosers, own, seed, index)
        yield unaided if problem.visits_all and index % 2 else trial, Case(problem, name)


def _drawn_for(backends: Sequence[Backend], scope: Scope, seed: int, index: int) -> Problem:
    """Return the first draw that one of the backends takes, or else the very first."""
    drawn = (random_problem(seed, index + n * MOST_CASES, *scope) for n in range(REDRAWS))
    first = next(drawn)
    return next((p for p in chain([first], drawn) if _is_taken(p, backends)), first)


def _is_taken(problem: Problem, backends: Iterable[Backend]) -> bool:
    return any(not registry.why_not(backend, problem) for backend in backends)


def _for_large(trial: Trial, backend: Backend) -> Trial:
    """Most bundled backends would only use up their time, so one that is quick stands for them."""
    limit = min(trial.settings.time_limit, LARGE_SECONDS)
    return Trial((backend, registry.find("sat")), replace(trial.settings, time_limit=limit))


def exhaustive_jobs(trial: Trial, side: int) -> Iterator[Job]:
    for index, problem in enumerate(every_path_problem(side), 1):
        yield trial, Case(problem, f"exhaustive case {index}")


def _run(job: Job) -> tuple[Trial, Case, Comparison]:
    return *job, job[0](job[1])


def run_jobs(
    jobs: Iterable[Job], processes: int, scheduler: str | None = None
) -> Iterator[tuple[Trial, Case, Comparison]]:
    return in_order(_run, jobs, processes, scheduler)


@dataclass
class Tally:
    """How many cases got each verdict."""

    cases: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    """Cases by `verdict`."""
    mix: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Cases by kind and answer."""
    answered: Counter[str] = field(default_factory=Counter)
    timeouts: Counter[str] = field(default_factory=Counter)
    groups: dict[str, Counter[str]] = field(default_factory=dict)
    """For each sort of case: how many there are, are proved, and were decided by each backend."""

    def add(self, comparison: Comparison) -> None:
        self.cases += 1
        self.verdicts[verdict(comparison)] += 1
        problem, best = comparison.problem, comparison.best
        counts = self.groups.setdefault(f"{problem.kind} on {_place(problem)}", Counter())
        counts.update(["cases", "proved"] if best and best.evidence == "proof" else ["cases"])
        counts.update(f"by {result.backend}" for result in comparison.results if result.decided)
        self.answered.update(result.backend for result in comparison.results if result.decided)
        if comparison.best:
            self.mix[comparison.problem.kind, comparison.best.status] += 1
        self.timeouts.update(r.backend for r in comparison.results if r.stopped_by)


def _place(problem: Problem) -> str:
    if problem.graph:
        return "graphs"
    if not problem.board.is_finite:
        return "the endless board"
    return "boards with other moves" if problem.features else "boards"


def verdict(comparison: Comparison) -> str:
    if comparison.faults:
        return "failed"
    if all(result.status == "unsupported" for result in comparison.results):
        return "skipped"
    return ("undecided", "alone", "agreed")[min(2, comparison.voices)]
