"""Cards as discord.py takes them, and the ways in which sending one can fail."""

from typing import Any

import aiohttp
import discord

from heropoint.bot.text import Card, clipped

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

_MAX_BUTTONS = 25
_MAX_BUTTON_LABEL = 80
_STYLES = {"roll": discord.ButtonStyle.primary, "choose": discord.ButtonStyle.success}


def fields(card: Card) -> dict[str, Any]:
    """The keywords for every send and every edit. An edit that left out the mentions would allow them."""
    return {"content": card.content, "view": _view(card), "allowed_mentions": discord.AllowedMentions.none()}


def _view(card: Card) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in card.buttons[:_MAX_BUTTONS]:
        view.add_item(
            discord.ui.Button(
                label=clipped(button.label, _MAX_BUTTON_LABEL),
                custom_id=button.custom_id,
                style=_STYLES.get(button.verb, discord.ButtonStyle.secondary),
            )
        )
    # Clicks are read from their custom ids. A stopped view is drawn, but not kept in memory for ever.
    view.stop()
    return view
