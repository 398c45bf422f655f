"""`distances`."""

from dataclasses import replace
from typing import Any

import click

from crossleap.commands.common import flags, options, output
from crossleap.commands.common.solver import Solver, checking, save_case
from crossleap.engine.proving import CHEAP_LABELS
from crossleap.errors import InputError, at
from crossleap.formats.notation import Notation
from crossleap.formats.notes import Notes
from crossleap.formats.stored.cases import Case
from crossleap.formats.stored.results import result_line
from crossleap.formats.text_boards import distance_lines
from crossleap.model import Distances
from crossleap.plugin import registry
from crossleap.text import place_of, read_text


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@click.option("--all-pairs", is_flag=True, help="A row for every start, or for each --from.")
@click.option("--pairs", type=click.Path(), metavar="FILE", help="A start and a goal on each line.")
@checking
@options.backend()
@options.time_limit()
@options.seed
@options.picture
@options.as_json
@save_case
def distances(
    all_pairs: bool,
    pairs: str | None,
    check: str | None,
    backend: str | None,
    time_limit: float,
    seed: int,
    picture: str | None,
    as_json: bool,
    save_case: str | None,
    **given: Any,
) -> int:
    """Print the fewest moves, or the least cost, to every square. The whole table is checked.

    \b
    Example:
      crossleap distances --board 8 --piece knight --from a1
    """
    setup = flags.take_setup(given)
    setup.from_the_file("table")
    problem = _asked(setup, all_pairs, pairs)
    solver = Solver(
        backend,
        prove=None,
        presolve=True,
        time_limit=time_limit,
        memory_limit=None,
        seed=seed,
        jobs=None,
        picture=picture,
        draw=None,
        as_json=as_json,
        save_case=save_case,
        notes=setup.notes,
    )
    if problem.nearest and not problem.may_be_unbounded and check is None:
        return _from_the_nearest(problem, setup.notation, solver)
    solver.settings = replace(solver.settings, certificates=as_json)
    return solver.answer(problem, setup.notation, check)


def _from_the_nearest(problem: Distances, notation: Notation, solver: Solver) -> int:
    """Print one row in the shape of the board."""
    from crossleap.engine.tabulate import table_makers, tabulate

    solver.save([Case(problem)])
    wanted = registry.named(solver.backend)
    chosen = None if wanted is None else registry.applicable(wanted, problem)
    is_lenient = str(wanted).strip().lower() == "all"
    # A certificate is as long as the table, so a large one is written out only on request.
    is_small = problem.board.size <= CHEAP_LABELS
    is_certified = solver.as_json and (is_small or solver.save_case is not None)
    settings = replace(solver.settings, certificates=is_certified)
    # Only the true table passes the checker, so tables that pass also agree.
    for maker in table_makers(problem, chosen, is_lenient):
        row = tabulate(problem, maker, settings)
        if solver.as_json:
            fields = {"distances": row.costs.tolist(), "tolerance": row.result.tolerance}
            fields["notes"] = solver.notes or None
            given = {key: value for key, value in fields.items() if value is not None}
            output.say(result_line(row.result.but(table=None), **given))
    output.settle(0)
    if solver.picture is not None:
        from crossleap import pictures

        pictures.save(pictures.draw_distances(problem, row.costs, notation), solver.picture)
    shown = row.costs if problem.is_rounded else row.ticks
    for line in () if solver.as_json else distance_lines(shown, row.scale, notation):
        output.say(line)
    return 0


def _asked(setup: flags.Setup, all_pairs: bool, pairs: str | None) -> Distances:
    if pairs is None:
        starts = setup.starts if all_pairs else setup.required_starts()
        typed = not all_pairs or click.get_current_context().params["starts"]
        return Distances(
            setup.ground, setup.piece, starts if typed else None, nearest=not all_pairs
        )
    if all_pairs or click.get_current_context().params["starts"]:
        raise InputError("--pairs gives the starts; leave out --from and --all-pairs")
    from crossleap.formats.queries import parse_queries

    notes = Notes()
    with at(place_of(pairs)):
        listed = parse_queries(read_text(pairs), setup.notation, notes)
    setup.notes.extend(output.reading_notes(pairs, notes))
    return Distances(setup.ground, setup.piece, pairs=listed)
