"""Small problems, and backends that say what a test tells them to."""

from crossleap import (
    FEATURES,
    Backend,
    Board,
    Graph,
    Result,
    ShortestPath,
    Tour,
    solve,
)
from crossleap.engine import Settings, solving
from crossleap.model.questions import QUESTION_TITLES
from crossleap.plugin import registry

PATH = ShortestPath(Board(1, 3), "wazir", (1, 1), [(1, 3)])
STRAIGHT = [(1, 1), (1, 2), (1, 3)]
TOWNS = Tour(
    Graph(4, [(1, 2, 1), (2, 3, 9), (3, 4, 1), (4, 1, 9), (1, 3, 1), (2, 4, 1)]),
    closed=True,
    cheapest=True,
)


def said(name, moves=None, evidence="unchecked", status="found", **more):
    return Result(
        name, status, moves, () if evidence == "witness" else None, evidence=evidence, **more
    )


def scripted(name, reply, keenness=None, share=1.0):
    """A backend that runs in this process."""

    class Scripted(Backend):
        features, questions = FEATURES, QUESTION_TITLES

        def preference(self, problem):
            return keenness

        def time_share(self, problem):
            return share

        def most_seconds(self, problem):
            return 0

        def solve(self, problem, run):
            return reply(run) if callable(reply) else reply

    backend = Scripted()
    backend.name = name
    return backend


def run_here(problem, backend, **settings):
    """Return the result of one backend, before any proof is made for it."""
    return solving.solve(lambda *_: None, problem, backend, Settings(**settings))


def by_default(monkeypatch, problem, *backends, **settings):
    monkeypatch.setattr(registry, "preferred", lambda _: list(backends))
    return solve(problem, **settings)
