"""`path`."""

from dataclasses import replace
from typing import Any

import click

from crossleap.commands.common import flags, output
from crossleap.commands.common.solver import Solver, checking, listing, solving_options
from crossleap.errors import InputError, at
from crossleap.formats.notes import Notes
from crossleap.formats.stored.cases import Case
from crossleap.limits import MAX_K
from crossleap.model import ShortestPath
from crossleap.model.questions.best_path import OBJECTIVES
from crossleap.text import place_of, read_text


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@flags.goals
@click.option(
    "--queries", type=click.Path(), metavar="FILE", help="A start and a goal on each line."
)
@click.option("--count", is_flag=True, help="Count the shortest paths.")
@click.option(
    "--objective",
    type=click.Choice(["shortest", *OBJECTIVES], case_sensitive=False),
    default="shortest",
    help="The least sum; the least dearest move; the greatest cheapest move; the greatest sum.",
)
@click.option(
    "--k-shortest",
    "k",
    type=click.IntRange(1, MAX_K),
    metavar="K",
    help="List the K shortest paths.",
)
@click.option("--walks", is_flag=True, help="With --k-shortest: routes may repeat nodes.")
@listing
@checking
@solving_options
def path(
    queries: str | None,
    count: bool,
    objective: str,
    k: int | None,
    walks: bool,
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
    if walks and k is None:
        raise InputError("--walks goes with --k-shortest; add that, or leave it out")
    if k is not None or objective != "shortest":
        if count or every or queries is not None or (k and objective != "shortest"):
            raise InputError(
                "give only one of --objective, --k-shortest, --count, --all and --queries"
            )
        problem = setup.best_path(objective) if k is None else setup.k_shortest(k, walks)
        return solver.answer(problem, setup.notation, check)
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
    is_wanted = bool(solver.prove) or solver.save_case is not None
    solver.settings = replace(solver.settings, certificates=is_wanted)
    problems = (ShortestPath(setup.ground, setup.piece, a, [b], count=count) for a, b in pairs)
    return solver.answer_each(map(Case, problems), "query", setup.notation)
