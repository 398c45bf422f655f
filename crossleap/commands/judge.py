"""`judge`."""

import sys

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError, at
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
    if not task.is_solved:
        sys.stdout.write(_by_the_reference(oracle, time_limit))
        return
    if isinstance(task, FileTask) and task.spec.file.samples:
        _hold_to_its_samples(oracle)
    with at("standard input"):
        tests = task.read(read_text("-"))
        truths = oracle.of_input(tests)
    answers = task.print_answers(tests, truths)
    output.settle(0)
    sys.stdout.write(answers)


def _hold_to_its_samples(oracle: Oracle) -> None:
    from crossleap.contest.stress.session import judging

    with judging(oracle):
        pass


def _by_the_reference(oracle: Oracle, seconds: float) -> str:
    from crossleap.contest.stress.samples import read_input
    from crossleap.contest.stress.session import judging

    with judging(oracle, seconds=seconds) as judge:
        if not judge.reference:
            raise InputError('a task of kind "any" has no answers but yours; name its reference')
        with at("standard input"):
            given = read_input(judge, read_text("-"), "standard input")
        if (answer := judge.reference.answer(given)) is None:
            raise UndecidedError("the input is too large for the reference")
        return answer.removesuffix("\n") + "\n"
