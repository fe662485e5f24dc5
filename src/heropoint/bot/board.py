"""Which message shows which entry, and what must be posted, edited or removed to keep them true."""

from collections.abc import Iterable
from hashlib import blake2s

from msgspec import Struct, json

from heropoint.bot.cards import entry_card, visible
from heropoint.bot.seating import Seating
from heropoint.bot.text import Card
from heropoint.campaign.audiences import SPECTATOR, Viewer
from heropoint.campaign.view import View
from heropoint.campaign.views import EntryView
from heropoint.table import Table

_PROGRESS = "discord:progress"
# An entry can change others without naming them, as amended aid does, so the latest few are looked at again.
_WATCHED = 50


class Place(Struct, frozen=True):
    """The channel, which sees as a spectator, or else one player's direct messages."""

    id: int
    viewer: Viewer = SPECTATOR

    @property
    def direct(self) -> bool:
        return self.viewer != SPECTATOR


class Progress(Struct, frozen=True):
    cursor: str
    watched: tuple[str, ...] = ()
    # The channel never hears that a reveal is undone, so all that one showed is watched for good.
    revealed: tuple[str, ...] = ()


class Shown(Struct, frozen=True):
    message: int
    digest: str


class Change(Struct, frozen=True):
    """Make an entry's `message` show this `card`, or remove it if there is none."""

    place: Place
    entry: str
    card: Card | None
    message: int | None
    # The entry that calls for a new message, if there is none to edit.
    cause: str | None

    @property
    def nonce(self) -> str:
        """Discord drops a repeat of this for some minutes, which covers a crash between a post and its record."""
        return _digest([self.place.id, self.entry, self.cause])


class Board:
    def __init__(self, table: Table, seating: Seating) -> None:
        self._table = table
        self._seating = seating

    def tie(self, channel: int) -> list[Change]:
        """Start from now, and give the requests that are still open."""
        if self._progress() is None:
            self.advance(Progress(self._table.latest()))
        self._seating.tie(channel)
        return self._changes(
            Place(channel), {each.id: each.id for each in self._table.view(SPECTATOR).requests()}
        )

    def news(self) -> tuple[list[Change], Progress] | None:
        """What the next few entries call for, and the progress to record once that is done."""
        progress = self._progress()
        if progress is None or progress.cursor == self._table.latest() or not (places := self._places()):
            return None
        channel, *players = places
        entries, cursor = self._table.news(SPECTATOR, progress.cursor)
        changes = self._changes(channel, _touched(entries))
        for player in players:
            changes += self._changes(player, self._secret_requests(player.viewer, progress.cursor))
        watched = dict.fromkeys(reversed([*progress.watched, *(change.entry for change in changes)]))
        return changes, Progress(
            cursor,
            tuple(watched)[:_WATCHED][::-1],
            _revealed(progress.revealed, entries, self._table.view(SPECTATOR)),
        )

    def stale(self) -> list[Change]:
        progress = self._progress()
        watched = dict.fromkeys((*progress.watched, *progress.revealed) if progress else ())
        return [change for place in self._places() for change in self._changes(place, watched)]

    def advance(self, progress: Progress) -> None:
        self._table.access.remember(_PROGRESS, json.encode(progress).decode())

    def record(self, change: Change, message: int | None) -> None:
        shown = json.encode(Shown(message, _digest(change.card))).decode() if message else ""
        self._table.access.remember(_name(change.place, change.entry), shown)

    def _progress(self) -> Progress | None:
        kept = self._table.access.recall(_PROGRESS)
        return json.decode(kept, type=Progress) if kept else None

    def _places(self) -> list[Place]:
        channel = self._seating.channel()
        return (
            [Place(channel), *(Place(*seat) for seat in self._seating.players().items())] if channel else []
        )

    def _secret_requests(self, player: Viewer, cursor: str) -> dict[str, str | None]:
        """The channel may not know of a private or blind request, so it goes to those who are asked."""
        public = self._table.view(SPECTATOR)
        return {
            request.id: entry.id if request.yours and not visible(public, request.id) else None
            for entry in self._table.news(player, cursor)[0]
            if (request := entry.request)
        }

    def _changes(self, place: Place, causes: dict[str, str | None]) -> list[Change]:
        view, changes = self._table.view(place.viewer), []
        for entry_id, cause in causes.items():
            kept = self._table.access.recall(_name(place, entry_id))
            shown = json.decode(kept, type=Shown) if kept else None
            if shown is None and cause is None:
                continue
            entry = visible(view, entry_id)
            card = entry_card(view, entry) if entry else None
            # An edit that changed nothing would still be marked, and betray what the GM did in secret.
            if shown.digest != _digest(card) if shown else card:
                changes.append(Change(place, entry_id, card, shown.message if shown else None, cause))
        return changes


def _touched(entries: Iterable[EntryView]) -> dict[str, str | None]:
    """The entries whose messages these bear on, each with the cause for a new message, if it may have one."""
    causes: dict[str, str | None] = {}

    def touch(entry_id: str | None, cause: str | None) -> None:
        if entry_id:
            causes[entry_id] = causes.get(entry_id) or cause

    for entry in entries:
        request, revealed = entry.request, entry.id if entry.kind == "reveal" else None
        # An answer shows in its request's message.
        touch(request.id if request and entry.check else entry.id, entry.id)
        touch(entry.original, None)
        touch(entry.about.id if entry.about else None, None if request else revealed)
        if request:
            touch(request.id, revealed)
            for part in request.parts:
                touch(part.check.id if part.check else None, None)
    return causes


def _revealed(known: Iterable[str], entries: Iterable[EntryView], view: View) -> tuple[str, ...]:
    """Reveals, what they showed, and the later entries that quote it."""
    revealed = set(known)
    for entry in entries:
        touched = _touched([entry])
        # A reveal that was undone before the channel heard of it first shows when it is restored.
        first = visible(view, entry.original) if entry.original else entry
        if (first and first.kind == "reveal") or not revealed.isdisjoint(touched):
            revealed.update(touched)
    return tuple(sorted(revealed))


def _name(place: Place, entry_id: str) -> str:
    return f"discord:message:{place.id}:{entry_id}"


def _digest(value: object) -> str:
    return blake2s(json.encode(value), digest_size=12).hexdigest()
