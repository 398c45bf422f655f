"""Timing and weighing, for all the benchmarks."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter, sleep

import psutil

Lines = Iterator[str]
COMMAND = str(Path(sys.executable).with_name("crossleap"))


def require(condition: object, what: str) -> None:
    if not condition:
        raise SystemExit(f"wrong result: {what}")


def timed(action: Callable[[], object]) -> float:
    began = perf_counter()
    action()
    return perf_counter() - began


def peak_of(code: str) -> tuple[float, str]:
    """The most memory in MB that a fresh process and its workers held together, and its output."""
    process = psutil.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True)
    peak = 0
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            continue
        sleep(0.002)
    require(process.returncode == 0, code)
    return peak / 1e6, process.stdout.read()


def with_bytecode(folder: str) -> dict[str, str]:
    """Return the variables that keep bytecode in a folder, as an installed package has it."""
    return {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
