"""Each CP-SAT model, by the question or the encoding that it serves."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from ortools.sat.python import cp_model

from crossleap.model import Answer, Problem
from crossleap.plugin.backend import Run
from crossleap.space import EndlessSpace, space_of

from . import (
    circuit,
    flow,
    potentials,
    signed_potentials,
    simple_paths,
    stepping,
    sums,
    timed_circuit,
)


class Built(Protocol):
    @property
    def model(self) -> cp_model.CpModel: ...


class Model(NamedTuple):
    """Both functions take the kind of problem that the model is for."""

    solve: Callable[[Any, Run, int], Answer]
    build: Callable[[Any], Built]


def _stepped(encoding: str) -> Model:
    return Model(
        lambda problem, run, workers: stepping.solve(problem, encoding, run, workers),
        stepping.ENCODINGS[encoding],
    )


def _space(problem: Problem) -> EndlessSpace:
    space = space_of(problem)
    assert isinstance(space, EndlessSpace)
    return space


MODELS = {
    "tour": Model(circuit.solve, circuit.Circuit),
    "path with limits": Model(flow.solve, flow.Flow),
    "tour with limits": Model(timed_circuit.solve, timed_circuit.TimedCircuit),
    "simple-path": Model(simple_paths.solve, simple_paths.PartialCircuit),
    "potentials": Model(potentials.solve, potentials.Potentials),
    "signed potentials": Model(signed_potentials.solve, signed_potentials.SignedPotentials),
    "sums": Model(
        lambda problem, run, workers: sums.solve(problem, _space(problem), run, workers),
        lambda problem: sums.Sums(problem, _space(problem)),
    ),
    **{encoding: _stepped(encoding) for encoding in stepping.ENCODINGS},
}
