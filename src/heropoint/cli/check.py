"""`heropoint check`"""

from collections import Counter
from typing import Any

import click
from msgspec.structs import asdict, replace

from heropoint.checks.aid import AidedCheck
from heropoint.checks.prepare import alternatives, anyone, prepare
from heropoint.checks.situation import Situation
from heropoint.cli import options
from heropoint.cli.characters import complete_dc, complete_skill, complete_spend, complete_who, find_sheet
from heropoint.cli.output import say, say_json
from heropoint.cli.show_checks import show_odds, show_result
from heropoint.dice import Source, source_for
from heropoint.errors import Error
from heropoint.rules.files import load_rules

# Rolls that have to be judged afresh, because allies or dice modifiers make each one different.
_MAX_SLOW_ROLLS = 200_000

situation_options = options.together(
    click.option("--dc", metavar="N|NAME", shell_complete=complete_dc, help="The DC, such as 15 or tough."),
    click.option(
        "--mod",
        "mods",
        multiple=True,
        metavar="TEXT",
        help='Add "+2 good light", "+1 morale: song", "+1d4 blessing", or one on offer by its name.',
    ),
    click.option("--ability", metavar="NAME", help="Use another key ability."),
    click.option(
        "--condition", "conditions", multiple=True, metavar="NAME", help="Add a condition, such as shaken."
    ),
    click.option(
        "--spend",
        multiple=True,
        metavar="CHOICE",
        shell_complete=complete_spend,
        help="Spend a point: boost or nullify.",
    ),
)


def read_situation(parsed: dict[str, Any]) -> Situation:
    """The situation, taken out of a command's keywords."""
    fields = {name: parsed.pop(name) for name in Situation.__struct_fields__ if name in parsed}
    return Situation(**fields, options=options.situation_options(parsed))


@click.command("check", cls=options.SituationCommand)
@click.argument("who", required=False, shell_complete=complete_who)
@click.argument("skill", required=False, shell_complete=complete_skill("who"))
@situation_options
@click.option(
    "--aid", multiple=True, metavar="WHO", shell_complete=complete_who, help="An ally who rolls to help."
)
@options.dice_options
@options.times_option
@options.odds_option
@options.rules_options
@options.json_option
def check_command(
    who: str | None,
    skill: str | None,
    aid: tuple[str, ...],
    faces: list[int] | None,
    seed: int | None,
    times: int | None,
    odds: bool,
    rules: str | None,
    rulings: dict[str, str],
    as_json: bool,
    **parsed: Any,
) -> None:
    """Roll a skill, save or ability check, or give its exact odds.

    WHO is a sheet file. With no WHO, --rules and --mod make a quick check by a trained character.

    \b
    Examples:
      heropoint check mara.toml search --dc tough --mod "+2 good light"
      heropoint check tavan.toml tracking --dc 18 --concentrate --odds
      heropoint check --rules srd-3.5 --mod +6 --dc 15 --faces 9
    """
    options.refuse_together(faces=faces, odds=odds, times=times)
    situation = read_situation(parsed)
    if who and (skill or not rules or who.lower().endswith(".toml")):
        sheet = find_sheet(who, rules, rulings)
    elif rules:
        sheet, skill = anyone(load_rules(rules, rulings=rulings)), who
    else:
        raise Error(
            "Name a sheet and a skill, or give --rules for a quick check. See `heropoint check --help`."
        )
    aided = AidedCheck.of(
        prepare(sheet, skill, situation), [find_sheet(ally, rules, rulings) for ally in aid]
    )

    source = source_for(faces, seed)
    if odds or times:
        _report_odds(aided, _tally(aided, source, times) if times else None, as_json)
        return
    result, attempts = aided.roll(source)
    source.finish()
    if faces is not None:
        aided.check.refuse_waste(result)
    if as_json:
        say_json(asdict(result) | {"aid": attempts} if attempts else result)
        return
    for attempt in attempts:
        show_result(attempt, sheet.rules)
        say()
    show_result(result, sheet.rules)


def _tally(aided: AidedCheck, source: Source, times: int) -> Counter[str | None]:
    aided.odds()  # refuse now, if at all, and not after the rolling
    afresh = 4 * len(aided.allies) + sum(bool(modifier.dice) for modifier in aided.check.modifiers)
    if times * afresh > _MAX_SLOW_ROLLS:
        raise Error(
            f"With allies or dice as modifiers, --times is at most {_MAX_SLOW_ROLLS // afresh:,} here."
        )
    return Counter(aided.roll(source)[0].grade for _ in range(times))


def _report_odds(aided: AidedCheck, tally: Counter[str | None] | None, as_json: bool) -> None:
    odds = aided.odds()
    others = {how: replace(aided, check=other).odds() for how, other in alternatives(aided.check).items()}
    if aided.allies:
        others["without aid"] = aided.check.odds()
    if not as_json:
        show_odds(odds, aided.check.rules, others, tally)
        return
    report = asdict(odds) | {"compared": others}
    if tally is not None:
        counts = dict.fromkeys(odds.grades, 0) | {
            grade or "no-grade": count for grade, count in tally.items()
        }
        report |= {"times": tally.total(), "tally": counts}
    say_json(report)
