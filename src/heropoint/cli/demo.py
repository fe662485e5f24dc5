"""`heropoint demo`"""

import shlex
from contextlib import chdir

import click

from heropoint import demo
from heropoint.cli.output import say


@click.command("demo")
@click.pass_context
def demo_command(ctx: click.Context) -> None:
    """Play a short scene in each game.

    \b
    Example:
      heropoint demo
    """
    with chdir(demo.FOLDER):
        for narration, command in demo.SCENES:
            say((narration, "mixed"))
            say((f"$ heropoint {command}", "dim"))
            ctx.find_root().command.main(shlex.split(command), "heropoint", standalone_mode=False)
            say()
