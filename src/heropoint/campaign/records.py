"""What a campaign stores. These types are the file format, so a change here needs a migration.

An entry says what happened, and holds each record that it changed, before and after. The records
are the present state, and replaying the entries gives them again.
"""

from collections.abc import Iterator
from typing import Any, Literal, Protocol

from msgspec import Struct

from heropoint.campaign.audiences import concealed
from heropoint.checks.results import Result
from heropoint.checks.situation import Situation
from heropoint.dice import RolledDie
from heropoint.rules.rows import Audience

Document = dict[str, Any]
# "characters", "requests", "prepared", "approvals", or one character's `rewards_shelf`.
Shelf = str
DiceOrigin = Literal["fair", "typed", "seeded"]
GainKind = Literal["level", "skill", "feat", "power", "nothing"]

SETTINGS_ID = "settings"


class Stored(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    id: str
    # Nothing is deleted. Undoing what made a record strikes it.
    struck: bool = False

    @property
    def parent(self) -> str | None:
        """The key under which `State.children` finds it."""
        return None

    @property
    def shelf(self) -> Shelf | None:
        """The short list that it is on, if any."""
        return None

    @property
    def needs(self) -> tuple[str | None, ...]:
        """The records that may not be struck while this one stands."""
        return ()


class Settings(Stored, frozen=True, kw_only=True):
    name: str
    rules: str
    evening: int = 1
    status: Literal["new", "on", "over"] = "new"
    real_dice: bool = False

    @property
    def evenings_ended(self) -> int:
        return self.evening - (self.status != "over")


class Snapshot(Stored, frozen=True, kw_only=True):
    """A sheet or a rule set as it once stood. Its id is a hash of the document."""

    document: Document


class Learning(Struct, frozen=True):
    """A skill in training. None is left to the GM's word."""

    becomes: str | None
    days_left: int | None


class OpenGain(Struct, frozen=True):
    """A roll on the experience table that is waiting for someone's choice."""

    prompt: str
    kinds: tuple[GainKind, ...]
    by_gm: bool = False
    cross_training: bool = False
    field_of: str | None = None


class Character(Stored, frozen=True, kw_only=True):
    sheet: Document
    npc: bool = False
    retired: bool = False
    # Rolled ability scores, until the character is finished.
    unplaced: tuple[int, ...] = ()
    learning: dict[str, Learning] = {}
    open_gain: OpenGain | None = None
    advanced_for: int = 0

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def in_play(self) -> bool:
        return not (self.retired or self.unplaced)

    @property
    def in_party(self) -> bool:
        return self.in_play and not self.npc

    @property
    def shelf(self) -> Shelf:
        return "characters"


class CheckRecord(Stored, frozen=True, kw_only=True):
    character: str
    # Snapshots, so that it is always judged again as it first was.
    sheet: str
    rules: str
    situation: Situation
    result: Result
    audience: Audience
    origin: DiceOrigin = "fair"
    asked: bool = True
    # How many evenings had ended when its player could first see it. They may spend until the next does.
    window: int = 0
    points: dict[str, int] = {}
    reward_open: bool = False
    # A reward that the player chose on a check that nobody asked for.
    awaiting_gm: str | None = None
    request: str | None = None
    # Aid `helps` a character. It waits for their next check, unless it was rolled `along_with` one.
    helps: str | None = None
    along_with: bool = False
    aided_by: tuple[str, ...] = ()
    # The standing check that has this among its `aided_by`.
    used_by: str | None = None
    texts: dict[str, str] = {}
    note: str = ""

    @property
    def parent(self) -> str | None:
        return self.request or (None if self.used_by or self.along_with else self.helps)

    @property
    def shelf(self) -> Shelf | None:
        if self.awaiting_gm:
            return "approvals"
        return rewards_shelf(self.character) if self.reward_open and not concealed(self.audience) else None

    @property
    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.request, *self.aided_by


class FreeRoll(Stored, frozen=True, kw_only=True):
    character: str | None
    breakdown: str
    total: int
    dice: tuple[RolledDie, ...]
    audience: Audience
    origin: DiceOrigin = "fair"
    note: str = ""

    @property
    def needs(self) -> tuple[str | None, ...]:
        return (self.character,)


class Part(Struct, frozen=True):
    """What one character is asked to roll."""

    skill: str
    situation: Situation
    audience: Audience
    dc: int | None


class Standoff(Struct, frozen=True):
    """How the lead of an opposed request fared against one opponent."""

    winner: Literal["first", "second"] | None
    reason: str
    grade: str | None


class Request(Stored, frozen=True, kw_only=True):
    """The GM asks characters for a check. If it is `opposed`, the first acts against each of the others."""

    parts: dict[str, Part]
    audience: Audience
    opposed: bool = False
    prompt: str = ""
    texts: dict[str, str] = {}
    closed: bool = False
    # These two follow from the checks that answer it.
    answers: dict[str, str] = {}
    standoffs: dict[str, Standoff] = {}

    @property
    def waiting(self) -> list[str]:
        return [] if self.closed else [each for each in self.parts if each not in self.answers]

    @property
    def shelf(self) -> Shelf | None:
        return "requests" if self.waiting else None

    @property
    def needs(self) -> tuple[str | None, ...]:
        return tuple(self.parts)


class Prepared(Stored, frozen=True, kw_only=True):
    name: str
    skill: str
    situation: Situation
    audience: Audience | None
    prompt: str = ""
    texts: dict[str, str] = {}
    discarded: bool = False

    @property
    def shelf(self) -> Shelf | None:
        return None if self.discarded else "prepared"


class Grant(Stored, frozen=True, kw_only=True):
    """Points that come from no check: a sheet's first ones, or the GM's award."""

    character: str
    points: dict[str, int]
    reason: str

    @property
    def needs(self) -> tuple[str | None, ...]:
        return (self.character,)


class Balance(Stored, frozen=True, kw_only=True):
    amounts: dict[str, int]


class LedgerLine(Stored, frozen=True, kw_only=True):
    character: str
    resource: str
    change: int
    # The entry that moved the points, and the check or grant that they belong to.
    entry: str
    source: str

    @property
    def parent(self) -> str:
        return balance_id(self.character)


class Undoing(Stored, frozen=True, kw_only=True):
    """While this stands, its target entry is struck through."""

    target: str

    @property
    def parent(self) -> str:
        return undone_key(self.target)


Record = (
    Settings
    | Snapshot
    | Character
    | CheckRecord
    | FreeRoll
    | Request
    | Prepared
    | Grant
    | Balance
    | LedgerLine
    | Undoing
)


def balance_id(character: str) -> str:
    return f"points:{character}"


def rewards_shelf(character: str) -> Shelf:
    return f"rewards:{character}"


def undone_key(entry: str) -> str:
    return f"undone:{entry}"


class Change(Struct, frozen=True, omit_defaults=True):
    after: Record
    before: Record | None = None
    # It followed from the entry's other changes, so an undo works it out anew and does not revert it.
    derived: bool = False


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    time: str
    evening: int
    # A character's id, or None for the GM.
    actor: str | None = None
    kind: str
    # The record that it is about. Who may see the entry follows from that.
    subject: str
    text: str = ""
    # More text, for the GM and for whoever may know the DC of the check that it is about.
    secret: str = ""
    # For an undo: the entry at the start of the chain, and whether this brings it back.
    original: str | None = None
    restores: bool = False


class State(Protocol):
    """The records and entries, as the store gives them. No listing includes a struck record."""

    def get(self, record_id: str) -> Record | None: ...
    def has(self, record_id: str) -> bool: ...
    def put(self, record: Record) -> None: ...

    def shelf(self, shelf: Shelf, limit: int | None = None) -> list[Record]:
        """Oldest first. With a limit, the newest so many."""

    def children(self, parent: str, limit: int | None = None) -> list[Record]:
        """Newest first."""

    def newer_than(self, record_id: str) -> Iterator[Record]:
        """The records made after this one, newest first."""

    def append(self, entry: Entry, changes: list[Change]) -> None: ...
    def entry(self, entry_id: str) -> Entry | None: ...
    def changes(self, entry_id: str) -> list[Change]: ...

    def entries(
        self,
        *,
        after: str | None = None,
        before: str | None = None,
        evening: int | None = None,
        newest_first: bool = False,
    ) -> Iterator[Entry]: ...
