"""One action under way: it makes entries, and keeps everything that follows from them in step."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from heropoint.campaign.audiences import Viewer
from heropoint.campaign.reading import Reader, snapshot_of
from heropoint.campaign.records import (
    Balance,
    Change,
    Character,
    CheckRecord,
    DiceOrigin,
    Document,
    Entry,
    Grant,
    LedgerLine,
    Record,
    Request,
    State,
    balance_id,
)
from heropoint.campaign.rejudging import with_answers
from heropoint.checks.spending import amount_of
from heropoint.dice import SYSTEM_DICE, Source, TypedDice
from heropoint.errors import Error, Forbidden


class Overdrawn(Error):
    """An entry would leave a character with fewer than no points."""

    def __init__(self, message: str, character: str) -> None:
        super().__init__(message)
        self.character = character


class Action(Reader):
    """Everything here happens in one transaction, so raising an `Error` takes all of it back."""

    def __init__(
        self, state: State, actor: Viewer, time: str, dice: Source, draw_id: Callable[[], str]
    ) -> None:
        super().__init__(state, actor)
        self.time = time
        self.dice = dice
        self.entries: list[Entry] = []
        self._draw_id = draw_id
        self._changes: list[Change] = []

    def new_id(self) -> str:
        while self.state.entry(entry_id := self._draw_id()):
            pass
        return entry_id

    @contextmanager
    def rolling(self, faces: Sequence[int] | None) -> Iterator[Source]:
        """Real dice if there are `faces`, all of which must be used, or else the table's."""
        if faces is not None and not (self.viewer.is_gm or self.settings.real_dice):
            raise Forbidden("This table does not take real dice from players. Roll here, or ask the GM.")
        source = self.dice if faces is None else TypedDice(faces)
        yield source
        source.finish()

    def origin_of(self, source: Source) -> DiceOrigin:
        return "fair" if source is SYSTEM_DICE else "typed" if isinstance(source, TypedDice) else "seeded"

    def keep_snapshot(self, document: Document) -> str:
        snapshot = snapshot_of(document)
        if not self.state.has(snapshot.id):
            self._put(snapshot, derived=True)
        return snapshot.id

    def enter(
        self,
        kind: str,
        subject: Record,
        *others: Record,
        text: str = "",
        secret: str = "",
        entry_id: str | None = None,
        original: str | None = None,
        restores: bool = False,
    ) -> Entry:
        """Make an entry that writes these records. One that creates its subject shares its id."""
        entry_id = entry_id or (self.new_id() if self.state.has(subject.id) else subject.id)
        written = [self._put(record) for record in (subject, *others)]
        for change in written:
            self._move_points(change, entry_id)
            self._claim_aid(change.after)
        for request_id in {each.after.request: 0 for each in written if isinstance(each.after, CheckRecord)}:
            if request_id:
                self._put(with_answers(self, self.get(Request, request_id)), derived=True)
        entry = Entry(
            id=entry_id,
            time=self.time,
            evening=self.settings.evening,
            actor=self.viewer.character,
            kind=kind,
            subject=subject.id,
            text=text,
            secret=secret,
            original=original,
            restores=restores,
        )
        self.state.append(entry, self._changes)
        self._changes = []
        self.entries.append(entry)
        return entry

    def _put(self, record: Record, derived: bool = False) -> Change:
        change = Change(record, self.state.get(record.id), derived)
        if change.before != record:
            self.state.put(record)
            self._changes.append(change)
        return change

    def _claim_aid(self, record: Record) -> None:
        for aid_id in record.aided_by if isinstance(record, CheckRecord) else ():
            aid = self.get(CheckRecord, aid_id)
            if aid.used_by in (None, record.id):
                self._put(replace(aid, used_by=None if record.struck else record.id), derived=True)

    def _move_points(self, change: Change, entry_id: str) -> None:
        """The only place where a balance changes: by what its checks and grants now come to."""
        record = change.after
        if not isinstance(record, CheckRecord | Grant):
            return
        moved = Counter(_points_of(record))
        moved.subtract(_points_of(change.before))
        for resource, amount in moved.items():
            if not amount:
                continue
            amounts = self.balance(record.character)
            has = amounts.get(resource, 0)
            if has + amount < 0:
                name = self.get(Character, record.character).name
                problem = f"{name} has {amount_of(resource, has, self.rules)}, and this takes {-amount}."
                raise Overdrawn(f"{problem} The GM can award a point, or undo a spend.", record.character)
            line = LedgerLine(
                id=f"{entry_id}:{len(self._changes)}",
                character=record.character,
                resource=resource,
                change=amount,
                entry=entry_id,
                source=record.id,
            )
            self._put(line, derived=True)
            self._put(
                Balance(id=balance_id(record.character), amounts=amounts | {resource: has + amount}),
                derived=True,
            )


def _points_of(record: Record | None) -> dict[str, int]:
    return record.points if isinstance(record, CheckRecord | Grant) and not record.struck else {}
