"""`fuzz`."""

from functools import partial
from typing import Any

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.harness import Harness, harness_options
from crossleap.commands.common.help import Command
from crossleap.errors import InputError, unknown
from crossleap.harness.fuzz import campaign
from crossleap.harness.generate.problems import DRAWERS, count_path_problems
from crossleap.model.questions import FEATURES, QUESTIONS


def _kinds(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    names = [name.strip().lower() for name in typed.split(",")]
    for name in set(names).difference(DRAWERS, ["all"]):
        raise unknown("kind", name, [*DRAWERS, "all"])
    return [name for name in DRAWERS if name in names or "all" in names]


@click.command(cls=Command)
@click.option(
    "--cases",
    type=click.IntRange(1, campaign.MOST_CASES),
    default=500,
    show_default=True,
    metavar="N",
    help="How many.",
)
@click.option(
    "--exhaustive",
    type=click.IntRange(1, 12),
    metavar="N",
    help="Instead, every wall-free path problem up to N×N.",
)
@click.option(
    "--features",
    metavar="NAMES",
    callback=partial(options.features, among_all=(*FEATURES, "negative")),
    default="all",
    help="The features to draw: a comma list, or none.  [default: all that some backend takes]",
)
@click.option(
    "--kind",
    "kinds",
    metavar="NAMES",
    default="all",
    callback=_kinds,
    help=f"The questions to draw: a comma list of {', '.join(DRAWERS)}.  [default: all]",
)
@click.option("--on", type=click.Choice(["graphs", "boards"]), help="Draw only these.")
@click.option("--keep-going", is_flag=True, help="Do not stop at the first failure.")
@options.scheduler
@harness_options(time_limit=10)
def fuzz(
    cases: int,
    exhaustive: int | None,
    features: tuple[str, ...],
    kinds: list[str],
    on: str | None,
    keep_going: bool,
    scheduler: str | None,
    **given: Any,
) -> int:
    """Compare all backends on seeded random cases, and on their rotations and reflections.

    \b
    Example:
      crossleap fuzz --cases 50 --seed 1
    """
    harness = Harness(**given)
    trial = harness.trial(strict=True)
    if scheduler is not None and not scheduler.strip():
        raise InputError("--scheduler is empty; give an address such as tcp://127.0.0.1:8786")
    if exhaustive:
        jobs, cases = campaign.exhaustive_jobs(trial, exhaustive), count_path_problems(exhaustive)
    else:
        jobs = campaign.fuzz_jobs(trial, cases, campaign.Scope(features, kinds, on))
    try:
        harness.run(jobs, cases, lambda *_: keep_going, scheduler)
        idle = [
            b.label for b in trial.backends if not (b.is_bundled or harness.tally.answered[b.label])
        ]
        if idle and not harness.failures:
            output.warn(f"{', '.join(idle)} answered no case, and so was not tested")
        output.settle(harness.exit_code(undecided=bool(idle)))
    finally:
        mix = harness.tally.mix
        for kind in QUESTIONS:
            if mix[kind, "found"] + mix[kind, "none"]:
                endless = f", {mix[kind, 'unbounded']} unbounded" if mix[kind, "unbounded"] else ""
                harness.note(
                    f"{kind}: {mix[kind, 'found']} found, {mix[kind, 'none']} none{endless}"
                )
        if harness.tally.cases:
            answered = harness.tally.answered
            harness.note(
                "answered: " + ", ".join(f"{b.label} {answered[b.label]}" for b in trial.backends)
            )
            harness.summarise()
    return output.code_if_cut_off
