"""Checked tables of distances, under the same limits as any other run."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.checker import RejectionError
from crossleap.checker.choice import tables_of
from crossleap.engine.limited import LOADING_SECONDS, Report, limited, load
from crossleap.engine.settings import Settings
from crossleap.errors import CrossleapError, InputError, UndecidedError, WrongAnswerError
from crossleap.model import ShortestPath
from crossleap.model.cost import TOLERANCE
from crossleap.plugin import precision, registry
from crossleap.plugin.backend import Backend

Table = NDArray[Any]


def table_makers(
    problem: ShortestPath, wanted: Sequence[Backend] | None, leniently: bool = False
) -> list[Backend]:
    """Return those wanted, or the first that can. `leniently` passes over those that cannot."""
    if not problem.board.is_finite:
        raise InputError("the endless board has no table or list of its squares; give a size")
    chosen = [backend for backend in wanted or () if backend.offers("distances") or not leniently]
    lack = "makes no distance table"
    makers = [registry.offering("distances", lack, problem, backend) for backend in chosen]
    return makers or [registry.offering("distances", lack, problem)]


def tabulate(problem: ShortestPath, backend: Backend | None, settings: Settings) -> Table:
    """Return each place's distance from the nearest start, or -1, in ticks of the scale."""
    (backend,) = table_makers(problem, [backend] if backend else None)
    most = backend.most_seconds(problem)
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
    report: Report, problem: ShortestPath, backend: Backend, settings: Settings
) -> Table | CrossleapError:
    if why := load(backend, problem):
        return UndecidedError(f"{backend.label}: {why}")
    report("solving", settings.time_limit)
    flat = backend.distances(problem.board, problem.piece, problem.starts)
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


def table_of_costs(problem: ShortestPath, backend: Backend | None, settings: Settings) -> Table:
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


def in_costs(problem: ShortestPath, ticks: Table) -> Table:
    """Return a table of ticks as the costs that they stand for: floats, unless all are whole."""
    scale = problem.scale
    if scale.one == 1 and not scale.places:
        return ticks
    if ticks.dtype == object:  # they may be too large for floats
        exact = np.vectorize(lambda x: -1.0 if x < 0 else float(scale.cost(x)), [float])
        return np.asarray(exact(ticks))
    wholes, roots = scale.parts(ticks) if scale.one > 1 else (ticks, np.zeros(1))
    costs = (wholes.astype(float) + roots.astype(float) * np.sqrt(2)) / 10.0**scale.places
    return np.where(ticks < 0, -1.0, costs)
