"""Many trials: which cases, where they run, and what they add up to."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from crossleap.engine.compare import Comparison
from crossleap.formats.stored.cases import Case
from crossleap.fuzz.trial import Trial
from crossleap.generate.problems import every_path_problem, random_problem
from crossleap.process.spread import in_order

Job = tuple[Trial, Case]


def fuzz_jobs(trial: Trial, cases: int, features: Collection[str]) -> Iterator[Job]:
    """Half of the tours skip the counting arguments, which would hide a wrong encoding."""
    seed = trial.settings.seed
    features = {name for backend in trial.backends for name in backend.features if name in features}
    unaided = replace(trial, settings=replace(trial.settings, presolve=False))
    for index in range(cases):
        problem = random_problem(seed, index, features)
        alone = problem.visits_all and index % 2
        yield unaided if alone else trial, Case(problem, f"seed {seed} case {index + 1}")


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
    cases: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    """Cases by `verdict`."""
    mix: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Cases by kind and answer."""
    timeouts: Counter[str] = field(default_factory=Counter)
    groups: dict[str, Counter[str]] = field(default_factory=dict)
    """For each sort of case: how many there are, are proved, and were decided by each backend."""

    def add(self, comparison: Comparison) -> None:
        self.cases += 1
        self.verdicts[verdict(comparison)] += 1
        problem, best = comparison.problem, comparison.best
        place = (
            "graphs"
            if problem.graph
            else "the endless board"
            if "endless" in problem.features
            else "boards"
        )
        place = "boards with other moves" if place == "boards" and problem.features else place
        counts = self.groups.setdefault(f"{problem.kind} on {place}", Counter())
        counts.update(["cases", *["proved"] * bool(best and best.evidence == "proof")])
        counts.update(f"by {result.backend}" for result in comparison.results if result.decided)
        if comparison.best:
            self.mix[comparison.problem.kind, comparison.best.status] += 1
        self.timeouts.update(r.backend for r in comparison.results if r.stopped_by)


def verdict(comparison: Comparison) -> str:
    if comparison.faults:
        return "failed"
    if all(result.status == "unsupported" for result in comparison.results):
        return "skipped"
    return ("undecided", "alone", "agreed")[min(2, comparison.voices)]
