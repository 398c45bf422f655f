"""The `crossleap` command: find the subcommand, and turn every ending into an exit code."""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from crossleap import __version__
from crossleap.commands.common import output
from crossleap.errors import DiskFullError, InputError, UndecidedError, WrongAnswerError, unknown

SECTIONS = {
    "Ask a question": (
        "path",
        "reach",
        "tour",
        "simple-path",
        "distances",
        "solve",
        "herd",
        "serve",
    ),
    "Test your solution": ("tasks", "stress", "grade"),
    "Set a problem": ("judge", "checker", "validate", "package"),
    "Check answers and backends": ("verify", "check", "fuzz", "backends"),
    "Compare solvers": ("bench", "report", "export", "readback"),
    "Set up": ("completion",),
}
COMMANDS = [name for names in SECTIONS.values() for name in names]
"""Each is the function of its name, in the module of its name."""
NAME_WIDTH = max(map(len, COMMANDS))

_code_if_interrupted = 130


class _Lazy(click.Group):
    """Imports a command only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise unknown("command", cmd_name, COMMANDS)
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"crossleap.commands.{name}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            rows = []
            for name in names:
                command = self.get_command(ctx, name)
                assert command
                rows.append((name.ljust(NAME_WIDTH), command.get_short_help_str(limit=999)))
            with formatter.section(title):
                formatter.write_dl(rows)


@click.group(
    cls=_Lazy,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="crossleap", message="%(prog)s %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Paths and tours on boards and graphs, with every answer checked.

    \b
    Example:
      crossleap path --from a1 --to h8 --backend all
    """
    if not context.invoked_subcommand:
        output.say(context.get_help())


def _leave_at_once(code: int, flush: bool = True) -> NoReturn:
    """End the children and the process, without waiting for threads that mind them."""
    from crossleap.process import system

    system.kill_all()
    if flush:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
    os._exit(code)


def _interrupt(number: int, _: object) -> None:
    """Unwind, so that what is finished gets printed; but go soon, even if a library catches it."""
    import threading

    global _code_if_interrupted
    _code_if_interrupted = 128 + number
    signal.signal(number, signal.SIG_IGN)
    deadline = threading.Timer(0.6, _leave_at_once, (_code_if_interrupted, False))
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _invoke(arguments: list[str]) -> int:
    if "_CROSSLEAP_COMPLETE" in os.environ:
        app.main(prog_name="crossleap")
    # Not `app.main`, which would answer a closed pipe and Ctrl-C with exit code 1.
    try:
        with app.make_context("crossleap", arguments) as context:
            return int(app.invoke(context) or 0)
    except click.exceptions.Exit as early:
        return early.exit_code


def run(arguments: list[str]) -> tuple[int, str | None]:
    """Run one command. Return its exit code, and why it ended early if it did."""
    try:
        code = _invoke(arguments)
        sys.stdout.flush()
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        return 2, error.format_message() + hint
    except (InputError, DiskFullError) as error:
        return 2, str(error)
    except UndecidedError as error:
        return 3, str(error)
    except WrongAnswerError as error:
        return 1, str(error)
    except KeyboardInterrupt:
        return _code_if_interrupted, "interrupted"
    except BrokenPipeError:
        _leave_at_once(output.code_if_cut_off)
    except OSError as error:
        return 2, f"{error.filename or 'cannot write the output'}: {error.strerror or error}"
    except MemoryError:
        return 2, "out of memory; use a smaller problem"
    return code, None


def main() -> NoReturn:
    signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, _interrupt)
    gc.set_threshold(200_000)  # a long route is millions of small objects, with no cycles to free
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads slow NumPy's import
    output.prepare_streams()
    code, trouble = run(sys.argv[1:])
    if trouble is not None:
        with suppress(OSError):
            output.warn(f"crossleap: {trouble}")
        _leave_at_once(code)
    gc.freeze()  # spares the exit a last collection
    sys.exit(code)
