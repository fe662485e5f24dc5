"""Who may come to the table: invitations, and accounts elsewhere that are tied to one."""

import hashlib
import secrets

import msgspec

from heropoint.campaign.audiences import Viewer
from heropoint.campaign.records import Character
from heropoint.store.store import Store


class Access:
    def __init__(self, store: Store) -> None:
        self._store = store

    def invite(self, viewer: Viewer) -> str:
        """A new token. Only its hash is kept, so it cannot be shown again. Earlier ones stay good."""
        token = new_token()
        self.accept(token, viewer)
        return token

    def accept(self, token: str, viewer: Viewer) -> None:
        """Make a token from `new_token` good for this viewer."""
        self.link(_hashed(token), viewer)

    def admit(self, token: str) -> Viewer | None:
        return self.linked(_hashed(token))

    def link(self, account: str, viewer: Viewer) -> None:
        """Let an account, such as `discord:1234`, act as this viewer."""
        self.remember(account, _encoded(viewer))

    def linked(self, account: str) -> Viewer | None:
        value = self.recall(account)
        viewer = msgspec.json.decode(value, type=Viewer) if value else None
        if viewer and viewer.character:
            character = self._store.get(viewer.character)
            return viewer if isinstance(character, Character) and not character.struck else None
        return viewer

    def revoke(self, viewer: Viewer) -> int:
        """End every invitation and linked account of this viewer. Gives how many there were."""
        return self._store.revoke_access(_encoded(viewer))

    def remember(self, name: str, value: str) -> None:
        """Keep a front end's setting, such as the channel that the campaign is tied to."""
        self._store.set_access(name, value)

    def recall(self, name: str) -> str | None:
        return self._store.access(name)


def new_token() -> str:
    # Hex, because a token that began with a hyphen would be taken for an option.
    return secrets.token_hex(24)


def _hashed(token: str) -> str:
    return "token:" + hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _encoded(viewer: Viewer) -> str:
    return msgspec.json.encode(viewer).decode()
