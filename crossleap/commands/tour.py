"""`tour`."""

from itertools import chain
from typing import Any

import click

from crossleap.commands.common import flags
from crossleap.commands.common.solver import Solver, checking, listing, solving_options
from crossleap.errors import InputError, at
from crossleap.formats.options import Reading, Wanted
from crossleap.formats.tables.workbooks import read_table_bytes
from crossleap.model import Graph, Tour
from crossleap.text import decode, place_of

_FILE: dict[str, Any] = {"type": click.Path(), "metavar": "FILE"}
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
@click.option("--windows", help="A node, its earliest and its latest time on each line.", **_FILE)
@click.option(
    "--window-columns",
    metavar="A,B[,C]",
    help="Of a list of places: the earliest time, the latest, and how long a stay takes.",
)
@click.option("--before", help="Two nodes on each line, of which the first comes first.", **_FILE)
@listing
@checking
@solving_options
def tour(
    closed: bool,
    count: bool,
    directed: bool,
    cheapest: bool,
    windows: str | None,
    window_columns: str | None,
    before: str | None,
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
    if (windows or window_columns or before) and given["graph"] is None:
        raise InputError("windows and an order need --graph")
    named = None if window_columns is None else tuple(map(str.strip, window_columns.split(",")))
    if named and len(named) not in (2, 3):
        raise InputError("--window-columns takes two or three names, as in ready,due")
    reading = Reading(decimal_mark=given["decimal_mark"])
    wanted: Wanted = "cheapest tour" if cheapest or windows else "any route"
    limits = {"has_windows": windows is not None, "window_columns": named}
    setups = flags.take_setups(given, wanted, is_tour=True, **limits)
    first = next(setups)
    solver = Solver(**given, notes=first.notes)
    is_counted = count or (every and (limit is None or first.ground.free_count <= COUNTED_UNASKED))

    def problem(setup: flags.Setup) -> Tour:
        return setup.tour(
            **_schedule(setup, windows, before, reading),
            closed=closed,
            count=is_counted,
            directed=directed,
            cheapest=cheapest,
            clues=setup.clues,
        )

    return solver.answer_on_each(chain([first], setups), problem, check, every, limit)


def _schedule(
    setup: flags.Setup, windows: str | None, before: str | None, reading: Reading
) -> dict[str, Any]:
    """Return the windows and the order that some files give."""
    graph, given = setup.ground, dict[str, Any]()
    if not isinstance(graph, Graph) or not (windows or before):
        return given
    from crossleap.formats.schedules import parse_order, parse_windows

    for name, file, parse in (("windows", windows, parse_windows), ("before", before, parse_order)):
        if file is not None:
            with at(place_of(file)):
                data, told = read_table_bytes(file, reading)
                given[name] = parse(decode(data), graph, told)
    return given
