"""Writes docs/commands.md from the command line's own help. `make docs` runs it."""

import click
from support import ROOT, run

from heropoint.cli import cli

PAGE = ROOT / "docs" / "commands.md"


def every_command(group=cli, path=()):
    yield path, group
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield from every_command(group.get_command(context, name), (*path, name))


def reference():
    page = "# Commands\n\n`make docs` generates this page from `--help`. Exit status is 0 when a command did its job,\n"
    page += "a failed check included, and 2 for refused input, with one message on standard error.\n"
    for path, _ in every_command():
        page += f"\n## {' '.join(('heropoint', *path))}\n\n```text\n{run([*path, '--help'], terminal_width=100)}```\n"
    return page


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
