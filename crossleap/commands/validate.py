"""`validate`."""

import re
import sys
from os.path import commonpath

import click

from crossleap.commands.common import output
from crossleap.errors import InputError, plural
from crossleap.tasks import find_task
from crossleap.tasks.reference import Reference
from crossleap.text import decode


@click.command()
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
        if task.promises_a_route:
            Reference(task).of_input(tests)
        due = task.write(tests).encode()
        if not tests or sorted(re.findall(rb"\S+|\s+", data)) != sorted(
            re.findall(rb"\S+|\s+", due)
        ):
            line = commonpath([data, due]).count(b"\n") + 1
            raise InputError(f"line {line}: its spacing or digits are not exactly the task's")
    except InputError as error:
        output.warn(f"invalid: {error}")
        return 43 if kattis else 1
    output.say(f"valid: {plural(len(tests), 'test')}")
    return 42 if kattis else 0
