"""One checked row of distances in the shape of its ground, with -1 for no route.

It takes a `Distances` that asks for the `nearest` start, and keeps a huge board's table in 32 bits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.checker import RejectionError
from crossleap.checker.choice import tables_of
from crossleap.engine.limited import LOADING_SECONDS, Report, limited, load
from crossleap.engine.settings import Settings
from crossleap.errors import CrossleapError, InputError, UndecidedError, WrongAnswerError
from crossleap.model import Distances
from crossleap.model.cost import TOLERANCE
from crossleap.model.tables import costs_of
from crossleap.plugin import precision, registry
from crossleap.plugin.backend import Backend

Table = NDArray[Any]


def table_makers(
    problem: Distances, wanted: Sequence[Backend] | None, leniently: bool = False
) -> list[Backend]:
    """Return those wanted, or the first that can. `leniently` passes over those that cannot."""
    if problem.may_be_unbounded:
        raise InputError(
            "with a negative cost, -1 could be a distance; solve a Distances problem instead"
        )
    chosen = [backend for backend in wanted or () if backend.offers("distances") or not leniently]
    lack = "makes no distance table"
    makers = [registry.offering("distances", lack, problem, backend) for backend in chosen]
    return makers or [registry.offering("distances", lack, problem)]


def tabulate(problem: Distances, backend: Backend | None, settings: Settings) -> Table:
    """Return each place's distance from the nearest start, or -1, in ticks of the scale."""
    (backend,) = table_makers(problem, [backend] if backend else None)
    most = backend.most_seconds(problem.as_path())
    ending = limited(_tabulate, problem, backend, settings=settings, most_seconds=most)
    if ending.how == "crash":
        raise WrongAnswerError(f"{backend.label}: {ending.detail}")
    if ending.how != "done":
        raise UndecidedError(f"{backend.label} passed the {ending.how} limit")
    if isinstance(ending.value, CrossleapError):
        raise ending.value
    table: Table = ending.value
    return table


def _tabulate(
    report: Report, problem: Distances, backend: Backend, settings: Settings
) -> Table | CrossleapError:
    if why := load(backend, problem.as_path()):
        return UndecidedError(f"{backend.label}: {why}")
    report("solving", settings.time_limit)
    flat = backend.distances(problem.board, problem.piece, problem.sources[0])
    report("checking", max(settings.time_limit, LOADING_SECONDS))
    labels: Any
    if problem.fits_64_bits:
        labels = table = np.asarray(flat, np.int64 if problem.priced else np.int32)
    else:
        table = np.array(flat, object)
        labels = tuple(table.tolist())
    tables = tables_of(problem)
    try:
        tables.check_distances(tables.read(labels), problem.starts)
    except RejectionError as rejection:
        return WrongAnswerError(f"{backend.label}'s table was rejected: {rejection}")
    return table.reshape(problem.board.shape)


def table_of_costs(problem: Distances, backend: Backend | None, settings: Settings) -> Table:
    """Return each place's least cost, or -1. Where the search rounds, each is within the tolerance.

    A cost lies between those of the tables that round down and up. The entries where the two are
    too far apart are sought again more finely.
    """
    searched = precision.as_searched(problem)
    table = in_costs(searched, tabulate(searched, backend, settings))
    is_unsure = table >= 0
    while searched.is_rounded and (rounding := searched.board.rounding):
        upward = searched.but(board=searched.board.rounded(rounding, upward=True))
        upper = in_costs(upward, tabulate(upward, backend, settings))
        is_unsure &= upper - table > table * TOLERANCE / 2
        if not is_unsure.any():
            break
        searched = precision.finer(searched, upper[is_unsure].max())
        table[is_unsure] = in_costs(searched, tabulate(searched, backend, settings))[is_unsure]
    return table


def in_costs(problem: Distances, ticks: Table) -> Table:
    """Return a table of ticks as the costs that they stand for: floats, unless all are whole."""
    scale = problem.scale
    if scale.one == 1 and not scale.places:
        return ticks
    return np.where(ticks < 0, -1.0, costs_of(scale, np.maximum(ticks, 0)))
