"""Who is looking, and how much of a roll each audience lets them see."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from heropoint.rules.rows import Audience


class Viewer(Struct, frozen=True):
    """Someone who looks or acts. A spectator sees what every player may."""

    role: Literal["gm", "player", "spectator"]
    character: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, character: str | None) -> bool:
        return self.is_gm or (character is not None and self.character == character)


UNSEEN = "someone unseen"

GM = Viewer("gm")
SPECTATOR = Viewer("spectator")


class Sight(IntEnum):
    NOTHING = 0
    THAT_IT_HAPPENED = 1
    ALL_BUT_THE_DC = 2
    ALL = 3


# What the roller sees, and what the other players do.
_SIGHT: dict[Audience, tuple[Sight, Sight]] = {
    "open": (Sight.ALL, Sight.ALL),
    "hidden-dc": (Sight.ALL_BUT_THE_DC, Sight.ALL_BUT_THE_DC),
    "private": (Sight.ALL, Sight.THAT_IT_HAPPENED),
    "blind": (Sight.THAT_IT_HAPPENED, Sight.THAT_IT_HAPPENED),
    "gm": (Sight.NOTHING, Sight.NOTHING),
}


def sight(viewer: Viewer, audience: Audience, roller: str | None) -> Sight:
    return Sight.ALL if viewer.is_gm else _SIGHT[audience][not viewer.controls(roller)]


def rollers_sight(audience: Audience) -> Sight:
    return _SIGHT[audience][0]


def concealed(audience: Audience) -> bool:
    """Whether even the roller is kept from the result."""
    return rollers_sight(audience) < Sight.ALL_BUT_THE_DC
