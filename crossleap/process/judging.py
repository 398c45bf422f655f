"""A judge's limits, and what to tell the author of code that passed one or crashed."""

import os
import re
import signal
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from crossleap.process import system
from crossleap.process.ending import Ending, Outcome
from crossleap.process.watch import Watch
from crossleap.text import printable

MAX_OUTPUT_BYTES = 32 * 2**20
STACK_MEGABYTES = 512
"""If there is no memory limit. With one, the stack may take all of it."""

CAPS_RECURSION_IN_C = sys.version_info[:2] in ((3, 12), (3, 13))

_ERROR_CLASS = re.compile(
    r"terminate called after throwing an instance of '(?:\w+::)*(\w+)"
    r"|uncaught exception of type (?:\w+::)*(\w+)"
    r'|^Exception in thread "[^"]*" (?:\w+\.)*(\w+)'
    r"|^(?:\w+\.)*_?(?:Array)?(\w+Error)\b",
    re.MULTILINE,
)
"""How the runtimes of C++, Java and Python report the class of an error that nothing caught."""


@dataclass(frozen=True)
class Limits:
    """The time and the memory that a program or a function may use."""

    seconds: float = inf
    """Of CPU time."""
    megabytes: float | None = None

    @property
    def wall_seconds(self) -> float:
        """The backstop for code that mostly waits, generous enough for a busy machine."""
        return 5 * self.seconds + 2

    @property
    def idle_seconds(self) -> float:
        """How long it may wait at a stretch."""
        return self.seconds + 1

    @property
    def stack_megabytes(self) -> float:
        return self.megabytes or STACK_MEGABYTES

    def watch(self, prints_too_much: Callable[[], bool] = lambda: False) -> Watch:
        return Watch(
            self.megabytes,
            seconds=self.wall_seconds,
            idle_seconds=self.idle_seconds,
            prints_too_much=prints_too_much,
        )

    def timed_out(self) -> Ending:
        """Return the ending of a call in this process that was interrupted at the time limit."""
        ending = Ending(Outcome.TIMEOUT, value="", cpu_seconds=self.seconds)
        return replace(ending, detail=self._detail(ending))

    def judged(self, ending: Ending, errors: str = "") -> Ending:
        """Return it with the limit that it passed, if any, and with what to tell its author."""
        if errors:
            reported = [name for found in _ERROR_CLASS.findall(errors) for name in found if name]
            ending = replace(ending, said=last_words(errors), raised=tuple(reported[-1:]))
        ending = replace(ending, kind=self._outcome(ending))
        return replace(ending, detail=self._detail(ending))

    def _outcome(self, ending: Ending) -> Outcome:
        if ending.kind in (Outcome.RUNAWAY_OUTPUT, Outcome.OUT_OF_MEMORY):
            return ending.kind
        if ending.megabytes > (self.megabytes or inf):
            return Outcome.OUT_OF_MEMORY
        is_timer = bool(ending.code) and ending.code == -getattr(signal, "SIGPROF", 0)
        if is_timer or (ending.cpu_seconds > self.seconds and ending.kind is not Outcome.WAITING):
            return Outcome.TIMEOUT
        if ending.kind is Outcome.TIMEOUT:  # by the wall clock
            return Outcome.WAITING
        return Outcome.CRASH if ending.code and ending.is_done else ending.kind

    def _detail(self, ending: Ending) -> str:
        if ending.kind is Outcome.CRASH:
            exit_words = f"it {system.describe_exit(ending.code)}" if ending.code else ""
            words = ": ".join(filter(None, [exit_words, ending.said])) or "it ended early"
            return words + self._limit_to_blame(ending)
        most = min(self.megabytes or inf, ending.megabytes)
        return {
            Outcome.RUNAWAY_OUTPUT: f"it printed over {MAX_OUTPUT_BYTES >> 20} MB",
            Outcome.OUT_OF_MEMORY: f"it used over {most:.0f} MB of memory",
            Outcome.TIMEOUT: f"it did not end within {self.seconds:g} s of CPU time",
            Outcome.WAITING: f"it was still waiting after {ending.seconds:.0f} s",
        }.get(ending.kind, "")

    def _limit_to_blame(self, ending: Ending) -> str:
        stack = ending.notes.get("stack", inf)
        if ending.code == -signal.SIGSEGV and 0 < stack < int(self.stack_megabytes):
            return (
                f"; this system limits its stack to {stack:.0f} MB and not "
                f"{self.stack_megabytes:.0f}, which may be the cause: raise `ulimit -Hs`"
            )
        if "RecursionError" in ending.raised and CAPS_RECURSION_IN_C:
            return (
                "; Python 3.12 and 3.13 cap recursion through @cache whatever limit is set, which "
                "may be the cause: use a dict, or another Python"
            )
        return ""


def ending_of(error: BaseException) -> Ending:
    """Return how a call in this process ended, which raised this error."""
    said = last_words("".join(traceback.format_exception(error, limit=-20)))
    raised = tuple(kind.__name__ for kind in type(error).__mro__)
    return Limits().judged(Ending(Outcome.CRASH, raised=raised, said=said))


def last_words(errors: str) -> str:
    """The line of a crashed program's standard error that says most, with its place if known."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    telling = (
        line for line in lines if re.search(r"^SUMMARY: |runtime error: |^Exception in", line)
    )
    said = next(telling, lines[-1] if lines else "")
    places = re.findall(r'File "([^"]*)", line (\d+)', errors)
    own = [place for place in places if not re.search(r"[/\\]lib[/\\]|^<", place[0], re.I)]
    in_java = re.findall(r"at (?!java\.)\S+\((\w+\.java):(\d+)\)", errors)
    places = (own or places)[-1:] or in_java[:1]
    where = "".join(f" ({os.path.basename(file)}, line {line})" for file, line in places)
    return printable(said[:300] + where)
