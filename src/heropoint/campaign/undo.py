"""Undo: one more entry, which reverses just the fields that its target changed."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from heropoint.campaign.action import Action, Overdrawn
from heropoint.campaign.characters import refuse_twin
from heropoint.campaign.commands import Undo
from heropoint.campaign.records import (
    Change,
    Character,
    CheckRecord,
    Entry,
    LedgerLine,
    Record,
    Request,
    Settings,
    Stored,
    Undoing,
    balance_id,
    undone_key,
)
from heropoint.campaign.settings import refuse_unfit_sheets
from heropoint.errors import Error

# Fields that only make sense together, so that a later change to one stands in the way of all.
_TOGETHER = [("situation", "result", "points", "reward_open", "awaiting_gm"), ("evening", "status")]
_MISSING = msgspec.UNSET


class _Conflict(Exception):
    """Something later changed the same field."""


def undo(action: Action, command: Undo) -> None:
    target = action.entry(command.id)
    if target.kind == "new":
        raise Error("The start of the campaign cannot be undone. Delete the file to be rid of it.")
    if undoings := action.children(Undoing, undone_key(target.id)):
        raise Error(f"Entry {target.id} is undone already. To bring it back, undo {undoings[0].id}.")

    reverted: dict[str, Record] = {}
    for change in reversed(action.state.changes(target.id)):
        if not change.derived:
            current = reverted.get(change.after.id) or action.state.get(change.after.id)
            assert current is not None
            try:
                reverted[current.id] = _reverted(current, change)
            except _Conflict:
                raise _in_the_way(action, target, _changes_same(action, change)) from None
    for record in list(reverted.values()):
        reverted |= {
            each.id: replace(each, struck=True)
            for each in _goes_with(action, record)
            if each.id not in reverted
        }
    _refuse_broken_links(action, target, reverted)

    entry_id = action.new_id()
    subject = reverted.pop(target.subject, None) or action.state.get(target.subject)
    assert subject is not None
    records = [subject, *reverted.values(), Undoing(id=entry_id, target=target.id)]
    restores = target.original is not None and not target.restores
    try:
        action.enter(
            "undo", *records, entry_id=entry_id, original=target.original or target.id, restores=restores
        )
    except Overdrawn as overdrawn:
        raise _spent_since(action, target, overdrawn.character) from None
    for record in records:
        if isinstance(record, Character) and not record.struck:
            refuse_twin(action, record.name, record.id)
    if any(isinstance(record, Character | Settings) for record in records):
        refuse_unfit_sheets(action, action.rules)


def _goes_with(action: Action, record: Record) -> list[CheckRecord]:
    """An opposed check is one event with its rolls, and an aided check with the aid rolled for it."""
    if isinstance(record, Request) and record.opposed and record.struck:
        return action.children(CheckRecord, record.id)
    if isinstance(record, CheckRecord) and record.struck:
        return [aid for aid in (action.get(CheckRecord, each) for each in record.aided_by) if aid.along_with]
    return []


def _reverted(current: Record, change: Change) -> Record:
    before = change.before or replace(change.after, struck=True)
    was, became, now = asdict(before), asdict(change.after), asdict(current)
    for fields in _TOGETHER:
        old, new, present = ([each.get(field) for field in fields] for each in (was, became, now))
        if old != new and present != new:
            raise _Conflict
    return replace(current, **_reverse(was, became, now))


def _reverse(was: Any, became: Any, now: Any) -> Any:
    """`now`, less the step from `was` to `became`."""
    if was == became:
        return now
    if now == became:
        return was
    tables: list[Any] = [{} if each is _MISSING else each for each in (was, became, now)]
    if not all(isinstance(table, dict) for table in tables):
        raise _Conflict
    fields = {
        name: _reverse(*(table.get(name, _MISSING) for table in tables))
        for name in {**tables[0], **tables[1], **tables[2]}
    }
    return {name: value for name, value in fields.items() if value is not _MISSING}


def _changes_same(action: Action, change: Change) -> Callable[[Entry], bool]:
    def blocks(entry: Entry) -> bool:
        for later in action.state.changes(entry.id):
            if later.after.id == change.after.id and later.before is not None:
                try:
                    _reverted(later.before, change)
                except _Conflict:
                    continue
                return True
        return False

    return blocks


def _refuse_broken_links(action: Action, target: Entry, reverted: dict[str, Record]) -> None:
    def stands(record: Stored) -> bool:
        return not reverted.get(record.id, record).struck

    blocker: Stored | None
    for record in reverted.values():
        if record.struck == action.get(Stored, record.id).struck:
            continue
        if record.struck:
            blocker = next(filter(stands, _dependants(action, record)), None)
        else:
            needed = (action.get(Stored, each) for each in record.needs if each)
            blocker = next((each for each in needed if not stands(each)), None)
            if blocker:
                raise Error(
                    f"Cannot undo {target.id}: it needs entry {blocker.id}, which is undone. Restore that first."
                )
            blocker = next(filter(stands, _rivals(action, record)), None)
        if blocker:
            raise _in_the_way(action, target, _made(blocker))


def _made(record: Stored) -> Callable[[Entry], bool]:
    return lambda entry: entry.id == record.id


def _dependants(action: Action, record: Record) -> Iterator[Record]:
    if isinstance(record, Character):
        yield from (each for each in action.state.newer_than(record.id) if record.id in each.needs)
    if isinstance(record, Request | Character):
        yield from action.state.children(record.id)
    if isinstance(record, CheckRecord) and record.used_by:
        yield action.get(CheckRecord, record.used_by)


def _rivals(action: Action, record: Record) -> Iterator[CheckRecord]:
    """Since this check was undone, another may have answered its request or used its aid."""
    if not isinstance(record, CheckRecord):
        return
    if record.request:
        yield from (
            each
            for each in action.children(CheckRecord, record.request)
            if each.character == record.character
        )
    aid = [action.get(CheckRecord, each) for each in record.aided_by]
    yield from (action.get(CheckRecord, each.used_by) for each in aid if each.used_by)
    if [bool(each.result.passed) for each in aid] != [helper.passed for helper in record.situation.helpers]:
        raise Error(f"The aid for entry {record.id} has changed since it was undone. Roll the check again.")


def _spent_since(action: Action, target: Entry, character: str) -> Error:
    lines = action.children(LedgerLine, balance_id(character))
    spends = {line.entry for line in lines if line.change < 0 and not action.get(Stored, line.source).struck}
    return _in_the_way(action, target, lambda entry: entry.id in spends, "its points were spent by")


def _in_the_way(
    action: Action, target: Entry, blocks: Callable[[Entry], bool], how: str = "in its way is"
) -> Error:
    later = action.state.entries(after=target.id, newest_first=True)
    entry = next((each for each in later if blocks(each) and not action.is_undone(each.id)), None)
    if entry is None:
        return Error(f"Cannot undo {target.id}: later entries depend on it. Undo those first.")
    about = f" on {entry.subject}" if entry.kind in ("choose", "amend") else ""
    what = entry.text.rstrip(".") if entry.text and not entry.original else entry.kind
    return Error(f"Cannot undo {target.id}: {how} entry {entry.id}{about} ({what}). Undo that first.")
