"""`export`."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

from crossleap.commands.common import flags, options, output
from crossleap.engine.encoding import encoder
from crossleap.engine.proving import without_count
from crossleap.errors import InputError
from crossleap.formats import models
from crossleap.formats.files import replacing
from crossleap.formats.graphs import exports
from crossleap.formats.stored import dimacs
from crossleap.formats.stored.cases import read_cases
from crossleap.model import Problem, ShortestPath
from crossleap.text import place_of

GRAPHS = {"graphml": exports.graphml_lines, "hcp": exports.hcp_lines}


@click.command(cls=flags.SquaresCommand)
@click.argument(
    "form",
    metavar="FORMAT",
    type=click.Choice(["dimacs", "cpsat", *models.NEEDS, "tsp", *GRAPHS], case_sensitive=False),
)
@click.argument("case_file", metavar="[CASE]", required=False, type=click.Path())
@flags.board_options
@flags.goals
@click.option("--tour", is_flag=True, help="A tour, even with --to.  [default: without --moves]")
@click.option("--closed", is_flag=True, help="A closed tour.")
@click.option("--cheapest", is_flag=True, help="The tour of the least cost.")
@click.option("--moves", type=int, metavar="K", help="Reach in exactly K moves.")
@click.option("--within", is_flag=True, help="At most K moves.")
@options.backend(text="The encoding, such as sat:position or cpmpy:flow.")
@click.option(
    "--out", type=click.Path(), metavar="FILE", help="Where to write.  [default: standard output]"
)
def export(
    form: str, case_file: str | None, backend: str | None, out: str | None, **given: Any
) -> None:
    """Write a problem for another tool.

    FORMAT is dimacs, cpsat, lp, mps, fzn, opb, wcnf, tsp, graphml or hcp.

    The problem comes from a case file or from flags.

    \b
    Example:
      crossleap export dimacs --board 6 --closed --out tour.cnf
    """
    problem = without_count(_problem(case_file, form in GRAPHS, given))
    lines: Iterator[str]
    if form in GRAPHS:
        lines = GRAPHS[form](problem)
    elif form == "tsp":
        lines = exports.tsp_lines(problem)
    elif form in models.NEEDS:
        lines = models.model_lines(form, problem, backend)
    elif form == "dimacs":
        writer = encoder(backend, "cnf", problem)
        lines = dimacs.dimacs_lines(problem, writer.label, writer.cnf(problem))
    elif out is None:
        raise InputError(
            "a CP-SAT model needs --out FILE; a name that ends in .txt gets text, any other binary"
        )
    else:
        writer = encoder(backend, "save_model", problem)
        with replacing(out) as scratch:
            writer.save_model(problem, str(scratch))
        return
    lines = chain([next(lines)], lines)  # what cannot be exported is refused before any output
    output.settle(0)
    if out is None:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    with replacing(out) as scratch, open(scratch, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def _problem(case_file: str | None, graph_only: bool, given: dict[str, Any]) -> Problem:
    if case_file is not None:
        source = click.get_current_context().get_parameter_source
        if any(source(name) == click.core.ParameterSource.COMMANDLINE for name in given):
            raise InputError("give the problem either as a case file or as flags, not both")
        case, *more = read_cases(case_file)
        if more:
            raise InputError(f"{place_of(case_file)}: it holds several cases; export one at a time")
        return case.problem
    is_tour = given["tour"] or given["closed"] or given["cheapest"]
    setup = flags.take_setup(given, "cheapest tour" if given["cheapest"] else "best route", is_tour)
    if given["moves"] is not None and not is_tour:
        return setup.reach(given["moves"], given["within"])
    if given["moves"] is not None or given["within"]:
        raise InputError("--within needs --moves, and neither goes with a tour")
    if graph_only and not is_tour:  # only a path's moves have costs
        for node in islice(setup.ground.free_squares(), 1):
            return ShortestPath(setup.ground, setup.piece, node, [node])
    has_a_path = setup.file and "path" in setup.file.asked
    if (has_a_path or (setup.goals and setup.starts)) and not is_tour:
        return setup.path(count=False)
    return setup.tour(closed=given["closed"], cheapest=given["cheapest"])
