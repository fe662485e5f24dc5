"""Which Discord account is who, and which channel the campaign is tied to."""

from threading import Lock

from heropoint.campaign.audiences import Viewer
from heropoint.errors import Forbidden
from heropoint.store.access import Access

_CHANNEL, _USERS = "discord:channel", "discord:users"


class Seating:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._joining = Lock()

    def channel(self) -> int | None:
        tied = self._access.recall(_CHANNEL)
        return int(tied) if tied else None

    def tie(self, channel: int) -> None:
        self._access.remember(_CHANNEL, str(channel))

    def join(self, user: int, invitation: str) -> Viewer:
        """The invitation is a token, or a link that ends in one."""
        viewer = self._access.admit(invitation.rpartition("/")[2].strip().strip("<>`"))
        if viewer is None:
            raise Forbidden("That invitation is not good here. Ask the GM for a new one, and paste it whole.")
        with self._joining:
            self._access.remember(_USERS, " ".join(map(str, {*self._users(), user})))
        self._access.link(_account(user), viewer)
        return viewer

    def leave(self, user: int) -> None:
        self._access.remember(_account(user), "")

    def viewer(self, user: int) -> Viewer:
        viewer = self._access.linked(_account(user))
        if viewer is None:
            raise Forbidden("You are not at this table. Ask the GM for an invitation, and give it to /join.")
        return viewer

    def require_channel(self, channel: int | None) -> None:
        tied = self.channel()
        if tied is None:
            raise Forbidden("The campaign has no channel yet. The GM picks one by using /here in it.")
        if channel != tied:
            raise Forbidden("The campaign is played in another channel. Go there, or the GM can use /here.")

    def players(self) -> dict[int, Viewer]:
        linked = {user: self._access.linked(_account(user)) for user in self._users()}
        return {user: viewer for user, viewer in linked.items() if viewer and viewer.character}

    def _users(self) -> list[int]:
        return sorted(map(int, (self._access.recall(_USERS) or "").split()))


def _account(user: int) -> str:
    return f"discord:{user}"
