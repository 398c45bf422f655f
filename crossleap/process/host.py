"""Calls a user's Python function on one input after another. It runs as a script of its own.

Its messages are those of the supervisor, marshalled. The function sees the names that LeetCode
imports for it.
"""

import json
import marshal
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from time import process_time
from typing import Any

STACK_BYTES = 512 * 2**20
_WHOLE = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins typing"
)
_PRELUDE = "".join(f"from {module} import *\n" for module in _WHOLE.split())
_PRELUDE += "import " + ", ".join(_WHOLE.split())


def callee(target: Any, name: str) -> Callable[..., Any]:
    """From a function, or from a class or an object with that method. A class is made anew for
    each call."""
    if isinstance(target, type):
        public = [key for key, value in vars(target).items() if callable(value) and key[0] != "_"]
        method = name if hasattr(target, name) or len(public) != 1 else public[0]
        getattr(target, method)
        return lambda *arguments: getattr(target(), method)(*arguments)
    function: Callable[..., Any] = getattr(target, name, target)
    return function


def call(function: Callable[..., Any], text: str) -> tuple[str, float]:
    """The arguments are one JSON value a line. Returns the answer in JSON, and the CPU time."""
    arguments = [json.loads(line) for line in text.splitlines() if line.strip()]
    began = process_time()
    value = function(*arguments)
    seconds = process_time() - began
    plain = json.dumps(value, separators=(",", ":"), default=_plain)
    return plain + "\n", seconds


def _plain(value: object) -> Any:
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _load(path: str, name: str) -> Callable[..., Any]:
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    exec(_PRELUDE, names)
    imported = dict(names)
    names["__file__"] = path
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), names)
    own = {key: value for key, value in names.items() if value is not imported.get(key)}
    functions = [v for v in own.values() if getattr(v, "__globals__", None) is names]
    target = own.get("Solution") or own.get(name) or (functions[0] if len(functions) == 1 else None)
    if target is None:
        raise NameError(f"it defines neither a class Solution nor a function {name}")
    return callee(target, name)


def _peak_megabytes() -> float:
    try:
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line[:6] == "VmHWM:") / 2**10
    except OSError:
        return 0.0


def _serve(path: str, name: str, seconds: float) -> None:
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    function = None
    while jobs.peek(1):
        text, output, spent, errors = marshal.load(jobs), "", 0.0, ""
        if hasattr(signal, "setitimer"):  # its signal ends the process, even inside a long C call
            signal.setitimer(
                signal.ITIMER_PROF, min(seconds * 1.05 + (0.1 if function else 10), 1e8)
            )
        try:
            if function:
                output, spent = call(function, text)
            else:
                function = _load(path, name)
        except BaseException as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == path]
            errors = "".join(f'File "{path}", line {line}\n' for line in lines[-1:])
            errors += f"{type(error).__name__}: {error}".replace("\n", " ")
        reply = output, spent, _peak_megabytes(), errors.encode(errors="replace")
        marshal.dump(("done", 0.0, reply), replies)
        replies.flush()


if __name__ == "__main__":
    sys.setrecursionlimit(550_000)
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=_serve, args=(sys.argv[1], sys.argv[2], float(sys.argv[3]))).start()
