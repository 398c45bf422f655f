"""The kinds of input: how each is read and written, its limits and promises, and its positions."""

from crossleap.tasks.inputs.graph import GraphInput
from crossleap.tasks.inputs.grid import GridInput
from crossleap.tasks.inputs.plain import PlainInput
from crossleap.tasks.inputs.squares import EndlessInput
from crossleap.tasks.language.spec import Spec

__all__ = ["EndlessInput", "GraphInput", "GridInput", "PlainInput", "input_of"]


def input_of(spec: Spec) -> PlainInput:
    """Return the kind of input that a task file describes."""
    if spec.graph:
        return GraphInput(spec)
    if spec.sides:
        return GridInput(spec)
    return EndlessInput(spec) if spec.has_squares else PlainInput(spec)
