"""The one writer of the channel. It follows the log, so a roll shows once, whichever program made it."""

import asyncio
import logging
from collections.abc import Iterable
from http import HTTPStatus

import discord

from heropoint.bot.board import Board, Change, Place
from heropoint.bot.sending import UNREACHABLE, fields
from heropoint.bot.text import Card, notice
from heropoint.errors import Error

_log = logging.getLogger(__name__)

_PERMISSIONS = "Give the bot View Channel and Send Messages in the channel"


class Feed:
    def __init__(self, client: discord.Client, board: Board) -> None:
        self._client = client
        self._board = board
        self._writing = asyncio.Lock()
        self._may_be_stale = True
        self._failing = False

    async def tie(self, channel: int) -> None:
        async with self._writing:
            greeting = notice("Rolls will show here. Take your seat with /join and your invitation.")
            try:
                await self._client.get_partial_messageable(channel).send(**fields(greeting))
            except discord.Forbidden:
                raise Error(f"The bot may not post here. {_PERMISSIONS}, and use /here again.") from None
            await self._apply(await asyncio.to_thread(self._board.tie, channel))

    async def catch_up(self, thoroughly: bool = False) -> bool:
        """Whether the channel is now up to date. What cannot be posted waits in the log for the next try."""
        async with self._writing:
            try:
                while news := await asyncio.to_thread(self._board.news):
                    changes, progress = news
                    self._may_be_stale = True
                    await self._apply(changes)
                    await asyncio.to_thread(self._board.advance, progress)
                if thoroughly and self._may_be_stale:
                    await self._apply(await asyncio.to_thread(self._board.stale))
                    self._may_be_stale = False
            except (*UNREACHABLE, Error) as error:
                if not self._failing:
                    mend = f" {_PERMISSIONS}." if isinstance(error, discord.Forbidden) else ""
                    _log.warning("The channel is behind, and will catch up when it can: %s%s", error, mend)
                self._failing = True
            else:
                self._failing = False
            return not self._failing

    async def _apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            try:
                message = await self._carry_out(change)
            except discord.HTTPException as error:
                # A player who takes no direct messages must not hold up the channel. They have /answer.
                if not change.place.direct or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise
                continue
            await asyncio.to_thread(self._board.record, change, message)

    async def _carry_out(self, change: Change) -> int | None:
        """Gives the message that now shows the entry."""
        channel = await self._channel(change.place)
        if change.message:
            message = channel.get_partial_message(change.message)
            try:
                if change.card is None:
                    await message.delete()
                    return None
                return (await message.edit(**fields(change.card))).id
            except discord.HTTPException as error:
                # Someone deleted it, or Discord will never take this edit.
                if error.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST):
                    raise
        if change.card is None or change.cause is None:
            return None
        try:
            return (await channel.send(**fields(change.card), nonce=change.nonce)).id
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
        # Trying the same words again would stop the feed for good.
        stand_in = notice(f"Discord refused the text of entry {change.entry}. It is in the log.")
        return (
            await channel.send(**fields(Card(stand_in.lines, change.card.buttons)), nonce=change.nonce)
        ).id

    async def _channel(self, place: Place) -> discord.PartialMessageable:
        channel = (await self._client.create_dm(discord.Object(place.id))).id if place.direct else place.id
        return self._client.get_partial_messageable(channel)
