"""Backends from outside: any program, any DIMACS solver, and a plugin in one file.

Each runs code that the user names on the command line or in a suite. None has an entry point, so no
name in a case file or from a web page can start one.
"""

import re
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from crossleap.errors import at
from crossleap.outside.dimacs_solver import DimacsSolver
from crossleap.outside.plugin_files import enrol_plugin
from crossleap.outside.programs import Program
from crossleap.plugin import registry
from crossleap.text import place_of


def enrol(
    solvers: Sequence[str] = (),
    programs: Sequence[str] = (),
    plugins: Sequence[str] = (),
    features: Collection[str] = (),
    folder: Path = Path(),
) -> list[str]:
    """Make them known by name in this process, and return the names. `NAME=COMMAND` chooses one."""
    names, where = [], str(folder.resolve())
    for flag, lines in (("--solver", solvers), ("--program", programs)):
        for line in lines:
            named = re.fullmatch(r"(?s)([a-z][\w-]*)=(.*)", line)
            line = named[2] if named else line
            make: Any = partial(DimacsSolver, line=line, folder=where)
            if flag == "--program":
                make = partial(Program, line=line, folder=where, features=features)
            with at(flag):
                command = make("").command
            script = (
                command[1]
                if command[1:] and re.match("python|(ba)?sh$", Path(command[0]).name)
                else command[0]
            )
            usual = Path(script).stem if flag == "--solver" else "program"
            names.append(registry.enrol(named[1] if named else usual, make, (flag, line, where)))
    for plugin in plugins:
        with at(place_of(folder / plugin)):
            names += enrol_plugin(folder / plugin)
    return names
