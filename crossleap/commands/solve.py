"""`solve`."""

from typing import Any

import click

from crossleap.commands.common.help import Command
from crossleap.commands.common.solver import Solver, solving_options
from crossleap.formats.stored.cases import read_cases


@click.command(cls=Command)
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="FILE|-...")
@solving_options
def solve(files: tuple[str, ...], **given: Any) -> int:
    """Solve the cases in case files. With several cases, pictures are numbered.

    \b
    Example:
      crossleap solve case.json --prove --json
    """
    return Solver(**given).answer_each(read_cases(*files), "case")
