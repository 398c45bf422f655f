"""`distances`."""

from dataclasses import replace
from time import perf_counter
from typing import Any

import click

from crossleap.commands.common import flags, options, output
from crossleap.commands.common.solver import Solver, checking
from crossleap.engine import Settings
from crossleap.errors import InputError, at
from crossleap.formats.notes import Notes
from crossleap.formats.structured import to_json
from crossleap.formats.text_boards import distance_lines
from crossleap.model import Distances
from crossleap.model.cost import TOLERANCE
from crossleap.model.result import RESULT_VERSION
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
def distances(
    all_pairs: bool,
    pairs: str | None,
    check: str | None,
    backend: str | None,
    time_limit: float,
    seed: int,
    picture: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Print the fewest moves, or the least cost, to every square. The whole table is checked.

    \b
    Example:
      crossleap distances --board 8 --piece knight --from a1
    """
    from crossleap.engine.tabulate import in_costs, table_makers, table_of_costs, tabulate

    setup = flags.take_setup(given)
    problem = _asked(setup, all_pairs, pairs)
    if not problem.nearest or problem.may_be_unbounded or check is not None:
        solver = Solver(
            backend, None, True, time_limit, None, seed, None, picture, None, as_json, setup.notes
        )
        solver.settings = replace(solver.settings, certificates=as_json)
        return solver.answer(problem, setup.notation, check)
    with at("--backend"):
        wanted = registry.named(backend)
        chosen = None if wanted is None else registry.applicable(wanted, problem)
    if picture is not None:
        from crossleap import pictures

        with at("--picture"):
            pictures.require_format(picture)
    # Only the true table passes the checker, so tables that pass also agree.
    for maker in table_makers(problem, chosen, leniently=str(backend).strip().lower() == "all"):
        began = perf_counter()
        if problem.is_rounded:
            shown = table = table_of_costs(problem, maker, Settings(time_limit, seed))
        else:
            shown = tabulate(problem, maker, Settings(time_limit, seed))
            table = in_costs(problem, shown)
        if as_json:
            head = {
                "version": RESULT_VERSION,
                "backend": maker.label,
                "status": "found",
                "evidence": "proof",
            }
            body = {"seconds": round(perf_counter() - began, 6), "distances": table.tolist()}
            body |= {"tolerance": TOLERANCE} if problem.is_rounded else {}
            output.say(to_json(head | body | ({"notes": setup.notes} if setup.notes else {})))
    output.settle(0)
    if picture is not None:
        pictures.save(pictures.draw_distances(problem, table, setup.notation), picture)
    for line in () if as_json else distance_lines(shown, problem.scale, setup.notation):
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
