"""`reach`."""

from typing import Any

import click

from crossleap.commands.common import flags
from crossleap.commands.common.solver import Solver, checking, solving_options


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@flags.goals
@click.option("--moves", type=int, required=True, metavar="K", help="The number of moves.")
@click.option("--within", is_flag=True, help="At most K moves, not exactly K.")
@checking
@solving_options
def reach(moves: int, within: bool, check: str | None, **given: Any) -> int:
    """Decide whether a goal can be reached in exactly K moves.

    \b
    Example:
      crossleap reach --from a1 --to h8 --moves 7 --backend all
    """
    setup = flags.take_setup(given, "any route")
    return Solver(**given, notes=setup.notes).answer(
        setup.reach(moves, within), setup.notation, check
    )
