"""`path`."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

import click

from crossleap.commands.common import flags, output
from crossleap.commands.common.solver import Solver, all_option, checking, solving_options
from crossleap.errors import InputError, at, quote
from crossleap.formats.notes import Notes
from crossleap.formats.stored.cases import Case
from crossleap.limits import MAX_K
from crossleap.model.questions.best_path import OBJECTIVES
from crossleap.model.units import exact_cost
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
@click.option("--max-moves", type=click.IntRange(min=0), metavar="K", help="At most K moves.")
@all_option
@click.option(
    "--limit",
    "typed_limits",
    metavar="NAME=MOST",
    multiple=True,
    help="Use at most so much of a column or an attribute. With --all, a number: list so many.",
)
@checking
@solving_options
def path(
    queries: str | None,
    count: bool,
    objective: str,
    k: int | None,
    walks: bool,
    every: bool,
    max_moves: int | None,
    typed_limits: tuple[str, ...],
    check: str | None,
    **given: Any,
) -> int:
    """Find the fewest moves, or the least cost, from a start to the nearest goal.

    \b
    Example:
      crossleap path --board 8x8 --piece knight --from a1 --to h8 --count
    """
    limits, limit = _limits(typed_limits)
    setup = flags.take_setup(given, limited=tuple(limits))
    solver = Solver(**given, notes=setup.notes)
    if walks and k is None:
        raise InputError("--walks goes with --k-shortest; add that, or leave it out")
    if k is not None or objective != "shortest":
        if count or every or queries is not None or (k and objective != "shortest"):
            raise InputError(
                "give only one of --objective, --k-shortest, --count, --all and --queries"
            )
        if limits or max_moves is not None:
            raise InputError("only a shortest path takes --max-moves and --limit")
        problem = setup.best_path(objective) if k is None else setup.k_shortest(k, walks)
        return solver.answer(problem, setup.notation, check)
    if queries is None:
        problem = setup.path(count or every, max_moves, limits)
        return solver.answer(problem, setup.notation, check, every, limit)
    typed = click.get_current_context().params
    if typed["starts"] or typed["goals"] or every or check is not None:
        raise InputError(
            "--queries gives the starts and goals; leave out --from, --to, --all and --check"
        )
    return _each_query(queries, setup, solver, count=count, max_moves=max_moves, limits=limits)


def _limits(typed: tuple[str, ...]) -> tuple[dict[str, float], int | None]:
    """Return the limits on resources, and how many paths to list."""
    limits: dict[str, float] = {}
    listed = None
    for text in typed:
        name, equals, most = (part.strip() for part in text.rpartition("="))
        if not equals and most.isdecimal() and len(most) <= 18:
            listed = int(most)
        elif not name or not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", most):
            raise InputError(f"--limit takes NAME=MOST, as in fuel=10, not {quote(text)}")
        elif name in limits:
            raise InputError(f"--limit names {quote(name)} twice; keep one")
        else:
            limits[name] = exact_cost(Decimal(most))
    return limits, listed


def _each_query(queries: str, setup: flags.Setup, solver: Solver, **asked: Any) -> int:
    from crossleap.formats.queries import parse_queries

    notes = Notes()
    with at(place_of(queries)):
        pairs = parse_queries(read_text(queries), setup.notation, notes)
    solver.notes = [*setup.notes, *output.reading_notes(queries, notes)]
    # Each certificate is as large as the graph, so they are written out only on request.
    is_wanted = bool(solver.prove) or solver.save_case is not None
    solver.settings = replace(solver.settings, certificates=is_wanted)
    problems = (replace(setup, starts=[a], goals=[b]).path(**asked) for a, b in pairs)
    return solver.answer_each(map(Case, problems), "query", setup.notation)
