"""A problem's CPMpy model as a file for another solver. CPMpy writes each format."""

from collections.abc import Iterator
from importlib.util import find_spec

from crossleap.errors import InputError
from crossleap.formats.wording import describe
from crossleap.model import Problem
from crossleap.plugin import registry
from crossleap.plugin.modelling import INSTALL, ModelBackend, largest_number

NEEDS = {
    "lp": "pyscipopt",
    "mps": "pyscipopt",
    "fzn": "pyscipopt",
    "opb": "cpmpy",
    "wcnf": "pypblib",
}
"""Each format, with the module by which CPMpy writes it."""
LARGEST_NUMBER = 10**14
"""The formats that SCIP writes keep 15 digits."""


def model_lines(form: str, problem: Problem, name: str | None) -> Iterator[str]:
    backend = registry.find(name or "cpmpy")
    if not isinstance(backend, ModelBackend):
        raise InputError(f"{backend.label} cannot write this format; use cpmpy")
    backend = backend if backend.variant else registry.find(backend.exported_as(problem))
    assert isinstance(backend, ModelBackend)
    if not (find_spec("cpmpy") and find_spec(NEEDS[form])):
        raise InputError(f"{form} is written by CPMpy and {NEEDS[form]}; run `{INSTALL}`")
    if why := registry.why_not(backend, problem):
        raise InputError(f"{backend.label} cannot encode this: {why}")
    if problem.is_rounded or largest_number(problem) > LARGEST_NUMBER:
        raise InputError(f"its numbers have more digits than {form} holds; round them first")
    from cpmpy.tools.io import write

    remarks = [
        describe(problem).encode("ascii", "replace").decode()[:200],
        f"model: {backend.label}",
    ]
    if places := problem.scale.places:
        remarks.append(f"the objective is the cost times {10**places}")
    model, _ = backend.whole_model(problem)
    yield from write(model, format=form, header="\n".join(remarks)).splitlines()
