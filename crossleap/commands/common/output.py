"""Standard output, standard error and progress."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from crossleap.text import place_of, printable

code_if_cut_off = 141
"""The exit code if the reader of the output goes away. A verdict not yet reached is not a 0."""

FEWEST_TO_ESTIMATE = 3
"""The first steps include the start-up, so they say little about the time that is left."""


def settle(code: int) -> int:
    """Note the exit code as soon as it is known."""
    global code_if_cut_off
    code_if_cut_off = code
    return code


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 (for the life of the process)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str = "") -> None:
    """Print and flush, so that what is finished is kept whatever comes next."""
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def warn(text: str) -> None:
    sys.stderr.write("\n".join(map(printable, text.split("\n"))) + "\n")
    sys.stderr.flush()


def notes(as_json: bool) -> Callable[[str], None]:
    """Where words go: with --json, standard output holds only JSON."""
    return warn if as_json else say


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> None:
    """Aligned columns, never wrapped or cut. `right` lists those that hold numbers."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    lines = [list(map(printable, row)) for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    console, numeric = Console(highlight=False, soft_wrap=True), set(right)
    for number, cells in enumerate(lines):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = (gaps[i] + c if i in numeric else c + gaps[i] for i, c in enumerate(cells))
        text = Text("  ".join(padded).rstrip(), style="" if number else "bold")
        for words, style in ((r"FAIL\w*|DISQUALIFIED", "bold red"), (r"\bagreed$", "green")):
            text.highlight_regex(words, style)
        with console.capture() as captured:
            console.print(text, end="")
        say(captured.get())


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[], None]]:
    """A bar on a terminal; elsewhere, a line on standard error every ten seconds."""
    if sys.stderr.isatty():
        from rich import progress as bars
        from rich.console import Console

        columns = (
            title,
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            bars.TimeRemainingColumn(),
            "left",
        )
        console, shared = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
        with bars.Progress(
            *columns, console=console, transient=True, redirect_stdout=shared
        ) as bar:
            task = bar.add_task(title, total=total, completed=done)
            yield lambda: bar.advance(task)
        return
    began = shown = monotonic()
    count = 0

    def advance() -> None:
        nonlocal count, shown
        count += 1
        if monotonic() - shown > 10:
            shown = monotonic()
            left = (shown - began) / count * (total - done - count)
            estimate = f", about {left:.0f} s left" if count >= FEWEST_TO_ESTIMATE else ""
            warn(f"{title}: {done + count}/{total}{estimate}")

    yield advance


@contextmanager
def status(state: Callable[[], str], seconds: float = 3) -> Iterator[Callable[[], None]]:
    """For work with no known end: one changing line on a terminal, or else one every few
    seconds."""
    on_terminal = sys.stderr.isatty()
    began = shown = monotonic()

    def update() -> None:
        nonlocal shown
        if monotonic() - shown > (0.2 if on_terminal else seconds):
            shown = monotonic()
            sys.stderr.write(f"\r{state()}\x1b[K" if on_terminal else f"{state()}\n")
            sys.stderr.flush()

    try:
        yield update
    finally:
        if on_terminal and shown > began:
            sys.stderr.write("\r\x1b[K")


def reading_notes(file: str, found: Iterable[str]) -> list[str]:
    """Print what a reader skipped or assumed, and return the lines."""
    lines = [f"{place_of(file)}: {note}" for note in found]
    for line in lines:
        warn(line)
    return lines
