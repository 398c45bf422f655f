"""`bench`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import click

from crossleap.bench import scores
from crossleap.bench.records import Record, appending
from crossleap.bench.runs import Job, changes, lost, measure, plan
from crossleap.bench.suite import MOST_REPEATS, load_suite
from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.commands.common.standings import CLOCKS, exit_code_of, print_tables
from crossleap.errors import InputError, UndecidedError, at, plural
from crossleap.model import Expect
from crossleap.process.spread import as_finished
from crossleap.text import place_of


@click.command(cls=Command)
@click.argument("suites", nargs=-1, required=True, type=click.Path(), metavar="SUITE...")
@click.option(
    "--out",
    type=click.Path(),
    default="results.jsonl",
    show_default=True,
    metavar="FILE",
    help="Results are appended here.",
)
@options.backend(text="NAME, NAME:VARIANT, a comma list, or all.  [default: the suite's]")
@click.option("--variants", is_flag=True, help="Run each backend's variants too.")
@click.option(
    "--repeats",
    type=click.IntRange(1, MOST_REPEATS),
    metavar="N",
    help="Runs of each.  [default: the suite's]",
)
@options.time_limit(None, "For each run.  [default: the suite's]")
@click.option(
    "--clock", type=CLOCKS, help="What the time limit is measured in.  [default: the suite's]"
)
@options.memory_limit
@options.presolve
@options.seed
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    show_default=True,
    metavar="N",
    help="More is sooner done, and noisier.",
)
@options.scheduler
@options.as_json
def bench(
    suites: tuple[str, ...],
    out: str,
    backend: str | None,
    variants: bool,
    presolve: bool,
    seed: int,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Time backends on a suite. Run it again to resume.

    SUITE is paths, reach, tours, refutations, lesson, a TOML file, or a file or folder of
    cases, scenarios, graphs or maps.

    \b
    Example:
      crossleap bench tours --backend sat,cpsat --repeats 1 --out results.jsonl
    """
    if (limits["time_limit"] or 0) > 1e9:
        raise InputError("--time-limit: PAR-2 needs a finite limit; give one below 1e9")
    overrides = {name: value for name, value in limits.items() if value is not None}
    overrides |= {} if presolve else {"presolve": False}
    loaded = [replace(load_suite(name, seed), **overrides) for name in suites]
    meta = click.get_current_context().meta
    with at("--backend"):
        plans = (plan(suite, meta["named"], meta["added"], variants, seed) for suite in loaded)
        planned = {job.key: job for jobs_of_suite in plans for job in jobs_of_suite}
    if not planned:
        raise UndecidedError("none of these backends takes any problem of the suite")
    finished = _run_what_is_left(planned, out, jobs, scheduler, as_json)
    code = output.settle(exit_code_of(finished))
    if as_json:
        for name, why in scores.disqualified(finished).items():
            output.warn(f"DISQUALIFIED {name} {why}")
    else:
        print_tables(scores.contests(finished))
    return code


def _run_what_is_left(
    planned: dict[Any, Job], out: str, jobs: int, scheduler: str | None, as_json: bool
) -> list[Record]:
    """Return a record for each planned run: the one that is stored in `out`, or a new one."""
    with appending(out, _expectations(planned.values())) as (stored, add):
        records = {record.key: record for record in stored if record.key in planned}
        if records:
            output.warn(
                f"resuming: {len(records)} of {plural(len(planned), 'run')} are in {place_of(out)}"
            )
        for change in changes(records.values(), planned):
            output.warn(f"warning: {change}; use a new --out to run it again")
        left = [job for key, job in planned.items() if key not in records]
        with output.progress("runs", len(planned), len(records)) as advance:
            for record in as_finished(measure, left, jobs, scheduler, lost):
                add(record)
                records[record.key] = record
                advance()
                if as_json:
                    output.say(record.to_json())
    return [records[key] for key in planned]


def _expectations(jobs: Iterable[Job]) -> Callable[[Record], Expect | None]:
    """Return the function that gives what is now expected of a stored run."""
    one_for_each = {id(job.instance): job for job in jobs}.values()
    expected = {
        (
            job.suite,
            job.instance.series,
            job.instance.case.name or "",
            job.problem,
        ): job.instance.case.expect
        for job in one_for_each
    }
    return lambda run: expected.get((run.suite, run.series, run.case, run.problem), run.expect)
