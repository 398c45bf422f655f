"""`readback`."""

import click

from crossleap.commands.common import options, output, showing
from crossleap.commands.common.help import Command
from crossleap.engine.encoding import encoder, read_back
from crossleap.errors import at
from crossleap.formats.stored import dimacs
from crossleap.formats.stored.results import result_line
from crossleap.text import place_of, read_text


@click.command(cls=Command)
@click.argument("formula", type=click.Path())
@click.argument("solution", type=click.Path())
@options.as_json
def readback(formula: str, solution: str, as_json: bool) -> int:
    """Check an outside SAT solver's output for an exported formula, and show the route.

    \b
    Example:
      cadical tour.cnf | crossleap readback tour.cnf -
    """
    with at(place_of(solution)):
        said = dimacs.parse_solution(read_text(solution))
    with at(place_of(formula)):
        problem, name = dimacs.parse_header(read_text(formula, 2**30))
        cnf = encoder(name, "cnf", problem).cnf(problem)
    with at(place_of(solution)):
        comparison = read_back(problem, dimacs.to_answer(said, cnf))
    code = output.settle(showing.exit_code(comparison))
    if as_json:
        output.say(result_line(comparison.results[0]))
    else:
        showing.show(comparison)
    return code
