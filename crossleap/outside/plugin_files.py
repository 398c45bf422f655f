"""A plugin in one Python file, which needs no installing."""

import logging
import os
import sys
import traceback
from functools import cache
from hashlib import sha256
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Any

from crossleap.errors import InputError
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.text import read_text


@cache
def _module(path: str, source: str) -> ModuleType:
    name = f"crossleap_plugin_{sha256(source.encode()).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    sys.path.append(os.path.dirname(path))
    exec(compile(source, path, "exec"), vars(module))
    return module


def _revived(path: str, source: str, name: str) -> Any:
    """A plugin's backend in another process, from the source that this one read."""
    return object.__new__(_made_portable(path, source, name))


def _made_portable(path: str, source: str, name: str) -> Any:
    """Return a plugin's class, taught to travel with its source.

    Each process that it reaches may send it on, as a cluster's scheduler does.
    """
    backend = getattr(_module(path, source), name)
    backend.__reduce__ = lambda self: (_revived, (path, source, name), vars(self))
    backend.source, backend.shows_traceback = source, True
    return backend


def enrol_plugin(file: Path) -> list[str]:
    path, source = str(file.resolve()), read_text(file)
    try:
        module = _module(path, source)
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        logging.getLogger("crossleap").warning("".join(traceback.format_list(frames)).rstrip())
        raise InputError(f"it failed to load ({type(error).__name__}: {error})") from None
    own = {
        name: x
        for name, x in vars(module).items()
        if getattr(x, "__module__", "") == module.__name__
    }
    classes = {
        n: x
        for n, x in own.items()
        if isinstance(x, type) and issubclass(x, Backend) and not isabstract(x) and n[0] != "_"
    }
    if not classes:
        raise InputError("it defines no backend; subclass crossleap.Backend, and implement solve")
    names = []
    for name, backend in classes.items():
        _made_portable(path, source, name)
        names.append(vars(backend).get("name") or (name if classes.keys() - {name} else file.stem))
        names[-1] = registry.enrol(names[-1], backend, (path, name))
    return names
