"""`completion`."""

import click

from crossleap.commands.common.help import Command


@click.command(cls=Command)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that makes the shell complete crossleap's commands.

    \b
    Example:
      eval "$(crossleap completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(
        context.find_root().command, {}, "crossleap", "_CROSSLEAP_COMPLETE", f"{shell}_source"
    )
