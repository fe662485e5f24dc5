import socket

import pytest
import pytest_asyncio
from bot.club import club_for


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    def refuse(*arguments, **keywords):
        pytest.fail("The bot's tests must not use the network.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest_asyncio.fixture
async def club(game):
    async with club_for(game, "mara", "enzo") as opened:
        yield opened


@pytest_asyncio.fixture
async def mars_club(mars):
    async with club_for(mars, "tavan", "sola", "varo") as opened:
        yield opened
