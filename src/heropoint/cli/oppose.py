"""`heropoint oppose`"""

from typing import Any

import click
from msgspec.structs import asdict

from heropoint import wording
from heropoint.checks.opposed import Contest
from heropoint.checks.prepare import prepare
from heropoint.checks.situation import Situation
from heropoint.cli import options
from heropoint.cli.characters import complete_skill, complete_who, find_sheet
from heropoint.cli.output import say, say_json
from heropoint.cli.show_checks import show_result
from heropoint.dice import source_for
from heropoint.errors import Error

_THEIR = "their-"


class _TwoSided(options.SituationCommand):
    prefixes = ("", _THEIR)


@click.command("oppose", cls=_TwoSided)
@click.argument("who", shell_complete=complete_who)
@click.argument("skill", shell_complete=complete_skill("who"))
@click.argument("opponent", metavar="WHO", shell_complete=complete_who)
@click.argument("their_skill", metavar="SKILL", shell_complete=complete_skill("opponent"))
@click.option("--mod", "mods", multiple=True, metavar="TEXT", help="A modifier for the first character.")
@click.option("--their-mod", "their_mods", multiple=True, metavar="TEXT", help="A modifier for the opponent.")
@click.option("--spend", multiple=True, metavar="CHOICE", help="A point that the first character spends.")
@options.dice_options
@options.odds_option
@options.rules_options
@options.json_option
def oppose_command(
    who: str,
    skill: str,
    opponent: str,
    their_skill: str,
    mods: tuple[str, ...],
    their_mods: tuple[str, ...],
    spend: tuple[str, ...],
    faces: list[int] | None,
    seed: int | None,
    odds: bool,
    rules: str | None,
    rulings: dict[str, str],
    as_json: bool,
    **parsed: Any,
) -> None:
    """Roll an opposed check: the first character acts, and the second resists.

    \b
    Examples:
      heropoint oppose mara.toml hide enzo.toml spot --faces 11,9
      heropoint oppose mara.toml bluff enzo.toml sense-motive --their-mod "+2 wary" --odds
    """
    options.refuse_together(faces=faces, odds=odds)
    theirs = Situation(mods=their_mods, options=options.situation_options(parsed, _THEIR))
    ours = Situation(mods=mods, spend=spend, options=options.situation_options(parsed))
    contest = Contest(
        prepare(find_sheet(who, rules, rulings), skill, ours),
        prepare(find_sheet(opponent, rules, rulings), their_skill, theirs),
    )
    if odds:
        report_odds(contest, as_json)
        return

    source = source_for(faces, seed)
    rounds = contest.roll(source)
    source.finish()
    if faces is not None:
        contest.first.refuse_waste(rounds[-1].first)
    if as_json:
        say_json(asdict(rounds[-1]) | {"passed": rounds[-1].passed, "ties": rounds[:-1]})
        return
    for each in rounds:
        show_result(each.first, contest.first.rules)
        show_result(each.second, contest.second.rules)
        say((wording.prevailing(each), "strong"))


def report_odds(contest: Contest, as_json: bool) -> None:
    chance = contest.odds()
    if chance is None:
        raise Error("These two can only ever tie. Have one of them roll.")
    first, second = contest.first, contest.second
    if as_json:
        say_json({"passed": chance, "first": first.odds(), "second": second.odds()})
        return
    for check in (first, second):
        say(f"{check.sheet.name}: {check.subject.name}, {wording.formula(check.odds())}")
    say((f"{wording.percent(chance)} that {first.sheet.name} prevails.", "strong"))
