"""Records and entries to views. This is the one way out of a campaign for anything that was rolled."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from heropoint.campaign.audiences import UNSEEN, Sight, sight
from heropoint.campaign.reading import Reader
from heropoint.campaign.records import Character, CheckRecord, Entry, FreeRoll, Record, Request
from heropoint.campaign.results import why_not
from heropoint.campaign.views import (
    CheckView,
    Concealed,
    EntryView,
    FullCheck,
    PartView,
    RequestView,
    SeenCheck,
    SeenRoll,
)
from heropoint.checks.results import Outcome, grade_words, heading
from heropoint.names import listed
from heropoint.rules.ruleset import RuleSet

THE_GM = "The GM"


def name_of(reader: Reader, character_id: str | None) -> str:
    if character_id is None:
        return THE_GM
    character = reader.get(Character, character_id)
    return UNSEEN.capitalize() if character.npc and not reader.viewer.is_gm else character.name


def show_check(reader: Reader, record: CheckRecord) -> CheckView | None:
    seen = sight(reader.viewer, record.audience, record.character)
    if seen == Sight.NOTHING:
        return None
    if seen == Sight.THAT_IT_HAPPENED:
        return Concealed(id=record.id, character=name_of(reader, record.character), struck=record.struck)

    result, rules = record.result, reader.rules_at(record.rules)
    choices = _open_choices(reader, record, rules, seen)
    fields: dict[str, Any] = {name: getattr(result, name) for name in Outcome.__struct_fields__}
    fields |= {
        "id": record.id,
        "struck": record.struck,
        "audience": record.audience,
        "origin": record.origin,
        "asked": record.asked,
        "awaiting_gm": record.awaiting_gm,
        "helps": record.helps and name_of(reader, record.helps),
        "text": _text_for(result.grade, record.texts, rules),
        "note": record.note,
        "choices": choices,
        "labels": {name: rules.choices[name].label for name in choices},
    }
    if seen == Sight.ALL:
        return FullCheck(**fields, dc=result.dc, dc_reason=result.dc_reason)
    fields["notes"] = tuple(note for note in result.notes if not note.about_dc)
    return SeenCheck(**fields)


def _open_choices(reader: Reader, record: CheckRecord, rules: RuleSet, seen: Sight) -> tuple[str, ...]:
    if record.struck or not record.result.choices or not reader.viewer.controls(record.character):
        return ()
    balance = reader.balance(record.character)
    return tuple(
        choice.id
        for choice in map(rules.choices.__getitem__, record.result.choices)
        if not why_not(reader, record, choice)
        and balance.get(choice.resource or "", 0) + choice.change >= 0
        and (reader.viewer.is_gm or choice.id != record.awaiting_gm)
        and (seen == Sight.ALL or rules.dc_facts.isdisjoint({**choice.when.written, **choice.offer.written}))
    )


def _text_for(grade: str | None, texts: dict[str, str], rules: RuleSet) -> str:
    """A grade with no text of its own takes that of the plain pass or failure."""
    if grade is None or not texts:
        return ""
    plain = (
        each.id for each in rules.scale.values() if each.passed == rules.scale[grade].passed and not each.tone
    )
    return texts.get(grade) or texts.get(next(plain, ""), "")


def show_roll(reader: Reader, record: FreeRoll) -> SeenRoll | Concealed:
    if sight(reader.viewer, record.audience, record.character) < Sight.ALL_BUT_THE_DC:
        return Concealed(id=record.id, character=name_of(reader, record.character), struck=record.struck)
    return SeenRoll(
        id=record.id,
        character=reader.get(Character, record.character).name if record.character else THE_GM,
        struck=record.struck,
        breakdown=record.breakdown,
        total=record.total,
        dice=record.dice,
        audience=record.audience,
        origin=record.origin,
        note=record.note,
    )


def show_request(reader: Reader, request: Request) -> RequestView:
    parts = {character: _show_part(reader, request, character) for character in request.parts}
    lead = next(iter(parts))
    if request.opposed:
        shown = [
            _with_verdict(reader, request, parts[lead], character, part)
            if character != lead
            else part or _unseen()
            for character, part in parts.items()
        ]
        # Unseen opponents are told as one, the most successful, so that their number stays secret.
        unseen = sorted((part for part in shown[1:] if part.character == UNSEEN), key=_success_of_lead)
        shown = [shown[0], *(part for part in shown[1:] if part.character != UNSEEN), *unseen[:1]]
        opponents = dict.fromkeys(_possessive(part) for part in shown[1:])
        title = f"{_possessive(shown[0])} against {listed(opponents, 'and')}"
        summary = " ".join(part.verdict for part in shown if part.verdict)
    else:
        shown = [part for part in parts.values() if part]
        title = listed(dict.fromkeys(part.skill for part in shown), "or") + _dc_words(reader, request)
        graded = [part.check for part in shown if isinstance(part.check, SeenCheck) and part.check.grade]
        summary = (
            f"{sum(bool(each.passed) for each in graded)} of {len(graded)} passed." if len(graded) > 1 else ""
        )
    if waiting := [part.character for part in shown if part.waiting]:
        summary = f"{summary} Waiting for {listed(waiting, 'and')}.".strip()
    return RequestView(
        id=request.id,
        struck=request.struck,
        heading=title,
        prompt=request.prompt,
        audience=request.audience,
        opposed=request.opposed,
        parts=tuple(shown),
        summary=summary,
        yours=reader.viewer.character in request.waiting and not request.struck,
    )


def _show_part(reader: Reader, request: Request, character: str) -> PartView | None:
    part = request.parts[character]
    answer = request.answers.get(character)
    check = show_check(reader, reader.get(CheckRecord, answer)) if answer else None
    if check is None and sight(reader.viewer, part.audience, character) == Sight.NOTHING:
        return None
    name = reader.get(Character, character).name
    return PartView(character=name, skill=part.skill, waiting=character in request.waiting, check=check)


def _success_of_lead(part: PartView) -> int:
    return {False: 0, None: 1, True: 2}[part.prevails]


def _unseen() -> PartView:
    return PartView(character=UNSEEN, skill="", waiting=False)


def _possessive(part: PartView) -> str:
    return f"{part.character}'s {part.skill}" if part.skill else part.character


def _with_verdict(
    reader: Reader, request: Request, lead: PartView | None, character: str, part: PartView | None
) -> PartView:
    """Who prevails, unless a concealed roll would show through it. Why, only if both rolls can be seen."""
    standoff, shown = request.standoffs.get(character), part or _unseen()
    checks = [side.check for side in (lead, part) if side]
    if standoff is None or not checks or not all(isinstance(check, SeenCheck) for check in checks):
        return shown
    first = (lead or _unseen()).character
    if standoff.winner is None:
        verdict = f"{first} and {shown.character} tie: roll again."
    else:
        winner, loser = (first, shown.character)[:: 1 if standoff.winner == "first" else -1]
        reason = standoff.reason if len(checks) == 2 else grade_words(standoff.grade or "") if lead else ""
        verdict = f"{winner} prevails over {loser}{reason and ': '}{reason}."
    prevails = None if standoff.winner is None else standoff.winner == "first"
    return replace(shown, prevails=prevails, verdict=verdict[0].upper() + verdict[1:])


def _dc_words(reader: Reader, request: Request) -> str:
    for character, part in request.parts.items():
        if part.dc is not None and sight(reader.viewer, part.audience, character) == Sight.ALL:
            return f", DC {part.dc}"
    return ""


def show_entries(reader: Reader, entries: Iterable[Entry]) -> Iterator[EntryView]:
    """Those that the viewer may see. Answers to one request share its view, which grows with their number."""
    request_view = lru_cache(maxsize=8)(partial(_request_if_seen, reader))
    return (_show_entry(reader, entry, request_view) for entry in entries if reader.may_see(entry))


def _request_if_seen(reader: Reader, request_id: str) -> RequestView | None:
    request = reader.get(Request, request_id)
    return show_request(reader, request) if reader.may_see_request(request) else None


def _show_entry(reader: Reader, entry: Entry, view_of: Callable[[str], RequestView | None]) -> EntryView:
    record = reader.state.get(entry.subject)
    shown = _show_record(reader, record)
    made_it = entry.id == entry.subject
    request_id = (
        record.request
        if isinstance(record, CheckRecord)
        else entry.subject
        if isinstance(record, Request)
        else None
    )
    request_view = view_of(request_id) if request_id else None

    original = (entry.original and reader.state.entry(entry.original)) or entry
    text = _text(reader, original, record, shown, request_view)
    return EntryView(
        id=entry.id,
        time=entry.time,
        evening=entry.evening,
        kind=entry.kind,
        by=name_of(reader, entry.actor),
        text=f"{'Restored' if entry.restores else 'Undone'}: {text}" if entry.original else text,
        struck=reader.is_undone(entry.id) or bool(shown and shown.struck and not entry.original),
        check=shown
        if made_it and isinstance(record, CheckRecord) and not isinstance(shown, SeenRoll)
        else None,
        roll=shown if made_it and isinstance(record, FreeRoll) and not isinstance(shown, SeenCheck) else None,
        about=None if made_it else shown,
        request=request_view,
        original=entry.original,
    )


def _show_record(reader: Reader, record: Record | None) -> CheckView | SeenRoll | None:
    if isinstance(record, CheckRecord):
        return show_check(reader, record)
    return show_roll(reader, record) if isinstance(record, FreeRoll) else None


def _text(
    reader: Reader,
    entry: Entry,
    record: Record | None,
    shown: CheckView | SeenRoll | None,
    request: RequestView | None,
) -> str:
    if entry.text:
        text = entry.text
    elif isinstance(shown, Concealed):
        text = f"{shown.character} makes a {entry.kind} in secret."
    elif isinstance(shown, SeenCheck):
        text = f"{heading(shown)}: {shown.working}" + (
            f", {grade_words(shown.grade)}." if shown.grade else "."
        )
    elif isinstance(shown, SeenRoll):
        text = f"{shown.character} rolls {shown.breakdown}"
    else:
        assert request is not None
        text = (
            f"{request.heading[0].upper()}{request.heading[1:]}."
            if request.opposed
            else f"The GM asks for {request.heading}."
        )
    knows_dc = isinstance(shown, FullCheck) or reader.viewer.is_gm
    return f"{text} {entry.secret}" if entry.secret and knows_dc else text
