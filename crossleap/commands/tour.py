"""`tour`."""

from itertools import chain
from typing import Any

import click

from crossleap.commands.common import flags
from crossleap.commands.common.solver import Solver, checking, listing, solving_options
from crossleap.errors import InputError
from crossleap.model import Tour

COUNTED_UNASKED = 36
"""With --all --limit, the tours of a larger board are listed without being counted."""


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@click.option("--to", "goals", metavar="SQ", multiple=True, help="The last square.")
@click.option("--closed", is_flag=True, help="End one move from the start.")
@click.option("--count", is_flag=True, help="Count the tours.")
@click.option("--directed", is_flag=True, help="Count each direction of a tour.")
@click.option("--cheapest", is_flag=True, help="The tour of the least cost.")
@click.option(
    "--clues",
    type=click.Path(),
    metavar="FILE",
    help="A numbered board with blanks, which the tour must fit.",
)
@listing
@checking
@solving_options
def tour(
    closed: bool,
    count: bool,
    directed: bool,
    cheapest: bool,
    every: bool,
    limit: int | None,
    check: str | None,
    **given: Any,
) -> int:
    """Visit every free square once.

    \b
    Example:
      crossleap tour --board 6 --closed --backend sat,cpsat
    """
    if cheapest and (count or every):
        raise InputError("--cheapest finds one tour; leave --count and --all out")
    setups = flags.take_setups(given, "cheapest tour" if cheapest else "any route", is_tour=True)
    first = next(setups)
    solver = Solver(**given, notes=first.notes)
    is_counted = count or (every and (limit is None or first.ground.free_count <= COUNTED_UNASKED))

    def problem(setup: flags.Setup) -> Tour:
        return setup.tour(
            closed=closed, count=is_counted, directed=directed, cheapest=cheapest, clues=setup.clues
        )

    return solver.answer_on_each(chain([first], setups), problem, check, every, limit)
