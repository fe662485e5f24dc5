"""Making rolls: checks, aid, and free dice. Every check, however it was called for, is made by `record_check`."""

from functools import lru_cache

from msgspec import Struct, json
from msgspec.structs import replace

from heropoint.campaign.action import Action
from heropoint.campaign.audiences import Sight, concealed, rollers_sight
from heropoint.campaign.commands import Aid, RollCheck, RollDice
from heropoint.campaign.reading import Reader
from heropoint.campaign.records import Character, CheckRecord, FreeRoll, Request
from heropoint.campaign.rejudging import with_result
from heropoint.checks.aid import prepare_aid, refuse_repeats
from heropoint.checks.check import Check
from heropoint.checks.prepare import prepare
from heropoint.checks.situation import Helper, Situation
from heropoint.checks.spending import shortfall
from heropoint.dice import Source, TypedDice, parse, roll_expression
from heropoint.errors import Error, Forbidden
from heropoint.rules.rows import Audience
from heropoint.rules.sheets import Sheet

_DICE_KEPT_AT_MOST = 100
_BREAKDOWN_KEPT_AT_MOST = 4_000


class Intent(Struct, frozen=True, kw_only=True):
    """A check that is allowed and ready to roll."""

    character: Character
    check: Check
    audience: Audience
    request: Request | None = None
    texts: dict[str, str] = {}
    aided_by: tuple[CheckRecord, ...] = ()
    helps: str | None = None


def usual_audience(character: Character, sheet: Sheet, skill: str) -> Audience:
    return "gm" if character.npc else sheet.subject(skill).rule.audience


def refuse_as_if_no_dc(sheet: Sheet, skill: str, situation: Situation, audience: Audience) -> None:
    """Some skills may be tried only at a low DC. If the DC is secret, being let to try would tell."""
    if rollers_sight(audience) != Sight.ALL:
        prepare(sheet, skill, replace(situation, dc=None))


def intend(reader: Reader, command: RollCheck) -> Intent:
    """Work out what a command would roll, and refuse what its giver may not do."""
    character = reader.active_character(command.character)
    sheet = reader.sheet_of(character)
    situation, skill, audience = command.situation(command.spend), command.skill, command.audience
    request, texts = None, {}
    if command.request:
        request = reader.request(command.request)
        if character.id not in request.waiting:
            raise Error(f"That request is not waiting for {character.name}.")
        if command.dc is not None or command.ability:
            reader.require_gm("change what a request asks for")
        part = request.parts[character.id]
        skill, audience, texts = part.skill, part.audience, request.texts
        situation = part.situation.plus(situation)
        refuse_as_if_no_dc(sheet, skill, situation, audience)
    elif command.prepared:
        prepared = reader.prepared(command.prepared)
        skill, audience, texts = skill or prepared.skill, audience or prepared.audience, prepared.texts
        situation = prepared.situation.plus(situation)
    if skill is None:
        raise Error(f"Name the skill that {character.name} rolls.")

    usual = usual_audience(character, sheet, skill)
    if audience is None or (not reader.viewer.is_gm and not request and concealed(usual)):
        audience = usual
    if not reader.viewer.is_gm:
        _limit_player(reader, command, audience)

    name, window = sheet.subject(skill).name, reader.settings.evenings_ended
    waiting = reader.children(CheckRecord, character.id)
    aid = {each.character: each for each in waiting if each.result.skill == name and each.window == window}
    check = _prepared(sheet, name, json.encode(replace(situation, helpers=helpers_from(list(aid.values())))))
    if problem := shortfall(
        check.declared, reader.with_points(sheet, character.id) if check.declared else sheet
    ):
        raise Error(problem)
    return Intent(
        character=character,
        check=check,
        audience=audience,
        request=request,
        texts=texts,
        aided_by=tuple(aid.values()),
    )


@lru_cache(maxsize=256)
def _prepared(sheet: Sheet, skill: str, situation: bytes) -> Check:
    """A check is previewed, often many times, before it is rolled."""
    return prepare(sheet, skill, json.decode(situation, type=Situation))


