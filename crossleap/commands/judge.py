"""`judge`."""

import sys

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.engine.settings import Settings
from crossleap.errors import at
from crossleap.tasks import find_task
from crossleap.tasks.oracle import Oracle
from crossleap.text import read_text


@click.command(cls=Command)
@click.argument("name", metavar="TASK")
@options.backend()
@options.time_limit()
@options.seed
@options.prove
def judge(name: str, backend: str | None, prove: bool | None, time_limit: float, seed: int) -> None:
    """Solve a contest task, from standard input to standard output.

    TASK is a name from `crossleap tasks`, or a TOML file.

    \b
    Example:
      echo 3 3 1 1 1 1 3 3 | crossleap judge horse
    """
    task = find_task(name)
    with at("--backend"):
        oracle = Oracle(task, backend, Settings(time_limit, seed, prove))
    with at("standard input"):
        tests = task.read(read_text("-"))
        truths = oracle.of_input(tests)
    answers = task.print_answers(tests, truths)
    output.settle(0)
    sys.stdout.write(answers)
