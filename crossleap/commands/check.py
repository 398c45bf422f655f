"""`check`."""

from dataclasses import replace
from typing import Any

import click

from crossleap.commands.common import output
from crossleap.commands.common.harness import Harness, harness_options
from crossleap.commands.common.help import Command
from crossleap.engine.compare import MOST_DIGITS_SHOWN, Comparison
from crossleap.errors import digits
from crossleap.formats.stored.cases import Case, read_cases
from crossleap.formats.wording import describe
from crossleap.harness.fuzz import campaign
from crossleap.harness.fuzz.trial import Trial
from crossleap.model import Result
from crossleap.model.cost import rounded_text


def _cell(result: Result, comparison: Comparison) -> str:
    if result.status == "unsupported":
        return "-"
    words: list[str] = [] if result.status == "found" else [result.status]
    if result.status == "found" and result.gist:
        words.append(f"{len(result.costs)} routes" if result.costs else "table")
    elif result.status == "found" and comparison.problem.optimum:
        words.append(rounded_text(result.length or 0))
    if result.status == "found" and result.count is not None:
        words.append(f"×{digits(result.count)[:MOST_DIGITS_SHOWN]}")
    is_blamed = any(fault.backend == result.backend for fault in comparison.faults)
    said = " ".join(words) or result.status
    return ("FAIL " if is_blamed else "") + said + ("*" if result.presolved else "")


def _trial_of(case: Case, trial: Trial, wanted: str) -> Trial:
    """Return the trial without the backends that are too slow for the case, if none was named."""
    if wanted.strip().lower() != "all":
        return trial
    return replace(trial, backends=tuple(b for b in trial.backends if b.name not in case.too_slow))


@click.command(cls=Command)
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[FILE|DIR]...")
@click.option("--strict", is_flag=True, help="Also test symmetry and look for hangs, as fuzz does.")
@click.option(
    "--table/--summary",
    default=None,
    help="A row for each case, or for each sort of case.  [default: a summary of the bundled ones]",
)
@harness_options(time_limit=5)
def check(paths: tuple[str, ...], strict: bool, table: bool | None, **given: Any) -> int:
    """Run all backends on cases, and compare them with each other and with `expect`.

    With no file, the bundled cases are run.

    \b
    Example:
      crossleap check cases/paths --backend bfs,networkx
    """
    harness, cases = Harness(**given), read_cases(*paths)
    trial, rows = harness.trial(strict), []

    def each(case: Case, comparison: Comparison) -> bool:
        verdict = campaign.verdict(comparison).replace("failed", "FAILED")
        said = {result.backend: _cell(result, comparison) for result in comparison.results}
        cells = [said.get(backend.label, "-") for backend in trial.backends]
        rows.append([(case.name or describe(case.problem))[:60], *cells, verdict])
        return True

    try:
        jobs = ((_trial_of(case, trial, harness.backend), case) for case in cases)
        harness.run(jobs, len(cases), each)
        output.settle(harness.exit_code(harness.tally.verdicts["undecided"] > 0))
    finally:
        labels = [backend.label for backend in trial.backends]
        if rows and not harness.as_json and (bool(paths) if table is None else table):
            output.table(["case", *labels, "verdict"], rows)
            output.say(
                "N fewest moves or least cost, ×N a count, * a shared counting argument, - not "
                "taken"
            )
        elif rows and not harness.as_json:
            keys = ["cases", "proved", *(f"by {label}" for label in labels)]
            rows = [
                [sort, *(str(counts[key] or "-") for key in keys)]
                for sort, counts in sorted(harness.tally.groups.items())
            ]
            output.table(["", *keys[:2], *labels], rows, right=range(1, len(keys) + 1))
            output.say(
                "each backend's column has the cases that it decided; --table lists them all"
            )
        harness.summarise()
    return output.code_if_cut_off
