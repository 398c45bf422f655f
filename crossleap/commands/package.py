"""`package`."""

from pathlib import Path

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.engine.settings import Settings
from crossleap.errors import plural
from crossleap.text import place_of


@click.command(cls=Command)
@click.argument("name", metavar="TASK")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--format", "layout", type=click.Choice(["kattis", "oj"]), default="kattis", show_default=True
)
@options.cases("30")
@options.seed
@options.own_programs
def package(
    name: str,
    folder: Path,
    layout: str,
    cases: int | None,
    seed: int,
    reference: str | None,
    checker: str | None,
) -> None:
    """Make a problem package: tests, validators and a right submission.

    \b
    Example:
      crossleap package labyrinth labyrinth --format kattis
    """
    from crossleap.contest.stress.packaging import package as packages
    from crossleap.contest.stress.session import Programs, judging
    from crossleap.contest.stress.test_sets import origin_of_answers

    oracle = Oracle(find_task(name), settings=Settings(seed=seed, prove=True))
    programs = Programs(reference, checker)
    with judging(oracle, programs) as judge, output.progress("tests", cases or 30) as advance:
        count = packages.package(judge, programs, folder, layout, cases or 30, seed, advance)
    output.say(f"{plural(count, 'test')} in {place_of(folder)}, {origin_of_answers(judge)}")
    if layout == "oj":
        output.say("in that folder: oj test -c ./your_program --judge-command ./checker")
    elif not (folder.resolve().name.isalnum() and folder.resolve().name.islower()):
        output.warn("Kattis wants a folder name of small letters and digits only; rename it")
