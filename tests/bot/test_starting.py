import logging
import subprocess
import sys
from types import SimpleNamespace

import discord
import pytest
import simcord
from support import refusal

from heropoint.bot.client import Bot


@pytest.fixture
def start(game, monkeypatch):
    """Runs the command with every request to Discord replaced by a failure."""
    monkeypatch.setattr(logging.root, "handlers", [])

    def run(token, failure=AssertionError):
        async def request(*arguments, **keywords):
            raise failure

        monkeypatch.setattr(discord.http.HTTPClient, "request", request)
        monkeypatch.setenv("DISCORD_TOKEN", token)
        return refusal(["-c", str(game.path), "discord"])

    return run


def test_a_missing_extra_is_refused_with_the_mend():
    script = "import sys; sys.modules['discord'] = None; from heropoint.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", script, "discord"], capture_output=True, text=True)
    assert (result.returncode, "pip install '.[discord]'" in result.stderr) == (2, True)


def test_a_missing_or_mangled_token_is_refused_with_the_mend(start):
    assert "DISCORD_TOKEN is not set" in start(" ")
    assert "the token alone" in start("one\ntwo")


def test_a_wrong_token_is_refused_with_the_mend_and_not_repeated(start):
    unauthorized = discord.HTTPException(SimpleNamespace(status=401, reason="Unauthorized"), "")
    message = start("not.the.one", unauthorized)
    assert ("Reset Token" in message, "not.the.one" in message) == (True, False)


def test_no_connection_is_refused_with_the_mend(start):
    assert "Check the connection" in start("any.token", ConnectionError("no route"))


@pytest.mark.asyncio
async def test_starting_prints_the_link_that_adds_the_bot(game):
    said = []
    async with simcord.run(Bot(game, said.append)) as env:
        assert (
            f"client_id={env.bot.application_id}&scope=bot+applications.commands&permissions=3072" in said[0]
        )
        assert "/here" in said[1]
