"""One proved row of distances in the shape of its ground, with -1 for no route.

It takes a `Distances` that asks for the `nearest` start, and keeps a huge board's table in 32 bits.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crossleap.engine.answering import answer
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError
from crossleap.model import Distances, Result, Scale
from crossleap.model.tables import LabelledTable, Labels, Table, costs_of
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend


class Row(NamedTuple):
    """A result, and its table as the search counted it."""

    result: Result
    ticks: Labels
    scale: Scale

    @property
    def costs(self) -> Table:
        """Whole numbers if all the costs are, and else floats."""
        if self.scale == Scale() and not self.result.tolerance:
            return self.ticks
        costs = costs_of(self.scale, np.maximum(self.ticks, 0)).astype(float, copy=False)
        return np.where(self.ticks < 0, -1.0, costs)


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


def tabulate(problem: Distances, backend: Backend | None, settings: Settings) -> Row:
    """Return each place's distance from the nearest start. Anything short of a proof raises."""
    makers = table_makers(problem, [backend] if backend else None)
    result = answer(problem, makers, replace(settings, prove=True)).sure()
    proved = result.unwritten("table")
    if not isinstance(proved, LabelledTable):
        raise UndecidedError(f"{result.backend}: its table is not proved: {result.reason}")
    labels = proved.labels.reshape(problem.board.shape)
    return Row(result, np.where(labels == proved.problem.far, -1, labels), proved.problem.scale)
