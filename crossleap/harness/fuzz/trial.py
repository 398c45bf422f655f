"""Put one case to several backends, and shrink and save it if it fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from crossleap import engine
from crossleap.engine import Comparison, Fault, Settings
from crossleap.engine.compare import summary
from crossleap.formats.files import write_file
from crossleap.formats.stored.cases import Case, case_line
from crossleap.harness.fuzz.second_opinion import objections
from crossleap.harness.generate.transform import flipped, rotated, turned_round
from crossleap.harness.shrink.problems import shrink
from crossleap.model import Distances, Problem, Result
from crossleap.plugin.backend import Backend

IMAGES: dict[str, Callable[[Problem], Problem | None]] = {
    "rotated": rotated,
    "reflected": flipped,
    "reversed": turned_round,
}
HANG_SQUARES, HANG_SECONDS = 9, 1.0
"""A timeout is no fault, unless it comes after this long on a board this small: that is a hang."""


@dataclass(frozen=True)
class Trial:
    """The backends that each case is put to, and how."""

    backends: tuple[Backend, ...]
    settings: Settings
    strict: bool = False
    """Also test symmetry, ask the verifier, and take a timeout on a tiny board for a hang."""

    def __call__(self, case: Case) -> Comparison:
        problem = case.problem
        settings = replace(self.settings, certificates=True) if self.strict else self.settings
        comparison = engine.answer(problem, self.backends, settings, case.expect)
        if not self.strict or comparison.faults:
            return comparison
        hangs = [
            Fault("hang", result.backend, f"on {problem.board}, {result.reason}")
            for result in comparison.results
            if self._is_hang(problem, result)
        ]
        faults = hangs or objections(comparison) or self._asymmetries(comparison)
        if not self.settings.certificates:
            results = tuple(result.but(certificate=None) for result in comparison.results)
            comparison = replace(comparison, results=results)
        return replace(comparison, faults=tuple(faults))

    def _is_hang(self, problem: Problem, result: Result) -> bool:
        tiny = problem.board.size <= HANG_SQUARES and not problem.count
        tiny = tiny and not (problem.repeats_nodes and (problem.most_moves or 0) > 20)
        return tiny and result.stopped_by == "time" and self.settings.time_limit >= HANG_SECONDS

    def _asymmetries(self, comparison: Comparison) -> list[Fault]:
        """Each image goes to one of the backends that agreed; the problem's digest picks which."""
        problem, unproved = comparison.problem, replace(self.settings, prove=False)
        deciders = [
            pair for pair in zip(self.backends, comparison.results, strict=True) if pair[1].decided
        ]
        faults = []
        for turn, (how, image_of) in enumerate(IMAGES.items(), int(problem.digest(), 16)):
            image = image_of(problem)
            keeps_its_answer = not isinstance(problem, Distances) or problem.pairs
            if deciders and image and image != problem and keeps_its_answer:
                backend, before = deciders[turn % len(deciders)]
                (after,) = engine.answer(image, [backend], unproved).results
                said, now = summary(before, problem.optimum), summary(after, problem.optimum)
                if after.status == "error" or (after.decided and now != said):
                    now = now if after.decided else f"error ({after.reason})"
                    faults.append(
                        Fault("symmetry", before.backend, f"it says {said}, but {how}, {now}")
                    )
        return faults

    def minimal(self, comparison: Comparison, fault: Fault) -> tuple[Problem, Fault] | None:
        """The smallest problem found on which the same backend fails in the same way.

        None if the fault is only a suspected hang, and no tiny board shows it.
        """
        trial = self
        if fault.kind in ("hang", "crash", "rejected"):  # these need no second opinion
            alone = tuple(b for b in self.backends if b.label == fault.backend)
            trial = replace(self, backends=alone)
        if fault.kind == "hang":
            trial = replace(trial, settings=replace(self.settings, time_limit=HANG_SECONDS))

        def same(found: Comparison) -> Fault | None:
            alike = (f for f in found.faults if f.kind == fault.kind)
            return next(
                (f for f in alike if f.backend == fault.backend or f.kind == "symmetry"), None
            )

        def fails(problem: Problem) -> bool:
            found = trial(Case(problem))
            return (
                found.results[0].stopped_by == "time" if fault.kind == "hang" else bool(same(found))
            )

        problem = shrink(comparison.problem, fails)
        again = same(replace(self, backends=trial.backends)(Case(problem)))
        if again:
            return problem, again
        return None if fault.kind == "hang" else (comparison.problem, fault)


@dataclass(frozen=True)
class ShrunkCase:
    """The smallest case found on which a fault shows."""

    fault: Fault
    case: Case
    trial: Trial

    def save(self, folder: Path) -> Path:
        path = folder / f"{self.fault.kind.replace(' ', '-')}-{self.case.problem.digest()[:8]}.json"
        write_file(path, case_line(self.case) + "\n")
        return path


class Investigator:
    """Shrinks the first fault of each kind for each backend; more would say the same again."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, str]] = set()

    def __call__(self, trial: Trial, case: Case, comparison: Comparison) -> list[ShrunkCase]:
        suspects = list(comparison.faults)
        if trial.strict and not suspects and trial.settings.time_limit >= HANG_SECONDS:
            slow = [result for result in comparison.results if result.stopped_by == "time"]
            suspects = [Fault("hang", result.backend, str(result.reason)) for result in slow]
        shrunk = []
        for fault in suspects:
            key = fault.kind, "" if fault.kind == "symmetry" else fault.backend
            if fault.kind == "expect" or key in self._seen:  # a smaller case has no known answer
                continue
            # A fault in what the backends share shows in all of them, in the same words.
            self._seen |= {
                key,
                *((f.kind, f.backend) for f in suspects if f.message == fault.message),
            }
            if found := trial.minimal(comparison, fault):
                source = f"shrunk from {case.name or 'a case'}; {found[1]}"
                shrunk.append(ShrunkCase(found[1], Case(found[0], fault.kind, source), trial))
        return shrunk
