"""A problem's CPMpy model as a file for another solver. CPMpy writes each format."""

import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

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
    "wcnf": "pindakaas",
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
    remarks = [
        describe(problem).encode("ascii", "replace").decode()[:200],
        f"model: {backend.label}",
    ]
    if places := problem.scale.places:
        remarks.append(f"the objective is the cost times {10**places}")
    model, _ = backend.whole_model(problem)
    if form == "fzn":
        yield from _flatzinc(model, remarks, largest_number(problem))
    elif form == "wcnf" and not model.has_objective():
        lines = _written(model, form, remarks)
        yield from (line if line.startswith("c") else f"h {line}" for line in lines if line)
    else:
        yield from _written(model, form, remarks)


def _written(model: Any, form: str, remarks: list[str]) -> list[str]:
    """OPB and WCNF number their variables, and name them in comments."""
    from cpmpy.tools.io import write
    from cpmpy.tools.io.annotate_bool import VeriPBAnnotator

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Unsupported kwargs")
        text: str = write(
            model, format=form, header="\n".join(remarks), annotate_bool=VeriPBAnnotator()
        )
    return text.splitlines()


def _flatzinc(model: Any, remarks: list[str], largest: int) -> Iterator[str]:
    """SCIP writes an objective that only it reads, and asks for no output."""
    import cpmpy

    aim = "satisfy"
    if model.has_objective():
        aim = "minimize cost" if model.objective_is_min else "maximize cost"
        cost = cpmpy.intvar(-largest, largest, name="cost")
        model = cpmpy.Model(model.constraints, cost == model.objective_)
    for line in _written(model, "fzn", remarks):
        if line.startswith("solve "):
            yield f"solve {aim};"
        elif line.startswith("var ") and "=" not in line:
            yield line.replace(";", " :: output_var;")
        else:
            yield line
