"""`path`."""

from dataclasses import replace
from typing import Any

import click

from crossleap.commands.common import flags, output
from crossleap.commands.common.solver import Solver, checking, listing, solving_options
from crossleap.errors import InputError, at
from crossleap.formats.notes import Notes
from crossleap.formats.stored.cases import Case
from crossleap.model import ShortestPath
from crossleap.text import place_of, read_text


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@flags.goals
@click.option(
    "--queries", type=click.Path(), metavar="FILE", help="A start and a goal on each line."
)
@click.option("--count", is_flag=True, help="Count the shortest paths.")
@listing
@checking
@solving_options
def path(
    queries: str | None,
    count: bool,
    every: bool,
    limit: int | None,
    check: str | None,
    **given: Any,
) -> int:
    """Find the fewest moves, or the least cost, from a start to the nearest goal.

    \b
    Example:
      crossleap path --board 8x8 --piece knight --from a1 --to h8 --count
    """
    setup = flags.take_setup(given)
    solver = Solver(**given, notes=setup.notes)
    if queries is None:
        return solver.answer(setup.path(count or every), setup.notation, check, every, limit)
    typed = click.get_current_context().params
    if typed["starts"] or typed["goals"] or every or check is not None:
        raise InputError(
            "--queries gives the starts and goals; leave out --from, --to, --all and --check"
        )
    from crossleap.formats.queries import parse_queries

    notes = Notes()
    with at(place_of(queries)):
        pairs = parse_queries(read_text(queries), setup.notation, notes)
    solver.notes = [*setup.notes, *output.reading_notes(queries, notes)]
    # Each certificate is as large as the graph, so they are written out only on request.
    solver.settings = replace(solver.settings, certificates=bool(solver.prove))
    problems = (ShortestPath(setup.ground, setup.piece, a, [b], count=count) for a, b in pairs)
    return solver.answer_each(map(Case, problems), "query", setup.notation)