def helpers_from(aid: list[CheckRecord]) -> tuple[Helper, ...]:
    return tuple(sorted((Helper(each.result.character, bool(each.result.passed)) for each in aid), key=str))


def _limit_player(reader: Reader, command: RollCheck, audience: Audience) -> None:
    if audience == "gm" or command.allies:
        reader.require_gm("roll unseen, or for others")
    for name in command.options:
        option = reader.rules.names["situation"].get(name)
        if option and option.gm_only:
            reader.require_gm(f"set {option.id}")
    # Whether a point is taken depends on the die, so the balance would give a blind roll away.
    if concealed(audience) and (command.spend or command.faces is not None):
        raise Forbidden("This check is blind. The table rolls it, and points wait until the GM reveals it.")


def record_check(action: Action, intent: Intent, source: Source, note: str = "") -> CheckRecord:
    check, settings = intent.check, action.settings
    result = check.roll(source)
    if isinstance(source, TypedDice):
        check.refuse_waste(result)
    record = CheckRecord(
        id=action.new_id(),
        character=intent.character.id,
        sheet=action.keep_snapshot(intent.character.sheet),
        rules=settings.rules,
        situation=replace(check.situation, spend=()),
        result=result,
        audience=intent.audience,
        origin=action.origin_of(source),
        asked=action.viewer.is_gm or intent.request is not None,
        window=settings.evenings_ended,
        request=intent.request.id if intent.request else None,
        helps=intent.helps,
        texts=intent.texts,
        note=note,
    )
    record = with_result(record, result, check.rules)
    action.enter("check", record, *(replace(aid, helps=record.id) for aid in intent.aided_by))
    return record


def roll_check(action: Action, command: RollCheck) -> None:
    intent = intend(action, command)
    with action.rolling(command.faces) as source:
        if command.allies:
            allies = [action.active_character(name) for name in command.allies]
            refuse_repeats([each.name for each in (intent.character, *allies)])
            for ally in allies:
                check = prepare_aid(
                    action.sheet_of(ally), intent.check.subject.name, Situation(ability=command.ability)
                )
                _record_aid(action, ally, intent.character, check, intent.audience, source)
            intent = intend(action, command)
        record_check(action, intent, source, command.note)


def aid(action: Action, command: Aid) -> None:
    ally, helped = action.active_character(command.character), action.character(command.helps)
    refuse_repeats([ally.name, helped.name])
    # The helped check will show how the aid went, so the aid is no secret.
    with action.rolling(command.faces) as source:
        _record_aid(action, ally, helped, prepare_aid(action.sheet_of(ally), command.skill), "open", source)


def _record_aid(
    action: Action, ally: Character, helped: Character, check: Check, audience: Audience, source: Source
) -> None:
    wanted = (ally.id, check.subject.name, action.settings.evenings_ended)
    if any(
        (each.character, each.result.skill, each.window) == wanted
        for each in action.children(CheckRecord, helped.id)
    ):
        raise Error(f"{ally.name} has already rolled to aid {helped.name}'s next {check.subject.name}.")
    record_check(action, Intent(character=ally, check=check, audience=audience, helps=helped.id), source)


def roll_dice(action: Action, command: RollDice) -> None:
    name = command.character or action.viewer.character
    character = action.own_character(name) if name else None
    if command.audience == "gm":
        action.require_gm("roll unseen")
    with action.rolling(command.faces) as source:
        rolled = roll_expression(parse(command.dice), source.draw)
    breakdown = str(rolled)
    if len(breakdown) > _BREAKDOWN_KEPT_AT_MOST:
        breakdown = f"{rolled.expression} = {rolled.total}"
    record = FreeRoll(
        id=action.new_id(),
        character=character.id if character else None,
        breakdown=breakdown,
        total=rolled.total,
        dice=tuple(rolled.dice) if len(rolled.faces) <= _DICE_KEPT_AT_MOST else (),
        audience=command.audience or ("gm" if character and character.npc else "open"),
        origin=action.origin_of(source),
    )
    action.enter("roll", record)
