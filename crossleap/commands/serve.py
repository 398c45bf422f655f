"""`serve`."""

import os
import socket
import sys
import threading

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.errors import InputError


@click.command(cls=Command)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    metavar="N",
    help="0 takes any free port.",
)
@click.option(
    "--browser/--no-browser", default=True, help="Open the page.  [default: if there is a screen]"
)
@options.time_limit(20)
def serve(port: int, browser: bool, time_limit: float) -> int:
    """Open an interactive board in the browser. It listens on this machine only.

    \b
    Example:
      crossleap serve --port 8765
    """
    import webbrowser

    import uvicorn

    from crossleap.web.server import make_app

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise InputError(f"--port: cannot listen on {port} ({why}); choose another") from None
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    config = uvicorn.Config(make_app(time_limit), log_level="error", lifespan="off", ws="none")
    # In a thread of its own uvicorn leaves Ctrl-C to us; it would wait for running solves.
    server = threading.Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True)
    server.start()
    output.say(f"serving on {address} (Ctrl-C stops it)")
    if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    while server.is_alive():
        server.join(0.2)
    return 1
