"""Making rolls: checks, aid, and free dice. Every check, however it was called for, is made by `record_check`."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, json
from msgspec.structs import replace

from heropoint.campaign.action import Action
from heropoint.campaign.audiences import Sight, concealed, rollers_sight
from heropoint.campaign.commands import Aid, Ask, RollCheck, RollDice
from heropoint.campaign.reading import Reader
from heropoint.campaign.records import Character, CheckRecord, FreeRoll, Prepared, Request
from heropoint.campaign.rejudging import helpers_from, with_result
from heropoint.checks.aid import prepare_aid, refuse_repeats
from heropoint.checks.check import Check
from heropoint.checks.prepare import prepare
from heropoint.checks.situation import Situation
from heropoint.checks.spending import shortfall
from heropoint.dice import Source, TypedDice, parse, roll_expression
from heropoint.errors import Error, Forbidden
from heropoint.rules.modifier_text import read_modifier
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
    along_with: bool = False


def usual_audience(character: Character, sheet: Sheet, skill: str) -> Audience:
    return "gm" if character.npc else sheet.subject(skill).rule.audience


def refuse_as_if_no_dc(sheet: Sheet, skill: str, situation: Situation, audience: Audience) -> None:
    """Some skills may be tried only at a low DC. If the DC is secret, being let to try would tell."""
    if rollers_sight(audience) != Sight.ALL:
        prepare(sheet, skill, replace(situation, dc=None))


def call_for(reader: Reader, command: RollCheck | Ask, spend: tuple[str, ...] = ()) -> Prepared:
    """What a command calls for, with any prepared check that it names filled in underneath."""
    situation = command.situation(spend)
    if command.prepared:
        prepared = reader.prepared(command.prepared)
        skill, audience = command.skill or prepared.skill, command.audience or prepared.audience
        return replace(prepared, skill=skill, audience=audience, situation=prepared.situation.plus(situation))
    if command.skill is None:
        raise Error("Name the skill to roll.")
    return Prepared(id="", name="", skill=command.skill, situation=situation, audience=command.audience)


def intend(reader: Reader, command: RollCheck, allies: Sequence[CheckRecord] = ()) -> Intent:
    """Work out what a command would roll, and refuse what its giver may not do."""
    character = reader.active_character(command.character)
    sheet = reader.sheet_of(character)
    request = reader.request(command.request) if command.request else None
    if request:
        if character.id not in request.waiting:
            raise Error(f"That request is not waiting for {character.name}.")
        typed = filter(None, (read_modifier(text, sheet.rules) for text in command.mods))
        if command.dc is not None or command.ability or any(each.to_dc for each in typed):
            reader.require_gm("change what a request asks for")
        part = request.parts[character.id]
        skill, audience, texts = part.skill, part.audience, request.texts
        added = command.situation(command.spend)
        if not reader.viewer.is_gm:
            added = replace(added, mods=tuple(_marked_as_players(text, sheet) for text in added.mods))
        situation = part.situation.plus(added)
        refuse_as_if_no_dc(sheet, skill, situation, audience)
    else:
        call = call_for(reader, command, command.spend)
        skill, situation, texts = call.skill, call.situation, call.texts
        usual = usual_audience(character, sheet, skill)
        audience = usual if concealed(usual) and not reader.viewer.is_gm else call.audience or usual
    if not reader.viewer.is_gm:
        _limit_player(reader, command, audience)
    # Whether a point is taken depends on the die, so the balance would give a concealed roll away.
    if situation.spend and concealed(audience) and not character.npc:
        raise Error("This check is concealed, so no point can be named before the roll. Spend it afterwards.")

    name = sheet.subject(skill).name
    # Aid that vanished would betray a check that nobody may know of.
    waiting = waiting_aid(reader, character, name) if audience != "gm" or character.npc else []
    aid = tuple({each.character: each for each in (*waiting, *allies)}.values())
    check = _cached_check(sheet, name, json.encode(replace(situation, helpers=helpers_from(aid))))
    if check.declared and (problem := shortfall(check.declared, reader.with_points(sheet, character.id))):
        raise Error(problem)
    return Intent(
        character=character, check=check, audience=audience, request=request, texts=texts, aided_by=aid
    )


def _marked_as_players(text: str, sheet: Sheet) -> str:
    """So that a modifier typed into a request cannot pass for a line of the sheet."""
    typed = read_modifier(text, sheet.rules)
    return f"{typed.amount} {typed.type or 'untyped'}: {typed.label} (added by the player)" if typed else text


def waiting_aid(reader: Reader, character: Character, skill: str) -> list[CheckRecord]:
    wanted = skill, reader.settings.evenings_ended
    return [
        each
        for each in reader.children(CheckRecord, character.id)
        if (each.result.skill, each.window) == wanted
    ]


@lru_cache(maxsize=256)
def _cached_check(sheet: Sheet, skill: str, situation: bytes) -> Check:
    """A check is previewed, often many times, before it is rolled."""
    return prepare(sheet, skill, json.decode(situation, type=Situation))


def _limit_player(reader: Reader, command: RollCheck, audience: Audience) -> None:
    if audience == "gm" or command.allies:
        reader.require_gm("roll unseen, or for others")
    for name in command.options:
        option = reader.rules.names["situation"].get(name)
        if option and option.gm_only:
            reader.require_gm(f"set {option.id}")
    if concealed(audience) and command.faces is not None:
        raise Forbidden("This check is blind, so the table rolls it. Leave the real dice out.")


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
        along_with=intent.along_with,
        aided_by=tuple(each.id for each in intent.aided_by),
        texts=intent.texts,
        note=note,
    )
    record = with_result(record, result, check.rules)
    action.enter("check", record)
    return record


def roll_check(action: Action, command: RollCheck) -> CheckRecord:
    intent = intend(action, command)
    with action.rolling(command.faces) as source:
        if allies := [action.active_character(name) for name in command.allies]:
            refuse_repeats([each.name for each in (intent.character, *allies)])
            alike = Situation(ability=command.ability)
            attempts = [
                _aid(action, ally, intent.character, intent.check.subject.name, alike) for ally in allies
            ]
            attempts = [
                replace(each, along_with=True, audience="gm" if each.character.npc else intent.audience)
                for each in attempts
            ]
            intent = intend(action, command, [record_check(action, each, source) for each in attempts])
        return record_check(action, intent, source, command.note)


def aid(action: Action, command: Aid) -> None:
    ally, helped = action.active_character(command.character), action.character(command.helps)
    refuse_repeats([ally.name, helped.name])
    if helped.retired:
        raise Error(f"{helped.name} is retired. Aid someone who is in play.")
    intent = _aid(action, ally, helped, command.skill, Situation())
    skill = intent.check.subject.name
    if any(each.character == ally.id for each in waiting_aid(action, helped, skill)):
        raise Error(f"{ally.name} has already rolled to aid {helped.name}'s next {skill}.")
    with action.rolling(command.faces) as source:
        record_check(action, intent, source)


def _aid(action: Action, ally: Character, helped: Character, skill: str, situation: Situation) -> Intent:
    # The helped check will show how the aid went, so only the roll of the GM's own can be kept back.
    check = prepare_aid(action.sheet_of(ally), skill, situation)
    return Intent(character=ally, check=check, audience="gm" if ally.npc else "open", helps=helped.id)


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
