"""The kinds of input: how each is read and written, its limits and promises, and its positions."""

from crossleap.contest.tasks.inputs.graph import GraphInput
from crossleap.contest.tasks.inputs.grid import GridInput
from crossleap.contest.tasks.inputs.plain import PlainInput
from crossleap.contest.tasks.inputs.squares import EndlessInput
from crossleap.contest.tasks.language.spec import Spec

__all__ = ["EndlessInput", "GraphInput", "GridInput", "PlainInput", "input_of"]


def input_of(spec: Spec) -> PlainInput:
    """Return the kind of input that a task file describes."""
    if spec.graph:
        return GraphInput(spec)
    if spec.sides:
        return GridInput(spec)
    return EndlessInput(spec) if spec.has_squares else PlainInput(spec)
