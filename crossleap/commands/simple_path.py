"""`simple-path`."""

from itertools import chain
from typing import Any

import click

from crossleap.commands.common import flags
from crossleap.commands.common.solver import Solver, checking, listing, solving_options
from crossleap.errors import InputError
from crossleap.model import SimplePath


@click.command("simple-path", cls=flags.SquaresCommand)
@flags.board_options
@click.option("--to", "goals", metavar="SQ", multiple=True, help="The last square.")
@click.option("--closed", is_flag=True, help="A cycle: end one move from the start.")
@click.option("--longest", is_flag=True, help="The one with the most moves, or the greatest cost.")
@click.option("--count", is_flag=True, help="Count them.")
@click.option("--max-moves", type=click.IntRange(min=0), metavar="K", help="At most K moves.")
@listing
@checking
@solving_options
def simple_path(
    closed: bool,
    longest: bool,
    count: bool,
    max_moves: int | None,
    every: bool,
    limit: int | None,
    check: str | None,
    **given: Any,
) -> int:
    """Find the longest route that repeats no square, or count or list all of them.

    Either end may be left free. A graph file's `t` and `l` lines give the ends and the most moves.

    \b
    Example:
      crossleap simple-path --board 6 --piece wazir --from 1,1 --to 6,6 --count
    """
    if longest and (count or every):
        raise InputError("--longest finds one route; leave --count and --all out")
    setups = flags.take_setups(given, "best route" if longest else "any route")
    first = next(setups)

    def problem(setup: flags.Setup) -> SimplePath:
        setup.from_the_file("simple path")
        ends, file = setup.free_ends(), setup.file
        if file and file.ends and not (setup.starts or setup.goals or closed):
            ends = dict(zip(ends, file.ends, strict=True))
        most = file.max_moves if file and max_moves is None else max_moves
        is_counted = count or (every and limit is None)
        return SimplePath(
            setup.ground,
            setup.piece,
            **ends,
            closed=closed,
            longest=longest,
            count=is_counted,
            max_moves=most,
        )

    return Solver(**given, notes=first.notes).answer_on_each(
        chain([first], setups), problem, check, every, limit
    )
