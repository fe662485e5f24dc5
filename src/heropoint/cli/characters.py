"""Finding the character that WHO names, and completing names from their sheet."""

import re
from collections.abc import Callable, Iterable, Mapping

import click
from click.shell_completion import CompletionItem

from heropoint.checks.prepare import named_dcs
from heropoint.cli.options import starting_with
from heropoint.cli.output import warn
from heropoint.errors import Error
from heropoint.rules.files import load_sheet
from heropoint.rules.sheets import Sheet
from heropoint.rules.skills import saves_and_abilities

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def find_sheet(who: str, rules: str | None, rulings: Mapping[str, str]) -> Sheet:
    sheet = load_sheet(who, rules=rules, rulings=rulings)
    warn(sheet.warnings)
    return sheet


def complete_who(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def _completing(who: str, names: Callable[[Sheet], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        # While an option waits for its value, click has yet to hand out the arguments.
        name = ctx.params.get(who) or next(iter(ctx.args), "")
        try:
            sheet = load_sheet(name, rules=ctx.params.get("rules"))
        except Error:
            return []
        # Names are forgiving, so offer spellings that need no quotes in a shell.
        plain = ("-".join(re.findall(r"\w+", name.lower())) for name in names(sheet))
        return starting_with(dict.fromkeys(plain), typed)

    return complete


def complete_skill(who: str) -> Completer:
    return _completing(
        who,
        lambda sheet: (each.name for each in (*sheet.subjects, *saves_and_abilities(sheet.rules).values())),
    )


complete_dc = _completing("who", lambda sheet: named_dcs(sheet.rules))
complete_spend = _completing(
    "who", lambda sheet: (row.id for row in sheet.rules.choices.values() if row.change < 0)
)
