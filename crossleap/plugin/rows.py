"""A table of distances from a backend's `distances` method, a row at a time."""

import numpy as np

from crossleap.model import Answer, Distances
from crossleap.model.tables import Labels, label_type
from crossleap.plugin.backend import Backend


def labels_by_rows(backend: Backend, problem: Distances) -> Labels:
    ground, kind = problem.board, label_type(problem)
    labels = np.full((problem.rows, ground.size), problem.far, kind)
    for row, sources in zip(labels, problem.sources, strict=True):
        if sources:
            found = np.asarray(backend.distances(ground, problem.piece, sources), kind).ravel()
            np.copyto(row, found, where=found != -1)
    return labels


def answer_by_rows(backend: Backend, problem: Distances) -> Answer:
    """The checker makes the table from the labels."""
    return Answer(
        "found", certificate={"kind": "labels", "labels": labels_by_rows(backend, problem)}
    )
