"""`validate`."""

import re
import sys
from itertools import zip_longest

import click

from crossleap.commands.common import output
from crossleap.commands.common.help import Command
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.errors import InputError, plural
from crossleap.text import decode


@click.command(cls=Command)
@click.argument("name", metavar="TASK")
@click.option("--kattis", is_flag=True, help="Exit with 42 for a valid input, and 43 otherwise.")
def validate(name: str, kattis: bool) -> int:
    """Check that standard input keeps a task's limits, promises and exact layout.

    \b
    Example:
      echo 3 3 1 1 1 1 3 3 | crossleap validate horse
    """
    task, data = find_task(name), sys.stdin.buffer.read()
    try:
        tests = task.read(decode(data))
        if task.has_searched_promises:
            Oracle(task).of_input(tests)
        _require_exact(data, task.write(tests).encode() if tests else b"")
    except InputError as error:
        output.warn(f"invalid: {error}")
        return 43 if kattis else 1
    output.say(f"valid: {plural(len(tests), 'test')}")
    return 42 if kattis else 0


def _require_exact(data: bytes, due: bytes) -> None:
    """The items of a list may come in any order, but the gaps between words must be the task's."""
    gaps, due_gaps = (re.sub(rb"\S+", b"x", text) for text in (data, due))
    if not due or gaps != due_gaps or sorted(data.split()) != sorted(due.split()):
        given, wanted = (data, due) if gaps == due_gaps else (gaps, due_gaps)
        lines = enumerate(zip_longest(given.splitlines(True), wanted.splitlines(True)), 1)
        line = next((number for number, (one, other) in lines if one != other), 1)
        raise InputError(f"line {line}: its spacing or digits are not exactly the task's")
