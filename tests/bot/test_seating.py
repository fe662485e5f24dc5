import pytest
from bot.club import club_for

from heropoint.bot.slash import COMMANDS

pytestmark = pytest.mark.asyncio


@pytest.mark.parametrize("pasted", ["{}", " {} ", "http://table.example:8000/join/{}", "<http://x/join/{}>"])
async def test_an_invitation_is_a_token_or_a_link_and_is_never_echoed(club, game, pasted):
    token = game.access.invite(game.player("enzo"))
    told = await club.told(club.member("new"), "join", invitation=pasted.format(token))
    assert told.startswith("You are Enzo Bell in Test.")
    assert token not in str([request.json for request in club.env.http_requests])


async def test_a_stranger_can_neither_read_nor_act(club, game):
    stranger, before = club.member("stranger"), len(game.log())
    assert "not good here" in await club.told(stranger, "join", invitation="guess")
    for name in COMMANDS.keys() - {"join"}:
        required = {option.name: "last" for option in COMMANDS[name].fixed if option.required}
        assert "not at this table" in await club.told(stranger, name, **required)
    assert await club.suggested(stranger, "check", "skill") == []
    assert (len(game.log()), club.posts) == (before, [])


async def test_only_the_gm_ties_the_channel_and_nothing_works_before(game):
    async with club_for(game, "mara", tied=False) as club:
        assert "Only the GM" in await club.told(club.mara, "here")
        assert "no channel yet" in await club.told(club.mara, "roll", dice="d6")


async def test_revoking_or_leaving_ends_a_seat(club, game):
    game.access.revoke(game.player("mara"))
    await club.use(club.enzo, "leave")
    for member in (club.mara, club.enzo):
        assert "not at this table" in await club.told(member, "sheet")


async def test_rejoining_resets_nothing(club, game):
    game.choose(game.roll("enzo", "spot", 9, dc=10), "boost")
    await club.use(club.enzo, "leave")
    assert "1 hero point" in await club.told(await club.seat("enzo"), "sheet")
