"""`tasks`."""

import sys

import click

from crossleap.commands.common import output
from crossleap.commands.common.help import Command
from crossleap.contest.tasks import ALIASES, find_task, names
from crossleap.errors import InputError
from crossleap.text import place_of, read_text


@click.command(cls=Command)
@click.argument("name", required=False)
@click.option("--rules", is_flag=True, help="Print the task's rules file instead.")
def tasks(name: str | None, rules: bool) -> None:
    """List the catalogue of tasks, or print one task's file, to copy.

    \b
    Example:
      crossleap tasks labyrinth > mine.toml
    """
    if name is None:
        found = {key: find_task(key) for key in names()}
        forms = {key: "function" if task.function else "program" for key, task in found.items()}
        titles = {
            key: f"the same as {ALIASES[key]}" if key in ALIASES else t.title
            for key, t in found.items()
        }
        output.table(["task", "solution", "asks for"], ([k, forms[k], titles[k]] for k in found))
        return
    if not (spec := getattr(find_task(name), "spec", None)):
        raise InputError("the task json is built in, and has no file")
    if rules and not spec.rules_path:
        raise InputError(f"{place_of(name)} has no rules file")
    sys.stdout.write(read_text(spec.rules_path if rules else spec.path))
    if spec.rules_path and not rules:
        output.warn(
            f"this task runs code; copy it too: crossleap tasks {name} --rules > {spec.file.rules}"
        )
