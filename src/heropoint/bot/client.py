"""The connection to Discord: it acknowledges each interaction, and carries it to the desk and back."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import discord
from discord.ext import tasks

from heropoint.bot.board import Board
from heropoint.bot.buttons import is_choice
from heropoint.bot.call import Reply
from heropoint.bot.cards import refusal_card
from heropoint.bot.desk import Desk, Incoming
from heropoint.bot.feed import Feed
from heropoint.bot.sending import UNREACHABLE, fields
from heropoint.bot.slash import payloads
from heropoint.bot.text import notice
from heropoint.errors import Error
from heropoint.table import Table

POLL_SECONDS = 1

_ALREADY_ACKNOWLEDGED = 40060
_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True)
_FAULT = "Something went wrong in the bot. See with /show whether it counted, and tell the GM."
_NOT_POSTED = "This counts, but the channel cannot be reached. It will show there as soon as it can."

_log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, table: Table, announce: Callable[[str], object] = _log.info) -> None:
        # Otherwise discord.py warns at every start that it cannot use voice.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._table = table
        self._announce = announce
        self._desk = Desk(table)
        self._feed = Feed(self, Board(table, self._desk.seating))
        self._registered: list[dict[str, Any]] = []
        # Suggestions cannot be deferred, so they never queue behind actions that wait for the file.
        self._suggesting = ThreadPoolExecutor(2)

    async def setup_hook(self) -> None:
        await self._register()
        self._poll.start()
        link = discord.utils.oauth_url(self._application_id, permissions=_PERMISSIONS)
        self._announce(f"Signed in as {self.user}. To add the bot to a server, open {link}")
        if self._desk.seating.channel() is None:
            self._announce(
                "Then, in the channel: /join with the link from `heropoint invite --gm`, and /here."
            )

    async def close(self) -> None:
        self._poll.cancel()
        self._suggesting.shutdown(wait=False)
        await super().close()

    @property
    def _application_id(self) -> int:
        assert self.application_id is not None
        return self.application_id

    async def _register(self) -> None:
        """As plain data, since discord.py's command tree reads options from functions' signatures."""
        commands = await asyncio.to_thread(lambda: payloads(self._table.view().rules))
        if commands != self._registered:
            # Noted first: Discord rations these calls, so one that it refuses is not made every second.
            self._registered = commands
            try:
                await self.http.bulk_upsert_global_commands(self._application_id, commands)
            except UNREACHABLE as error:
                if (
                    not isinstance(error, discord.HTTPException)
                    or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
                ):
                    self._registered = []
                raise

    @tasks.loop(seconds=POLL_SECONDS)
    async def _poll(self) -> None:
        await self._feed.catch_up(thoroughly=True)
        try:
            await self._register()
        except (*UNREACHABLE, Error) as error:
            _log.warning("The commands do not yet have the new rules' options: %s", error)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        incoming = Incoming(
            id=interaction.id,
            user=interaction.user.id,
            channel=interaction.channel_id,
            direct=interaction.guild_id is None,
            data=dict(interaction.data or {}),
        )
        try:
            if interaction.type is discord.InteractionType.autocomplete:
                await self._suggest(interaction, incoming)
            else:
                await self._acknowledge(interaction, incoming)
                await self._answer(interaction, incoming)
        except UNREACHABLE as error:
            _log.warning("A reply did not reach Discord: %s", error)

    async def _suggest(self, interaction: discord.Interaction, incoming: Incoming) -> None:
        offers = await self.loop.run_in_executor(self._suggesting, self._desk.suggest, incoming)
        choices = [discord.app_commands.Choice(name=label, value=value) for value, label in offers.items()]
        await interaction.response.autocomplete(choices)

    async def _acknowledge(self, interaction: discord.Interaction, incoming: Incoming) -> None:
        """Before any work, and always in private: a public "thinking" would betray the GM's unseen roll.

        If this fails, Discord tells the user that the command failed, so nothing may be rolled.
        """
        # Choices are only ever drawn on a private message, which their reply then replaces.
        in_place = is_choice(incoming.data.get("custom_id", ""))
        try:
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except discord.HTTPException as error:
            # A repeated delivery may go on, since its request key keeps it from counting twice.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise

    async def _answer(self, interaction: discord.Interaction, incoming: Incoming) -> None:
        try:
            reply = await self._reply(incoming)
        except Error as error:
            reply = Reply(refusal_card(error))
        except Exception:
            await interaction.edit_original_response(**fields(notice(_FAULT)))
            raise
        # The original is gone if an earlier delivery removed it.
        with suppress(discord.NotFound):
            if not reply.redundant:
                await interaction.edit_original_response(**fields(reply.card))
            if reply.acted and not await self._feed.catch_up():
                await interaction.edit_original_response(**fields(reply.card.noting(_NOT_POSTED)))
            elif reply.redundant:
                await interaction.delete_original_response()

    async def _reply(self, incoming: Incoming) -> Reply:
        if "custom_id" in incoming.data:
            return await asyncio.to_thread(self._desk.click, incoming)
        if incoming.data["name"] != "here":
            return await asyncio.to_thread(self._desk.command, incoming)
        await self._feed.tie(await asyncio.to_thread(self._desk.channel_to_tie, incoming))
        return Reply(notice("The campaign is tied to this channel. Whoever can read it sees the open rolls."))


def run(table: Table, token: str, announce: Callable[[str], object]) -> None:
    """Until it is interrupted."""
    try:
        Bot(table, announce).run(token, log_level=logging.WARNING, root_logger=True)
    except discord.LoginFailure:
        raise Error(
            "Discord refused the token in DISCORD_TOKEN. Use Reset Token on your application's Bot page, "
            "at https://discord.com/developers/applications, and set the new one."
        ) from None
    except (*UNREACHABLE, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise Error(
            f"Cannot use Discord: {error}. Check the connection, and start the bot again. "
            "The campaign works without it."
        ) from None
