"""`distances`."""

from time import perf_counter
from typing import Any

import click

from crossleap.commands.common import flags, options, output
from crossleap.engine import Settings
from crossleap.errors import at
from crossleap.formats.structured import to_json
from crossleap.formats.text_boards import distance_lines
from crossleap.model import ShortestPath
from crossleap.model.cost import TOLERANCE
from crossleap.model.result import RESULT_VERSION
from crossleap.plugin import registry


@click.command(cls=flags.SquaresCommand)
@flags.board_options
@options.backend()
@options.time_limit()
@options.seed
@options.picture
@options.as_json
def distances(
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
    problem = ShortestPath(
        setup.ground, setup.piece, starts=setup.required_starts(), goals=setup.starts
    )
    with at("--backend"):
        chosen = None if backend is None else registry.applicable(backend, problem)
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
