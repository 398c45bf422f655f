"""What `check` and `fuzz` share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from crossleap.commands.common import options, output
from crossleap.engine.compare import Comparison
from crossleap.engine.settings import Settings
from crossleap.errors import at, plural
from crossleap.formats.stored.cases import Case, case_line
from crossleap.formats.stored.results import result_line
from crossleap.formats.wording import describe
from crossleap.harness.fuzz import campaign
from crossleap.harness.fuzz.trial import Investigator, ShrunkCase, Trial
from crossleap.machine import cores
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.process.system import join_command
from crossleap.text import printable


def harness_options(time_limit: float) -> Callable[[Any], Any]:
    return options.together(
        options.backend("all"),
        click.option("--variants", is_flag=True, help="Run each backend's variants too."),
        options.prove,
        options.presolve,
        options.time_limit(time_limit),
        options.memory_limit,
        options.seed,
        options.jobs,
        options.out_folder("Where shrunk failures are saved."),
        options.as_json,
    )


@dataclass
class Harness:
    """The options that `check` and `fuzz` share."""

    backend: str
    variants: bool
    prove: bool | None
    presolve: bool
    time_limit: float
    memory_limit: float | None
    seed: int
    jobs: int | None
    out: str
    as_json: bool

    def __post_init__(self) -> None:
        self.tally, self.note = campaign.Tally(), output.notes(self.as_json)
        self.failures = 0

    def trial(self, strict: bool) -> Trial:
        with at("--backend"):
            backends: list[Backend] = registry.select(self.backend, variants=self.variants)
        settings = Settings(
            self.time_limit,
            self.seed,
            self.prove,
            self.presolve,
            self.memory_limit,
            certificates=self.as_json,
        )
        return Trial(tuple(backends), settings, strict)

    def run(
        self,
        jobs: Iterable[campaign.Job],
        total: int,
        each: Callable[[Case, Comparison], bool],
        scheduler: str | None = None,
    ) -> None:
        """`each` sees every comparison, and says whether to go on after a failure."""
        investigate = Investigator()
        with output.progress("cases", total) as advance:
            for trial, case, comparison in campaign.run_jobs(jobs, self.jobs or cores(), scheduler):
                self.tally.add(comparison)
                advance()
                for result in comparison.results if self.as_json else ():
                    output.say(result_line(result, case=self.tally.cases, name=case.name))
                go_on = each(case, comparison)
                for fault in comparison.faults:
                    self.note(printable(f"FAILED {case.name or describe(case.problem)}: {fault}"))
                for failure in investigate(trial, case, comparison):
                    self._report(failure)
                if self.failures and not go_on:
                    break

    def _report(self, failure: ShrunkCase) -> None:
        self.failures += 1
        self.note(printable(f"  {failure.fault.kind}, shrunk to {describe(failure.case.problem)}"))
        self.note(printable(f"  {failure.fault}"))
        self.note(f"  {case_line(Case(failure.case.problem))[:2000]}")
        settings = failure.trial.settings
        words = ["crossleap", "check", str(failure.save(Path(self.out))), "--backend", self.backend]
        words += click.get_current_context().meta["outside"]
        words += ["--seed", str(settings.seed), "--time-limit", f"{settings.time_limit:g}"]
        words += ["--memory-limit", f"{self.memory_limit:g}"] if self.memory_limit else []
        switches = {
            "--variants": self.variants,
            "--prove": self.prove,
            "--no-prove": self.prove is False,
            "--no-presolve": not settings.presolve,
        }
        switches["--strict"] = failure.fault.kind in ("symmetry", "hang")
        self.note(
            f"  replay: {join_command(words + [flag for flag, on in switches.items() if on])}"
        )

    def summarise(self) -> None:
        tally, verdicts = self.tally, self.tally.verdicts
        share = f" ({verdicts['agreed'] / tally.cases:.1%})" if tally.cases else ""
        skipped = f", {verdicts['skipped']} that no backend takes" if verdicts["skipped"] else ""
        self.note(
            f"{plural(tally.cases, 'case')}: "
            f"{verdicts['agreed']} agreed by two or more backends{share}, "
            f"{verdicts['alone']} decided by one, {verdicts['undecided']} undecided{skipped}, "
            f"{verdicts['failed'] or self.failures} failed"
        )
        if tally.timeouts:
            self.note(
                "stopped at a limit: " + ", ".join(f"{b} {n}" for b, n in tally.timeouts.items())
            )

    def exit_code(self, undecided: bool) -> int:
        verdicts = self.tally.verdicts
        if verdicts["failed"] or self.failures:
            return 1
        return 3 if undecided or not verdicts["agreed"] + verdicts["alone"] else 0
