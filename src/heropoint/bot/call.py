"""One use of a command or a button by someone at the table, and what they are told in reply."""

import re
from typing import Any

from msgspec import Struct

from heropoint.bot.cards import entry_card, own_request, visible
from heropoint.bot.seating import Seating
from heropoint.bot.text import Card
from heropoint.campaign.audiences import SPECTATOR, Viewer
from heropoint.campaign.commands import Command
from heropoint.campaign.view import View
from heropoint.campaign.views import EntryView, RequestView
from heropoint.errors import Error
from heropoint.names import listed
from heropoint.table import Table

# A comma also parts modifiers when a sign follows it, and otherwise belongs to a label.
MODS_APART = re.compile(r";|,(?=\s*[-+−])")
NAMES_APART = re.compile(r"[;,]")


class Reply(Struct, frozen=True):
    """Always private. It is `redundant` if the channel is about to say as much."""

    card: Card
    acted: bool = False
    redundant: bool = False


class Call(Struct, frozen=True):
    table: Table
    viewer: Viewer
    interaction: str
    given: dict[str, Any] = {}

    @property
    def view(self) -> View:
        return self.table.view(self.viewer)

    @property
    def character(self) -> str:
        name: str | None = self.given.get("character") or self.viewer.character
        if name is None:
            raise Error("The GM has no character. Name one in the character option.")
        return name

    def listed(self, option: str, apart: re.Pattern[str] = NAMES_APART) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, apart.split(self.given.get(option, "")))))

    def card(self, entry: EntryView) -> Card:
        return entry_card(self.view, entry, self.interaction)

    def act(self, command: Command, key: str | None = None) -> Reply:
        entries = self.table.act(self.viewer, command, key=f"discord:{key or self.interaction}")
        entry = next((each for each in reversed(entries) if each.check), entries[-1])
        if len(entries) > 1 and entry.request:
            entry = self.view.entry(entry.request.id)
        card, public = self.card(entry), self.in_channel(entry)
        if public is None and (request := own_request(entry)) and request.audience != "gm":
            card = card.noting(self._delivery(request))
        offers = any(button.verb == "choose" for button in card.buttons)
        return Reply(card, acted=True, redundant=bool(public and public.lines == card.lines and not offers))

    def _delivery(self, request: RequestView) -> str:
        """How a request that the channel may not see gets to those who are asked."""
        seated = {viewer.character for viewer in Seating(self.table.access).players().values()}
        reached = {each.name for each in self.view.overview().party if each.id in seated}
        asked = [part.character for part in request.parts if part.waiting]
        missed = [name for name in asked if name not in reached]
        promise = "who is asked gets this by direct message, and can use /answer."
        if not missed:
            return f"Each player {promise}"
        problem = (
            f"{listed(missed, 'and')} cannot be reached, with no account joined. Tell them, or roll for them."
        )
        return problem if missed == asked else f"{problem} Each other player {promise}"

    def in_channel(self, entry: EntryView) -> Card | None:
        view = self.table.view(SPECTATOR)
        public = visible(view, entry.id)
        return entry_card(view, public) if public else None
