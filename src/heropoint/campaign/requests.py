"""The GM calls for checks: of a group, opposed, or prepared ahead."""

from msgspec.structs import replace

from heropoint.campaign.action import Action
from heropoint.campaign.commands import (
    Ask,
    CloseRequest,
    Discard,
    Oppose,
    Prepare,
    RollCheck,
    RollForAbsent,
    Side,
)
from heropoint.campaign.records import Character, Part, Prepared, Request
from heropoint.campaign.rolls import intend, record_check, refuse_as_if_no_dc, usual_audience
from heropoint.checks.opposed import Contest
from heropoint.checks.prepare import anyone, prepare
from heropoint.checks.situation import Situation
from heropoint.dice import Source, TypedDice
from heropoint.errors import Error
from heropoint.names import key
from heropoint.rules.rows import Audience

MAX_OPEN = 200


def ask(action: Action, command: Ask) -> None:
    skill, situation, audience = command.skill, command.situation(), command.audience
    prompt, texts = command.prompt, {}
    if command.prepared:
        prepared = action.prepared(command.prepared)
        skill, audience = skill or prepared.skill, audience or prepared.audience
        situation, prompt, texts = (
            prepared.situation.plus(situation),
            prompt or prepared.prompt,
            prepared.texts,
        )
    if skill is None:
        raise Error("Name the skill to ask for, or a prepared check.")

    named = [action.active_character(name) for name in command.characters]
    party = [each for each in action.characters() if not (each.npc or each.retired or each.unplaced)]
    parts, unable = {}, []
    for character in named or party:
        try:
            parts[character.id] = _part(action, character, skill, situation, audience)
        except Error as error:
            if named:
                raise
            unable.append(error)
    if not parts:
        raise unable[0] if unable else Error("There is nobody to ask. Add a player character first.")
    secret = " ".join(str(error).split(". ")[0] + "." for error in unable)
    request = _open(action, parts, audience or "open", prompt=prompt, texts=texts, secret=secret)
    if command.roll:
        roll_for_absent(action, RollForAbsent(id=request.id))


def _part(
    action: Action, character: Character, skill: str, situation: Situation, audience: Audience | None
) -> Part:
    sheet = action.sheet_of(character)
    if audience is None or (character.npc and audience != "open"):
        audience = usual_audience(character, sheet, skill)
    check = prepare(sheet, skill, situation)
    refuse_as_if_no_dc(sheet, skill, situation, audience)
    return Part(check.subject.name, situation, audience, check.dc)


def _open(
    action: Action,
    parts: dict[str, Part],
    audience: Audience,
    *,
    opposed: bool = False,
    prompt: str = "",
    texts: dict[str, str] | None = None,
    secret: str = "",
) -> Request:
    if len(action.state.shelf("requests")) >= MAX_OPEN:
        raise Error(
            f"There are {MAX_OPEN} open requests, which is the limit. Close some, or end the evening."
        )
    # A request is no more public than its parts: a blind skill stays blind, and the GM's own stay unseen.
    audiences = {part.audience for part in parts.values()}
    request = Request(
        id=action.new_id(),
        parts=parts,
        audience=audiences.pop() if len(audiences) == 1 else audience,
        opposed=opposed,
        prompt=prompt,
        texts=texts or {},
    )
    action.enter("oppose" if opposed else "ask", request, secret=secret)
    return request


def oppose(action: Action, command: Oppose) -> None:
    sides = {action.active_character(side.character).id: side for side in (command.actor, *command.opponents)}
    if len(sides) <= len(command.opponents):
        raise Error("A character takes one side of an opposed check, once. Name each of them once.")
    with action.rolling(command.faces) as source:
        while sides:
            request = _oppose_once(action, sides, command, source)
            tied = [character for character, standoff in request.standoffs.items() if standoff.winner is None]
            ran_out = isinstance(source, TypedDice) and source.exhausted
            lead = next(iter(sides))
            again = [each for each in tied if _contest(action, request, each).again().odds() is not None]
            if not again or ran_out or request.waiting:
                break
            sides = {character: replace(sides[character], spend=()) for character in (lead, *again)}


def _oppose_once(action: Action, sides: dict[str, Side], command: Oppose, source: Source) -> Request:
    characters = [action.get(Character, character) for character in sides]
    parts = {
        character.id: _part(
            action,
            character,
            side.skill,
            side.situation(),
            command.audience,
        )
        for character, side in zip(characters, sides.values(), strict=True)
    }
    request = _open(action, parts, command.audience or "open", opposed=True)
    for opponent in list(parts)[1:]:
        _contest(action, request, opponent)  # refuse now what could not be decided later
    for character in characters:
        if command.roll or command.faces is not None or character.npc:
            _roll_for(action, request, character.id, source)
    return action.get(Request, request.id)


def _contest(action: Action, request: Request, opponent: str) -> Contest:
    first, second = (
        prepare(
            action.sheet_of(action.get(Character, each)),
            request.parts[each].skill,
            request.parts[each].situation,
        )
        for each in (next(iter(request.parts)), opponent)
    )
    return Contest(first, second)


def _roll_for(action: Action, request: Request, character: str, source: Source) -> None:
    record_check(action, intend(action, RollCheck(character=character, request=request.id)), source)


def _waiting_request(action: Action, entry_id: str) -> Request:
    request = action.request(entry_id)
    if not request.waiting:
        raise Error(f"Request {request.id} is not waiting for anyone.")
    return request


def roll_for_absent(action: Action, command: RollForAbsent) -> None:
    request = _waiting_request(action, command.id)
    with action.rolling(command.faces) as source:
        for character in request.waiting:
            _roll_for(action, request, character, source)


def close_request(action: Action, command: CloseRequest) -> None:
    action.enter(
        "close", replace(_waiting_request(action, command.id), closed=True), text="The GM stops waiting."
    )


def prepare_ahead(action: Action, command: Prepare) -> None:
    rules = action.rules
    if not key(command.name):
        raise Error("The name is blank. Give the prepared check one.")
    sheets = [anyone(rules), *map(action.sheet_of, action.characters())]
    own = next((sheet for sheet in sheets if key(command.skill) in map(key, sheet.skills)), sheets[0])
    check = prepare(own, command.skill, command.situation())
    others = action.shelf(Prepared, "prepared")
    old = next((each for each in others if key(each.name) == key(command.name)), None)
    if old is None and len(others) >= MAX_OPEN:
        raise Error(f"There are {MAX_OPEN} prepared checks, which is the limit. Discard some.")
    prepared = Prepared(
        id=old.id if old else action.new_id(),
        name=command.name,
        skill=check.subject.name,
        situation=command.situation(),
        audience=command.audience,
        prompt=command.prompt,
        texts={rules.names["scale"].find(grade).id: text for grade, text in command.texts.items() if text},
    )
    action.enter(
        "prepare", prepared, text=f"{'Replaced' if old else 'Prepared'}: {prepared.name} ({prepared.skill})."
    )


def discard(action: Action, command: Discard) -> None:
    prepared = action.prepared(command.name)
    action.enter("discard", replace(prepared, discarded=True), text=f"Discarded: {prepared.name}.")
